"""The lessons `hidden-rack` and `thinking-ahead`, and their tree diagrams. Sums are by hand."""

from fractions import Fraction
from math import comb
from random import Random

import pytest
from matplotlib.figure import Figure

from boxgames_core import TicTacToe, Upturn
from boxgames_core.lessons.trees import Branch
from tests.lessons.running import Run, run
from tests.lessons.test_changes_pooled import game

RACK = "hidden-rack"


def thinking():
    return run("thinking-ahead", until="def descend")


def texts(ax):
    return [text.get_text() for text in ax.texts]


def test_a_tree_gives_each_node_a_place_of_its_own():
    tree = Branch("a", [Branch("b", [Branch("d"), Branch("e", label="½")]), Branch("c")])
    ax = tree.draw(Figure().subplots())
    places = {text.get_text(): text.get_position() for text in ax.texts}
    nodes = {"a": (0, 1.5), "b": (1, 1), "c": (1, 2.5), "d": (2, 0.5), "e": (2, 1.5)}
    assert places == nodes | {"½": (1.5, 1.25)}


@pytest.mark.parametrize("count", [0, 1, 1000])
def test_any_number_of_dots_stays_inside_the_axes(count):
    ax = Branch(children=[Branch()] * count).draw(Figure().subplots())
    dots = {tuple(dot) for dot in ax.collections[-1].get_offsets()}
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    assert len(dots) == count + 1
    assert all(left < x < right and top < y < bottom for x, y in dots)


def test_a_draw_raises_the_chance_that_nothing_fits():
    lesson = run(RACK, until="def draw_played")
    assert lesson.names["prior"] == Fraction(comb(63, 7), comb(98, 7))
    assert not lesson.lacks("35 of the 98", "40 because she has to, and 96 by choice", "about 29%")


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        (("BY_CHOICE = Fraction(1, 10)", "BY_CHOICE = 0"), "from **4%** to **100%**. So she was"),
        (("BY_CHOICE = Fraction(1, 10)", "BY_CHOICE = 1"), "from **4%** to **4%**"),
        (('"62", 78', '"62", 23'), "37 of the 98"),  # 17 lower numbers and 20 action tiles
    ],
)
def test_the_case_can_be_changed(change, phrase):
    assert not Run(RACK, change, ("10_000\nwas", "500\nwas"), until="finding=").lacks(phrase)


def test_the_classs_draws_are_sorted_by_whether_a_tile_fitted():
    lesson = run(RACK, until="def draw_played")
    assert lesson.title("draw_played") == "Finish a game, and it appears here"
    start = Upturn.arrange(row="20 41", racks=["9 13", "3 62"])
    record = game(start, "draw").play("deal 57").play(57).play("draw").play("deal 4").play("keep")
    for n in (1, 30):
        assert texts(lesson.drawn("draw_played", [record] * n)[1]) == [
            f"People: stuck in {n} of {n} draws",
            "With a tile that fitted: drew in 0 of 0",
            f"Computer: stuck in 0 of {n} draws",
            f"With a tile that fitted: drew in {n} of {n}",
        ]


def test_the_classs_endings_are_sorted_by_their_first_move():
    lesson = thinking()
    assert lesson.title("draw_played") == "Finish a game, and it appears here"
    lost = game(lesson.names["ending"], "").play("6/off 3/2").play("6-6").play("2/off(2) 1/off")
    for n in (1, 30):
        labels = texts(lesson.drawn("draw_played", [lost] * n)[1])
        assert labels == ["4 and 3: won 0 of 0", f"5 and 2: won 0 of {n}", "5 and 3: won 0 of 0"]


def test_expectimax_agrees_with_counting_rolls():
    """Black is off at once with five doubles; then White needs one of 17, 19 or 14 rolls."""
    exact = thinking().names["exact"]
    assert list(exact.values()) == [Fraction(31 * ways, 36 * 36) for ways in (17, 19, 14)]


@pytest.mark.parametrize(("board", "block"), [("XX./.O./...", 3), ("X../OO./..X", 6)])
def test_the_search_lets_each_seat_play_for_itself(board, block):
    root = thinking().names["search"](TicTacToe.from_text(board), 600, Random(1))
    assert max(root.below, key=lambda move: root.below[move].visits) == block


def test_the_search_rolls_the_dice_with_their_odds():
    """Doubles are 6 of the 36 rolls, but 6 of the 21 moves of chance."""
    names = thinking().names
    position, rng, root = (
        names["homes"].position((5, 2), (1,), cube=False),
        Random(1),
        names["Node"](),
    )
    rolls = [names["descend"](root, position, 0, rng, 0.7)[1].dice for _ in range(1200)]
    assert sum(roll.first == roll.second for roll in rolls) == pytest.approx(200, abs=50)
