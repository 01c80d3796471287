"""A class without a lesson, from the teacher's board to the pupils' and back."""

from playwright.sync_api import expect

from tests.browser.playing import settle, tap

FITS = """() => [...document.querySelectorAll(".bx-board, .bx-status, .bx-buttons > *")]
    .map((part) => part.getBoundingClientRect())
    .every((b) => b.top >= 0 && b.left >= 0 && b.bottom <= innerHeight && b.right <= innerWidth)"""
COVERED_WORDS = """() => [...document.querySelectorAll(".bx-task p, .bx-note p")].filter((p) => {
    const range = document.createRange();
    range.selectNodeContents(p);
    const card = p.closest(".bx-task, .bx-note").getBoundingClientRect();
    const others = [...document.querySelectorAll(".bx-board, .bx [data-do=menu]")]
        .map((part) => part.getBoundingClientRect());
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return [...range.getClientRects()]
        .some((line) => line.bottom > card.bottom || others.some((other) => meet(line, other)));
}).map((p) => p.textContent)"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function("""() => {
        const place = document.querySelector(".class-board");
        const told = (side) => parseInt(place.style.getPropertyValue(`--place-${side}`));
        return told("width") === place.clientWidth && told("height") === place.clientHeight;
    }""")


def test_the_teachers_position_goes_to_the_tablets_and_outlasts_the_server(serve, new_page):
    server = serve("--pupils=0")
    projector = new_page(viewport={"width": 1280, "height": 720})
    projector.goto(server.url + "en/class")
    code = projector.locator("[data-class-code]").first.get_attribute("data-class-code")
    phone = new_page(viewport={"width": 390, "height": 844})
    phone.goto(f"{server.url}join/{code}")
    phone.fill("input[name=name]", "Mia")
    phone.keyboard.press("Enter")
    expect(projector.locator(".class-names")).to_contain_text("Mia")

    projector.locator(".class-bar [data-open=send]").click()
    projector.get_by_text("Tic-tac-toe").click()
    projector.get_by_role("button", name="My board").click()
    expect(phone.get_by_text("Look at the projector.")).to_be_visible()
    settle(projector)
    tap(projector, "1", "4", "2", "5")
    projector.locator("main").get_by_role("button", name="What would you play?").click()

    settle(phone)
    second_tab = phone.context.new_page()
    second_tab.set_viewport_size({"width": 844, "height": 390})
    second_tab.goto(phone.url)
    settle(second_tab)
    for page in (phone, second_tab, projector):
        page.wait_for_function(FITS)
    tap(phone, "9")
    expect(second_tab.get_by_role("heading", name="Your move: field 9")).to_be_visible()
    expect(projector.locator(".activity-count")).to_contain_text("1 of 1")

    server.kill()
    phone.get_by_role("button", name="Change my move").click()
    server.start()
    expect(phone.locator("[data-state=active]")).to_be_visible()
    tap(phone, "6")
    expect(second_tab.get_by_role("heading", name="Your move: field 6")).to_be_visible()
    second_tab.get_by_role("button", name="Change my move").click()
    settle(second_tab)
    tap(second_tab, "7")
    expect(phone.get_by_role("heading", name="Your move: field 7")).to_be_visible()

    expect(projector.get_by_role("button", name="Show the class’s moves")).to_be_visible()
    projector.keyboard.press("r")
    expect(projector.locator("[data-votes]")).to_have_text("1")
    expect(phone.locator(".bx-note")).to_have_count(0)
    projector.get_by_role("button", name="Show the advice").click()
    for page in (projector, phone):
        expect(page.get_by_text("Best move: field 3.").first).to_be_visible()

    projector.locator(".class-bar [data-open=send]").click()
    projector.get_by_role("button", name="Three in a line").click()
    expect(phone.locator(".bx-task")).to_be_visible()
    settle(phone)
    tap(phone, "3")
    expect(phone.locator(".bx-note")).to_be_visible()
    for size in ((640, 360), (360, 640), (320, 500)):
        resize(phone, *size)
        assert not phone.evaluate(COVERED_WORDS), size
    expect(phone.locator(".class-more")).to_be_visible()
    resize(phone, 390, 844)
    expect(phone.locator(".class-more")).to_be_hidden()
