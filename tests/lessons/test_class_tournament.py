"""A tournament from the teacher's Python: its bots, and its games as data."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from boxgames_core import TicTacToe
from boxgames_core.lessons.teaching import entries
from boxgames_core.players.bot_game import Forfeit
from boxgames_core.players.tournament.single_moves import MoveWorker
from tests.pupil import Pupil, Teacher
from tests.serving import Server, write_notebook
from tests.test_manual import ROOT, python_blocks

BOT = "def bot(view, moves, rng):\n    "
SCRIPT = """
import json, os, time
from boxgames_core import TicTacToe
from boxgames_core.lessons import Lesson

lesson = Lesson("en")
room = lesson.classroom()
{start}
told = lesson.live(lambda games: f"{{len(games)}} rows", games=cup)
cup.next_round()
while len(cup.results) < 2:
    time.sleep(0.05)
cup.end()
{ask}
assert room.tournament().results == cup.results
print(json.dumps([os.getpid(), cup.results, cup.standings]))
"""
WORKSHOP = (
    "# Bots",
    "from boxgames_core import TicTacToe\nfrom boxgames_core.lessons import Lesson\n"
    "from boxgames_core.lessons.workshop import Workshop\nlesson = Lesson('en')\n"
    "def corner(view, move):\n    return move == 9\n"
    "def sieve(view, moves, rules):\n    return [max(moves, key=lambda m: rules[0](view, m))]",
    "Workshop(lesson, {'Three': (TicTacToe(), {'Corner': corner})}, sieve, id='bench')",
    "Now they play.",
    "cup = lesson.classroom().tournament(TicTacToe.from_text('X.O/XOO/.X.'), seconds=30)",
    "lesson.live(lambda games: f'{len(games)} games: {[g[\"record\"] for g in games]}', games=cup)",
)


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def test_files_that_are_left_out_are_named_and_a_bot_that_hangs_is_stopped(tmp_path):
    files = {
        "ada.py": "print('hello')\n" + BOT + "return moves[-1]",
        "ben.py": BOT + "while True: pass",
        "cem.py": BOT + "__import__('os')._exit(1)",
        "dana.ipynb": BOT + "return moves[0]",
        "emil.py": "GAME = 'upturn'\n" + BOT + "return moves[0]",
        "fina.py": "def bot(:",
    }
    write(tmp_path, files)
    worker = MoveWorker()
    try:
        (ada, ben, cem), left_out = entries.from_folder(tmp_path, "tictactoe", worker, "en")
        causes = "dana.ipynb. It is a notebook", "emil.py. It is for another game", "SyntaxError"
        assert all(cause in text.say() for cause, text in zip(causes, left_out, strict=True))
        for bot, key in (ben, "tournament.too_slow"), (cem, "tournament.crashed"):
            with pytest.raises(Forfeit) as forfeit:
                worker.move(bot, TicTacToe())
            assert forfeit.value.args[0].key == key
        (tmp_path / "ada.py").unlink()
        assert worker.move(ada, TicTacToe()) == "9"
    finally:
        worker.close()
    with pytest.raises(ValueError, match="There is no folder"):
        entries.from_folder(tmp_path / "none", "tictactoe", worker, "en")


def test_the_manuals_script_has_a_folder_play_and_gets_the_games(tmp_path):
    start, ask = [block for block in python_blocks(ROOT / "docs/api.md") if "cup" in block]
    noting = "open('ran', 'w').write(str(__import__('os').getppid()))\n"
    first = noting + BOT + "return moves[0]"
    write(tmp_path / "bots", {f"{name}.py": first for name in ("ada", "ben", "cem")})
    write(tmp_path / "bots", {"dana.py": BOT + "return 10", "notes.txt": ""})
    Path(tmp_path, "script.py").write_text(SCRIPT.format(start=start, ask=ask), encoding="utf-8")
    with Server("--pupils=0") as server:
        run = subprocess.run(
            [sys.executable, "script.py"],
            cwd=tmp_path,
            env=os.environ | {"BOXGAMES_DATA": str(server.data), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert run.returncode == 0, run.stderr
        assert "Uncaught" not in server.output
    assert "Entered: ada, ben, cem and dana." in run.stdout and "Left out: notes.txt" in run.stdout
    assert "The starter won 1 of 1 decided game (100%)" in run.stdout
    assert "Left out: 1 game" in run.stdout
    pid, rows, standings = json.loads(run.stdout.splitlines()[-1])
    assert (tmp_path / "ran").read_text() == str(pid) or sys.platform == "win32"
    failed, played = sorted(rows, key=lambda row: row["ending"])
    assert (played["ending"], played["moves"], played["winner"]) == ("played", 7, played["starter"])
    assert failed["ending"] == "fault" and "10" in failed["cause"]
    assert {each["name"]: each["points"] for each in standings}["Bot dana"] == 0


def test_a_pupil_enters_the_bot_that_they_have_built_and_plays_against_it(tmp_path):
    write_notebook(tmp_path / "en" / "bots.ipynb", *WORKSHOP)
    with Server("--pupils=0", "--notebooks", tmp_path) as server:
        teacher = Teacher(server.url).start("en", "bots")
        pupil = Pupil(server.url, teacher.code).join("Mia")
        with teacher.open() as projector, pupil.open() as tablet:
            last = projector.until(lambda page: not page["preparing"])["last"]
            assert "Tournament" in projector.tell(do="step", to=last - 1)["html"]
            tablet.tell(
                block="bench", do="events", events=[{"do": "add", "game": 0, "rule": "corner"}]
            )
            html = tablet.until(lambda page: "Enter my bot" in page["html"])["html"]
            id = "tournament-" + html.split("tournament-")[1][:8]
            tablet.tell(do="tournament", of=id, what="own bot", on=True)
            projector.tell(do="tournament", of=id, what="round", round=1)
            tablet.until(lambda page: "Round 1 against Mia’s bot" in page["html"])
            board, events = f"{id}/1", [{"do": "hello", "room": [600, 600]}]
            while "Place" not in tablet.page["html"]:
                if 'data-state="active"' in tablet.boards.get(board, {}).get("html", ""):
                    events += ({"do": "touch", "spot": spot} for spot in "72")
                while events:
                    tablet.transmit(json.dumps({"board": board, "event": events.pop()}))
                tablet.listen()
            projector.tell(do="step", to=last)
            assert ": 9" in str(projector.until(lambda page: "1 games" in str(page))["blocks"])
        assert "Uncaught" not in server.output
