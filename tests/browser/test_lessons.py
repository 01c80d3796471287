"""Our lessons as they are served, and one in Voilà alone."""

import re
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.classroom_hosts import Meter
from boxgames_core.games import GAMES
from boxgames_core.site import notebook_index
from tests.serving import Process, free_port, until

PHONE = {"width": 360, "height": 740}
READY = "[data-kernel=ready]"
FIGURE_WITH_SLIDER = ".bxl-stage:has(.bxl-figure img):has([role=slider])"


def opened(page, address):
    page.goto(address)
    page.wait_for_selector(READY, timeout=120_000)


def make_all_guesses(page):
    """Each guess must be the last card on the page until it is made."""
    for guess in page.locator(".bxl-guess").all():
        expect(guess).to_be_visible()
        expect(page.locator("[data-card]:visible").last).to_contain_class("bxl-waiting")
        guess.locator("[data-choice]").first.click()
        expect(guess).to_contain_class("bxl-guessed")
    expect(page.locator(".bxl-exercise").last).to_be_visible()


def wheel_until(page, pixels, condition):
    """A script can scroll even a page that a reader cannot.

    Outputs that are still being drawn may move the page after a turn of the wheel.
    """
    until(lambda: page.mouse.wheel(0, pixels) or page.evaluate(condition), pause=0.3)


def expect_a_figure_to_follow_its_slider(stage):
    picture, handle = stage.locator(".bxl-figure img"), stage.get_by_role("slider").first
    before = picture.get_attribute("src")
    is_first = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemin")
    handle.press("End" if is_first else "Home")
    expect(picture).not_to_have_attribute("src", before)
    assert picture.get_attribute("alt")


@pytest.mark.parametrize("book", notebook_index.lessons("en"), ids=lambda book: book.name)
def test_on_a_phone_a_lesson_holds_its_answers_back_and_redraws_a_figure(book, new_page, served):
    page = new_page(viewport=PHONE)
    opened(page, f"{served}{'de' if book.number % 2 else 'en'}/lesson/{book.name}")
    make_all_guesses(page)
    page.mouse.move(5, 300)
    wheel_until(page, -100_000, "scrollY === 0")
    wheel_until(page, 500, "scrollY > 400")
    stage = page.locator(FIGURE_WITH_SLIDER).first
    stage.scroll_into_view_if_needed()
    expect(stage.locator(".bxl-narrow")).to_be_visible()
    expect_a_figure_to_follow_its_slider(stage)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(page.locator(".bx-failed, .bxl-wrong")).to_have_count(0)
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)


@pytest.mark.parametrize("game", GAMES)
def test_a_rule_notebook_shows_all_its_boards(game, page, served):
    book = notebook_index.rules_of(game, "de")
    boards = len(re.findall(r"lesson\.(learn|play)\(", book.path.read_text(encoding="utf-8")))
    opened(page, f"{served}de/lesson/{book.name}")
    expect(page.locator(".bx-page")).to_have_count(boards)


def test_a_first_visit_to_a_lesson_is_at_most_2_1_megabytes(page, server):
    with Meter(server.url) as meter:
        opened(page, f"{meter.url}en/lesson/doubling-cube")
        page.wait_for_load_state("networkidle")
        assert 1e6 < sum(meter.sizes) <= 2.1e6
        page.goto("about:blank")  # Gives the kernel back while the meter still relays.


def test_a_board_is_set_up_before_the_first_guess_and_a_class_votes(page, served):
    opened(page, f"{served}de/lesson/solitaire-search")
    page.locator('[data-do="new"]').first.click()
    page.locator('dialog[open] [data-do="edit"]').click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    guess = page.locator(".bxl-guess").first
    guess.get_by_role("button", name="Stimmen der Klasse eintragen").click()
    guess.get_by_label("4", exact=True).fill("17")
    guess.get_by_label("9", exact=True).fill("9")
    guess.get_by_label("9", exact=True).press("Enter")
    expect(page.get_by_text("Richtige Tipps: 9 von 26.")).to_be_visible()
    expect(page.locator(".bxl-wrong")).to_have_count(0)


def test_a_lesson_works_in_voila_alone(page, tmp_path):
    port, notebook = free_port(), notebook_index.SHIPPED / "en/doubling-cube.ipynb"
    flags = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    own = dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"), str(tmp_path))
    command = [sys.executable, "-m", "voila", notebook, *flags]
    with Process(command, f"http://127.0.0.1:{port}/", env=own, probe="voila/static/") as voila:
        page.goto(voila.url, timeout=120_000)
        page.wait_for_selector(".bxl-exercise", state="attached", timeout=120_000)
        page.locator(".bxl-waiting:visible [data-choice]").first.click()
        expect(page.locator(".bxl-verdict:visible")).to_contain_text("Best answer")
        expect(page.locator(".bxl-exercise").last).to_be_hidden()
        expect_a_figure_to_follow_its_slider(page.locator(f"{FIGURE_WITH_SLIDER}:visible").first)
        assert page.evaluate("Object.keys(localStorage).some(key => key.includes('doubling-cube'))")
        page.goto("about:blank")
    # Voilà's own template links to fonts, which the test's browser cannot reach.
    page.problems[:] = [each for each in page.problems if not each.startswith("request to")]


def test_in_jupyterlab_a_guess_hides_nothing_and_long_work_stops(in_lab):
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
    expect(page.locator(".bxl-waiting")).to_be_visible()
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    output.get_by_role("button", name="Count").click()
    output.get_by_role("button", name="Stop").click()  # at once, as in a double tap
    page.evaluate("delete performance.now")
    expect(output).to_have_css("filter", "none")
    expect(output.locator("img")).not_to_have_attribute("alt", "At 0")
    output.get_by_role("button", name="Stop").click(delay=600)
    expect(output.locator(".bxl-task")).to_contain_text("Stopped.")


def test_the_matchboxes_learn_from_a_game_on_the_board(page, served):
    page.add_init_script("localStorage.setItem('boxgames.pace', 'fast')")
    opened(page, f"{served}en/lesson/learning-machine")
    stage = page.locator(".bx-outputs:has(.bx)").first
    picture = page.locator(".bxl-figure img").first
    even = re.compile(r"^The machine’s first box\W+In this box, every move has the same chance$")
    expect(picture).to_have_attribute("alt", even)
    ready = ".bx:not([data-asking]) .bx-page:is([data-state=active], [data-state=over])"
    while stage.locator(ready).get_attribute("data-state") == "active":
        free = stage.locator("[data-spot][aria-label$='free']")
        count = free.count()
        free.first.click()
        expect(free).not_to_have_count(count)
    lead = "(The favourite move has|2 moves share the lead, each with)"
    expect(picture).to_have_attribute("alt", re.compile(f"{lead} . of the 1[135] beads"))
    stage.locator("[data-do=again]").click()
    expect(stage.locator("[data-spot][aria-label$='free']")).to_have_count(8)
    expect(stage).to_contain_text("Machine")
