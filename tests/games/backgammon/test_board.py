from itertools import combinations
from random import Random

import pytest

from boxgames_core import CHANCE, Backgammon, IllegalMove
from boxgames_core.games.backgammon.board import BOARD
from boxgames_core.scene.board import Look, Play
from boxgames_core.scene.svg import render

START = {24: 2, 13: 5, 8: 3, 6: 5}
LOOK = Look(names=("Ada", "Bo"), active=True)
OPENED = Backgammon().play("3-1")
UNROLLED = Backgammon.arrange(START, START)
ONE_WAY = Backgammon.arrange({24: 1, 8: 1, 6: 13}, {21: 2, 9: 2, 7: 2, 6: 2, 5: 2}, (6, 2))
ONE_DIE = Backgammon.arrange({24: 1, 1: 5}, {9: 2}, (5, 3))
ON_BAR = Backgammon.arrange({"bar": 1, 13: 3}, {6: 2}, (6, 1))


def tapped(position, gestures):
    board = BOARD(position)
    for gesture in gestures.split() if isinstance(gestures, str) else gestures:
        board = board.press(gesture[1:]) if gesture[0] == "!" else board.touch(gesture)
    return board


def marked(board, mark, look=LOOK):
    return {spot.name for spot in board.scene(look).spots if mark in spot.marks}


def game(seed):
    rng, position = Random(seed), Backgammon(gammons=True)
    while moves := position.legal_moves():
        move = rng.choice([move for move in moves if str(move) != "drop"])
        yield position, move
        position = position.play(move)


@pytest.mark.parametrize("seed", range(3))
def test_gestures_make_every_legal_move(seed):
    for position, _ in game(seed):
        for move in position.legal_moves()[:40]:
            made = tapped(position, BOARD(position).gestures(move))
            assert position.play(made.move) == position.play(move)


def test_following_the_marks_always_ends_in_a_legal_play():
    rng = Random(0)
    for position in (position for position, _ in game(3) if position.dice):
        board = BOARD(position)
        while not board.steps.complete:
            board = board.touch(rng.choice([s for s in spots(board) if can_pick(board, s)]))
            board = board.touch(rng.choice(sorted(marked(board, "target"))))
        assert board.press("done").move in position.legal_moves()


def spots(board):
    return [spot.name for spot in board.scene(LOOK).spots if spot.draggable]


def can_pick(board, spot):
    try:
        return bool(board.touch(spot))
    except IllegalMove as refusal:
        assert refusal.explain("de")
        return False


def test_everything_in_a_game_is_worded_in_both_languages():
    for before, move in game(4):
        board = BOARD(before.play(move))
        look = Look(names=LOOK.names, active=True, last=(before, move))
        words = [board.narrate(before, None if before.turn == CHANCE else move, look)]
        words += [board.move_words(move), board.seat_note(0)]
        if outcome := board.view.outcome():
            words.append(board.ending(outcome, look))
        else:
            words += [board.prompt(look), *(button.label for button in board.buttons(look))]
        for text in (text for text in words if hasattr(text, "say")):
            assert all("{" not in text.say(language) for language in ("en", "de"))
        assert sum(piece.kind.startswith("checker") for piece in board.scene(look).pieces) == 30


def test_a_checker_shows_where_it_may_go_by_one_die_or_both():
    assert marked(tapped(OPENED, "8"), "target") == {"7", "5", "4"}
    assert marked(tapped(OPENED, "13"), "target") == {"10", "9"}
    assert marked(tapped(ONE_WAY, "8"), "target") == {"2"}
    assert marked(tapped(OPENED, "13 8"), "selected") == {"8"}
    assert tapped(OPENED, "8 8") == BOARD(OPENED)


def test_a_drag_over_both_dice_is_one_step_to_take_back():
    board = BOARD(OPENED).drop("13", "9")
    assert str(board.press("done").move) == "13/9"
    assert board.seat_note(0).values["count"] == 163
    assert board.take_back() == BOARD(OPENED)
    assert BOARD(OPENED).take_back() is None


def test_used_dice_fade():
    def faded(board):
        dice = [piece for piece in board.scene(LOOK).pieces if piece.kind.startswith("die")]
        return ["scale" in piece.shape for piece in dice]

    assert faded(tapped(OPENED, "6 5")) == [False, True]
    assert faded(tapped(UNROLLED.play("roll").play("2-2"), "13 7")) == [True, True, True, False]


