import shutil
from fractions import Fraction
from functools import cache

import pytest

from boxgames_core.core.data_files import DamagedTable
from boxgames_core.games.backgammon.engine import bearoff, weights
from boxgames_core.games.backgammon.engine.bearoff import home, two_sided
from boxgames_core.games.backgammon.moves import generator
from boxgames_core.games.backgammon.rules import ROLLS
from training import tables

NOBODY = (0,) * 25


@cache
def by_the_rules(me, opp, owner):
    """Points for `me`, rolling now. The cube is mine (1), theirs (-1), centred (0) or absent."""
    if not any(opp):
        return Fraction(-1)

    def their_turn(mine):
        flipped = None if owner is None else -owner
        value = by_the_rules(opp, mine, flipped)
        if flipped in (0, 1):
            value = max(value, min(1, 2 * by_the_rules(opp, mine, -1)))
        return -value

    return sum(
        chance * max(their_turn(mine) for mine, _ in generator.results(me, NOBODY, dice))
        for dice, chance in ROLLS
    )


@pytest.mark.parametrize(
    ("me", "opp"), [((6, 6), (5, 4)), ((5, 2), (6,)), ((1, 1, 3, 6), (2, 4, 4)), ((2, 2), (2, 2))]
)
def test_two_sided_table_equals_a_search_by_the_rules(me, opp):
    sides = [home(*points) + (0,) * 19 for points in (me, opp)]
    expected = [float(by_the_rules(*sides, owner)) for owner in (None, 0, 1, -1)]
    assert two_sided(*sides)[1:] == pytest.approx(expected, abs=2e-5)


def test_short_bear_offs_are_stored_without_rounding():
    assert two_sided(home(6), home(1)).opp_owns == 0.5
    assert two_sided(home(2, 2), home(2, 2)).p_win == 259 / 324
    assert bearoff.rolls_needed(home(6)) == (0, 27 / 36, 9 / 36)
    assert bearoff.rolls_needed(home()) == (1,)


def test_one_sided_chances_add_up_and_continue_the_two_sided_ones():
    assert sum(bearoff.rolls_needed((0, 0, 0, 0, 0, 15))) == pytest.approx(1)
    # Seven checkers on the 1-point take as many rolls as eight, and five as many as six.
    assert bearoff.p_win((7, 0, 0, 0, 0, 0), (2, 0, 0, 0, 0, 0)) == 0
    assert bearoff.p_win((8, 0, 0, 0, 0, 0), (4, 0, 0, 0, 0, 0)) == pytest.approx(5 / 216, abs=2e-5)


def test_reference_rows(reference):
    for row in reference("backgammon/bearoff.jsonl"):
        if row["kind"] == "one_sided":
            assert bearoff.mean_rolls(row["me"]) == pytest.approx(row["mean_rolls"], abs=0.001)
        else:
            values = two_sided(row["me"], row["opp"])
            assert values == pytest.approx([row[name] for name in values._fields], abs=0.0002)


def test_the_builder_makes_what_is_shipped():
    homes = tables.homes(4).tolist()
    for checkers, chances in zip(homes, tables.one_sided(4, quiet=True), strict=True):
        shipped = bearoff.rolls_needed(checkers)
        assert shipped == pytest.approx(chances[: len(shipped)], abs=2e-5)
    built = tables.two_sided(4, quiet=True)
    for me in range(1, len(homes), 7):
        for opp in range(1, len(homes), 11):
            assert two_sided(homes[me], homes[opp])[1:] == pytest.approx(built[me, opp], abs=2e-5)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: home(7), "points 1 to 6"),
        (lambda: bearoff.mean_rolls((1, 2)), "home board"),
        (lambda: bearoff.mean_rolls((0, 0, 0, 0, 0, 0, 1)), "home board"),
        (lambda: bearoff.mean_rolls((16, 0, 0, 0, 0, 0)), "up to 15"),
        (lambda: two_sided(home(1), (7, 0, 0, 0, 0, 0)), "up to 6"),
    ],
)
def test_boards_outside_the_tables_are_refused(ask, words):
    with pytest.raises(ValueError, match=words):
        ask()


def test_a_cut_off_file_is_named(tmp_path, monkeypatch):
    shutil.copy(weights.DATA / "one-sided.bin", tmp_path / "cut.bin")
    with (tmp_path / "cut.bin").open("r+b") as file:
        file.truncate(100_000)
    monkeypatch.setattr(bearoff, "DATA", tmp_path)
    with pytest.raises(DamagedTable, match=r"cut\.bin is damaged"):
        bearoff._block("cut.bin", 800)
