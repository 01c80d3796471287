"""A figure's title is its finding, so the titles are checked against sums done by hand."""

from fractions import Fraction

import pytest
from matplotlib.figure import Figure

from boxgames_core.games.backgammon import cube_figures, figures, homes
from boxgames_core.games.backgammon.shots import ROLLS
from boxgames_core.scene.plot import Easel

FINDINGS = [
    (figures.totals, (7,), "6 of the 36 rolls, or 17%"),
    (figures.hit_chances, (6,), "17 of 36 rolls hit: 47%"),
    (figures.hit_chances, (8, (4,)), "4 of 36 rolls hit"),
    (
        figures.rolls_needed,
        ({1: 0.75, 2: 0.25}, [1, 2]),
        "1.25 rolls on average; the simulation took 1.50",
    ),
    (figures.pips_against_rolls, (6,), "1.25 to 2.69 rolls"),
    (cube_figures.payoffs, (ROLLS[:8],), "dropping is better"),
    (cube_figures.payoffs, (ROLLS[:9],), "equally good"),
    (cube_figures.payoffs, (ROLLS[:10],), "taking is better"),
    (cube_figures.running_averages, ([[2, -2, 2], [-2, -2, 2]], 2, -1), "between −2.00 and 0.00"),
    (cube_figures.ladder, (0,), "shows 64: the stake is 1"),
    (cube_figures.ladder, (2,), "shows 4: the stake is 4"),
    (cube_figures.take_or_drop, (0.4,), "one game in 4"),
    (cube_figures.take_or_drop, (None, Fraction(4, 5)), "one game in 5"),
    (cube_figures.windows, ([0.5], [0.6, 0.8], [0.9]), "as low as 60% and as high as 80%"),
    (cube_figures.ownership, (0.5, 0.25, 0.125), "0.38 times"),
    (cube_figures.walks, ([[40, 80], [40, 0], [40, 0], [40, 0]], 80), "25.0% of 4 games"),
    (cube_figures.spread, ({1: 0.9, -16: 0.1},), "wins 90.0% of the games, and averages −0.70"),
]


def painted(draw, arguments, language="en"):
    def on(ax):
        assert draw(ax, *arguments, language=language) is ax

    return Easel(language).paint(on, dpi=30)


@pytest.mark.parametrize(("draw", "arguments", "finding"), FINDINGS)
def test_a_figure_states_its_finding(draw, arguments, finding):
    assert finding in painted(draw, arguments).title


@pytest.mark.parametrize(
    ("white", "black", "owned", "finding"),
    [
        ((6,), (1,), False, "take and drop are equal"),
        ((5,), (1,), False, "Black drops"),
        ((3, 2), (1,), False, "Black takes"),
        ((2, 2), (2, 2), False, "Black takes"),
        ((5, 2), (1,), True, "Black takes"),
        ((5, 2), (6,), True, "should not double"),
        ((1,), (1,), False, "changes nothing"),
    ],
)
def test_the_right_action_in_small_bear_offs(white, black, owned, finding):
    race = homes.look_up(white, black)
    values = race.p_win, race.owned if owned else race.centred, 2 * race.opp_owns
    assert finding in painted(cube_figures.decision, values).title


def test_the_unrolled_board_lies_under_the_bars():
    (ax := Figure().subplots()).bar([1, 6], [11, 17])
    figures.unrolled(ax, blot=8, held=[4])
    _points, white, black = ax.collections
    assert [[x for x, _ in each.get_offsets()] for each in (white, black)] == [[0], [8, 4, 4]]
    assert all(ax.get_ylim()[0] < y < 0 for _, y in black.get_offsets())
    assert min(ax.get_yticks()) == 0


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("doubles", [0, 5])
def test_the_ladder_fits_a_phone(language, doubles):
    def draw(ax):
        cube_figures.ladder(ax, doubles, language)

    assert not Easel(language).paint(draw, narrow=True).clashes


def test_german_figures_have_decimal_commas():
    labels = painted(cube_figures.payoffs, (ROLLS[:11],), "de").labels
    assert {"11 · (+2) + 25 · (−2) = −28", "−0,78 Punkte pro Spiel"} <= set(labels)
