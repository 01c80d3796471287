"""The lesson `fair-dice`, against sums that are made another way."""

import re
from fractions import Fraction
from math import comb

import pytest

from boxgames_core import Backgammon, Record
from boxgames_core.table.table import Table
from tests.lessons.running import NOTEBOOKS, Run, code_cells, run

NAME = "fair-dice"


def tallies(*sixes, real=True):
    return [{"value": [60 - n, 0, 0, 0, 0, n], "real": real} for n in sixes]


def tail(limit, rolls, p):
    return sum(comb(rolls, k) * p**k * (1 - p) ** (rolls - k) for k in range(limit, rolls + 1))


@pytest.mark.parametrize("rolls", [60, 600])
def test_the_limit_is_the_lowest_within_the_level_and_its_errors_are_binomial(rolls):
    names, fair = run(NAME).names, Fraction(1, 6)
    limit = names["limit_for"](rolls)
    assert tail(limit, rolls, fair) <= 0.05 < tail(limit - 1, rolls, fair)
    exact = [tail(limit, rolls, fair), 1 - tail(limit, rolls, Fraction(1, 4))]
    assert [*names["errors"](limit, rolls)] == pytest.approx([*map(float, exact)])


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_notes_name_the_fewest_series_that_catch_a_die_with_a_fifth_of_sixes(language):
    notes = (NOTEBOOKS / language / "teachers" / f"{NAME}-notes.html").read_text(encoding="utf-8")
    needed = int(re.search(r"(?:trial needs|Verhandlung) (\d+) [Ss]erie", notes)[1])
    names = run(NAME).names
    fewer, enough = (
        names["errors"](names["limit_for"](rolls), rolls, Fraction(1, 5))[1]
        for rolls in (60 * (needed - 1), 60 * needed)
    )
    assert enough < 0.05 < fewer


def test_the_first_rolls_mislead_and_the_trial_does_not():
    names = run(NAME).names
    culprit, limit_for = names["culprit"](), names["limit_for"]
    suspected = [die for die, counts in names["first"].items() if counts[5] >= limit_for(60)]
    assert suspected and culprit not in suspected
    accused = [die for die, sixes in names["evidence"].items() if sum(sixes) >= limit_for(600)]
    assert accused == [culprit] == run(NAME).accepted("culprit", *"ABCD")
    assert max(names["fair_sixes"]) >= limit_for(60)
    assert max(names["errors"](names["best_limit"])) > 0.1


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_pupils_copy_does_not_name_the_loaded_die(language):
    die = run(NAME).names["culprit"]()
    assert not re.search(rf"\b{die}\b", "\n".join(code_cells(NAME, language)))
    stored = (NOTEBOOKS / language / f"{NAME}.ipynb").read_text(encoding="utf-8")
    assert "owns up" not in stored and "gesteht" not in stored


def test_the_lessons_game_dice_are_those_of_a_board():
    table, rolls = Table(Record(Backgammon(cube=False)), ("person", "person"), seed=7), []
    for _ in range(20):
        table.let_chance_move()
        rolls.append(sorted(table.position.dice))
        table.play(table.position.legal_moves()[0])
    assert rolls[1:] == [sorted(run(NAME).names["game_roll"](7, n)) for n in range(1, 20)]


def test_quartiles_are_the_medians_of_the_halves():
    five_numbers = run(NAME).names["five_numbers"]
    assert five_numbers([9, 1, 4, 2, 7]) == (1, 1.5, 4, 8, 9)
    assert five_numbers([1, 2, 4, 7, 9, 20]) == (1, 2, 5.5, 9, 20)


def test_the_pooled_figures_follow_any_number_of_tallies():
    lesson = run(NAME)
    assert "Send in" in lesson.drawn("draw_frequencies", [])[0]
    assert (
        "60 rolls: relative frequencies from 0% to 80%"
        in (lesson.drawn("draw_frequencies", tallies(12))[0])
    )
    crowd = tallies(*range(4, 18), 60) + tallies(9, 16, real=False)
    assert "120 of these" in lesson.drawn("draw_frequencies", crowd)[1].get_xlabel()
    alarms = [lesson.drawn("draw_alarms", rows)[0] for rows in ([], tallies(16), crowd)]
    assert [title.split(": ")[1] for title in alarms] == ["2 of 30", "3 of 31", "6 of 47"]
    ax = lesson.drawn("draw_trial", crowd)[1]
    assert ax.get_xlim()[1] > 60 and len(ax.get_yticks()) == 7


def test_a_teachers_changes_reach_the_pupils_copy():
    changes = ("SEED = 180", "SEED = 16"), ("ROLLS = 60", "ROLLS = 30")
    lesson = Run(NAME, *changes, ("LEVEL = 0.05", "LEVEL = 0.01"))
    assert lesson.accepted("culprit", *"ABCD") == ["C"]
    assert not lesson.lacks("the limit **11 sixes**", "Roll a real die 30 times")
    assert lesson.unlike_the_pupils_copy() == []
