"""Each lesson under Voilà, and one in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.classroom_hosts import Meter
from boxgames_core.games import GAMES
from boxgames_core.site import notebook_index

PHONE = {"width": 360, "height": 740}
FIGURE_WITH_CONTROL = ".bxl-stage:has(.bxl-figure img):has(.bxl-control)"


def make_all_guesses(page):
    """Each guess must be the last thing on the page until it is made."""
    guesses = page.locator(".bxl-guess")
    expect(page.locator(".bxl-exercise").last).to_be_attached()
    expect(guesses).to_have_count(page.locator(".bx-guess").count())
    for guess in guesses.all():
        expect(guess).to_be_visible()
        expect(page.locator(".bx-guess:has(.bxl-waiting) ~ *:visible")).to_have_count(0)
        guess.locator(".bxl-choices button").first.click()
        expect(guess).to_contain_class("bxl-guessed")
    expect(page.locator(".bxl-exercise").last).to_be_visible()


def change(control):
    if (handle := control.locator("[role=slider]")).count():
        is_first = float(handle.get_attribute("aria-valuenow")) == 0
        handle.press("End" if is_first else "Home")
    elif (menu := control.locator("select")).count():
        menu.select_option(index=0 if menu.evaluate("menu => menu.selectedIndex") else 1)
    else:
        control.locator("button:not(.mod-active)").last.click()


@pytest.mark.parametrize("book", notebook_index.lessons("en"), ids=lambda book: book.name)
def test_a_lesson_holds_its_answers_back_and_a_figure_follows_its_control(book, new_page, served):
    page = new_page(viewport=PHONE)
    page.goto(f"{served}{'de' if book.number % 2 else 'en'}/lesson/{book.name}")
    make_all_guesses(page)
    page.mouse.move(5, 300)
    page.mouse.wheel(0, -100_000)  # a script can scroll even a page that a reader cannot
    page.wait_for_function("() => scrollY === 0")
    page.mouse.wheel(0, 500)
    page.wait_for_function("() => scrollY > 400")
    stage = page.locator(FIGURE_WITH_CONTROL).first
    picture = stage.locator(".bxl-figure img")
    before = picture.get_attribute("src")
    change(stage.locator(".bxl-control").first)
    expect(picture).not_to_have_attribute("src", before)
    assert picture.get_attribute("alt")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(page.locator(".bx-failed, .bxl-wrong")).to_have_count(0)
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)


@pytest.mark.parametrize("game", GAMES)
def test_a_rule_notebook_shows_all_its_boards(game, page, served):
    book = notebook_index.rules_of(game, "de")
    boards = len(re.findall(r"lesson\.(learn|play)\(", book.path.read_text(encoding="utf-8")))
    page.goto(f"{served}de/lesson/{book.name}")
    expect(page.locator(".bx-page")).to_have_count(boards)


def test_a_first_visit_to_a_lesson_is_at_most_1_8_megabytes(page, server):
    with Meter(server.url) as meter:
        page.goto(f"{meter.url}en/lesson/doubling-cube")
        expect(page.locator(".bxl-exercise").last).to_be_attached()
        page.wait_for_load_state("networkidle")
        assert 1e6 < sum(meter.sizes) <= 1.8e6
        page.goto("about:blank")  # Gives the kernel back while the meter still relays.


def test_a_class_votes_plays_and_answers(page, served):
    page.goto(f"{served}de/lesson/tictactoe-tree")
    guess = page.locator(".bxl-guess").first
    guess.get_by_role("button", name="Stimmen der Klasse eintragen").click()
    expect(page.get_by_role("heading", name="Der Spielbaum")).to_be_hidden()
    guess.get_by_label("Dunkel gewinnt").fill("17")
    guess.get_by_label("Unentschieden").fill("9")
    guess.get_by_label("Unentschieden").press("Enter")

    stage = page.locator(".bxl-beside").first
    expect(stage.get_by_role("slider", name="Züge voraus")).to_be_visible()
    stage.locator("[data-spot='8']").click()
    expect(stage.locator(".bxl-figure img")).to_have_attribute(
        "alt", "2 Züge voraus hat der Baum 6 Pfade"
    )

    page.locator(".bxl-waiting").get_by_role("button", name="Überspringen").click()
    expect(page.get_by_text("Richtige Tipps: 9 von 26.")).to_be_visible()
    exercise = page.locator(".bxl-exercise").first
    for typed, reply in (("72", "stimmt noch nicht"), ("504", "Richtig!")):
        exercise.get_by_role("textbox").fill(typed)
        exercise.get_by_role("textbox").press("Enter")
        expect(exercise).to_contain_text(reply)


def test_in_jupyterlab_a_guess_blurs_what_follows_and_long_work_stops(in_lab):
    page = in_lab(
        "from boxgames_core.lessons import Lesson\n"
        "lesson = Lesson()\n"
        "lesson.guess('?', ['A', 'B'])",
        "import itertools, time\n"
        "def steps():\n"
        "    for n in itertools.count(1):\n"
        "        time.sleep(0.05)\n"
        "        yield 0.5, n\n"
        "work = lesson.task('Count', steps, start=0)\n"
        "lesson.figure(lambda ax, n: ax.set_title(f'At {n}'), size=(8, 2), n=work)",
    )
    output = page.locator(".jp-OutputArea:has(.bxl-figure)")
    expect(output).not_to_have_css("filter", "none")
    page.locator(".bxl-choices button").first.click()
    expect(output).to_have_css("filter", "none")
    output.get_by_role("button", name="Count").click()
    expect(output.locator("img")).not_to_have_attribute("alt", "At 0")
    output.get_by_role("button", name="Stop").click()
    expect(output.locator(".bxl-task")).to_contain_text("Stopped.")


def test_the_matchboxes_learn_from_a_game_on_the_board(page, served):
    page.add_init_script("localStorage.setItem('boxgames.pace', 'fast')")
    page.goto(f"{served}en/lesson/learning-machine")
    stage = page.locator(".bxl-beside").first
    picture = stage.locator(".bxl-figure img")
    expect(picture).to_have_attribute("alt", "In this box, every move has the same chance")
    ready = ".bx:not([data-asking]) .bx-page:is([data-state=active], [data-state=over])"
    while stage.locator(ready).get_attribute("data-state") == "active":
        free = stage.locator("[data-spot][aria-label$='free']")
        count = free.count()
        free.first.click()
        expect(free).not_to_have_count(count)
    expect(picture).to_have_attribute("alt", re.compile("favourite move has . of the 1[135] beads"))
    stage.locator("[data-do=again]").click()
    expect(stage.locator("[data-spot][aria-label$='free']")).to_have_count(8)
    expect(stage).to_contain_text("Machine")