@pytest.mark.parametrize(
    ("position", "gestures", "rule"),
    [
        (OPENED, "7", "game.no_piece"),
        (OPENED, "12", "game.no_piece"),
        (OPENED, "bar", "game.no_piece"),
        (OPENED, "off", "bg.all_home"),
        (OPENED, "13 12", "bg.blocked"),
        (OPENED, "13 11", "bg.move"),
        (OPENED, "13 14", "bg.move"),
        (OPENED, "8 4 6", "bg.move"),
        (OPENED, "8 5 !done", "bg.use_all"),
        (OPENED, "dice", "bg.use_all"),
        (OPENED, "cube", "cube.offer"),
        (ONE_WAY, "8 6", "bg.use_all"),
        (ONE_WAY, "6", "bg.blocked"),
        (ONE_DIE, "24 21", "bg.larger"),
        (ON_BAR, "13", "bg.enter"),
        (ON_BAR, "bar 19", "bg.blocked"),
        (Backgammon.arrange({5: 1, 3: 1}, START | {24: 0}, (6, 6)), "3", "bg.overshoot"),
        (Backgammon.arrange({24: 1}, {7: 1, 6: 1}, (6, 5)), "24 13", "bg.move"),
        (Backgammon.arrange(START, START, (3, 1), stake=2, owner=1), "cube", "cube.owner"),
        (UNROLLED, "13", "game.not_now"),
        (UNROLLED.play("double"), "cube", "game.not_now"),
    ],
)
def test_wrong_touches_are_explained(position, gestures, rule):
    with pytest.raises(IllegalMove) as refusal:
        tapped(position, gestures)
    assert refusal.value.rule == rule
    assert refusal.value.explain("de")


def test_the_cube_starts_at_64_and_moves_to_its_owner():
    def cube(position):
        (piece,) = [p for p in BOARD(position).scene(LOOK).pieces if p.kind == "cube"]
        return piece

    taken = UNROLLED.play("double").play("take")
    assert ">64<" in cube(UNROLLED).shape
    assert ">2<" in cube(taken).shape
    assert cube(taken).at[1] < cube(UNROLLED).at[1]
    assert not isinstance(tapped(UNROLLED, "cube"), Play)  # one stray tap never doubles
    take, drop = BOARD(UNROLLED.play("double")).buttons(LOOK)
    assert drop.confirm
    assert not take.primary


def test_real_dice_and_a_tied_opening():
    tie = tapped(Backgammon(), ["!die 4", "!die 4"])
    assert tie.prompt(LOOK).key == "bg.prompt.tie"
    assert Backgammon().play(tie.press("die 2").press("die 5").move).on_roll == 1
    assert str(tapped(UNROLLED.play("roll"), ["!die 2", "!die 5"]).move) == "5-2"


def test_black_moves_in_blacks_numbers_and_is_told_in_the_onlookers():
    before = Backgammon().play("1-3")
    move = tapped(before, "8 5 6 5 !done").move
    board, look = BOARD(before.play(move)), Look(names=LOOK.names, last=(before, move))
    assert board.narrate(before, move, look).say() == "Bo moved from 17 to 20 and from 19 to 20."
    assert marked(board, "last", look) == {"20"}


@pytest.mark.parametrize("room", [(344, 440), (790, 780), (1400, 980)])
@pytest.mark.parametrize("seat", [0, 1])
def test_spots_lie_on_the_board_and_apart(room, seat):
    scene = BOARD(OPENED).scene(Look(seat=seat, active=True, room=room))
    assert (scene.size[0] < scene.size[1]) == (room[0] < 400)
    for spot in scene.spots:
        for middle, size, limit in zip(spot.at, spot.size, scene.size, strict=True):
            assert size / 2 <= middle <= limit - size / 2
    for a, b in combinations(scene.spots, 2):
        assert any(abs(a.at[i] - b.at[i]) >= (a.size[i] + b.size[i]) / 2 for i in (0, 1))
    assert 'aria-label="Feld 6: 5 weiße Steine"' in render(scene, "de", live=True)
