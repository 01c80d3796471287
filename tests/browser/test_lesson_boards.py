"""A served lesson's board: shown twice, followed by a sentence, and kept in the browser."""

from playwright.sync_api import expect

from tests.browser.playing import settle
from tests.serving import write_notebook

CELLS = (
    """from boxgames_core import TicTacToe
from boxgames_core.lessons import Lesson
lesson = Lesson("en", "machine")
board = lesson.play(TicTacToe(), [lambda view, moves, rng: moves[0], "person"], id="board")
board""",
    'lesson.live(lambda finished: f"Learnt from {len(finished)}", finished=board)',
    'lesson.guess("Who wins?", ["It", "You"], id="who")',
    "board",
)


def test_a_board_that_is_shown_twice_opens_one_dialog_and_outlasts_a_reload(page, serve, tmp_path):
    def click(selector):
        """On the first board. The second is hidden behind the guess, and never waits."""
        page.locator(f".bx[data-ready]:not([data-asking]) {selector} >> visible=true").first.click()
        settle(page)

    write_notebook(tmp_path / "en/machine.ipynb", *CELLS)
    page.add_init_script('localStorage.setItem("boxgames.pace", "fast")')
    page.goto(serve("--pupils", 0, "--notebooks", tmp_path).url + "en/lesson/machine")
    click('[data-do="new"]')
    expect(page.locator("dialog[open]")).to_have_count(1)
    click('dialog[open] [data-do="start"]')
    for spot in "59":
        click(f'[data-state="active"] [data-spot="{spot}"]')
    expect(page.get_by_text("Learnt from 1")).to_be_visible()
    page.reload()
    expect(page.locator('.bx[data-ready] [data-state="over"]').first).to_be_visible()
    expect(page.get_by_text("Learnt from 1")).to_be_visible()
