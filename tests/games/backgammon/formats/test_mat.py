import re
import subprocess
from dataclasses import replace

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
