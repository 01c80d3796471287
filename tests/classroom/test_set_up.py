"""The editor as the teacher's board."""

import pytest

from boxgames_core import TicTacToe
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import Refused
from tests.classroom.boards import Seat, choose
from tests.classroom.teaching import open_class


@pytest.fixture
def room(tmp_path):
    school, room = open_class(tmp_path, "Mia")
    yield room
    school.store.close()


def test_only_a_possible_position_goes_from_the_teachers_editor_to_the_class(room):
    own = choose(room, game="tictactoe", what="editor")
    Seat(room, TEACHER, own).tap("1", "2")
    with pytest.raises(Refused, match="impossible"):
        choose(room, what="question", block=own.id)
    Seat(room, TEACHER, own).press("brush=1").tap("5")
    mia = Seat(room, 1, choose(room, what="position", block=own.id))
    assert mia.position == TicTacToe.from_text("XX./.O./...")
    assert not mia.press("menu").can("edit")


def test_the_class_gets_the_verdict_only_when_the_teacher_asks_for_it(room):
    board = Seat(room, TEACHER, choose(room, game="tictactoe", what="editor"))
    board.tap("1").press("brush=1").tap("2")
    verdict = board.box.screen.assessment.chances.say("en")
    assert verdict not in board.state["html"]
    assert verdict in board.press("study").state["html"]


@pytest.mark.parametrize("game", ["backgammon", "solitaire", "upturn"])
def test_the_editors_first_position_can_be_sent_untouched(room, game):
    own = choose(room, game=game, what="editor")
    shown = Seat(room, TEACHER, own).box.screen.position
    assert Seat(room, TEACHER, own).box.screen.position == shown
    assert Seat(room, 1, choose(room, what="position", block=own.id)).table.record.start == shown
