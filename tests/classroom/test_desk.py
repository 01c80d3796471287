import json
import re
from html import unescape

import pytest

from boxgames_core.classroom import lesson, printout, progress
from boxgames_core.classroom.answering import answer
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.screens.desk import Desk
from boxgames_core.classroom.trouble import Refused
from boxgames_core.text import Text
from tests.classroom.teaching import EXERCISE, GUESS, check, deck, open_class, write

HOSTILE = '<img src=x onerror="go()">'


def _pair(pin):
    if pin != "1234":
        raise Refused(Text("class.malformed"))


@pytest.fixture(params=["en", "de"])
def desk(tmp_path, request):
    school, room = open_class(tmp_path, "Ada", "Ada", HOSTILE)
    url = f"http://school.test/box/join/{room.plan.code}"
    yield Desk(room, Context("/box/", url, True, request.param, 2e9, _pair, lambda: None))
    school.store.close()


def part(desk, name):
    return desk.page()["parts"][name]


def press(desk, name, do, last=False):
    found = re.findall('data-command="([^"]*)"', part(desk, name))
    commands = [c for each in found if (c := json.loads(unescape(each)))["do"] == do]
    desk.handle(commands[-last])
    assert not desk.page()["refusal"]


def test_its_buttons_lead_the_class(desk):
    press(desk, "bar", "step", last=True)
    for name, do in ("step", "reveal"), ("bar", "pause"), ("pace", "own"), ("pace", "lock"):
        press(desk, name, do)
    plan = desk.room.plan
    assert (plan.step, plan.revealed, plan.pace, plan.limit) == (1, ("guess",), "own", 5)
    assert plan.paused
    assert plan.locked
    press(desk, "homework", "homework")
    assert (desk.room.plan.limit, desk.room.plan.paused) == (None, False)


def test_a_step_has_its_notes_solution_and_wrong_answers(desk):
    data = deck(GUESS, EXERCISE)
    data["steps"][1]["notes"] = "<p>Let them talk.</p>"
    data["steps"][1]["blocks"][0]["solution"] = "<p>Six sevens.</p>"
    lesson.set_deck(desk.room, data)
    press(desk, "steps", "step", last=True)
    answer(desk.room, 1, "sum", [check("48")])
    answer(desk.room, 2, "sum", [check("48.0")])
    for words in "<p>Let them talk.</p>", "<p>Six sevens.</p>", "<span>48</span><b>2</b>":
        assert words in part(desk, "step")


def test_the_grid_has_a_sign_for_each_status_and_judges_an_answer_once(desk, monkeypatch):
    desk.handle({"do": "step", "to": 4})
    for who, tries in enumerate([["42"], ["1"], ["1", "2", "3"]], 1):
        answer(desk.room, who, "sum", [*map(check, tries)])
    desk.room.present[1] += 1
    grid = unescape(part(desk, "grid"))
    cells = re.findall('<td class="([^"]*)"[^>]*>(.)<', grid)
    assert cells == [("done at", "✓"), ("wrong", "✗"), ("stuck", "!")]
    assert ("Ada (2)" in grid, grid.count("dot here")) == (True, 1)
    monkeypatch.delattr(progress._Judge, "_judged")
    assert unescape(part(desk, "grid")) == grid


def test_what_people_type_stays_text(desk):
    desk.handle({"do": "step", "to": 5})
    answer(desk.room, 3, "why", [write(HOSTILE)])
    answer(desk.room, 3, "sum", [check(HOSTILE), check(f"{HOSTILE}2")])
    desk.handle({"do": "step", "to": 4})
    desk.handle({"do": "name", "name": HOSTILE})
    pages = [printout.sheets(desk.room, "en")]
    for at in 1, 3, "sum", "why":
        desk.handle({"do": "look", "at": at})
        assert "&lt;img" in part(desk, "details")
        pages += desk.page()["parts"].values()
    assert "<img" not in "".join(pages)
    assert pages[0].count("<article") == 3


def test_a_pupil_can_go_while_their_details_are_open(desk):
    desk.handle({"do": "look", "at": 2})
    press(desk, "details", "remove")
    assert list(desk.room.pupils) == [1, 3]
    assert desk.say("class.no_pupil") in part(desk, "details")


def test_a_phone_is_paired_by_its_number(desk):
    assert f"/box/{desk.context.language}/classes/{desk.room.plan.code}/lead" in part(desk, "phone")
    for pin, said in ("0000", "refusal"), ("1234", "success"):
        desk.handle({"do": "pair", "pin": pin})
        assert [key for key in ("refusal", "success") if desk.page()[key]] == [said]


def test_nonsense_is_refused_and_a_broken_file_is_shown(desk):
    for message in None, {}, {"do": []}, {"do": "look", "at": []}, {"do": "pair", "pin": 1}:
        desk.handle(message)
        assert desk.page()["refusal"]
    desk.room.trouble = Text("class.store.full", folder="/data")
    assert "/data" in part(desk, "trouble")
