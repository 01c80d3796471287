import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boxgames_core import Backgammon, InvalidText, Record, Solitaire, TicTacToe, Upturn
from boxgames_core.records.files import exports, linked_games, read_games
from boxgames_core.records.links import game_link, position_link
from tests.released.samples import FROZEN

SAMPLES = sorted(FROZEN.glob("records/*.txt"))
SHORT = [Record.load(path).upto(24) for path in SAMPLES]
TEXTS = {name: text for record in SHORT for _, name, text in exports(record)}
TICTACTOE = TEXTS["tictactoe.txt"]

WAYS_TO_SAVE = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in a string": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "crlf twice": lambda text: text.replace("\n", "\r\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be without bom": lambda text: text.encode("utf-16-be"),
    "utf-16-le without bom": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "  \n\n"),
    "no last newline": str.rstrip,
    "no indentation": lambda text: "\n".join(" ".join(line.split()) for line in text.split("\n")),
    "no-break spaces": lambda text: text.replace("  ", "\xa0 "),
    "after a greeting": lambda text: "Here is my game!\n\n" + text,
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("name", TEXTS)
def test_files_read_however_they_were_saved(name, way):
    (opened,) = read_games(WAYS_TO_SAVE[way](TEXTS[name]))
    assert opened.record in SHORT


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("name", TEXTS)
def test_letter_case_changes_only_the_names(name, case):
    clean, changed = Record.from_text(TEXTS[name]), Record.from_text(case(TEXTS[name]))
    assert changed.positions == clean.positions
    assert changed.players == tuple(map(case, clean.players))


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_does_not_spoil_escapes(case):
    record = Record(TicTacToe(), ["a\nb", "\u2028\t"])
    assert Record.from_text(case(record.to_text())).players == tuple(map(case, record.players))


def test_several_records_in_one_file():
    whole = "\n".join(record.to_text() for record in SHORT)
    assert [opened.record for opened in read_games(whole)] == SHORT
    with pytest.warns(UserWarning, match="first of 4"):
        assert Record.from_text(whole) == SHORT[0]


def test_a_record_typed_by_hand():
    text = "boxgames record 1\ngame: Tic-Tac-Toe\nstart: .../.../...\nplayer: Ada\n"
    text += "moves:\n5\n# hm\n1\nend"
    (opened,) = read_games(text)
    assert (opened.record.moves, opened.record.players) == ((5, 1), ("Ada", ""))


@pytest.mark.parametrize("position", [TicTacToe().play(5), Solitaire(), Backgammon(), Upturn(3)])
def test_a_bare_position(position):
    (opened,) = read_games(f"\r\n{position.to_text()}\r\n".encode("utf-16"))
    assert opened.record == Record(position) and not opened.remarks


@pytest.mark.parametrize("caption", ["Black to play 6-1 ", "7 point match\nGame 2\n1) Double?\n"])
def test_a_caption_is_skipped(caption):
    xgid = "XGID=-aa---EBB---dDa--c-e----B-:0:0:1:16:0:0:3:0:8"
    assert read_games(caption + xgid)[0].record == Record(Backgammon.from_text(xgid))


def test_a_bare_gnu_id_counts_gammons_only_when_pasted():
    position = Backgammon().play("3-1")
    text, record = position.to_text(), Record(position)
    assert read_games(text)[0].record.start == Backgammon(gammons=True).play("3-1")
    assert not read_games(f"{text}:nocube")[0].record.start.gammons
    assert Record.from_text(text) == linked_games(text)[0].record == record
    for end in (position_link(position), game_link(record)):
        assert read_games(f" http://school.test/en/play/backgammon{end}\n")[0].record == record
    assert read_games(record.to_text())[0].record == record


@pytest.mark.parametrize(
    "text", ["X|O| \n |X| \n | | ", "XO \r\n X \r\n   \r\n", "X\tO\t\n\tX\t\n\t\t\n"]
)
def test_blank_fields_at_the_edge_of_a_pasted_grid_count(text):
    assert read_games(text)[0].record.start == TicTacToe.from_text("XO./.X./...")


