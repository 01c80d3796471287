import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from boxgames_core import Backgammon, InvalidText, Record, arena, bots
from boxgames_core.core.position import Outcome
from boxgames_core.records.files import read_games
from tests.serving import program

CLEAN = """\
 0 point match

 Game 1
 Ada : 0                              Ben : 0
  1)                                  62: 24/18 18/16
  2) 44: 13/9* 13/9 8/4 8/4           51: 25/20 6/5
  3) 11: 6/5* 6/5 24/23 24/23         66:
  4)  Doubles => 2                     Takes
  5) 31: 9/6 9/8
      Wins 2 points
"""
GAME = Record.from_text(CLEAN)


def test_the_clean_file():
    assert GAME.players == ("Ada", "Ben")
    assert [str(move) for move in GAME.moves[:5]] == [
        "2-6",
        "24/16",
        "roll",
        "4-4",
        "13/9*(2) 8/4(2)",
    ]
    assert [str(move) for move in GAME.moves[-6:-2]] == ["6-6", "no move", "double", "take"]
    assert GAME.result == Outcome((0,), 2, "resigned")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("25/20", "Bar/20"),
        ("6/5* 6/5", "6/5*(2)"),
        ("24/18 18/16", "24/16"),
        ("*", ""),
        ("66:", "66: Cannot Move"),
        ("62:", "26:"),
        ("8/4           51", "8/4 51"),
        ("           ", "\t\t"),
        ("      Wins 2 points", " " * 38 + "Losses 2 point"),
        ("9/8\n      Wins 2 points", "9/8     Losses 2 point"),
        ("9/8\n", "9/8     65: ????\n"),
        ("      Wins 2 points", "  6)  Wins 2 point and the match\n  7)\nThanks for playing"),
        ("Takes", "Accepts"),
        ("=> 2", "==> 2"),
        ("=> 2", "-> 2"),
        ("9/6 9/8", "9/6 9/8 0/0"),
        ("Game 1", "Game 1 (Crawford)"),
        ("9/8\n", "9/8     21: 25/23\n"),
        ("9/8\n", "9/8     00:\n"),
        ("9/8\n", "9/8     Resigns\n  6)  Accepts\n"),
        ("points\n", "points\n  7) 00: ????\n"),
        ("points\n", "points\n Losses 2 point\n"),
        ("      Wins 2 points", "  6)  Resigned Game\n      Wins 2 points"),
        ("      Wins 2 points", " " * 38 + "Resign normal"),
        ("9/8\n      Wins", "9/8     Losses 2 point\nWins"),
        ("66:\n", "66:\n      Resigns                         Rejects\n"),
        ("  1)", "; Set Pos=-b----E-C---eE---c-e----B-/0\n  1)"),
        (" 0 point match\n", ""),
        (" 0 point match\n\n Game 1\n", ""),
        (CLEAN[: CLEAN.index("  1)")], ""),
    ],
)
def test_dialects(old, new):
    assert old in CLEAN
    record = Record.from_text(CLEAN.replace(old, new))
    assert (record.moves[: len(GAME.moves)], record.result) == (GAME.moves, GAME.result)


@pytest.mark.parametrize("name", ["Ada van Dyk", "Ada,1650", "Ada (1650.5)", "Zoë 2", "Takes"])
def test_names_with_spaces_or_ratings(name):
    assert Record.from_text(CLEAN.replace("Ada", name)).players == (name, "Ben")


def test_the_next_score_settles_who_won():
    moved = CLEAN.replace("      Wins", "Wins") + "\nGame 2\nAda : 0   Ben : 2\n1) 31: 8/5 6/5\n"
    first, second = read_games(moved)
    assert first.record.result.winners == (1,)
    assert "stops before" in second.remarks[0].say("en")


