import codecs
import csv
import io
from dataclasses import replace

import pytest

from boxgames_core import cards
from boxgames_core.classroom import lesson, printout, seats, spreadsheet
from boxgames_core.classroom.answering import answer
from boxgames_core.classroom.leading import lead
from tests.classroom.teaching import GUESS, check, choose, deck, open_class, write


@pytest.fixture
def room(tmp_path):
    school, room = open_class(tmp_path, "Zoë")
    lead(room, {"do": "homework"})
    yield room
    school.store.close()


def excel(room):
    data = spreadsheet.for_excel(room)
    assert data.startswith(codecs.BOM_UTF16_LE)
    return list(csv.DictReader(io.StringIO(data.decode("utf-16"), newline=""), delimiter="\t"))


def plain(room):
    return list(csv.DictReader(io.StringIO(spreadsheet.plain(room).decode(), newline="")))


def test_a_row_has_a_pupils_answers(room):
    seats.join(room, "2", "Ömer")
    seats.join(room, "3", "zoë")
    answer(room, 1, "guess", [choose(GUESS, 1)])
    answer(room, 1, "sum", [check("41"), check("42")])
    answer(room, 1, "why", [write('One,\ttwo;\n"three"')])
    answer(room, 0, "sum", [check("1")])
    empty, full, namesake = excel(room)
    assert (set(empty.values()), namesake["Name"]) == ({"Ömer", "0", ""}, "zoë (2)")
    assert {heading: cell for heading, cell in full.items() if cell} == {
        "Name": "Zoë",
        "Tasks done": "3",
        "Step 1: Which?": "Drop",
        "Step 4: 6 times 7?": "42",
        "Step 4: right": "1",
        "Step 4: tries": "2",
        "Step 4: after the reveal": "0",
        "Step 5: Why?": 'One, two; | "three"',
    }
    assert plain(room)[1]["Step 5: Why?"] == 'One,\ttwo;\n"three"'


@pytest.mark.parametrize("name", ["=SUM(1;2)", "+49", "-x", "@Mia", "\uff1d1+1", "-1+1"])
def test_a_formula_stays_text(room, name):
    lead(room, {"do": "rename", "pupil": 1, "name": name})
    assert excel(room)[0]["Name"] == plain(room)[0]["Name"] == f"'{name}"


def test_excel_is_given_nothing_to_convert(room):
    converted = ["1/4", "3-1", "1.5", "1,234", "1 5/6", "3:1", "007", "1e5", "Jan 2", "3. Mai"]
    converted += ["falsch", "#N/A", "1234567890123456789"]
    events = []
    for text in [*converted, "-3", "25", "25 games", "Jan"]:
        answer(room, 1, "sum", events := [*events, check(text)])
        assert excel(room)[0]["Step 4: 6 times 7?"] == "'" * (text in converted) + text
        assert plain(room)[0]["Step 4: 6 times 7?"] == text


def test_decimals_are_those_of_the_class(room):
    wager = {"question": "?", "choices": ["Ja"], "rolls": [[1, 2]], "points": [[-0.75]]}
    lesson.set_deck(room, deck(bet := cards.Bet(id="bet", language="de", wager=wager)))
    room.save(replace(room.plan, language="de", name='9b "ü"/\\'))
    answer(room, 1, "bet", [choose(bet, 0)] * 2)
    assert excel(room)[0]["Schritt 1: Punkte"] == "-1,5"
    assert plain(room)[0]["Schritt 1: Punkte"] == "-1.5"
    assert spreadsheet.file_name(room).startswith("9b-u-a-lesson-")


def test_an_exercise_that_is_solved_only_after_the_reveal_is_marked(tmp_path):
    school, room = open_class(tmp_path, "Ada", "Ben", "Cem")
    lead(room, {"do": "homework"})
    tries = {1: ["42", "42"], 2: ["48", "42"], 3: ["48", "13"]}
    for count in (1, 2):
        for who, typed in tries.items():
            answer(room, who, "sum", [*map(check, typed[:count])])
        for is_on in (True, False):
            lead(room, {"do": "reveal", "block": "sum", "on": is_on})
    assert [row["Step 4: after the reveal"] for row in plain(room)] == ["0", "1", "0"]
    assert printout.sheets(room, "en").count("after the reveal") == 1
    school.store.close()
