from collections import Counter

import pytest

from boxgames_core.core.errors import IllegalMove
from boxgames_core.games.solitaire import tables
from boxgames_core.games.solitaire.board import BOARD
from boxgames_core.games.solitaire.drawing import shapes
from boxgames_core.games.solitaire.puzzles import PUZZLES
from boxgames_core.games.solitaire.rules import HOLES, Solitaire
from boxgames_core.scene.board import Look, Play
from boxgames_core.scene.svg import render

pegs = Solitaire.arrange
LOOK = Look(active=True)


def marks(board, look=LOOK):
    return {spot.name: spot.marks[0] for spot in board.scene(look).spots if spot.marks}


def test_taps_and_drags_make_every_jump(met_in_play):
    for position in met_in_play[::3]:
        board = BOARD(position)
        for jump in position.legal_moves():
            first, second = board.gestures(jump)
            assert board.touch(first).touch(second) == board.drop(first, second) == Play(jump)


def test_every_touch_does_something_or_says_why(met_in_play):
    for position in met_in_play[::15]:
        idle = BOARD(position)
        for board in (idle, idle.touch(position.legal_moves()[0].source)):
            for hole in HOLES:
                try:
                    assert board.touch(hole) != board
                except IllegalMove as refusal:
                    assert refusal.spots
                    assert refusal.explain("de") != refusal.explain("en")


@pytest.mark.parametrize(
    ("hole", "cause"),
    [("d4", "is empty"), ("a4", "no free hole"), ("f3", "off the board"), ("d7", "no neighbour")],
)
def test_a_peg_that_cannot_jump_says_why(hole, cause):
    with pytest.raises(IllegalMove, match=cause):
        BOARD(pegs("a4 b4 c4 f3 g3 d7")).touch(hole)


def test_a_held_peg_shows_its_targets_and_can_be_put_back_or_swapped():
    board = BOARD(PUZZLES["cross"])
    held = board.touch("d3")
    assert marks(held) == {"d3": "selected", "d1": "target", "b3": "target", "f3": "target"}
    assert held.touch("d3") == board
    assert held.touch("d4") == board.touch("d4")


def test_the_last_jump_is_marked():
    jump = Solitaire().legal_moves()[0]
    look = Look(last=(Solitaire(), jump))
    assert marks(BOARD(Solitaire().play(jump)), look) == {"d2": "last", "d4": "last"}


def test_the_jumper_slides_and_the_peg_jumped_over_flies_to_a_bowl(met_in_play):
    for position in met_in_play[::10]:
        jump = position.legal_moves()[0]
        before, after = (BOARD(p).scene(LOOK).pieces for p in (position, position.play(jump)))
        gone = {piece.spot: piece for piece in before if piece.spot in (jump.source, jump.over)}
        kinds = Counter(p.kind for p in before) - Counter(p.kind for p in after)
        assert kinds == {gone[jump.over].kind: 1}
        assert gone[jump.source].kind != gone[jump.over].kind
        assert gone[jump.over].home in [piece.at for piece in after]
        assert len(before) == len(after) == 32


def test_holes_are_44_pixels_wide_on_a_phone():
    assert 344 * shapes.STEP / shapes.SIZE >= 44


@pytest.mark.parametrize("holes", ["", "d4", "d2 d3", " ".join(HOLES[1:]), " ".join(HOLES)])
def test_any_arrangement_has_names_for_a_screen_reader(holes):
    svg = render(BOARD(pegs(holes)).scene(LOOK), "de", live=True)
    assert svg.count("data-spot=") == 33
    assert svg.count(": Stein") == len(pegs(holes).pegs)


def test_the_puzzles_are_on_the_menu():
    (option,) = BOARD.options
    assert BOARD.start({}) == Solitaire()
    for name in option.choices:
        assert BOARD.choices(BOARD.start({option.name: name})) == {option.name: name}
    assert tables.winnable(BOARD.sample())