@pytest.mark.parametrize(
    ("old", "new", "remark"),
    [
        ("0 point match", "5 point match", "match score is ignored"),
        ("Wins 2", "Wins 4016", "cannot have been worth"),
        ("Takes", "Beavers => 4", "beaver"),
        ("9/6 9/8", "9/6", "middle of the play"),
        ("      Wins", "Wins", "for sure who won"),
    ],
)
def test_remarks(old, new, remark):
    assert not read_games(CLEAN)[0].remarks
    (opened,) = read_games(CLEAN.replace(old, new))
    assert remark in opened.remarks[0].say("en")
    assert opened.record.result.points == 2


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("25/20 6/5", "13/8 6/5", 6, "against the rules.*bar"),
        ("25/20 6/5", "", 6, "play is missing"),
        ("25/20 6/5", "25/2x", 6, "25/2x"),
        ("51:", "71:", 6, "not a roll"),
        ("25/20 6/5", "25/20", 6, "against the rules"),
        ("9/6 9/8", "9/5 9/8", 9, "against the rules"),
        ("25/20 6/5", "Illegal play (7;0;1;0;0;Ada;Ben;0;) ", 6, "marks this play as illegal"),
        ("  3)", "; Set Pos=-BB-C------------------aa-/0\n  3)", 7, "middle of the game"),
        ("  1)", "; Set Pos=-BB-C/0\n  1)", 5, "not a set-up position"),
        ("44:", "four", 6, "not a turn"),
        ("51: 25/20 6/5", "", 7, "turn missing"),
        ("points\n", "points\n  1) 31: 8/5 6/5", 11, "after the result"),
        ("\n\n", '\n; [Variation "Nackgammon"]\n', 2, "Nackgammon"),
        (CLEAN[16:], "", 1, "before its first game"),
    ],
)
def test_damage_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(InvalidText, match=f"^Line {line}: .*{cause}"):
        read_games(CLEAN.replace(old, new))


SAMPLES = Path(__file__).with_name("samples")
SLIP = (SAMPLES / "slip-in-game-2.mat").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "winner", "points"),
    [
        ("losses-in-a-row-of-its-own", "Ada", 1),
        ("resigned", "Ben", 2),
        ("resigns-before-rolling", "Ben", 1),
        ("resigns-in-mid-play", "Ben", 1),
        ("long-arrow", "Ada", 1),
        ("row-number-twice", "Ben", 1),
    ],
)
def test_endings(name, winner, points):
    record = Record.load(SAMPLES / f"{name}.mat")
    result = record.result or record.position.outcome()
    assert ([record.players[seat] for seat in result.winners], result.points) == ([winner], points)


def test_a_resigned_gammon_counts_twice():
    text = CLEAN.replace("      Wins 2 points", "  6)  Resign gammon")
    assert Record.from_text(text).result == Outcome((1,), 4, "resigned")


@pytest.mark.parametrize("slip", ["61: 13/7 8/6", "71: 13/7 8/7", "61:", "oops", "61: 13/7 8/x"])
def test_at_the_board_a_slip_costs_only_the_rest_of_its_game(slip):
    text = SLIP.replace("61: 13/7 8/6", slip)
    first, second, third = read_games(text)
    assert first == third and first.record.position.outcome() and not first.remarks
    assert second.damaged and second.record == first.record.upto(5)
    assert second.remarks[1].say("de").startswith("Zeile 13")
    with pytest.raises(InvalidText, match="Line 13"):
        Record.from_text(text)


def test_a_game_with_a_slip_keeps_its_result():
    text = SLIP.replace("\n\n Game 3", "\n" + " " * 33 + "Wins 4 points\n Game 3")
    assert read_games(text)[1].record.result == Outcome((1,), 4, "scored")


def test_a_missing_heading_does_not_change_the_result_before_it():
    text = CLEAN + "  1) 31: 8/5 6/5\n" + " " * 38 + "Wins 1 point\n" + CLEAN
    first, second = read_games(text)
    assert first.damaged and first.record == second.record == GAME


SET_UP = """\
 0 point match

 Game 1
 Ada : 0                         Ben : 0
; Set Pos=-BB-C-------------b----aa-/1
  1)                             33: 7/4 7/4 4/1 4/1
  2) 21: 4/2 4/3                  Doubles => 4
"""


@pytest.mark.parametrize(("cube", "stake", "owner"), [("1", 2, 1), ("0", 1, None), ("-2", 4, 0)])
def test_a_game_from_a_set_up_position(cube, stake, owner):
    text = SET_UP.replace("-/1", f"-/{cube}").replace("Doubles => 4", "21: 2/0 1/0")
    record = Record.from_text(text)
    start = Backgammon.arrange({1: 2, 2: 2, 4: 3}, {7: 2, 2: 1, 1: 1})
    assert (record.start.checkers, record.start.on_roll) == (start.checkers, 1)
    assert (record.start.stake, record.start.owner, record.start.gammons) == (stake, owner, True)
    assert sum(record.position.checkers[1]) == 2
    assert Record.from_text(record.to_text()) == record