def test_a_position_from_a_match_says_that_the_score_is_ignored():
    (opened,) = read_games("XGID=-aa---EBB---dDa--c-e----B-:0:0:1:16:2:1:0:7:8")
    assert "score" in opened.remarks[0].say("en")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("record 1", "record 2", 1, "newer Boxgames"),
        ("record 1", "record one", 1, "version"),
        ("tictactoe", "chess", 2, "chess"),
        ("Game: tictactoe\n", "", 2, "Game:"),
        (".../.../...", "XXX/XXX/...", 3, ""),
        ("Moves:", "Result: winners 7, points 1, resigned\nMoves:", 6, "not a result"),
        ("Moves:", "Movies:", 6, "Movies"),
        ('"Zoë"', '"Zoë', 4, "quotation"),
        ("1: 1", "1: 5", 8, "against the rules"),
        ("1: 1", "1: banana", 8, "banana"),
        ("     1: 1\n", "", 8, "line missing"),
        ("End\n", "", 13, "breaks off"),
        ("End\n", "End\n0: 4\n", 15, "after"),
    ],
)
def test_damage_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(InvalidText, match=f"^Line {line}: .*{cause}") as refusal:
        read_games(TICTACTOE.replace(old, new))
    assert refusal.value.explain("de").startswith(f"Zeile {line}")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "nothing"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not the start of a saved game"),
        ("\nDear Ada", "Line 2: .Dear Ada. is not the start"),
        (None, "Expected text"),
        (b" " * 2_000_001, "2 MB"),
        (TICTACTOE.replace("Moves:", "Moves:" + "\nbanana" * 20_001), "20,000 moves"),
        ("Game 1\n" + "1) 66: 24/1  66: 24/1\n" * 10_001, "20,000 moves"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_no_game_or_too_big(data, cause):
    with pytest.raises(InvalidText, match=cause):
        read_games(data)


def test_an_impossible_position_gets_its_own_games_complaint():
    with pytest.raises(InvalidText) as own:
        TicTacToe.from_text("XXX/OO./O..")
    with pytest.raises(InvalidText) as refusal:
        read_games("XXX/OO./O..")
    assert own.value.explain() in refusal.value.explain()


def test_exports_offer_a_match_file_only_where_it_can_hold_the_game():
    puzzle = Record(Backgammon.arrange({6: 1}, {1: 1}))
    assert [name for _, name, _ in exports(puzzle)] == ["backgammon.txt"]
    assert [name for _, name, _ in exports(Record(Backgammon()))][1:] == ["backgammon.mat"]
    with pytest.raises(InvalidText, match="opening roll"):
        puzzle.to_text("mat")
    with pytest.raises(InvalidText, match="cannot be written"):
        Record(Solitaire()).to_text("mat")


def opens_or_says_why(data):
    try:
        games = read_games(data)
    except InvalidText as error:
        assert error.explain("en") != error.explain("de")
    else:
        for game in games:
            assert Record.from_text(game.record.to_text()) == game.record
            assert all(remark.say("de") for remark in game.remarks) and exports(game.record)


SCRAPS = st.text(max_size=4) | st.sampled_from(
    [
        "\n",
        ":",
        "9" * 30,
        "²",
        "İ",
        "ſ",
        '"',
        "\\",
        "(2)",
        " Wins ",
        " Takes ",
        " Beavers ",
        "????",
        "\nGame 2\n",
        "\nEnd\n",
        " 66: ",
        "\nResult: winners none, points 0, x\n",
        " Resigns ",
        " 00: ",
        " 7) ",
        "\n; Set Pos=-BB-C-------------b----aa-/1\n",
    ]
)


@pytest.mark.parametrize("name", TEXTS)
@settings(max_examples=80)
@given(st.data())
def test_fuzzed_files(name, data):
    text = TEXTS[name]
    for _ in range(data.draw(st.integers(1, 3))):
        cut = data.draw(st.sampled_from(range(len(text) + 1)))
        text = text[:cut] + data.draw(SCRAPS) + text[cut + data.draw(st.integers(0, 40)) :]
    opens_or_says_why(text)


@given(st.binary() | st.text())
def test_anything_at_all(data):
    opens_or_says_why(data)
