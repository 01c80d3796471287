"""The algorithms that stand in the two backgammon lessons, against the engine and known values."""

from fractions import Fraction
from itertools import product
from math import comb

import pytest
from matplotlib.figure import Figure

from boxgames_core.games.backgammon import homes, shots
from tests.lessons.running import CUBE, DICE, run


@pytest.fixture(scope="module")
def dice():
    return run(DICE).names


@pytest.fixture(scope="module")
def cube():
    return run(CUBE).names


def test_hits_agree_with_the_rules(dice):
    for distance in range(1, 25):
        assert dice["hitting"](distance) == shots.rolls_that_hit(distance)


def test_rolls_needed_agree_with_the_table(dice):
    for home in homes.every(4):
        needed = dice["needed"](home)
        assert sum(needed.values()) == 1
        assert sum(rolls * p for rolls, p in needed.items()) == dice["mean"](home)
        assert float(dice["mean"](home)) == pytest.approx(homes.mean_rolls(home), abs=1e-4)


def test_held_points_agree_with_the_rules(dice):
    for held in [(), (4,), (4, 6), range(2, 8)]:
        ours = [roll for roll in dice["ROLLS"] if 8 in dice["open_stops"](roll, held)]
        assert ours == shots.rolls_that_hit(8, held)


def test_the_notes_name_the_boards_that_waste_least_and_most(dice):
    boards = sorted(homes.every(15), key=dice["waste"])
    assert (boards[0], boards[-1]) == (dice["thrifty"], dice["lavish"])


def test_the_races_that_the_notes_suggest_do_what_is_asked(dice):
    assert dice["wins"]((1,) * 5, (6,)) < 1 / 5 and dice["wins"]((6, 4), (1,) * 5) > 1 / 2


def test_a_race_by_hand(dice):
    assert dice["wins"]((2, 2), (2, 2)) == 1 - Fraction(10, 36) * Fraction(26, 36)


def test_cube_values_agree_with_the_table(cube):
    for me, opp in product(homes.every(2), repeat=2):
        ours = [cube["chance"](me, opp), *(cube["rolling"](me, opp, at) for at in (0, 1, -1))]
        race = homes.look_up(me, opp)
        theirs = [race.p_win, race.centred, race.owned, race.opp_owns]
        assert [*map(float, ours)] == pytest.approx(theirs, abs=1e-4)


def test_the_chance_of_being_behind_is_binomial(cube):
    """Ten takes give less than −10 with two wins or fewer."""
    p = 11 / 36
    by_hand = sum(comb(10, wins) * p**wins * (1 - p) ** (10 - wins) for wins in range(3))
    assert cube["behind"](10) == pytest.approx(by_hand)


@pytest.mark.parametrize("checkers", [2, 3, 4])
def test_the_window_moves_right_and_the_rows_overlap(cube, checkers):
    cube["draw_windows"](ax := Figure().subplots(), checkers)
    wait, take, drop = (row.get_positions() for row in ax.collections)
    assert max(wait) > min(take) > 0.5 and max(take) > max(0.75, min(drop))


def test_reckless_wins_more_games_and_loses_points(cube):
    ends = cube["results"](cube["reckless"])
    wins, mean, _ = cube["summary"](ends)
    assert sum(ends.values()) == pytest.approx(1)
    assert (round(wins, 3), round(mean, 2)) == (0.505, -0.11)


def test_a_player_who_never_doubles_and_always_takes_by_hand(cube):
    """From point 6, the starter is off at once with 3/4, and else the other with 3/4."""
    ends = cube["results"](lambda race, wait: (False, True), home=(6,))
    assert ends[+1] == pytest.approx(3 / 4 / 2)
    assert ends[+2] == pytest.approx((1 / 4 * 1 / 4 + 1 / 4 * 3 / 4) / 2)
    assert sum(ends.values()) == pytest.approx(1)
