"""A class without any screen: seats, pacing, answers, and the file."""

import json
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from boxgames_core import TicTacToe, cards
from boxgames_core.classroom import lesson, pacing, seats
from boxgames_core.classroom.answering import answer
from boxgames_core.classroom.codes import read_code
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.results import results
from boxgames_core.classroom.school import School, add_key, leads
from boxgames_core.classroom.store import FILE, Store
from boxgames_core.classroom.trouble import NotNow, NotStored, Refused
from tests.classroom.boards import Seat, machine, send_board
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
    sent,
    write,
)

DAY = 86_400
MORE = cards.Note(id="more", language="en", question="More?")


@pytest.fixture
def room(tmp_path):
    school, room = open_class(tmp_path, "Mia", "Ben")
    yield room
    school.store.close()


def values(room, id):
    return [(row["name"], row["value"]) for row in results(room, room.blocks[id])]


def steps(room):
    return [pacing.step_of(room, number) for number in room.pupils]


def test_a_code_is_found_however_it_is_typed(tmp_path):
    school, room = open_class(tmp_path)
    code = room.plan.code
    for typed in code.lower(), f" {code[:3]} {code[3:]}\n", f"\ufeff{code[:3]}-{code[3:]}":
        assert school.find(typed) is room
    assert school.find(code[:-1]) is None and read_code("ｂｃｄ") == "BCD"


def test_namesakes_have_a_seat_each_and_a_second_tap_makes_none(room):
    twin = seats.join(room, "another tablet", " MIA ")
    assert seats.join(room, "another tablet", "MIA") == twin
    assert seats.labels(room) == {1: "Mia", 2: "Ben", 3: "MIA (2)"}


@pytest.mark.parametrize("name", ["", " \u200b\t", "\u200d", "x" * 41, "x" * 10**6], ids=len)
def test_an_empty_or_long_name_is_refused(room, name):
    with pytest.raises(Refused, match="name"):
        seats.join(room, "another tablet", name)
    assert len(room.pupils) == 2


def test_a_locked_class_takes_only_those_who_have_a_seat(room):
    lead(room, {"do": "lock", "on": True})
    with pytest.raises(Refused, match="locked"):
        seats.join(room, "another tablet", "Mia")
    lead(room, {"do": "free", "pupil": 1, "on": True})
    assert seats.join(room, "another tablet", "mia").number == 1
    assert seats.seat_of(room, "tablet 1") is None
    with pytest.raises(Refused, match="locked"):
        seats.join(room, "a third tablet", "Mia")


def test_two_seats_of_one_pupil_merge_with_the_work_of_both(room):
    lead(room, {"do": "step", "to": 2})
    answer(room, 1, "guess", [choose(GUESS, 1)])
    answer(room, seats.join(room, "another tablet", "M").number, "bet", [choose(BET, 1)])
    for _ in range(2):
        lead(room, {"do": "merge", "pupil": 3, "into": 1})
    assert seats.seat_of(room, "another tablet").number == 1
    assert values(room, "guess") + values(room, "bet") == [("Mia", "Drop"), ("Mia", -1)]


def test_a_draft_or_a_skip_on_the_new_tablet_replaces_no_answer(room):
    lead(room, {"do": "homework"})
    for id, earlier, later in (
        ("guess", choose(GUESS, 1), {"do": "skip"}),
        ("sum", check("42"), {"do": "type", "fields": {"answer": "4"}}),
        ("why", write("Earlier"), write("Later")),
    ):
        answer(room, 1, id, [earlier])
        answer(room, 2, id, [later])
    lead(room, {"do": "merge", "pupil": 2, "into": 1})
    assert [values(room, id) for id in ("guess", "sum", "why")] == [
        [("Mia", value)] for value in ("Drop", "42", "Later")
    ]


@pytest.mark.parametrize(
    ("earlier", "later", "kept"), [("42", "48", "42"), ("48", "42", "42"), ("48", "13", "13")]
)
@pytest.mark.parametrize("is_revealed", [False, True])
def test_a_merge_keeps_the_right_answer_or_else_the_later(room, earlier, later, kept, is_revealed):
    lead(room, {"do": "homework"})
    lead(room, {"do": "reveal", "block": "sum", "on": is_revealed})
    answer(room, 1, "sum", [check(earlier)])
    answer(room, 2, "sum", [check(later)])
    lead(room, {"do": "merge", "pupil": 2, "into": 1})
    assert values(room, "sum") == [("Mia", kept)]


