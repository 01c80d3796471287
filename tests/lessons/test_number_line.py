"""The lesson `number-line`, and its figure."""

from itertools import pairwise

import pytest
from matplotlib.colors import same_color
from matplotlib.figure import Figure

from boxgames_core import Upturn
from boxgames_core.games.upturn import figures
from boxgames_core.scene.plot import BLUE
from tests.lessons.running import Run, run

NAME = "number-line"


@pytest.mark.parametrize("row", ["12 41", "81 41", "41", "12 41 down"])
def test_blue_tiles_are_those_that_the_rules_allow_and_none_hides_another(row):
    game = Upturn.arrange(row, ["1 2 3 39 40 42 43 44 96 97 98 99 skip", "7 8"])
    ax = figures.number_line(Figure().subplots(), game.last_number, game.direction, game.racks[0])
    tiles = [text for text in ax.texts if text.get_position()[1] > 0]
    blue = [int(t.get_text()) for t in tiles if same_color(t.get_bbox_patch().get_fc(), BLUE)]
    assert blue == [int(str(move)) for move in game.legal_moves() if str(move).isdigit()]
    places = [tile.get_position()[0] for tile in tiles]
    assert len(places) == 12 and all(b - a > 8 for a, b in pairwise(places))
    assert places[0] >= 0 and places[-1] <= 100


def test_each_exercise_is_tapped_and_has_one_right_answer():
    cards = {id: it for id, it in run(NAME).cards.items() if it.card.kind == "exercise"}
    right = {id: [c for c in it.card.choices if it.accepts(c)] for id, it in cards.items()}
    assert right == {
        "fits-up": ["64"],
        "fits-down": ["36"],
        "how-far": ["23"],
        "nearest": ["59"],
        "little-room": ["●○○○○ unlikely"],
        "much-room": ["●●●●○ likely"],
    }


def test_the_pooled_figure_counts_what_fits():
    rows = [{"value": tile} for tile in (7, 24, 24, 79, 99)]
    title, ax = run(NAME).drawn("draw_drawn", rows)
    assert title == "Tiles drawn: 5" and len(ax.collections[2].get_offsets()) == 5
    assert {"After 23: 4 tiles", "After 78: 2 tiles"} <= {text.get_text() for text in ax.texts}
    assert run(NAME).drawn("draw_drawn", [])[0] == "Draw a tile!"


def test_the_guess_and_the_bag_follow_the_two_rows():
    lesson = Run(NAME, ("LOW, HIGH = 23, 78", "LOW, HIGH = 41, 58"), until="roomier = ")
    assert "**After 41**" in lesson.verdict("better-row")
    assert lesson.title("draw_bags") == "After 41: 46 tiles"
    assert {41, 58}.isdisjoint(lesson.cards["bag"].card.bag)
