import multiprocessing
import re

import pytest

from boxgames_core import Upturn
from boxgames_core.players.tournament import workers
from boxgames_core.players.tournament.command import main

HEAD = "def bot(view, moves, rng):\n    "


def tournament(folder, capsys, files, *options):
    for name, source in files.items():
        (folder / f"{name}.py").write_bytes(
            source if isinstance(source, bytes) else source.encode()
        )
    code = main([str(folder), "--language", "en", "--jobs", "2", *options])
    out = capsys.readouterr().out
    rows = [re.split(" {2,}", line.strip()) for line in out.splitlines() if re.match(r" +\d", line)]
    return code, out, {row[1]: row for row in rows}


def test_the_starter_file_plays_and_is_never_overwritten(tmp_path, capsys):
    folder = tmp_path / "class 7b"
    assert main([str(folder)]) == 1 and "--starter" in capsys.readouterr().err
    assert main([str(folder), "--starter", "--language", "de"]) == 0
    assert main([str(folder), "--starter", "--language", "en"]) == 1
    assert "Klassenturnier" in (folder / "starter.py").read_text(encoding="utf-8")
    code, out, rows = tournament(folder, capsys, {}, "--games", "5")
    assert code == 0 and "unsandboxed" in out
    assert rows.keys() == {"starter", "bots.eager"}
    assert sum(int(row[4]) for row in rows.values()) == 6


def test_the_ranking_is_the_same_on_any_number_of_cores(tmp_path, capsys):
    files = {
        "Zoë": ('# schön\nGAME = "tictactoe"\n' + HEAD + "return moves[0]").encode("utf-16"),
        "ben": "import random\ndef mine(v, m, r):\n    print('noise')\n    return random.choice(m)",
        "ada": "from boxgames_core import bots\nbot = bots.strong",
        "_notes": "no Python at all",
    }
    code, out, rows = tournament(tmp_path, capsys, files, "--games", "20")
    assert code == 0 and next(iter(rows)) == "ada" and rows.keys() == {"ada", "ben", "Zoë"}
    assert "Tic-tac-toe: 3 bots, 60 games" in out and "noise" not in out
    assert tournament(tmp_path, capsys, {}, "--games", "20", "--jobs", "1")[1] == out


def test_every_file_plays_or_is_named_with_its_cause(tmp_path, capsys):
    bot = 'GAME = "tictactoe"\n' + HEAD + "return moves[0]"
    counting = "from _tools import asked\nassert not asked\nasked.append(1)\n" + bot
    lazy = HEAD + "import _tools\n    return moves[0]"
    playing = {"ada.py.txt": bot, "Cem.PY.py": counting, "dora.py": lazy, "json.py": counting}
    causes = {
        "dora.py.txt": "dora.py has the same name",
        "ben.ipynb": "notebook",
        "_tools.py": "for bots to import",
        ".eve.py": "hidden",
        "bots.eager.py": "ready-made",
        **dict.fromkeys(["finn.txt", "gus", "ida.docx"], "does not end in .py"),
        "hal.py.zip": "Unpack",
    }
    for name, source in (dict.fromkeys(causes, "asked = []") | playing).items():
        (tmp_path / name).write_text(source)
    (tmp_path / "late.py").mkdir()
    code, out, rows = tournament(tmp_path, capsys, {}, "--games", "2", "--jobs", "1")
    assert code == 0 and rows.keys() == {"ada", "Cem", "dora", "json"} and "forfeit" not in out
    for name, cause in (causes | {"late.py": "folder"}).items():
        assert re.search(f"^Left out: {re.escape(name)}\\. .*{cause}", out, re.MULTILINE), name


def test_a_helper_may_end_in_txt_too_and_a_linked_bot_finds_it(tmp_path, capsys):
    (folder := tmp_path / "class").mkdir()
    bot = "from _tools import asked\nassert not asked\nasked.append(1)\n" + HEAD + "return moves[0]"
    (folder / "_tools.py.txt").write_text("asked = []")
    (tmp_path / "sent.py").write_text(bot)
    (folder / "ada.py").symlink_to(tmp_path / "sent.py")
    options = "--game", "tictactoe", "--games", "2", "--jobs", "1"
    _, out, rows = tournament(folder, capsys, {"ben": bot}, *options)
    assert rows.keys() == {"ada", "ben"} and "forfeit" not in out


