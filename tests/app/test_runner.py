"""Each event counts once, jobs are dropped in time, and a new Box can take over from an old one."""

from dataclasses import dataclass
from random import Random

import pytest

from boxgames_core import Record, Solitaire, bots
from boxgames_core.app.box import Box
from boxgames_core.app.runner import Runner
from boxgames_core.games import GAMES
from boxgames_core.table.table import Table
from tests.driving import Visit
from tests.homemade import Nim
from tests.player import gesture, taps_for_a_move


class Host:
    """Holds every pause and thought until the test ends it, and ignores cancelling."""

    def __init__(self, address):
        self.box, self.pages, self.held = Box(), [], []
        self.runner = Runner(self.box, self)
        self.runner.receive({"do": "hello", "url": address})

    def show(self, page):
        self.pages.append(page)

    def wait(self, seconds, done):
        self.held.append(done)
        return lambda: None

    def think(self, work, done):
        return self.wait(0, lambda: done(work()))

    def send(self, *names):
        for name in names:
            self.runner.receive(gesture(name) if name.isdigit() else {"do": "press", "name": name})

    def release(self):
        while self.held:
            self.held.pop()()


@pytest.mark.parametrize("seed", range(10))
def test_lost_repeated_and_overtaking_events_are_each_applied_once_and_in_order(seed):
    host, rng = Host("/en/play/solitaire"), Random(seed)
    spots = ["d2", "d4", "b3", "d3", "c1", "c3", "e1", "c1"]
    events = [gesture(spot) | {"from": "a", "number": n} for n, spot in enumerate(spots, 1)]
    while host.pages[-1]["answered"].get("a") != len(events):
        host.runner.receive(rng.choice(events))
    assert [*map(str, host.box.record.moves)] == ["d2-d4", "b3-d3", "c1-c3", "e1-c1"]


def test_two_views_of_one_board_count_for_themselves():
    host = Host("/en/play/solitaire")
    for sender, spot in ("a", "d2"), ("b", "d4"):
        host.runner.receive(gesture(spot) | {"from": sender, "number": 1})
    assert host.box.record.position == Solitaire().play("d2-d4")
    assert host.pages[-1]["answered"] == {"a": 1, "b": 1}


@pytest.mark.parametrize("first", [0, 1])
def test_the_computer_moves_once_both_its_pause_and_its_work_are_over(first):
    host = Host("/en/play/tictactoe")
    host.send("5", "language")  # which leaves the job alone
    host.held.pop(first)()
    assert host.box.record.length == 1
    host.held.pop()()
    assert (host.box.record.length, host.held) == (2, [])


@pytest.mark.parametrize("presses", [["undo"], ["new", "start"]])
def test_a_late_answer_after_undo_or_a_new_game_is_dropped(presses):
    host = Host("/en/play/tictactoe")
    host.send("5", *presses)
    assert host.held
    host.release()
    assert host.box.record.length == 0


def test_a_job_rests_while_nobody_is_there():
    host = Host("/en/play/tictactoe")
    host.send("5")
    host.runner.rest()
    host.release()
    assert host.box.record.length == 1
    host.runner.update()
    host.release()
    assert host.box.record.length == 2


def taken_over(address, visit, unanswered=()):
    resume = visit.state["resume"]
    events = [*resume["events"], *map(gesture, unanswered)]
    return Visit(address + resume["link"], dict(visit.stored), where=resume["where"], events=events)


@pytest.mark.parametrize("game", ["upturn", "backgammon", "solitaire", "tictactoe"])
def test_a_new_box_goes_on_from_any_tap_with_the_same_board(game):
    address, rng = f"en/play/{game}", Random(1)
    visit = Visit(address)
    for _ in range(3):
        for name in taps_for_a_move(visit.state["save"]["text"], rng):
            assert taken_over(address, visit).page.scene == visit.page.scene
            heir = taken_over(address, visit, [name])
            visit.send(**gesture(name))
            assert (heir.table, heir.page.scene) == (visit.table, visit.page.scene)
            if visit.page.dialog:
                visit.press("confirm")


def test_a_new_box_returns_to_the_level_and_to_the_referees_row():
    level = GAMES["solitaire"].course.levels[3]
    visit = Visit("en/learn/solitaire").press(f"level {level.name}")
    assert taken_over("en/learn/solitaire", visit).box.screen.level == level
    visit = Visit("en/referee/upturn")
    fresh = visit.page.scene
    visit.tap(fresh.spots[20].name)
    assert fresh != visit.page.scene == taken_over("en/referee/upturn", visit).page.scene


@pytest.mark.parametrize("presses", [["new", "edit"], ["menu"]])
def test_taps_meant_for_another_screen_make_no_move(presses):
    visit = Visit("en/play/solitaire").press(*presses)
    assert taken_over("en/play/solitaire", visit, ["d2", "d4"]).table.record.length == 0


def test_picking_up_and_putting_down_leaves_no_trail():
    visit = Visit("en/play/solitaire").tap(*["d2"] * 51)
    assert visit.state["resume"]["events"] == [gesture("d2")]


@dataclass(frozen=True)
class Unending(Nim):
    def legal_moves(self):
        return [take for take in (2, 3) if take <= self.sticks]


def test_a_mistake_that_shows_only_when_a_bot_is_to_move_is_named_on_the_page():
    host = Host("lesson.ipynb")
    host.box.visitor.in_app = False
    host.box.navigator.play(Table(Record(Unending(4)), ("person", bots.random)))
    host.runner.receive({"do": "look"})
    host.send("!3")
    host.release()
    assert "legal_moves() is empty" in host.pages[-1]["html"] and not host.held
