from itertools import pairwise

import pytest
from matplotlib.collections import EllipseCollection
from matplotlib.figure import Figure

from boxgames_core import TicTacToe
from boxgames_core.games.tictactoe import figures
from boxgames_core.games.tictactoe.plotting.tree import Tree

board = TicTacToe.from_text
EXAMPLE = board("..X/OOX/X.O")


def title(draw, *arguments, **options):
    ax = Figure().subplots()
    assert draw(ax, *arguments, **options) is ax
    return ax.get_title()


def test_a_tree_counts_games_that_end_early_as_paths_too():
    assert title(figures.game_tree, TicTacToe(), 3) == "3 moves ahead, the tree has 504 paths"
    assert title(figures.game_tree, EXAMPLE, 3) == "3 moves ahead, the tree has 6 paths"
    assert title(figures.game_tree, board("XXX/OO./..."), 2) == "This game is over"


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("text", [".../.../...", "O.O/.X./..X", "OXO/.X./..X", "..X/OOX/X.O"])
def test_no_two_boards_of_a_tree_overlap(text, narrow):
    tree = Tree(board(text), 4, narrow)
    for row in tree.rows:
        boards = [tree.little(node) for node in row]
        assert all(b.x - a.x > a.size for a, b in pairwise(boards))


def test_a_tree_to_finish_leaves_out_the_newest_stones_of_its_last_row():
    def stones(draw, *arguments):
        ax = draw(Figure().subplots(), EXAMPLE, *arguments)
        return sum(len(c.get_offsets()) for c in ax.collections if type(c) is EllipseCollection)

    assert stones(figures.game_tree, 2) - stones(figures.tree_to_finish) == 6


def test_the_last_step_of_minimax_decides_the_root():
    last = figures.minimax_steps(EXAMPLE)
    assert (
        title(figures.minimax, EXAMPLE, last) == "Dark takes the largest of 0, −1 and −1: that is 0"
    )


def test_a_tree_too_large_to_draw_is_refused():
    with pytest.raises(ValueError, match="up to 4 moves"):
        title(figures.minimax, TicTacToe(), 1)


def test_values_are_from_darks_side_whoever_moves():
    assert title(figures.move_values, board("XO./.X./...")) == "Dark can force a win"
    assert title(figures.move_values, board("XX./OO./X..")) == "Light can force a win"


def test_the_learning_curve_ignores_an_unfinished_batch():
    results = [-1] * 30 + [1] * 70 + [0] * 95 + [-1] * 5 + [-1] * 50
    assert title(figures.learning_curve, results) == "Games lost in 100: at first 30, now 5"
    assert "not trained" in title(figures.learning_curve, results[:99])


def test_a_matchbox_names_its_favourite():
    assert title(figures.matchbox, TicTacToe(), {1: 2, 2: 1, 5: 9}).endswith("9 of the 12 beads")
    tied = title(figures.matchbox, TicTacToe(), {1: 3, 2: 4, 5: 4})
    assert tied == "2 moves share the lead, each with 4 of the 11 beads"


def test_three_in_a_line_are_struck_through():
    def strokes(position):
        ax = figures.game_tree(Figure().subplots(), position, 3)
        return sum(len(c.get_segments()) for c in ax.collections if hasattr(c, "get_segments"))

    assert strokes(EXAMPLE) == 4  # two wins for each side
    assert strokes(board("XOX/XOO/OXX")) == 0
