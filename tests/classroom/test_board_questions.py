"""The question "What would you play?"."""

import re

import pytest

from boxgames_core import Backgammon, Solitaire, TicTacToe, Upturn, advise
from boxgames_core.classroom import activities, seats
from boxgames_core.classroom.activities import votes
from boxgames_core.classroom.activities.vote_marks import BEST
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.results import results
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import Refused
from tests.classroom.boards import Seat, choose, send_board
from tests.classroom.teaching import open_class

POSITIONS = {
    "checkers": Backgammon.arrange({6: 1, 5: 1, 4: 1}, {6: 2}, dice=(2, 1), cube=False),
    "double": Backgammon.arrange({6: 1}, {6: 1}),
    "take": Backgammon.arrange({6: 1}, {6: 1}).play("double"),
    "tile": Upturn.arrange("48", ["4 52 61 up", "7 33 66"]),
    "jump": Solitaire.arrange("d2 d3"),
    "cross": TicTacToe.from_text("XX./OO./..."),
}


@pytest.fixture
def room(tmp_path):
    school, room = open_class(tmp_path, "Mia", "Ben", "Zoe")
    yield room
    school.store.close()


def ask(room, position):
    return choose(room, what="question", block=send_board(room, position).id)


def press_on(room, block):
    command = activities.next_press(room, block)
    if not activities.handle(room, command):
        lead(room, command)


@pytest.mark.parametrize("position", POSITIONS.values(), ids=POSITIONS)
def test_first_a_count_then_the_moves_then_the_advice(room, position):
    block, (best, *_, worst) = ask(room, position), advise(position)
    projector = Seat(room, TEACHER, block)
    blank = projector.state["html"]
    for who, advice in enumerate((worst, worst, best), 1):
        tablet = Seat(room, who, block)
        assert "hint" not in tablet.buttons
        tablet.make(advice.move)
    words = [row["words"] for row in results(room, block)]
    shown = activities.pooled(room, block)
    assert "3 of 3" in shown and "<li" not in shown and projector.look().state["html"] == blank

    press_on(room, block)
    assert [(v.words, v.pupils) for v in votes.counted(room, block)] == [
        (words[0], 2),
        (words[2], 1),
    ]
    assert activities.pooled(room, block).count("<li") == 2
    assert "data-votes" in projector.look().state["html"]
    assert "★" not in projector.state["html"] and not room.state(TEACHER, block.id)
    assert not tablet.look().note and not tablet.buttons

    press_on(room, block)
    assert projector.look() and "data-best" in activities.pooled(room, block)
    assert best.explain() in tablet.look().note and tablet.page.note.tone == "good"
    assert activities.next_press(room, block) is None


def test_the_order_of_the_checkers_makes_no_other_move(room):
    block = ask(room, POSITIONS["checkers"])
    Seat(room, 1, block).tap("6", "4", "5", "4", "!done")
    Seat(room, 2, block).tap("5", "4", "6", "4", "!done")
    assert [vote.pupils for vote in votes.counted(room, block)] == [2]


def test_a_move_can_be_changed_until_the_others_are_shown(room):
    block = ask(room, POSITIONS["cross"])
    mia = Seat(room, 1, block).tap("1")
    assert mia.page.note.tone == "wrong" and not results(room, block)
    mia.tap("9").press("change").tap("6").press("change")
    press_on(room, block)
    mia.tap("3")
    Seat(room, 2, block).tap("7")
    press_on(room, block)
    Seat(room, TEACHER, block)
    Seat(room, 3, block).tap("3")
    assert [row["value"] for row in results(room, block)] == ["6", "7"]


def test_the_advice_is_listed_even_if_nobody_chose_it(room):
    block = ask(room, TicTacToe().play(1))
    for number, cell in enumerate("2346789"):
        Seat(room, seats.join(room, f"late {number}", "Eli").number, block).tap(cell)
    press_on(room, block)
    press_on(room, block)
    Seat(room, TEACHER, block)
    listed = votes.listed(votes.counted(room, block), votes.advice(room, block))
    assert [(v.move, v.pupils) for v in listed if v.is_best] == [("5", 0)]
    assert "other moves</span><b>2<" in activities.pooled(room, block)


@pytest.mark.parametrize(("first", "mistakes"), [(1, ["9"]), (5, [])])
def test_only_the_advice_makes_a_move_green_or_a_mistake(room, first, mistakes):
    block = ask(room, TicTacToe().play(first))
    Seat(room, 1, block).tap("9")
    press_on(room, block)
    projector = Seat(room, TEACHER, block)
    shown = activities.pooled(room, block) + projector.state["html"]
    assert BEST not in shown and "mistake" not in shown

    press_on(room, block)
    assert BEST in projector.look().state["html"]
    shown = activities.pooled(room, block)
    assert BEST in shown and shown.count("data-none") == 1
    assert re.findall(r"(\d) <small>mistake", shown) == mistakes


def test_no_advice_before_the_moves_and_no_question_without_a_choice(room):
    block = ask(room, TicTacToe())
    with pytest.raises(Refused):
        activities.handle(room, {"do": "advise", "block": block.id})
    with pytest.raises(Refused, match="no choice"):
        ask(room, Backgammon())


def test_the_count_leaves_out_those_who_have_left_without_a_move(room):
    block = ask(room, POSITIONS["cross"])
    Seat(room, 1, block).make(3)
    room.present.clear()
    assert "1 of 3" in activities.pooled(room, block)
    room.present[2] = 1
    assert "1 of 2" in activities.pooled(room, block)