@pytest.mark.parametrize(("tag", "has_cube"), [("", False), ('; [Crawford "Off"]\n', True)])
@pytest.mark.parametrize("set_up", ["", "; Set Pos=-BB-C-------------b----aa-/0\n"])
def test_the_crawford_game_has_no_cube_unless_the_rule_is_off(tag, has_cube, set_up):
    play = "21: 4/2 4/3" if set_up else "31: 8/5 6/5"
    text = f"{tag} 3 point match\n Game 1\n Ada : 2      Ben : 0\n{set_up}  1) {play}\n"
    assert Record.from_text(text).start.cube == has_cube


@pytest.mark.parametrize("place", [0, 3])
def test_a_set_up_position_may_stand_above_the_names(place):
    lines = SET_UP.splitlines()
    lines.insert(place, lines.pop(4))
    assert Record.from_text("\n".join(lines)) == Record.from_text(SET_UP)


def test_a_forced_play_may_be_left_out():
    text = SET_UP.replace("33: 7/4 7/4 4/1 4/1", "66: 7/1 7/1 2/0 1/0")
    assert Record.from_text(text.replace("7/1 7/1 2/0 1/0", "")) == Record.from_text(text)


@pytest.mark.parametrize(
    ("name", "games", "is_match"),
    [
        ("xgmobile_money.txt", 23, False),
        ("galaxy_5pt.txt", 3, True),
        ("studio_3pt.txt", 2, True),
        ("gnubg_7pt.mat", 4, True),
    ],
)
def test_real_exports_open_and_add_up_to_their_scores(reference, name, games, is_match):
    path = reference(f"backgammon/matches/{name}")
    opened = read_games(path.read_bytes())
    scores = re.findall(r" : (\d+) .* : (\d+)", path.read_text(encoding="utf-8-sig"))
    assert len(opened) == len(scores) == games
    points = [0, 0]
    for game, score in zip(opened, scores, strict=True):
        assert points == list(map(int, score))
        assert any("ignored" in remark.say("en") for remark in game.remarks) == is_match
        result = game.record.result or game.record.position.outcome()
        points[result.winners[0]] += result.points


@pytest.fixture(scope="module")
def games():
    def doubler(view, moves, rng):
        return "double" if "double" in moves and view.stake < 4 else bots.eager(view, moves, rng)

    found = [GAME, replace(GAME, result=Outcome((1,), 4, "resigned"))]
    for start, bot in [(Backgammon(gammons=True), doubler), (Backgammon(), bots.random)]:
        found += sum(arena(start, [bot, doubler], games=4, seed=3).losses, ())
    return found


def test_what_we_write_reads_back(games, tmp_path):
    plain = Record(Backgammon(cube=False), ["Ada", "Ben"]).play("1-3").play("8/5 6/5")
    for record in [*games, plain, plain.upto(1), plain.upto(0)]:
        record.save(tmp_path / "game.mat")
        assert Record.load_all(tmp_path / "game.mat") == [record]


def test_gnubg_reads_what_we_write(games, tmp_path):
    gnubg = program("gnubg")
    commands = ["set confirm new off", "set confirm save off", "set jacoby off"]
    for number, record in enumerate(games):
        replace(record, players=["<img src=x>", "Zoë: 1\n"]).save(tmp_path / f"ours{number}.mat")
        commands += [f"import mat ours{number}.mat", f"export match mat theirs{number}.mat"]
    subprocess.run(
        [gnubg, "-tqr", "-s", tmp_path],
        input="\n".join([*commands, ""]).encode(),
        cwd=tmp_path,
        capture_output=True,
        timeout=120,
        check=True,
    )
    for number, record in enumerate(games):
        theirs = Record.load(tmp_path / f"theirs{number}.mat")
        assert theirs.moves == record.moves
        assert (theirs.result or theirs.position.outcome()).winners == (
            record.result or record.position.outcome()
        ).winners
