"""What a class does with the messages of the teacher's Python."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from boxgames_core.classroom.kernel_line import KernelLine, kernel_state
from tests.classroom.teaching import EXERCISE, GUESS, NOTE, deck, open_class, sent


@pytest.fixture
def room(tmp_path):
    school, _ = open_class(tmp_path)
    yield school.create("a key", "en", "coins", "coins.ipynb")
    school.store.close()


def give(line, data, *errors, is_whole=True):
    line.handle({"do": "deck", "deck": data, "errors": list(errors), "is_whole": is_whole})


def test_the_start_of_a_lesson_serves_only_a_class_that_has_none(room):
    first, state = KernelLine(room), kernel_state(room)
    give(first, deck(GUESS), "Cell 2 is slow.", is_whole=False)
    assert (len(room.steps), state.phase, state.errors) == (2, "preparing", ["Cell 2 is slow."])
    give(first, deck())
    assert (len(room.steps), state.phase, state.errors) == (6, "ready", [])
    second = KernelLine(room)
    give(second, deck(GUESS), is_whole=False)
    first.close()
    assert (len(room.steps), state.phase) == (6, "preparing")


def test_the_teacher_hears_in_which_cell_python_has_ended(room):
    line, state = KernelLine(room), kernel_state(room)
    line.handle({"do": "running", "if_gone": "It ended in cell 3."})
    assert not state.errors
    line.close()
    assert state.errors == ["It ended in cell 3."] and "starting again" in state.notice("en")
    line = KernelLine(room)
    line.handle({"do": "running", "if_gone": "It ended in cell 3.", "number": 1})
    assert line.messages()[-1]["refused"]


def test_an_unreadable_notebook_leaves_the_lesson_as_it_is(room):
    give(line := KernelLine(room), deck())
    line.handle({"do": "failed", "error": "No notebook."})
    assert len(room.steps) == 6 and kernel_state(room).errors == ["No notebook."]


def test_a_sent_card_follows_an_edit_of_the_lesson(room):
    line = KernelLine(room)
    line.handle({"do": "send", "step": sent(NOTE) | {"id": "sent"}})
    give(line, deck(replace(NOTE, question="Why not?")))
    assert room.blocks["why"].data["question"] == "Why not?"


@pytest.mark.parametrize(
    "message",
    [{"do": "show", "step": "none"}, {"do": "send", "step": {}}, {"do": "deck"}, {"do": 1}],
)
def test_what_cannot_be_done_is_answered_with_its_cause(room, message):
    line = KernelLine(room)
    line.handle(message | {"number": 7})
    answer = line.messages()[-1]
    assert answer["answers"] == 7 and "cannot read" in answer["refused"] and not answer["may_pass"]


@pytest.mark.parametrize("has_solutions", [True, False])
def test_a_class_that_a_pupil_may_have_started_gets_no_solution(room, has_solutions):
    data = deck(EXERCISE)
    data["steps"][0]["blocks"][0]["solution"] = "<p>42</p>"
    give(KernelLine(room, Mock(join_url="", has_solutions=has_solutions)), data)
    assert bool(room.blocks["sum"].solution) == has_solutions
