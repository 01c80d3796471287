import json
from base64 import b64encode
from pathlib import Path

import pytest

from boxgames_core import TicTacToe, cards
from boxgames_core.cards.card import scrambled
from boxgames_core.classroom import hand_ins, lesson, progress, seats
from boxgames_core.classroom.answering import answer
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.results import results
from boxgames_core.classroom.trouble import NotNow, Refused
from tests.classroom.boards import Seat, send_board
from tests.classroom.teaching import GUESS, KEY, NOTE, check, choose, deck, open_class, write

SAMPLE = Path(__file__).parents[1] / "cards" / "samples" / "work-1.json"


@pytest.fixture
def opened(tmp_path):
    school, room = open_class(tmp_path)
    yield school, room
    school.store.close()


@pytest.fixture
def room(opened):
    return opened[1]


def page(name="Zoë", seed="1", work=None, **more):
    work = {"sum": [check("42")]} if work is None else work
    entries = {f"card.{id}": {"version": 1, "seed": seed, "events": e} for id, e in work.items()}
    about = {"format": "Boxgames work", "version": 1, "lesson": "a-lesson", "date": "2027-01-02"}
    data = json.dumps(about | {"name": name, "entries": entries} | more, ensure_ascii=False)
    script = f'<script type="application/json" id="boxgames-work">{data}</script>'
    return f'<!DOCTYPE html>\n<main class="bxl-report">✓ Right</main>\n{script}\n</html>\n'


def load(room, contents, file="work.html"):
    data = contents if isinstance(contents, bytes) else contents.encode()
    return hand_ins.load(room, {"file": file, "data": b64encode(data).decode()})


def names(room):
    return [pupil.name for pupil in room.pupils.values()]


def test_the_class_judges_and_not_the_file(room):
    load(room, page(work={"sum": [check("41") | {"right": True}], "why": [write("<b>")]}))
    assert progress.status(room, 1, room.blocks["sum"]) == "wrong"
    assert results(room, room.blocks["why"]) == [{"name": "Zoë", "pupil": 1, "value": "<b>"}]


def test_a_released_file_loads_under_its_own_name(room):
    secret = scrambled([["11/6"], ""])
    plus = cards.Exercise(id="plus", language="de", number=1, question="?", secret=secret)
    lesson.set_deck(room, deck(plus, NOTE))
    sample = json.loads(SAMPLE.read_bytes()) | {"lesson": "a-lesson"}
    report = load(room, json.dumps(sample), "Mia K.json")
    assert (report["name"], len(report["remarks"])) == ("Mia K", 2)
    assert progress.status(room, 1, room.blocks["plus"]) == "done"
    assert load(room, json.dumps(sample), "copy.json")["result"] == "known"


def test_a_choice_in_the_other_language_counts_and_a_show_of_hands_does_not(room):
    german = choose(GUESS, 1) | {"text": "Ablehnen", "language": "de", "shape": ""}
    load(room, page(work={"guess": [german, {"do": "count", "fields": {"0/en//Take": "30"}}]}))
    assert [row["value"] for row in results(room, room.blocks["guess"])] == ["Drop"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_was_saved_again_is_the_same_file(room, encoding):
    load(room, page())
    again = page().replace("\n", "\r\n").encode(encoding, errors="replace")
    assert load(room, again) == {"result": "known", "name": "Zoë", "remarks": []}


def test_the_latest_file_counts_in_any_order(room):
    early = page(work={"sum": [check("1")]}, date="2027-01-01")
    assert [load(room, each)["result"] for each in (early, page(), early)] == [
        *("new", "updated", "known")
    ]
    assert progress.counts(room, room.blocks["sum"]) == {"done": 1}


def test_namesakes_and_partners_are_several_pupils(room):
    files = page("Mia", "1"), page("Mia", "2"), page("Ben", "2")
    assert [load(room, each)["name"] for each in files * 2] == ["Mia", "Mia (2)", "Ben"] * 2


def test_the_teacher_is_told_of_a_second_row_for_one_name(room):
    assert not load(room, page("Mia", "1"))["remarks"]
    [remark] = load(room, page("mia", "after starting afresh"))["remarks"]
    assert "merge" in remark


def test_a_file_that_is_loaded_again_takes_back_nothing_from_a_tablet(room):
    lead(room, {"do": "homework"})
    load(room, file := page(work={"sum": [check("41")]}))
    answer(room, 1, "sum", [check("41"), check("42")])
    assert load(room, file)["result"] == "known"
    assert progress.counts(room, room.blocks["sum"]) == {"done": 1}


def test_a_renamed_or_merged_pupil_is_not_doubled(room):
    files = page("Mia", "1"), page("Mia", "2", {"why": [write("So")]})
    for each in files:
        load(room, each)
    lead(room, {"do": "merge", "pupil": 2, "into": 1})
    lead(room, {"do": "rename", "pupil": 1, "name": "Mia K."})
    assert [load(room, each)["result"] for each in files] == ["known", "known"]
    assert names(room) == ["Mia K."]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "empty"),
        (b"%PDF-1.7\xff\x00", "foreign"),
        ('{"format": "Boxgames backup"}', "foreign"),
        (page()[:-40], "damaged"),
        (page()[:60], "damaged"),
        ('{"a":' * 100_000, "damaged"),
        (page(entries=[]), "damaged"),
        (page(work={"sum": json.loads("[" * 99 + "]" * 99)}), "damaged"),
        (page(version=2), "newer"),
        (page(work={}), "no_work"),
        (page(work={"sum": "42"}), "no_match"),
        (page(work={"sum": [check("1")] * 1002}), "no_match"),
        (page(work={"why": [], "other": []}, lesson="other"), "other_lesson"),
        (bytes(10**7 + 3), "large"),
    ],
    ids=lambda value: value if len(value) < 13 else "",
)
def test_a_file_is_left_out_with_its_cause(room, contents, cause):
    with pytest.raises(Refused) as refusal:
        load(room, contents)
    assert (refusal.value.text.key, names(room)) == (f"desk.file.{cause}", [])


def test_odd_events_harm_nothing(room):
    odd = [None, {}, {"do": []}, {"do": "check", "fields": 3}, {"do": "choose", "text": []}]
    load(room, page(name=7, work=dict.fromkeys(["sum", "guess", "bet", "why"], odd)))
    assert {progress.status(room, 1, task) for task in room.tasks} == {"working"}


def test_a_file_waits_for_the_lesson(opened):
    with pytest.raises(NotNow):
        load(opened[0].create(KEY, "en", "a-lesson", "a-lesson.ipynb"), page())


def test_a_file_that_is_loaded_again_takes_back_no_merged_game(room):
    start = TicTacToe.from_text("XX./OO./...")
    block = send_board(room, start, "person", "person")
    Seat(room, seats.join(room, "a tablet", "Zoë").number, block).tap("3")
    entry = json.loads(room.state(1, block.id)["kept"])
    entry["finished"] = [room.state(1, block.id)["record"]]
    load(room, file := page(entries={"board.board": entry}, date="9999-01-01"))
    lead(room, {"do": "merge", "pupil": 2, "into": 1})
    assert load(room, file)["result"] == "known" and len(results(room, block)) == 2


def test_of_two_merged_files_the_later_download_counts(room):
    load(room, page("Mia", "after starting afresh", date="2020-01-02T10:00:00.000Z"))
    load(room, page("Mia", "1", {"sum": [check("41")]}, date="2020-01-02T09:00:00.000Z"))
    lead(room, {"do": "merge", "pupil": 2, "into": 1})
    assert progress.counts(room, room.blocks["sum"]) == {"done": 1}
