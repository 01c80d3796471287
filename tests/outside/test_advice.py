"""Advice for any game, held against what is known of these."""

import pickle
from dataclasses import dataclass, replace
from itertools import product

import pytest

from boxgames_core import Outcome, Position, TicTacToe, advise
from tests.homemade import Endless, FourInARow, Nim, Pig, Ring


def values(position):
    return {item.move: item.value for item in advise(position)}


@pytest.mark.parametrize("sticks", [*range(1, 14), 5000])
def test_nim_is_won_by_leaving_a_multiple_of_four(sticks):
    takes = Nim(sticks).legal_moves()
    assert values(Nim(sticks)) == {take: -1 if (sticks - take) % 4 else 1 for take in takes}


def test_tictactoe_gets_the_values_of_its_own_coach():
    class Copy(TicTacToe):
        def outcome(self):
            return super().outcome()

    for first, second in [(5, 1), (5, 2), (1, 2), (1, 9), (2, 8)]:
        ours, copy = (game().play(first).play(second) for game in (TicTacToe, Copy))
        assert values(copy) == values(ours)
        assert "This is exact" in advise(copy)[0].explain()


def test_pig_agrees_with_value_iteration():
    goal = 10
    states = [s for s in product(range(goal), repeat=3) if s[0] + s[2] < goal]
    win = dict.fromkeys(states, 0.0)

    def options(me, you, pot):
        rolled = sum(win.get((me, you, pot + face), 1) for face in range(2, 7))
        return {"roll": (1 - win[you, me, 0] + rolled) / 6, "hold": 1 - win[you, me + pot, 0]}

    for _ in range(100):
        for state in states:
            win[state] = max(options(*state).values())
    for me, you, pot in states[::7]:
        expected = {move: 2 * chance - 1 for move, chance in options(me, you, pot).items()}
        assert values(Pig(goal, (me, you), pot)) == pytest.approx(expected, abs=1e-8)
    assert "70.9%" in advise(Pig())[0].explain() and "exakt" in advise(Pig())[0].explain("de")


def test_in_a_circle_the_best_move_gets_on():
    assert values(Ring()) == {-1: 1, 0: 1, 1: 1}
    assert (advise(Ring(3))[0].move, advise(Ring(6))[0].move) == (-1, 1)


def test_a_circle_that_neither_dares_to_leave_is_a_draw():
    @dataclass(frozen=True)
    class Standoff(Position):
        turn: int = 0
        over: bool = False

        def legal_moves(self):
            return ["resign", "wait"]

        def after(self, move):
            return replace(self, turn=1 - self.turn, over=move == "resign")

        def outcome(self):
            return Outcome(winners=(self.turn,)) if self.over else None

    assert values(Standoff()) == {"wait": 0, "resign": -1}


def test_a_large_game_is_estimated_and_says_so():
    advice = advise(FourInARow())
    assert advice[0].move in (2, 3, 4) and pickle.loads(pickle.dumps(advice)) == advice
    assert all("estimate" in item.explain() and "exact" not in item.explain() for item in advice)
    assert "stopped before" in advise(Endless())[0].explain()


def test_in_a_large_game_a_win_is_taken_and_a_threat_is_blocked():
    threat = FourInARow().play(0).play(6).play(0).play(6).play(0)
    assert advise(threat)[0].move == 0
    assert advise(threat.play(6))[0].explain() == "This move wins at once."
