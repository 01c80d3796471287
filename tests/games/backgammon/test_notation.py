import contextlib
import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boxgames_core import Backgammon, IllegalMove, InvalidText
from boxgames_core.games.backgammon.notation import remarks
from tests.serving import program

START = {24: 2, 13: 5, 8: 3, 6: 5}
ENTERING = Backgammon.arrange({"bar": 1, 6: 2}, {5: 1, 20: 1}, (5, 1))
GNU_ID = "eO7OAADYbQMEFg:AoEJAAAAAAAE"
XGID = "XGID=--abD-CCCaB------bbbcb----:2:-1:-1:32:0:0:0:0:10"


@pytest.mark.parametrize(
    "text",
    [
        "bar/20 6/5",
        "6/5* Bar/20*",
        "25/20, 6/5",
        "\ufeff BAR / 20 * ;\t6/5\r\n",
        "6/5*(1) 25/20",
    ],
)
def test_spellings_of_one_play(text):
    assert ENTERING.play(text) == ENTERING.play("bar/20* 6/5*")


@pytest.mark.parametrize(
    ("me", "dice", "printed", "typed"),
    [
        ({"bar": 2}, (5, 5), "bar/15(2)", ["bar/20/15(2)", "20/15 25/20 20/15 25/20"]),
        ({10: 2, 1: 1}, (5, 5), "10/off(2)", ["5/0 (2) 10/5 (2)", "10/off 10/off"]),
        ({8: 1, 6: 1}, (2, 2), "8/2 6/4", ["8/4 6/2", "6/4(2) 8/6 4/2"]),
        ({13: 1}, (6, 5), "13/2", ["13/7/2", "8/2 13/8"]),
    ],
)
def test_hops_merged_or_apart_in_any_order(me, dice, printed, typed):
    position = Backgammon.arrange(me, {10: 2} if "bar" not in me else {1: 2}, dice)
    (move,) = [move for move in position.legal_moves() if str(move) == printed]
    assert {position.play(text) for text in typed} == {position.play(move)}


def test_no_move_as_other_programs_write_it():
    position = Backgammon.arrange({"bar": 1}, {6: 2}, (6, 6))
    assert position.play("Cannot Move") == position.play("no move")


def test_a_merged_play_hits_only_where_it_must():
    def hits(opp, text):
        return Backgammon.arrange({24: 1}, opp, (6, 5)).play(text).checkers[1][24]

    assert hits({7: 1}, "24/13") == 0
    assert hits({7: 1}, "24/18/13") == 1
    assert hits({7: 1, 6: 2}, "24/13") == 1
    with pytest.raises(InvalidText, match=r"24/19\* 19/13 or 24/18\* 18/13"):
        hits({7: 1, 6: 1}, "24/13")


def test_an_xgid_with_the_low_die_first_from_a_match():
    text = "XGID=-aa---EBB---dDa--c-e----B-:0:0:1:16:0:0:3:0:8"
    position = Backgammon.from_text(text)
    mover = position.checkers[position.on_roll]
    expected = {24: 2, 13: 4, 8: 2, 7: 2, 6: 5}
    assert {point: n for point, n in enumerate(mover, 1) if n} == expected
    assert position.dice == (6, 1)
    assert remarks(text) == []
    assert "score is ignored" in remarks(text.replace(":3:0:8", ":0:7:8"))[0].say()


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff {GNU_ID}\r\n",
        GNU_ID.replace(":", " "),
        "Position ID: eO7OAADYbQMEFg\nMatch ID   : AoEJAAAAAAAE",
        f"GNUBGID {GNU_ID}",
        f"Money game, {GNU_ID}. What now?",
        " GNU Backgammon  Position ID: eO7OAADYbQMEFg\n  Match ID   : AoEJAAAAAAAE\n +13-14-+",
    ],
)
def test_spellings_of_one_position(text):
    position = Backgammon.from_text(text)
    assert (position.to_text(), position.to_xgid()) == (GNU_ID, XGID)


@pytest.mark.parametrize(
    "text",
    [
        XGID,
        XGID.replace("XGID", "xgid"),
        XGID.removeprefix("XGID="),
        XGID.replace("CCC", "CC\nC"),
        XGID.replace("--", "—"),
        XGID.replace("---", "—").replace("--", "–"),
        f"Black to play 3-2 {XGID}",
        f"Schwarz am Zug: „{XGID}“.",
        f"{XGID}\n\nX:Player 1   O:Player 2\n +13-14-15-+\n 1. 4-ply 8/3 eq:+0.1\n{XGID}",
        f"GNUBGID {GNU_ID} {XGID}",
    ],
)
def test_an_xgid_counts_gammons_whatever_stands_around_it(text):
    position = Backgammon.from_text(text)
    assert (position.to_text(), position.to_xgid()) == (f"{GNU_ID}:gammons", XGID)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{XGID} or {XGID.replace(':32:', ':41:')}", "2 positions"),
        (f"Look: {XGID[:40]}", "cut off"),
        (XGID.replace("abD", "abDD"), "damaged"),
    ],
)
def test_no_guess_is_made_at_an_id(text, cause):
    with pytest.raises(InvalidText, match=cause):
        Backgammon.from_text(text)


