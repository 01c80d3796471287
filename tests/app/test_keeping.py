"""Saved games, links, uploads, and messages that make no sense."""

import json
import zlib
from base64 import b64encode, urlsafe_b64encode
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxgames_core import InvalidText, Record, Solitaire, TicTacToe
from boxgames_core.games import GAMES
from boxgames_core.records import links
from tests.driving import Visit
from tests.released.samples import TABLES

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=6,
)


def first_move(visit):
    return visit.make(visit.position.legal_moves()[0])


@pytest.mark.parametrize("game", GAMES)
def test_a_reload_brings_back_the_game_and_its_luck(game):
    visit = first_move(Visit(f"en/play/{game}"))
    again = Visit(f"de/play/{game}", dict(visit.stored))
    assert again.table == visit.table and again.stored == visit.stored
    assert first_move(first_move(again)).table == first_move(first_move(visit)).table


def test_redo_and_the_score_survive_a_reload():
    visit = Visit("en/play/tictactoe#position=XX./OO./...").tap("3").press("again")
    visit.tap("3").press("undo")
    assert Visit("en/play/tictactoe", visit.stored).press("redo").table.points == (2, 0)


@pytest.mark.parametrize("text", ["", "{", "[]", '{"version": 99}', '{"version": 1, "record": 5}'])
def test_a_saved_game_that_cannot_be_read_is_kept_and_reported(text):
    stored = {"current.solitaire": "game.solitaire.a", "game.solitaire.a": text}
    visit = Visit("en/play/solitaire", stored)
    assert "It is kept" in visit.note and visit.page.note.controls[0].download
    assert first_move(visit).stored["game.solitaire.a"] == text


@given(st.sampled_from(sorted(json.loads(TABLES["tictactoe"]["table"]))), JSON)
def test_a_damaged_table_is_refused_or_playable(field, value):
    text = json.dumps(json.loads(TABLES["tictactoe"]["table"]) | {field: value})
    visit = Visit(
        "en/play/tictactoe", {"current.tictactoe": "game.tictactoe.a", "game.tictactoe.a": text}
    )
    assert visit.page.scene and "went wrong" not in visit.press("menu", "open").note


def test_a_link_or_a_new_game_leaves_the_game_in_hand_among_the_saved_ones():
    visit = first_move(Visit("en/play/solitaire"))
    slot, position = visit.stored["current.solitaire"], visit.position
    visit.press("new", "start")
    visit = Visit(f"en/play/solitaire{links.position_link(Solitaire())}", visit.stored)
    assert visit.press("menu", "open", f"open {slot}").position == position


def test_a_download_uploads_again_and_a_name_stays_text():
    record = Record(TicTacToe(), players=["<img src=x onerror=alert(1)>", "B"]).play(5).play(1)
    data = b64encode(record.to_text().replace("\n", "\r\n").encode("utf-16")).decode()
    visit = Visit("en/play/upturn").send(do="file", data=data)
    assert visit.table.record == record and visit.state["address"].endswith("tictactoe")
    assert "<img" not in visit.state["html"] and "&lt;img src=x" in visit.state["html"]
    link = next(c.link for c in visit.press("menu", "share").page.controls() if c.download)
    assert Record.from_text(unquote(link.partition(",")[2])) == record


def test_a_damaged_upload_names_its_line_and_changes_nothing():
    visit = first_move(Visit("en/play/solitaire"))
    record = visit.table.record
    visit.send(do="text", data=record.to_text() + "a1-a3\n")
    assert "Line " in visit.state["html"] and visit.table.record == record


def test_every_reference_match_opens_in_the_review(reference):
    for path in reference("backgammon/matches").iterdir():
        visit, data = Visit("en/play/backgammon"), b64encode(path.read_bytes()).decode()
        for number in range(1, len(Record.load_all(path)) + 1):
            visit.send(do="file", data=data, settle=False).press(f"game{number}", settle=False)
            assert visit.can("next") and "went wrong" not in visit.note
            assert ("ignored" in visit.note) != ("money" in path.name)


@pytest.mark.parametrize("link", ["#game=!!", "#game=eNoL", "#position=nonsense"])
def test_a_broken_link_says_so_beside_the_game_in_hand(link):
    before = first_move(Visit("en/play/solitaire"))
    visit = Visit(f"en/play/solitaire{link}", before.stored)
    assert visit.page.note.tone == "wrong" and visit.position == before.position


def test_a_link_does_not_unpack_beyond_the_limit():
    with pytest.raises(InvalidText):
        links.read_link("#game=" + urlsafe_b64encode(zlib.compress(b" " * 5_000_000)).decode())


FIELDS = st.sampled_from(["spot", "onto", "name", "data", "link", "room", "stored", "url"])
KINDS = st.sampled_from(["hello", "room", "link", "file", "text", "press", "touch", "drop", "x"])


@given(JSON | st.builds(lambda do, rest: {"do": do, **rest}, KINDS, st.dictionaries(FIELDS, JSON)))
def test_a_malformed_message_does_no_harm(message):
    visit = Visit("en/play/solitaire")
    visit.box.handle(message)
    assert visit.position == Solitaire() and "went wrong" not in visit.send(do="look").note


def test_an_oversized_message_is_refused():
    assert "too large" in Visit("en/play/solitaire").send(do="text", data="o" * 3_000_001).note


def test_presses_cannot_pile_up_more_than_a_browser_could_store():
    visit = Visit("en/play/solitaire", dict.fromkeys("abc", ""))
    for key in "abc":
        visit.send(do="press", name="close", stored={key: "x" * 2_000_000})
    assert "too large" in visit.note and visit.box.visitor.stored["c"] == ""
