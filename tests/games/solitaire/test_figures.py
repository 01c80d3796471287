from functools import reduce

import pytest
from matplotlib.figure import Figure

from boxgames_core.games.solitaire import figures, tables
from boxgames_core.games.solitaire.drawing.plotting import tree_of
from boxgames_core.games.solitaire.puzzles import PUZZLES
from boxgames_core.games.solitaire.rules import HOLES, Solitaire
from boxgames_core.records.record import Record

LOSING = ["d2-d4", "d5-d3", "b4-d4", "d3-d5", "f4-d4"]


def drawn(figure, *args, **options):
    ax = Figure().subplots()
    assert figure(ax, *args, **options) is ax
    return ax


def game(start, moves):
    return reduce(Record.play, moves, Record(start))


def search(path):
    yield path
    for jump in path[-1].legal_moves():
        yield from search((*path, path[-1].play(jump)))


PATHS = list(search((Solitaire.arrange("d2 e3 f3"),)))


@pytest.mark.parametrize(
    ("record", "title"),
    [
        (game(Solitaire(), []), "40,861,647,040,079,968 solutions are left"),
        (game(Solitaire(), LOSING[:4]), "Jump 4 (d3-d5) has just lost the game"),
        (game(Solitaire(), LOSING), "Jump 4 (d3-d5) lost the game; one more followed"),
        (game(Solitaire.arrange("d2 d3"), ["d2-d4"]), "Won"),
        (game(Solitaire.arrange("d1 d2"), ["d1-d3"]), "This puzzle had no solution"),
        (game(Solitaire.arrange("d4"), []), "This puzzle is solved from the start"),
        (game(Solitaire(frozenset(HOLES)), []), "This puzzle had no solution"),
        (game(Solitaire.arrange(""), []), "This puzzle had no solution"),
        (game(PUZZLES["pyramid"], []), "You can still win"),
    ],
)
def test_a_game_is_titled_with_what_became_of_it(record, title):
    assert drawn(figures.game_path, record).get_title().startswith(title)
    assert drawn(figures.game_path, record, "de").get_title()


def test_the_path_is_as_high_as_the_solutions_left():
    record = game(Solitaire(), LOSING)
    alive, lost = drawn(figures.game_path, record).lines[:2]
    counts = [tables.solutions(position) for position in record.positions[:4]]
    assert [10**y for y in alive.get_ydata()] == pytest.approx(counts)
    assert list(lost.get_xdata()) == [4, 5]


def test_the_search_tree_tells_each_step():
    assert [drawn(figures.search_tree, PATHS, step).get_title() for step in range(1, 6)] == [
        "Step 1: 2 jumps are possible, so try the first",
        "Step 2: a dead end, so take back one jump",
        "Step 3: 2 jumps are possible, so try the first",
        "Step 4: a solution!",
        "Step 5: all is tried, and there is one solution",
    ]


def test_a_search_that_was_cut_short_does_not_claim_to_be_whole():
    assert "not all is tried" in drawn(figures.search_tree, PATHS[:3], 3).get_title()
    assert drawn(figures.pruned_tree, PATHS[:3], PATHS[:3]).get_title().startswith("The first 3")
    assert drawn(figures.pruned_tree, PATHS, PATHS).get_title() == "This search visits all 5 nodes"


def test_no_two_nodes_of_a_tree_share_a_place():
    paths = tuple(search((PUZZLES["plus"],)))
    assert len(set(tree_of(paths).place.values())) == len(paths)


def test_a_tree_too_big_to_draw_is_refused():
    with pytest.raises(ValueError, match="room for"):
        drawn(figures.pruned_tree, PATHS * 5000, PATHS)


@pytest.mark.parametrize(
    ("figure", "args", "finding"),
    [
        (figures.lost_and_stuck, [[(8, 24), (11, 25)]], "nach 9,5 Sprüngen verloren"),
        (figures.pruned_tree, [PATHS, PATHS[:4]], "4 von 5 Knoten: 20\xa0%"),
        (figures.whole_space, [31], "50\xa0% der Stellungen"),
        (figures.colourings, [Solitaire()], "Blau"),
        (figures.colourings, [Solitaire.arrange("c4 d4 e4")], "nie"),
        (figures.last_holes, [], "Nur 5 Löcher"),
        (figures.blank_colourings, [], "jede Farbe"),
    ],
)
def test_the_title_is_the_finding(figure, args, finding):
    assert finding in drawn(figure, *args, language="de").get_title()