def test_merged_seats_keep_the_games_of_both(room):
    block = send_board(room, TicTacToe.from_text("XX./OO./..."), "person", machine)
    for who in room.pupils:
        Seat(room, who, block).tap("3")
    lead(room, {"do": "merge", "pupil": 2, "into": 1})
    assert values(room, block.id) == [("Mia", "won")] * 2


def test_a_freed_seat_is_found_however_its_name_is_typed(room):
    lead(room, {"do": "rename", "pupil": 2, "name": "Anna-Lena K."})
    lead(room, {"do": "free", "pupil": 2, "on": True})
    assert seats.join(room, "another tablet", "anna lena k").number == 2


def test_followers_may_look_back_but_not_ahead_until_the_teacher_moves(room):
    lead(room, {"do": "step", "to": 3})
    pacing.go(room, 1, 1)
    pacing.go(room, 2, 5)
    seats.join(room, "another tablet", "Late")
    assert steps(room) == [1, 3, 3]
    lead(room, {"do": "step", "to": 4})
    assert steps(room) == [4, 4, 4]


def test_at_their_own_pace_pupils_stop_at_the_limit(room):
    lead(room, {"do": "own", "limit": 3})
    pacing.go(room, 1, 99)
    lead(room, {"do": "step", "to": 5})
    assert steps(room) == [3, 1]
    with pytest.raises(Refused, match="not open"):
        answer(room, 1, "sum", [check("42")])
    lead(room, {"do": "follow"})
    assert steps(room) == [5, 5]


def test_a_pause_holds_an_answer_back_and_a_late_one_still_counts(room):
    lead(room, {"do": "step", "to": 2})
    lead(room, {"do": "pause", "on": True})
    with pytest.raises(NotNow):
        answer(room, 1, "bet", [choose(BET, 1)])
    lead(room, {"do": "pause", "on": False})
    lead(room, {"do": "step", "to": 1})
    answer(room, 1, "bet", [choose(BET, 1)])
    assert values(room, "bet") == [("Mia", -1)]


def test_a_repeat_doubles_nothing_and_a_try_cannot_be_taken_back(room):
    lead(room, {"do": "step", "to": 5})
    for events in [[check("41")], [check("41"), check("42")], [check("41")]] * 2:
        answer(room, 1, "sum", events)
    with pytest.raises(Refused, match="another page"):
        answer(room, 1, "sum", [check("42")])
    [row] = results(room, room.blocks["sum"])
    assert (row["value"], row["right"], row["tries"]) == ("42", True, 2)
    for text in "Bec", "Because":
        answer(room, 2, "why", [write(text)])
    assert values(room, "why") == [("Ben", "Because")]


@pytest.mark.parametrize("seen", ["revealed", "on the projector", "by going on"])
def test_a_guess_stays_once_its_answer_can_have_been_seen(room, seen):
    lead(room, {"do": "own", "limit": None})
    events = [choose(GUESS, 0), choose(GUESS, 1)]
    answer(room, 1, "guess", events)
    if seen == "revealed":
        lead(room, {"do": "reveal", "block": "guess", "on": True})
    elif seen == "on the projector":
        lead(room, {"do": "step", "to": 3})
    else:
        pacing.go(room, 1, 3)
    with pytest.raises(Refused, match="guess stays"):
        answer(room, 1, "guess", [*events, choose(GUESS, 0)])
    answer(room, 2, "guess", [choose(GUESS, 0)])
    assert values(room, "guess") == [("Mia", "Drop"), ("Ben", "Take")]


@pytest.mark.parametrize(
    "events",
    [
        *(None, [1], [{}], [{"do": "x"}] * 1002),
        [{"do": "count", "fields": {"0/en//Take": "99"}}],
        [{"do": "skip", "nested": json.loads("[" * 99 + "]" * 99)}],
    ],
)
def test_what_is_no_answer_is_refused(room, events):
    lead(room, {"do": "step", "to": 1})
    with pytest.raises(Refused):
        answer(room, 1, "guess", events)
    assert not room.work


def test_a_changed_lesson_keeps_places_and_results(room):
    lead(room, {"do": "step", "to": 4})
    answer(room, 1, "guess", [choose(GUESS, 0)])
    lesson.set_deck(room, deck(MORE, BET, EXERCISE, NOTE))
    assert [room.steps[step].id for step in steps(room)] == ["at-sum"] * 2
    assert [task.id for task in room.tasks] == ["more", "bet", "sum", "why", "guess"]
    assert results(room, room.tasks[-1])[0]["value"] == "Take"


