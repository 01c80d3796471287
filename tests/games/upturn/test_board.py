from dataclasses import replace

import pytest

from boxgames_core import CHANCE, IllegalMove, Upturn
from boxgames_core.games.upturn.board import BOARD
from boxgames_core.games.upturn.tiles import NUMBERS, full_box
from boxgames_core.scene.board import Look, Play
from boxgames_core.scene.svg import render

PHONE, TABLET, PROJECTOR = (344, 440), (790, 780), (1400, 980)
ACTIVE = Look(active=True)
EXAMPLE = Upturn.arrange("54 63 71 updown", ["4 22 36 40 48 64 91 up up", "9 20", "7"])


def spots(board, look=ACTIVE):
    return {spot.name: spot for spot in board.scene(look).spots}


def marked(board, mark, look=ACTIVE):
    return {name for name, spot in spots(board, look).items() if mark in spot.marks}


def turns(played, step):
    return [p for p, _ in played[::step] if p.turn != CHANCE and not p.outcome()]


def test_gestures_make_every_legal_move(played):
    for position in turns(played, 13):
        for move in position.legal_moves():
            step = BOARD(position.view(position.turn))
            for gesture in step.gestures(move):
                if gesture.startswith("!"):
                    assert gesture[1:] in [button.name for button in step.buttons(ACTIVE)]
                    step = step.press(gesture[1:])
                else:
                    assert gesture in spots(step)
                    step = step.touch(gesture)
            assert position.play(step.move) == position.play(move)


def test_no_touch_or_drop_goes_unanswered(played):
    for position in turns(played, 101):
        board = BOARD(position.view(position.turn))
        names = list(spots(board))
        for source, target in [(a, b) for a in names for b in (None, *names[:6], names[-1])]:
            try:
                step = board.touch(source) if target is None else board.drop(source, target)
                if isinstance(step, Play):
                    position.play(step.move)
                else:
                    assert target or step != board
                    assert step.prompt(ACTIVE).say("de")
            except IllegalMove as refusal:
                assert refusal.explain("de")


def test_every_step_has_its_words(played):
    for position, move in played[::3]:
        board = BOARD(position.view(position.mover))
        if move is None:
            texts = [board.ending(position.outcome(), ACTIVE)]
        else:
            told = BOARD(position.play(move).view(position.mover))
            by_player = None if position.turn == CHANCE else move
            texts = [board.move_words(move), told.narrate(board.view, by_player, ACTIVE)]
            texts += [board.prompt(ACTIVE)] if by_player else []
        assert all(text.say("en") and text.say("de") for text in texts if text)


def test_a_twin_shows_what_closing_would_lay():
    board = BOARD(EXAMPLE.view(0)).touch("22")
    assert marked(board, "selected") == {"22", "36", "40", "48", "64"}
    assert marked(board, "target") == {"row", "close"}
    assert board.touch("close").move.tiles == (64, 48, 40, 36, 22)
    assert board.touch("row").move.tiles == (22,)


def test_dragging():
    board = BOARD(EXAMPLE.view(0))
    assert str(board.drop("36", "row").move) == str(board.drop("36", "71").move) == "36"
    assert board.drop("22", "row") == board.touch("22")
    assert board.drop("36", "pool") == board.touch("36")
    assert str(board.drop("pool", "4").move) == "draw"
    assert not marked(board.lift("91"), "target")
    giving = BOARD(EXAMPLE.play("close 22").view(0))
    assert marked(giving, "target") == {"seat1", "seat2"}
    assert str(giving.drop("pool", "seat2").move) == "give 2"


def test_a_tile_that_does_not_fit_is_refused_at_the_first_touch():
    with pytest.raises(IllegalMove) as error:
        BOARD(EXAMPLE.view(0)).touch("91")
    assert error.value.rule == "up.follow"
    assert set(error.value.spots) == {"91", "71"} <= set(spots(BOARD(EXAMPLE.view(0))))


@pytest.mark.parametrize("room", [PHONE, TABLET, PROJECTOR])
@pytest.mark.parametrize("size", [1, 7, 15, 36, 70, 100])
@pytest.mark.parametrize("easy", [False, True])
def test_a_rack_of_any_size_fits_and_a_usual_one_suits_a_finger(room, size, easy):
    rack = full_box(NUMBERS)[-size:]
    position = Upturn.arrange("1 2", [rack, "3"])
    scene = BOARD(position.view(0)).scene(Look(active=True, room=room, easy=easy))
    (width, height), names = scene.size, set(map(str, rack))
    pixels = min(room[0] / width, room[1] / height)
    tiles = [spot for spot in scene.spots if spot.name in names]
    assert len({spot.at for spot in tiles}) == len(names)
    for spot in tiles:
        assert min(spot.size) * pixels >= (40 if size <= 15 else 24)
        assert 0 < spot.at[0] < width and 0 < spot.at[1] < height


def test_the_last_number_stays_in_sight_behind_many_actions():
    position = Upturn.arrange("20 40" + " updown" * 6 + " skip" * 3, ["7", "9"])
    assert "40" in spots(BOARD(position.view(0)), Look(room=PHONE))


def test_the_drawn_tile_is_marked_but_not_told_to_the_table():
    board = BOARD(EXAMPLE.play("draw").play("deal 58").view(0))
    look = replace(ACTIVE, last=(EXAMPLE.view(0), EXAMPLE.read_move("draw")))
    assert marked(board, "last", look) == {"58"}
    assert board.narrate(EXAMPLE.play("draw").view(0), None, look) is None


def test_the_others_racks_show_only_when_open():
    board, views = BOARD(EXAMPLE.view(0)), [EXAMPLE.view(seat) for seat in range(3)]
    assert not {"tile 9", "tile 20"} & {piece.kind for piece in board.scene(ACTIVE).pieces}
    assert spots(board)["seat1"].label.say() == "Owl: 2 tiles"
    assert "Owl has 9 and 20" in render(board.scene(Look(open_views=views)), "en", live=True)


def test_names_stay_text():
    scene = BOARD(EXAMPLE.view(0)).scene(Look(names=["a", "<b>", '"><i>']))
    assert "<b>" not in (svg := render(scene, "en", live=True)) and "<i>" not in svg


def test_the_options_come_back_from_the_position():
    choices = {"players": "4", "numbers": "small", "row_goes_on": "on"}
    assert BOARD.start(choices) == Upturn(4, numbers=range(1, 51), row_goes_on=True)
    assert BOARD.choices(BOARD.start(choices)) == choices


def test_only_laying_ends_the_time_to_call():
    position = Upturn.arrange("20 40", ["7 41", "43 44"]).play("41")
    penalties = {str(m): BOARD.call.penalty(position, m, 0) for m in position.legal_moves()}
    assert BOARD.call.due(position) == (0,)
    assert [move for move, penalty in penalties.items() if penalty] == ["43", "44", "close 44"]


def test_the_referee_explains_an_arrow_that_does_not_fit():
    with pytest.raises(IllegalMove) as error:
        BOARD.referee().touch("up")
    assert error.value.rule == "up.turn_round"
