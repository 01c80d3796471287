"""The algorithms that stand in the two backgammon lessons, against the engine and known values."""

import ast
import json
from fractions import Fraction
from itertools import product

import pytest

from boxgames_core.games.backgammon import homes, shots
from boxgames_core.site import notebook_index


def definitions(name):
    """A notebook's imports, functions and constants, without its widgets."""
    cells = json.loads(notebook_index.find(name, "en").path.read_bytes())["cells"]
    source = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")

    def is_wanted(node):
        if isinstance(node, ast.Assign):
            return ast.unparse(node.targets[0]).isupper()
        return isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef)

    names = {}
    body = [*filter(is_wanted, ast.parse(source).body)]
    exec(compile(ast.Module(body, []), name, "exec"), names)
    return names


@pytest.fixture(scope="module")
def dice():
    return definitions("dice-and-bearing-off")


@pytest.fixture(scope="module")
def cube():
    return definitions("doubling-cube")


def test_hits_agree_with_the_rules(dice):
    for distance in range(1, 25):
        assert dice["hitting"](distance) == shots.rolls_that_hit(distance)


def test_rolls_needed_agree_with_the_table(dice):
    for home in homes.every(4):
        needed = dice["needed"](home)
        assert sum(needed.values()) == 1
        assert sum(rolls * p for rolls, p in needed.items()) == dice["mean"](home)
        assert float(dice["mean"](home)) == pytest.approx(homes.mean_rolls(home), abs=1e-4)


def test_a_race_by_hand(dice):
    assert dice["wins"]((2, 2), (2, 2)) == 1 - Fraction(10, 36) * Fraction(26, 36)


def test_cube_values_agree_with_the_table(cube):
    for me, opp in product(homes.every(2), repeat=2):
        ours = [cube["chance"](me, opp), *(cube["rolling"](me, opp, at) for at in (0, 1, -1))]
        race = homes.look_up(me, opp)
        theirs = [race.p_win, race.centred, race.owned, race.opp_owns]
        assert [*map(float, ours)] == pytest.approx(theirs, abs=1e-4)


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