def test_a_suffix_only_for_what_the_id_cannot_say():
    unrolled = Backgammon.arrange(START, START)
    plain = [unrolled, unrolled.play("double"), unrolled.play("double").play("drop")]
    assert [position.to_text().count(":") for position in plain] == [1] * 3
    assert unrolled.play("roll").to_text() == f"{unrolled.to_text()}:rolling"
    assert Backgammon(cube=False, gammons=True).to_text().endswith(":opening:nocube:gammons")


@pytest.mark.parametrize(
    "text",
    [
        "",
        GNU_ID[:-1],
        f"{GNU_ID}:beavers",
        f"{GNU_ID}:opening",
        "//////////////:cAkAAAAAAAAA",
        "AAAAAAAAAAAAAA:cAkAAAAAAAAA",
        XGID.replace("--abD", "--apD"),
        XGID.replace("--abD", "A-abD"),
        XGID.replace(":2:", ":13:"),
        XGID.replace(":-1:-1:32", ":1:-1:D"),
    ],
)
def test_unreadable_or_impossible_positions(text):
    with pytest.raises(InvalidText):
        Backgammon.from_text(text)


@settings(max_examples=300)
@given(st.sampled_from([GNU_ID, XGID]), st.integers(0, 60), st.text("AZaz09+/:-=Dſ", max_size=2))
def test_a_damaged_id_is_refused_or_is_a_sound_position(text, index, damage):
    with contextlib.suppress(InvalidText):
        position = Backgammon.from_text(text[:index] + damage + text[index + len(damage) :])
        assert Backgammon.from_text(position.to_text()) == position


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"/////  *,0156", "bar", "off", "20", "19", "(2)"]), max_size=9))
def test_any_typing_is_refused_or_is_a_legal_play(pieces):
    with contextlib.suppress(IllegalMove, InvalidText):
        assert ENTERING.play("".join(pieces)) in map(ENTERING.play, ENTERING.legal_moves())


def test_every_reference_id(reference):
    for row in reference("backgammon/ids.jsonl"):
        gnu_id = f"{row['position_id']}:{row['match_id']}"
        position = Backgammon.from_text(gnu_id)
        seat, owner = row["turn"], row["cube_owner"]
        assert Backgammon.from_text(f"{gnu_id}:gammons") == Backgammon.from_text(row["xgid"])
        assert position.on_roll == seat
        assert [list(position.checkers[s]) for s in (seat, 1 - seat)] == [row["me"], row["opp"]]
        assert sorted(position.dice or (0, 0)) == sorted(row["dice"])
        assert (position.stake, position.owner) == (row["cube"], None if owner < 0 else owner)
        assert bool(remarks(gnu_id)) == bool(remarks(row["xgid"])) == bool(row["match_length"])
        assert position.to_text().startswith(row["position_id"])
        assert position.to_xgid().split(":")[:4] == row["xgid"].split(":")[:4]


BLACK_TO_ROLL = Backgammon().play("3-1").play("8/5 6/5")
TAKEN = BLACK_TO_ROLL.play("double").play("take").play("6-4")


@pytest.mark.parametrize(
    ("text", "then", "expected"),
    [
        (BLACK_TO_ROLL.to_text(), "double", BLACK_TO_ROLL.play("double")),
        (BLACK_TO_ROLL.play("roll").to_text(), "", BLACK_TO_ROLL),
        (Backgammon(gammons=True).to_text(), "", Backgammon.arrange(START, START)),
        (ENTERING.to_text(), "", ENTERING),
        (TAKEN.to_text(), "", TAKEN),
        (TAKEN.to_xgid(), "", TAKEN),
    ],
)
def test_gnubg_reads_what_we_write_and_writes_the_same(text, then, expected, tmp_path):
    output = subprocess.run(
        [program("gnubg"), "--tty", "--quiet", "--no-rc"],
        input=f"set player 0 human\nset gnubgid {text}\n{then}\nshow board\n",
        capture_output=True,
        text=True,
        timeout=60,
        env={"HOME": str(tmp_path)},
        check=True,
    ).stdout
    assert ":".join(re.findall(r"ID *: (\S+)", output)[-2:]) == expected.to_text()