def test_the_bots_in_a_folder_within_are_named(tmp_path, capsys):
    for name in ("late/ada.py", "late/more/ben.ipynb", "pictures/cat.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert tournament(tmp_path, capsys, {})[1].splitlines()[1:] == [
        "Left out: late. It is a folder. Move the bots out of it: ada.py, more/ben.ipynb",
        "Left out: pictures. It is a folder.",
    ]


def test_a_folder_without_a_bot_says_what_it_holds(tmp_path, capsys):
    (tmp_path / "ben.ipynb").write_text("{}")
    code, out, _ = tournament(tmp_path, capsys, {})
    assert code == 1 and "ben.ipynb" in out


def test_nothing_a_pupil_writes_wrecks_the_run(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(workers, "loading_time", lambda seconds: 1.5)
    files = {
        "sound": HEAD + "return moves[0]",
        "loops_early": "while True: pass",
        "exits_early": "import sys\nsys.exit()",
        "asks_early": "input()",
        "typo": "def bot(view, moves, rng)\n    pass",
        "empty": "",
        "asks": HEAD + "return input('Which?')",
    }
    code, out, rows = tournament(tmp_path, capsys, files, "--games", "4")
    assert code == 0 and rows.keys() == {"sound", "asks"}
    assert (rows["sound"][2], rows["asks"][-1]) == ("100.0%", "4")
    for name, cause in {
        "loops_early": "time limit",
        "exits_early": "line 2 .*SystemExit",
        "asks_early": "EOFError",
        "typo": "line 1 .*SyntaxError",
        "empty": "needs a function",
        "asks": "line 2 .*EOFError",
    }.items():
        assert re.search(f"^{name} .*{cause}", out, re.MULTILINE)


@pytest.mark.parametrize(
    ("body", "cause"),
    [("return sum(range(10**15))", "time limit"), ("import os; os._exit(0)", "ended the whole")],
)
def test_a_bot_that_must_be_stopped_only_forfeits(tmp_path, capsys, body, cause):
    options = "--games", "50", "--seconds", "0,5"
    code, out, rows = tournament(tmp_path, capsys, {"stuck": HEAD + body}, *options)
    assert code == 0 and cause in out
    assert (rows["bots.eager"][4], rows["stuck"][-1]) == ("50", "50")
    assert Upturn.from_text(out.partition("The position was:")[2]).legal_moves()
    assert not multiprocessing.active_children()


def test_a_helper_is_read_like_a_bot_and_named_when_it_fails(tmp_path, capsys):
    files = {
        "_wide": "# schön\ndef pick(moves):\n    return moves[0]".encode("utf-16"),
        "_faulty": "\n" * 6 + "def pick(moves): return 1 / 0",
        "_unreadable": "\n" * 4 + "def pick(",
        **{
            name: f"import {helper}\n{HEAD}return {helper}.pick(moves)"
            for name, helper in [("ada", "_wide"), ("ben", "_faulty"), ("cem", "_unreadable")]
        },
    }
    _, out, rows = tournament(tmp_path, capsys, files, "--game", "tictactoe", "--games", "2")
    assert list(rows) == ["ada", "ben"]
    assert "line 7 of _faulty.py" in out and "line 5 of _unreadable.py" in out


def test_a_game_is_read_as_typed_and_a_bot_for_another_is_named(tmp_path, capsys):
    games = {"ada": "Tic-Tac-Toe", "ben": "tic tac toe", "cem": "upturn", "dora": "chess"}
    files = {name: f"GAME='{game}'\n{HEAD}return moves[0]" for name, game in games.items()}
    out = tournament(tmp_path, capsys, files, "--games", "2")[1]
    assert "Tic-tac-toe: 4 bots" in out
    assert re.findall(r"(\w+) has GAME = “(\w+)”", out) == [("cem", "upturn"), ("dora", "chess")]


def test_a_missing_folder_and_a_file_in_its_place_are_told_apart(tmp_path, capsys):
    path = tmp_path / "ada.py"
    assert main([str(path), "--language=en"]) == 1 and "There is no" in capsys.readouterr().err
    path.touch()
    for more in [], ["--starter"]:
        assert main([str(path), "--language=en", *more]) == 1
        assert "ada.py is no folder" in capsys.readouterr().err