def test_a_sent_card_brings_everybody_to_it_once(room):
    lead(room, {"do": "own", "limit": 2})
    for _ in range(2):
        lesson.send(room, sent(MORE))
    assert [room.steps[step].id for step in steps(room)] == ["at-more"] * 2
    assert len(room.steps) == 7


@pytest.mark.parametrize("pace", [{"do": "follow"}, {"do": "own", "limit": 2}], ids=str)
def test_a_sent_card_opens_no_later_step_of_the_lesson(room, pace):
    lead(room, {"do": "step", "to": 2})
    lead(room, pace)
    lesson.send(room, sent(MORE))
    opened = room.steps[1 : pacing.last_open(room) + 1]
    assert [step.id for step in opened] == ["at-guess", "at-bet", "at-more"]
    with pytest.raises(Refused, match="not open"):
        answer(room, 1, "sum", [check("42")])


def test_a_sent_card_keeps_its_place_and_a_limit_its_step(room):
    lead(room, {"do": "step", "to": 2})
    lead(room, {"do": "own", "limit": 4})
    lesson.send(room, sent(MORE))
    assert room.steps[pacing.last_open(room)].id == "at-sum"
    lesson.set_deck(room, deck(NOTE, GUESS, EXERCISE))
    assert [*room.blocks] == ["why", "guess", "more", "sum"] and steps(room) == [3, 3]


def test_a_removed_pupil_and_a_deleted_class_leave_no_trace_in_the_file(tmp_path):
    def on_disk():
        school.store.settle()
        return b"".join(file.read_bytes() for file in tmp_path.iterdir())

    school, room = open_class(tmp_path, "Wilhelmine", "Bartholomew")
    lead(room, {"do": "step", "to": 5})
    answer(room, 1, "why", [write("my own words")])
    assert b"Wilhelmine" in on_disk() and b"my own words" in on_disk()
    assert KEY.encode() not in on_disk() and b"tablet 1" not in on_disk()
    lead(room, {"do": "remove", "pupil": 1})
    assert b"Wilhelmine" not in on_disk() and b"my own words" not in on_disk()
    school.delete(room.plan.code)
    assert b"Bartholomew" not in on_disk() and school.find(room.plan.code) is None


def test_a_class_expires_when_it_has_not_been_used_for_long(tmp_path):
    now = 0
    school, room = open_class(tmp_path, "Mia", keep_days=30, clock=lambda: now)
    lead(room, {"do": "homework"})
    now = 29 * DAY
    answer(room, 1, "guess", [choose(GUESS, 0)])
    now = 58 * DAY
    assert school.expired() == []
    now = 60 * DAY
    assert School(Store(tmp_path), 30, lambda: now).expired() == [room.plan.code]


def test_only_a_key_leads(room):
    add_key(room, "the phone's")
    assert [leads(room.plan, key) for key in (KEY, "the phone's", "tablet 1", "")] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only=1", "read-only"), ("max_page_count=1", "is full")]
)
def test_what_cannot_be_stored_is_not_taken(tmp_path, pragma, cause):
    school, room = open_class(tmp_path, "Mia")
    lead(room, {"do": "step", "to": 5})
    school.store._database.execute(f"PRAGMA {pragma}")
    with pytest.raises(NotStored, match=cause):
        answer(room, 1, "why", [write("ä" * 4000)])
    assert values(room, "why") == [] and cause in room.trouble.say("en")
    school.store._database.executescript("PRAGMA query_only=0; PRAGMA max_page_count=100000")
    answer(room, 1, "why", [write("Now")])
    assert values(room, "why") == [("Mia", "Now")] and room.trouble is None


def test_only_its_owner_can_read_the_file(room, tmp_path):
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}


def test_all_of_a_class_loads_with_the_standard_library_alone():
    code = """
import importlib, pkgutil, sys
before = set(sys.modules)
import boxgames_core.classroom as package
for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
    importlib.import_module(module.name)
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    found = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert found.stdout.split() == ["boxgames_core"]


def test_a_newer_or_damaged_file_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.execute("PRAGMA user_version = 99")
    for cause in "newer Boxgames", "cannot be read":
        before = (tmp_path / FILE).read_bytes()
        with pytest.raises(NotStored, match=cause):
            Store(tmp_path)
        assert (tmp_path / FILE).read_bytes() == before
        (tmp_path / FILE).write_text("no database " * 100)
