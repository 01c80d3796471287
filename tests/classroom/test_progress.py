import pytest

from boxgames_core import cards
from boxgames_core.cards.choices import Choices
from boxgames_core.classroom import lesson, progress
from boxgames_core.classroom.answering import answer
from boxgames_core.classroom.leading import lead
from tests.classroom.teaching import BET, GUESS, check, choose, deck, open_class, write


@pytest.fixture
def room(tmp_path):
    school, room = open_class(tmp_path, "Ada", "Ben", "Cem", "Dana")
    lead(room, {"do": "homework"})
    yield room
    school.store.close()


@pytest.mark.parametrize(
    ("tries", "status"),
    [
        ([], ""),
        ([""], "working"),
        (["41"], "wrong"),
        (["41", "", " ", "43"], "wrong"),
        (["41", "43", "44"], "stuck"),
        (["41", "43", "44", "42"], "done"),
        (["41", "43", "42", "44"], "wrong"),
    ],
)
def test_three_wrong_tries_in_a_row_are_stuck(room, tries, status):
    answer(room, 1, "sum", [*map(check, tries)])
    assert progress.status(room, 1, room.blocks["sum"]) == status


def test_other_cards_are_done_or_not(room):
    answer(room, 1, "guess", [choose(GUESS, 1)])
    answer(room, 2, "guess", [{"do": "skip"}])
    answer(room, 1, "why", [write(" ")])
    assert progress.counts(room, room.blocks["guess"]) == {"done": 1, "working": 1, "": 2}
    assert progress.status(room, 1, room.blocks["why"]) == "working"
    answer(room, 1, "why", [write("Because")])
    assert progress.status(room, 1, room.blocks["why"]) == "done"


def test_wrong_answers_are_grouped_by_what_they_mean(room):
    given = [["Seven", "0,5", "42"], ["1/2", "0.50"], ["p = 50 %", "9^9^9^9"], ["1/2", "7"]]
    for who, tries in enumerate(given, 1):
        answer(room, who, "sum", [*map(check, tries)])
    assert progress.wrong_answers(room, room.blocks["sum"]) == [
        ("1/2", (1, 2, 3, 4), True),
        ("7", (1, 4), False),
        ("9^9^9^9", (3,), False),
    ]


def test_a_quiz_counts_its_first_round(room):
    quiz = cards.Quiz(id="quiz", language="en", wagers=[BET.wager])
    lesson.set_deck(room, deck(quiz))
    choices = Choices(BET.wager["choices"], cards.card.fingerprint(BET.wager["points"]), "en")
    drop, take = choices.event(1) | {"at": [0, 0]}, choices.event(0) | {"at": [1, 0]}
    answer(room, 1, "quiz", [drop, {"do": "next", "at": [0, 0]}, take])
    answer(room, 2, "quiz", [take | {"at": [0, 0]}])
    assert progress.counts(room, room.blocks["quiz"]) == {"done": 2, "": 2}
    assert progress.wrong_answers(room, room.blocks["quiz"]) == [("1. Drop", (1,), False)]
