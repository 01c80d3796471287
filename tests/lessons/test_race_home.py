"""The Markov chain of race-home, against the exact table and a class's games."""

from collections import Counter
from functools import reduce
from itertools import combinations

import pytest
from matplotlib.figure import Figure

from boxgames_core import Record
from boxgames_core.games.backgammon import homes
from boxgames_core.lessons.chain_figure import transition_graph
from tests.lessons.running import Run, run

RACE = "race-home"


def borne_off(*turns):
    """White's rolls and plays. Black moves in between."""
    moves = " | 2-1 | 6/4 6/5 | ".join(turns).split(" | ")
    return reduce(Record.play, moves, Record(run(RACE).names["opening"]))


def test_the_chain_plays_legally_and_agrees_with_the_table():
    names = run(RACE).names
    for state in (state for checkers in (1, 2, 3) for state in homes.every(checkers)):
        assert all(names["play"](state, r) in homes.plays(state, r) for r in names["ROLLS"])
        assert names["mean"](state) > homes.mean_rolls(state) - 1e-5
    assert names["needed"]((2, 2, 2, 2)) == pytest.approx(homes.rolls_needed((2, 2, 2, 2)))
    assert names["mean"](names["slow"]) - homes.mean_rolls(names["slow"]) > 0.1
    assert not run(RACE).lacks("You need 2.26 rolls on average. The table agrees")
    assert not run(RACE).lacks("≈ 59.9%")
    answers = {"transition": "10/36", "mean": "2.26", "exactly": "2.25", "two-steps": "11/36"}
    assert not run(RACE).refused(answers | {"loop": "1.8"})


def test_a_classs_rolls_are_counted():
    lesson = run(RACE)
    one = borne_off("3-3 | 2/off(4)")
    three = borne_off("2-1 | 2/off 2/1", "4-3 | 2/off(2)", "2-1 | 1/off")
    assert lesson.title("draw_counts") == "Finish a game, and it appears here"
    assert lesson.drawn("draw_counts", [three])[0] == "Games: 1. Rolls on average: 3.00"
    title, ax = lesson.drawn("draw_counts", [one] * 10 + [three] * 20)
    assert title == "Games: 30. Rolls on average: 2.33"
    assert [bar.get_height() for bar in ax.patches] == [10, 0, 20, 0]
    title, _ = lesson.drawn("draw_played", [one] * 10 + [three] * 20)
    assert title == "Games: 30. Widest gap: 46 percentage points"


def test_the_changes_that_it_suggests_turn_out_as_the_notes_say():
    def changed(*change):
        return Run(RACE, change, until="def transitions").names

    assert len(run(RACE).names["STATES"]) == 6
    assert len(changed("START = (2, 2, 2, 2)", "START = (4, 1, 1, 1)")["STATES"]) == 7
    assert changed("DIE = [1, ", "DIE = [")["STATES"] == [(2, 2, 2, 2), (2, 2), ()]
    plain = changed("roll * 2 if", "roll if")
    assert () not in plain["transitions"](plain["START"])


def test_another_start_changes_the_answer_and_the_verdict_on_the_table():
    lesson = Run(RACE, ("START = (2, 2, 2, 2)", "START = (3, 3, 2)"))
    assert not lesson.lacks("You need 1.98 rolls on average. The table differs")


def test_a_graph_has_every_arrow_and_keeps_its_words_apart():
    arrows = run(RACE).names["ARROWS"]
    texts = [t for t in transition_graph(Figure().subplots(), arrows).texts if t.get_text()]
    labels = [words for targets in arrows.values() for words in targets.values()]
    assert Counter(text.get_text() for text in texts) == Counter([*arrows, *labels])
    places = [complex(*text.get_position()) for text in texts]
    assert min(abs(a - b) for a, b in combinations(places, 2)) > 0.3
    with pytest.raises(ValueError, match="'b' leads to 'a'"):
        transition_graph(Figure().subplots(), {"a": {"b": "1"}, "b": {"a": "1"}})
