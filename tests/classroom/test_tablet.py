"""A pupil's screen as a plain object."""

import json
import re
from dataclasses import replace

import pytest

from boxgames_core.classroom import lesson, seats
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.results import results
from boxgames_core.classroom.screens.tablet import Tablet
from tests.classroom.screening import CONTEXT, make_read_only, votes_in
from tests.classroom.teaching import (
    BET,
    EXERCISE,
    GUESS,
    NOTE,
    VERDICT,
    check,
    choose,
    deck,
    open_class,
    write,
)


@pytest.fixture
def room(tmp_path):
    school, room = open_class(tmp_path, "Mia", "Ben")
    yield room
    school.store.close()


@pytest.fixture
def mia(room):
    return Tablet(room, 1, CONTEXT)


def step(room, to):
    lead(room, {"do": "step", "to": to})


def answer(tablet, card, *events):
    tablet.handle({"block": card.id, "events": list(events)})
    return tablet.page()


def shown(tablet, card):
    return tablet.page()["blocks"][card.id]["data"]


def pressed(tablet, card):
    return re.findall(r'data-choice="(\d)" aria-pressed="true"', shown(tablet, card)["html"])


def test_it_waits_and_then_follows_the_teacher(room, mia):
    assert "You are in, Mia!" in mia.page()["html"]
    step(room, 2)
    assert list(mia.page()["blocks"]) == ["bet"]
    mia.handle({"do": "go", "to": 1})
    assert list(mia.page()["blocks"]) == ["guess"]
    mia.handle({"do": "go", "to": 5, "number": 7})
    assert (mia.page()["step"], mia.page()["answered"]) == (2, 7)


def test_another_tablet_of_the_same_pupil_shows_the_stored_answer(room, mia):
    step(room, 1)
    assert pressed(mia, GUESS) == []
    answer(mia, GUESS, choose(GUESS, 1))
    other = Tablet(room, 1, CONTEXT)
    assert pressed(other, GUESS) == ["1"]
    assert json.loads(shown(other, GUESS)["events"]) == [choose(GUESS, 1)]
    refused = answer(other, GUESS, choose(GUESS, 0))["refused"]["guess"]
    assert "another page" in refused["why"]
    assert not refused["keep"]
    assert pressed(other, GUESS) == ["1"]


def test_a_pause_covers_the_page_and_an_answer_is_kept_for_later(room, mia):
    step(room, 1)
    lead(room, {"do": "pause", "on": True})
    page = answer(mia, GUESS, choose(GUESS, 0))
    assert page["refused"]["guess"]["keep"]
    assert "data-covered" in page["html"]
    assert pressed(mia, GUESS) == []
    lead(room, {"do": "pause", "on": False})
    assert answer(mia, GUESS, choose(GUESS, 0))["refused"] == {}
    assert pressed(mia, GUESS) == ["0"]


def test_a_disk_that_takes_nothing_shows_no_answer_as_taken_and_no_path(room, mia, tmp_path):
    step(room, 1)
    make_read_only(room)
    page = answer(mia, GUESS, choose(GUESS, 0))
    assert page["refused"]["guess"]["keep"]
    assert "Tell your teacher" in page["refused"]["guess"]["why"]
    assert pressed(mia, GUESS) == []
    assert tmp_path.name not in json.dumps(page)


def test_no_page_holds_a_secret_or_a_show_of_hands(room, mia):
    lead(room, {"do": "own", "limit": None})
    answer(mia, BET, choose(BET, 0))
    answer(mia, EXERCISE, check("41"))
    secrets = [VERDICT.secret, EXERCISE.secret, room.state(1, "bet")["seed"]]
    for number in range(1, 6):
        mia.handle({"do": "go", "to": number})
        page = json.dumps(mia.page())
        assert mia.page()["step"] == number
        assert [s for s in (*secrets, "Sevens", "worth more", "tally") if s in page] == []


@pytest.mark.parametrize("event", [choose(GUESS, 1), {"do": "skip"}])
def test_at_ones_own_pace_the_guess_comes_before_its_verdict(room, mia, event):
    step(room, 3)
    lead(room, {"do": "own", "limit": None})
    assert "worth more" not in mia.page()["html"]
    assert "To the guess" in mia.page()["html"]
    assert "worth more" in answer(mia, GUESS, event)["html"]


def test_a_late_joiner_who_follows_sees_the_verdict(room, mia):
    step(room, 1)
    answer(mia, GUESS, choose(GUESS, 1))
    step(room, 3)
    late = Tablet(room, seats.join(room, "late", "Zoe").number, CONTEXT)
    assert "worth more" in late.page()["html"]
    assert votes_in(late.page()["html"]) == [0, 1]


def test_the_histogram_shows_once_revealed_and_never_with_names(room, mia):
    step(room, 1)
    lead(room, {"do": "names", "on": True})
    answer(Tablet(room, 2, CONTEXT), GUESS, choose(GUESS, 0))
    answer(mia, GUESS, choose(GUESS, 0))
    assert votes_in(shown(mia, GUESS)["html"]) == []
    lead(room, {"do": "reveal", "block": "guess", "on": True})
    assert votes_in(shown(mia, GUESS)["html"]) == [2, 0]
    assert "Ben" not in json.dumps(mia.page())


def test_what_is_typed_and_not_checked_is_not_called_saved(room, mia):
    step(room, 4)
    answer(mia, EXERCISE, {"do": "type", "fields": {"answer": "42"}})
    assert shown(mia, EXERCISE)["saved"] == ""
    answer(mia, EXERCISE, check("42"))
    assert shown(mia, EXERCISE)["saved"] == "✓ Saved"


def test_names_and_notes_stay_text(room, mia):
    step(room, 5)
    lead(room, {"do": "rename", "pupil": 1, "name": "<b>Mia</b>"})
    page = answer(mia, NOTE, write("</textarea><b>"))
    assert "<b>" not in page["html"] + shown(mia, NOTE)["html"]


def test_an_answer_to_a_card_that_has_left_the_lesson_is_given_up(room, mia):
    step(room, 1)
    lesson.set_deck(room, deck(BET))
    assert not answer(mia, GUESS, choose(GUESS, 0))["refused"]["guess"]["keep"]


def test_leaving_frees_the_browser_and_keeps_the_work(room, mia):
    step(room, 1)
    answer(mia, GUESS, choose(GUESS, 0))
    mia.handle({"do": "leave"})
    assert seats.seat_of(room, "tablet 1") is None
    assert len(results(room, room.blocks["guess"])) == 1


@pytest.mark.parametrize(
    "message",
    [None, [], {}, {"do": "step", "to": 3}, {"block": []}, {"block": "guess"}, {"do": "go"}],
)
def test_a_message_that_is_no_pupils_changes_nothing(room, mia, message):
    step(room, 1)
    plan = replace(room.plan)
    mia.handle(message)
    assert mia.refusal.text.say("en") in mia.page()["html"]
    assert (room.plan, room.work) == (plan, {})


def test_a_removed_pupils_page_is_empty(room, mia):
    step(room, 1)
    lead(room, {"do": "remove", "pupil": 1})
    page = answer(mia, GUESS, choose(GUESS, 0))
    assert (page["html"], page["blocks"], room.work) == ("", {}, {})


def test_a_namesake_is_told_so_on_arriving(room, mia):
    step(room, 1)
    second = Tablet(room, seats.join(room, "at home", "mia").number, CONTEXT)
    assert "so you are mia (2)" in second.page()["html"]
    assert "so you are" not in mia.page()["html"]
    step(room, 2)
    assert "so you are" not in (html := second.page()["html"]) and "mia (2)" in html
