"""The projector as a plain object."""

import json
import re
from dataclasses import replace

import pytest

from boxgames_core import cards
from boxgames_core.classroom import answering, lesson
from boxgames_core.classroom.deck import Block, Deck, Step
from boxgames_core.classroom.results import results
from boxgames_core.classroom.screens.projector import Projector
from boxgames_core.classroom.trouble import Refused
from boxgames_core.text import LANGUAGES, Text
from tests.classroom.screening import CONTEXT, make_read_only, votes_in
from tests.classroom.teaching import (
    BET,
    EXERCISE,
    GUESS,
    KEY,
    NOTE,
    check,
    choose,
    deck,
    open_class,
    write,
)

NAMES = ("Mia", "Ben", "Zoe", "Ali", "Eva")


@pytest.fixture
def school(tmp_path):
    school, _ = open_class(tmp_path, *NAMES)
    yield school
    school.store.close()


@pytest.fixture
def room(school):
    [room] = school.awake.values()
    return room


@pytest.fixture
def projector(room):
    return Projector(room, CONTEXT)


def after(projector, **message):
    """What is above the bar."""
    projector.handle(message)
    return projector.page()["html"].partition("<nav")[0]


def reveal(projector, card):
    return after(projector, do="reveal", block=card.id, on=True)


def test_step_0_says_how_to_join_and_who_has(room, projector):
    html = after(projector, do="step", to=0)
    assert ">school.test/join<" in html
    assert 'class="bx-qr"' in html
    assert all(f">{name}<" in html for name in NAMES)
    assert "--host" not in html
    assert "--host" in Projector(room, replace(CONTEXT, is_open_to_room=False)).page()["html"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_has_the_code_once_and_never_the_key(room, language):
    projector, code = Projector(room, replace(CONTEXT, language=language)), room.plan.code
    for step in range(len(room.steps)):
        projector.handle({"do": "step", "to": step})
        html = projector.page()["html"]
        assert re.findall(r'data-class-code="(\w*)"[^>]*>(\w*)<', html) == [(code, code)]
        assert html.count("data-results") == 1
        assert KEY not in html
        assert room.plan.keys[0] not in html


def test_guesses_are_a_count_until_revealed_and_nameless_until_asked(room, projector):
    after(projector, do="step", to=1)
    for who, choice in enumerate([1, 1, 0], 1):
        answering.answer(room, who, "guess", [choose(GUESS, choice)])
    assert "3 of 5 have answered" in projector.page()["html"]
    assert votes_in(projector.page()["html"]) == []
    assert votes_in(html := reveal(projector, GUESS)) == [1, 2]
    assert "Mia" not in html
    assert "worth more" not in html
    assert "Mia, Ben" in after(projector, do="names", on=True)
    assert "worth more" in (html := after(projector, do="step", to=3))
    assert votes_in(html) == [1, 2]


def test_a_solution_and_wrong_answers_wait_for_the_reveal(room, projector):
    block = Block("sum", "card", EXERCISE.data(), "6 times 7?", "<p>Six sevens</p>")
    lesson.set_deck(room, Deck("", (Step("one", "", (block,), "Ask first"),), "Bring dice").data())
    after(projector, do="step", to=1)
    for who, text in enumerate(["42", "<i>48", "<i>48", "13", "rude"], 1):
        answering.answer(room, who, "sum", [check(text)])
    page = json.dumps(projector.page())
    assert "1 right" in page
    hidden = ("sevens", "Sevens", "i&gt;48", "Ask first", "Bring dice", EXERCISE.secret)
    assert [words for words in hidden if words in page] == []
    assert votes_in(html := reveal(projector, EXERCISE)) == [1, 2, 1]
    assert "Six sevens" in html
    assert "&lt;i&gt;48" in html
    assert "rude" not in html


def test_one_pupils_words_do_not_ride_on_anothers_number(room, projector):
    after(projector, do="step", to=4)
    for who, text in enumerate(["rude = 48", "48", "13 rude", "13 ruder"], 1):
        answering.answer(room, who, "sum", [check(text)])
    assert "✗ 48" in (html := reveal(projector, EXERCISE)) and "rude" not in html


def test_revealed_notes_show_a_few_at_a_time(room, projector):
    after(projector, do="step", to=5)
    for who in room.pupils:
        answering.answer(room, who, "why", [write(f"<b>reason {who}")])
    assert "reason" not in projector.page()["html"]
    assert re.findall(r"&gt;reason (\d)", reveal(projector, NOTE)) == ["1", "2", "3", "4"]
    assert re.findall(r"&gt;reason (\d)", after(projector, do="leaf", to=1)) == ["5"]


def test_bets_are_counted_and_once_revealed_make_one_account(room, projector):
    after(projector, do="step", to=2)
    for who in (1, 2):
        answering.answer(room, who, "bet", [choose(BET, 0), choose(BET, 1), choose(BET, 1)])
    assert len(results(room, room.blocks["bet"])) == 6
    assert votes_in(projector.page()["html"]) == [2, 4]
    assert "−0.78" not in projector.page()["html"]
    assert "<td>−0.78</td></tr>" in (html := reveal(projector, BET))
    assert "<td>Drop</td><td>4</td><td>−4</td><td>−1.00</td>" in html


def test_a_quiz_counts_answers_and_then_the_best_ones(room, projector):
    quiz = cards.Quiz(id="quiz", language="en", wagers=[BET.wager, BET.wager])
    lesson.set_deck(room, deck(quiz))
    after(projector, do="step", to=1)
    for who, choice in enumerate([0, 0, 1], 1):
        event = quiz._choices(BET.wager).event(choice)
        answering.answer(room, who, "quiz", [{**event, "at": [0, 0]}])
    assert votes_in(projector.page()["html"]) == [3, 0]
    assert votes_in(html := reveal(projector, quiz)) == [2, 0]
    assert "−2.56 expected points" in html


def test_words_stand_beside_a_picture(room, projector):
    words, picture = (Block(h, "html", {"html": h}) for h in ("<p>Look</p>", '<img src="a">'))
    steps = Step("both", "", (words, picture)), Step("words", "", (words,))
    lesson.set_deck(room, Deck("", steps).data())
    assert "data-beside" in after(projector, do="step", to=1)
    assert "data-beside" not in after(projector, do="step", to=2)


def test_a_lesson_that_has_yet_to_run_says_so(school):
    projector = Projector(school.create(KEY, "en", "later", "later.ipynb"), CONTEXT)
    assert "being prepared" in after(projector, do="step", to=3)
    assert projector.page()["preparing"]


def test_a_disk_that_takes_nothing_shows(room, projector):
    make_read_only(room)
    assert "is read-only" in after(projector, do="step", to=1, number=4)
    assert (projector.page()["step"], projector.page()["answered"]) == (0, 4)


def test_pairing_says_how_it_went(room):
    def pair(pin):
        if pin != "1234":
            raise Refused(Text("class.malformed"))

    projector = Projector(room, replace(CONTEXT, pair=pair))
    assert "cannot read" in after(projector, do="pair", pin="4321")
    assert "cannot read" not in after(projector, do="pair", pin="1234")
    assert f"/classes/{room.plan.code}/lead" in projector.page()["html"]
    assert "now leads" in projector.page()["html"]


@pytest.mark.parametrize("message", [None, {}, {"block": []}, {"do": "step", "to": "2"}])
def test_a_message_that_makes_no_sense_is_refused(room, projector, message):
    projector.handle(message)
    assert projector.page()["refused"]
    assert room.plan.step == 0


def test_a_pause_is_announced(room):
    projector = Projector(room, CONTEXT)
    for is_on in (True, False):
        projector.act({"do": "pause", "on": is_on})
        assert ("The tablets are paused" in projector.page()["html"]) == is_on
