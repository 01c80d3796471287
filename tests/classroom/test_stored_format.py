"""A class's file of version 1 opens whole, and goes on. Never change the sample: add another."""

import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from boxgames_core.classroom import figures, progress, seats, spreadsheet
from boxgames_core.classroom.answering import answer
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.results import results
from boxgames_core.classroom.school import School, leads
from boxgames_core.classroom.screens.projector import Projector
from boxgames_core.classroom.screens.tablet import Tablet
from boxgames_core.classroom.store import Store
from tests.classroom.boards import Seat
from tests.classroom.screening import CONTEXT
from tests.classroom.teaching import KEY, check

SAMPLE = Path(__file__).parent / "samples" / "classes-1.sql"
CODE, LAST_USED, DAY = "BCDFGH", 1_800_000_000, 86_400
QUESTION = "sent-35b5d1995dd7"


def a_week_later(folder):
    return School(Store(folder), clock=lambda: LAST_USED + 7 * DAY)


@pytest.fixture
def school(tmp_path):
    with closing(sqlite3.connect(tmp_path / "boxgames.sqlite")) as database:
        database.executescript(SAMPLE.read_text(encoding="utf-8"))
    school = a_week_later(tmp_path)
    yield school
    school.store.close()


@pytest.fixture
def room(school):
    return school.find(CODE)


def rows(room, block, *keys):
    return [tuple(row[key] for key in keys) for row in results(room, room.blocks[block])]


def test_the_teacher_and_the_tablets_find_their_places(school, room):
    plan = room.plan
    assert leads(plan, KEY) and not leads(plan, "another key")
    assert (plan.name, plan.lesson, plan.step, plan.pace) == ("9b", "a-lesson", 5, "own")
    assert [step.id for step in room.steps[3:7]] == [
        "at-guess-verdict",
        "board",
        QUESTION,
        "at-sum",
    ]
    assert plan.locked and plan.revealed == ("guess",)
    assert school.expired() == [] and school.expires(plan) == LAST_USED + 30 * DAY
    assert seats.labels(room) == {1: "Mia", 2: "Zoë", 3: "Mia (2)"}
    assert [seats.seat_of(room, f"tablet {n}").number for n in (1, 2, 3)] == [1, 2, 3]


def test_every_answer_is_there_with_its_dice(room):
    assert rows(room, "guess", "name", "value") == [("Mia", "Take"), ("Zoë", "Drop")]
    assert rows(room, "bet", "choice", "roll", "value") == [
        ("Take", [5, 2], -2),
        ("Take", [5, 2], -2),
        ("Take", [3, 6], -2),
        ("Drop", [4, 2], -1),
    ]
    assert rows(room, "sum", "value", "right", "tries") == [("42", True, 2), ("48", False, 3)]
    assert progress.status(room, 2, room.blocks["sum"]) == "stuck"
    assert rows(room, "why", "pupil", "value") == [(2, "Weil's größer ist.")]
    assert rows(room, "quiz", "question", "choice", "roll") == [(1, "Take", [1, 6])]
    assert rows(room, "board", "pupil", "value", "moves") == [(1, "won", 5)]
    assert rows(room, QUESTION, "pupil", "value") == [(1, "5")]
    done = [row[:2] for row in spreadsheet.table(room)[1:]]
    assert done == [["Mia", 6], ["Mia (2)", 0], ["Zoë", 2]]


def test_a_slider_stands_where_its_pupil_left_it(room):
    pages = (figures.shown(room, who, room.blocks["doubled"], narrow=False) for who in (1, 2))
    assert [list(page["values"].values()) for page in pages] == [[1], [4]]


def test_the_picture_is_whole(room):
    name = "440a8026cbee6ba3c4ad033b"
    picture = room.picture(name)
    assert picture.media_type == "image/png"
    assert sha256(picture.contents).hexdigest().startswith(name)
    assert f'src="{name}"' in room.placed(room.blocks["picture"].data["html"])


def test_every_step_shows_without_a_kernel(room):
    lead(room, {"do": "follow"})
    assert len(room.steps) == 11
    for number, step in enumerate(room.steps[1:], 1):
        lead(room, {"do": "step", "to": number})
        for screen in Projector(room, CONTEXT), Tablet(room, 1, CONTEXT):
            page = screen.page()
            assert page["step"] == number and step.heading in page["html"]


def test_the_class_goes_on_and_is_kept_again(school, room, tmp_path):
    answer(room, 2, "sum", [*room.state(2, "sum")["events"], check("42")])
    Seat(room, 2, room.blocks["board"]).tap("1", "9", "2", "8", "3")
    assert seats.join(room, "another tablet", "mia").number == 3
    lead(room, {"do": "lock", "on": False})
    assert seats.join(room, "tablet 4", "Ben").number == 4
    school.store.close()

    school = a_week_later(tmp_path)
    with closing(school.store):
        room = school.find(CODE)
        assert rows(room, "sum", "right", "tries") == [(True, 2), (True, 4)]
        assert rows(room, "board", "pupil", "value") == [(1, "won"), (2, "lost")]
        assert seats.seat_of(room, "another tablet").number == 3
        assert school.expires(room.plan) == LAST_USED + 37 * DAY
