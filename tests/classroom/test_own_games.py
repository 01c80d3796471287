"""A notebook's own game reaches a class as a chart, and its results come back as the real game."""

import json
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from boxgames_core import CHANCE, Outcome, Position, Record, advise, play
from boxgames_core.app.notebook.opening import GameOpening, charted, rebuilt
from boxgames_core.classroom import activities
from boxgames_core.classroom.results import results
from boxgames_core.core.position import odds, open_moves
from boxgames_core.games import game_of
from boxgames_core.plain import chart
from boxgames_core.widgets.board import kept_board
from tests.classroom.boards import Seat, machine, send_board
from tests.classroom.teaching import open_class
from tests.homemade import Endless, FourInARow, Nim, Pig, Ring

SAMPLE = Path(__file__).with_name("samples") / "chart-1.json"


@dataclass(frozen=True)
class Drawn(Nim):
    def _repr_svg_(self):
        return f'<svg viewBox="0 0 9 9"><circle r="{self.sticks + 1}" data-move="1"/></svg>'

    def after(self, move):
        return replace(self, sticks=self.sticks - move, turn=1 - self.turn)


class Secret(Nim):
    def view(self, player):
        return Nim(1, self.turn)


class Faulty(Nim):
    def after(self, move):
        return Faulty(self.sticks - move + 0 // (self.sticks - 4))


@pytest.fixture
def room(tmp_path):
    school, room = open_class(tmp_path, "Mia", "Ben")
    yield room
    school.store.close()


def traits(position):
    return (
        (position.to_text(), position.turn, position.players, position.outcome()),
        [*map(str, open_moves(position))],
        [p for _, p in odds(position)] if position.turn == CHANCE else [],
        game_of(position).board.picture(position),
    )


@pytest.mark.parametrize("start", [Nim(), Pig(goal=5), Ring(), Drawn(3)], ids=repr)
def test_a_chart_plays_and_looks_like_its_game(start):
    copied, rng = chart.start_of(json.loads(json.dumps(chart.chart_of(start)))), Random(1)
    ours, theirs = ({str(a.move): a.value for a in advise(each)} for each in (start, copied))
    assert ours == pytest.approx(theirs)
    real, copy = start, copied
    for _ in range(40):
        assert traits(real) == traits(copy) and copy.from_text(real.to_text()) == copy
        if moves := open_moves(real):
            real, copy = real.play(move := rng.choice(moves)), copy.play(str(move))
        else:
            real, copy = start, copied


@pytest.mark.parametrize(
    "damage",
    [
        lambda c: c.update(players=10**6),
        lambda c: c.update(name="Nim\nEnd"),
        lambda c: c.update(positions=c["positions"] * 1000),
        lambda c: c["positions"][0].update(moves=[["1", 99]]),
        lambda c: c["positions"][0].update(moves=[]),
        lambda c: c["positions"][0].update(turn=-1, odds=["1e999999"] * 3),
        lambda c: c["positions"][0].update(picture=0),
        lambda c: c["positions"][0].clear(),
    ],
)
def test_a_damaged_chart_is_refused_at_once(damage):
    damage(damaged := json.loads(SAMPLE.read_bytes())["chart"])
    with pytest.raises(ValueError, match="damaged"):
        chart.start_of(damaged)


def test_a_pupils_game_may_have_the_name_of_ours_and_half_points():
    @dataclass(frozen=True)
    class TicTacToe(Position):
        turn: int = 0

        def legal_moves(self):
            return ["win"]

        def after(self, move):
            return TicTacToe(1)

        def outcome(self):
            return Outcome((0,), Fraction(1, 2)) if self.turn else None

    opening = GameOpening(Record(TicTacToe()), ("person", "person"))
    copy = rebuilt(opening.described() | charted(opening)).record
    assert copy.play("win").position.outcome() == Outcome((0,), 0.5)


def test_large_secret_and_faulty_games_have_no_chart():
    assert [chart.chart_of(g) for g in (Endless(), FourInARow(), Secret(), Faulty())] == [None] * 4
    assert chart.chart_of(Ring(size=1667)) and not chart.chart_of(Ring(size=1668))  # 3 moves each


def test_pupils_play_it_and_the_notebook_gets_its_own_positions(room):
    board = play(Record(Nim()).play(3), seats=["person", "person"])
    block = send_board(room, board.record, "person", "person")
    assert isinstance(Seat(room, 1, block).tap("!3").position, chart.Charted)
    Seat(room, 1, block).tap("!3", "!1")  # on a new page
    Seat(room, 2, block).tap("!1", "!2", "!3", "!1")
    rows = results(room, block)
    assert [row["value"] for row in rows] == ["lost", "won"]
    board.described()  # The notebook's process has drawn up the chart, and never read one.
    board.pool([*rows, rows[0] | {"record": rows[0]["record"].replace(": 1\n", ": 4\n")}])
    assert [game.moves for game in board.finished] == [(3, 3, 3, 1), (3, 1, 2, 3, 1)]
    assert board.finished[0].position == Nim(0, 0)


def test_two_games_of_one_name_keep_their_own_rules(room):
    short, long = (send_board(room, Nim(n), "person", "person", id=str(n)) for n in (2, 5))
    Seat(room, 1, short).tap("!1")
    Seat(room, 1, long).tap("!1")
    assert [Seat(room, 1, b).position.legal_moves() for b in (short, long)] == [["1"], [*"123"]]


def test_the_computer_and_a_notebooks_bot_play_it(room):
    assert Seat(room, 1, send_board(room, Nim(7), 3, "person")).position.to_text() == str(Nim(4, 1))
    room.save(parts={"weights:bot": {"0": {Nim(7).to_text(): {"2": 1}}}})
    block = send_board(room, Nim(7), machine, "person", id="bot")
    assert Seat(room, 1, block).position.to_text() == str(Nim(5, 1))


def test_a_game_from_the_served_page_can_be_handed_in(room):
    box = kept_board(play(Nim(3), seats=["person", "person"]), "lesson", "board")._box
    for event in {"do": "hello", "room": [800, 700]}, {"do": "press", "name": "!3"}:
        box.handle(event)
    entry = json.loads(box.page()["kept"]["text"])
    state = activities.handed_in(send_board(room, Nim(3), "person", "person"), entry)
    assert [row["value"] for row in state["results"]] == ["won"]
    assert not activities.handed_in(send_board(room, Nim(4), "person", "person", id="4"), entry)


def test_a_stored_chart_opens_and_a_newer_one_is_refused():
    described = json.loads(SAMPLE.read_bytes())
    assert rebuilt(described).record.play("2").position.outcome().winners == (1,)
    described["chart"]["version"] += 1
    with pytest.raises(ValueError, match="newer version"):
        rebuilt(described)
