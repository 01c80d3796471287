"""A position is tapped in on a phone, outlasts a reload, and goes to the teacher's class."""

from playwright.sync_api import expect

from tests.browser.playing import settle, tap

PHONE = {"width": 390, "height": 844}


def press(page, *names):
    for name in names:
        page.locator(f'[data-do="{name}"]').click()


def test_a_position_goes_from_the_set_up_screen_to_the_class(served, new_page):
    teacher = new_page(viewport=PHONE)
    teacher.goto(served + "en/play/backgammon")
    settle(teacher)
    press(teacher, "menu", "edit", "clear", "brush=1")
    tap(teacher, "20")
    press(teacher, "brush=0")
    point = teacher.locator('[data-spot="5"]')
    point.click(click_count=3)
    expect(point).to_have_attribute("aria-label", "Point 5: 3 white checkers")
    teacher.reload()
    settle(teacher)
    press(teacher, "details", "die1=2", "die2=1", "done", "study")
    expect(teacher.locator('[data-do="best1"]')).to_be_visible()
    teacher.go_back()
    press(teacher, "study", "to-class")
    vote = teacher.get_by_role("button", name="Vote")
    vote.click()
    expect(teacher.locator("dialog")).to_contain_text("No class is running")

    projector = teacher.context.new_page()
    projector.goto(served + "en/class")
    code = projector.locator("[data-class-code]").first.get_attribute("data-class-code")
    vote.click()
    expect(teacher.locator("dialog")).to_contain_text(f"Sent to the class {code}")
    pupil = new_page(viewport=PHONE)
    pupil.goto(f"{served}join/{code}")
    pupil.fill("input[name=name]", "Mia")
    pupil.keyboard.press("Enter")
    expect(pupil.get_by_label("Point 5: 3 white checkers")).to_be_visible()
    expect(pupil.get_by_label("Dice: 2 and 1")).to_be_visible()
