"""Plays games and courses on any page that shows the app, by tapping as a person would."""

from random import Random

from boxgames_core import bots
from boxgames_core.core.course import Question
from boxgames_core.games import GAMES
from boxgames_core.table.attempt import Attempt
from boxgames_core.table.saved import read_table

IDLE = ".bx[data-ready]:not([data-asking]) .bx-page:not([data-state=waiting])"
SETTLED = f'{IDLE}, .bx[data-ready]:not([data-asking]) [data-do="call"].bx-is-urgent'
TABLE_IN_HAND = """game => {
    const tab = JSON.parse(sessionStorage.getItem("boxgames.tab"));
    return tab[tab[`current.${game}`]];
}"""


def open_board(page, url):
    """Go to a board, with a computer that makes no pauses."""
    page.add_init_script('try { localStorage.setItem("boxgames.pace", "fast") } catch {}')
    page.goto(url)
    settle(page)
    return page


def settle(page):
    """Wait until the page wants something from the player."""
    page.wait_for_function("selector => document.querySelector(selector)", arg=SETTLED)


def _click(page, selector):
    """A real click, without the frames that Playwright waits for before each of its own."""
    x, y = page.evaluate(
        """selector => {
            document.querySelector(".bx-shield")?.remove();  // no time to wait out a double tap
            const target = [...document.querySelectorAll(selector)].at(-1);
            target.scrollIntoView({block: "nearest", inline: "nearest"});
            const box = target.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        selector,
    )
    page.mouse.click(x, y)
    settle(page)


def press(page, *names):
    for name in names:
        _click(page, f'[data-do="{name}"]')


def tap(page, *gestures):
    """Tap spots; `!name` presses one of the board's buttons, and confirms if it asks."""
    for gesture in gestures:
        if not gesture.startswith("!"):
            _click(page, f'[data-spot="{gesture}"]')
            continue
        press(page, gesture)
        if offers(page, "confirm"):
            press(page, "confirm")


def offers(page, name):
    return page.locator(f'[data-do="{name}"]:not([aria-disabled])').count() > 0


def state(page):
    return page.locator(".bx[data-ready] .bx-page").get_attribute("data-state")


def table_in_hand(page, game):
    return read_table(page.evaluate(TABLE_IN_HAND, game))


def play_to_the_end(page, game, tap=tap, press=press):
    """Play the game on the page until it is over, and return its table."""
    rng, board = Random(1), GAMES[game].board
    while not (table := table_in_hand(page, game)).position.outcome():
        if table.silent():
            press(page, "call")
        elif offers(page, "unveil"):
            press(page, "unveil")
        else:
            view = table.movers_view()
            bot = bots.strong if game == "upturn" else bots.eager
            tap(page, *board(view).gestures(bot(view, view.legal_moves(), rng)))
    page.locator('[data-state="over"] [data-do="again"]').wait_for()
    return table


def finish_course(page, game):
    """Solve each level of the course on the page, from the first to the farewell."""
    board = GAMES[game].board
    for level in GAMES[game].course.levels:
        page.locator(f'[data-do="level {level.name}"][aria-current]').wait_for()
        if isinstance(level.goal, Question):
            press(page, f"answer{list(level.goal.answers).index(level.goal.right)}")
        else:
            attempt = Attempt.begin(level)
            while not attempt.solved:
                move = attempt.way_on()
                tap(page, *board(attempt.record.position.view(0)).gestures(move))
                attempt = attempt.play(move)
            if level.must_call:
                press(page, "call")
        page.locator('[data-tone="good"]').wait_for()
        press(page, "next")
    page.locator('[data-do="first-game"]').wait_for()
