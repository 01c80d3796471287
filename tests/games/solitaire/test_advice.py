from functools import reduce

import pytest

from boxgames_core.games.solitaire import keys, tables
from boxgames_core.games.solitaire.advice import COACH, FINISHERS, stranded
from boxgames_core.games.solitaire.rules import Solitaire
from boxgames_core.records.record import Record
from boxgames_core.table.tutor import first_mistake

pegs = Solitaire.arrange
LOSING_GAME = ["d2-d4", "d5-d3", "b4-d4", "d3-d5", "f4-d4"]


def advice_on(position, move):
    return next(item for item in COACH.advise(position) if str(item.move) == move)


def test_every_jump_is_ranked_and_explained(met_in_play, small_puzzles):
    for position in met_in_play[::3] + small_puzzles[::3]:
        advice = COACH.advise(position)
        assert sorted(str(a.move) for a in advice) == sorted(map(str, position.legal_moves()))
        values = [item.value for item in advice]
        assert values == sorted(values, reverse=True)
        for item in advice:
            assert item.value == tables.winnable(position.play(item.move))
            assert item.explain("de") != item.explain("en")
        if advice:
            assert COACH.nudge(position, advice[0]).text.say("de")


def test_hints_turn_with_the_board(met_in_play):
    for position in met_in_play[::12]:
        good = [item.move for item in COACH.advise(position) if item.value]
        for image in keys.SYMMETRIES:
            turned = Solitaire(frozenset(map(image.get, position.pegs)))
            found = {str(item.move) for item in COACH.advise(turned) if item.value}
            assert found == {f"{image[jump.source]}-{image[jump.target]}" for jump in good}


@pytest.mark.parametrize(
    ("holes", "move", "reason"),
    [
        ("d2 d3", "d2-d4", "and wins"),
        ("d2 d3", "d3-d1", "lands on d1"),
        ("d2 e3 f3", "f3-d3", "lonely peg on d2"),
        ("d2 e3 f3", "e3-g3", "2 pegs, and none"),
        ("d2 c3 d3 e3 d4 d5", "d4-d6", "d6 without a neighbour"),
        ("c1 d1 c7 d7", "c1-e1", "e1 is then cut off"),
        ("c3 d3 d4 c4 e4", "c4-c2", "No jump wins"),
    ],
)
def test_reasons_are_concrete(holes, move, reason):
    assert reason in advice_on(pegs(holes), move).explain()


def test_a_stranded_peg_stays_whatever_is_played(small_puzzles):
    checked = 0
    for position in small_puzzles:
        cut_off, level = set(stranded(position)), {position}
        checked += bool(cut_off)
        while cut_off and level:
            assert all(cut_off <= later.pegs for later in level)
            level = {later.play(jump) for later in level for jump in later.legal_moves()}
    assert checked > 20


def test_every_winnable_position_has_a_finisher(small_puzzles, met_in_play):
    assert {"d2", "b4", "d4", "f4", "d6"} == FINISHERS
    assert all(p.pegs & FINISHERS for p in small_puzzles + met_in_play if tables.winnable(p))


def test_only_the_jump_that_loses_the_game_is_a_mistake():
    assert first_mistake(reduce(Record.play, LOSING_GAME, Record(Solitaire()))) == 3
    lost = reduce(Solitaire.play, LOSING_GAME, Solitaire())
    best, *others = COACH.advise(lost)
    assert others
    assert not any(COACH.is_mistake(lost, best, other) for other in others)
    assert (COACH.prospects(Solitaire()), COACH.prospects(lost)) == (1, 0)
    assert COACH.nudge(lost, best).spots == ()


def test_the_remark_counts_the_solutions():
    assert "40,861,647,040,079,968 ways" in COACH.remark(Solitaire()).say("en")
    assert "10.215.411.760.019.992 Wege" in COACH.remark(Solitaire().play("d2-d4")).say("de")
    assert "one way" in COACH.remark(pegs("d2 d3")).say("en")
    assert "no way" in COACH.remark(pegs("d2 d1")).say("en")
