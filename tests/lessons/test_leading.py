"""The teacher's Python and a real server: the leader of a notebook, and a plain script."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from boxgames_core.classroom.folder import Running, read_server, write_server
from boxgames_core.lessons import Lesson
from boxgames_core.lessons.teaching import local_server
from boxgames_core.lessons.teaching.link import ClassError
from tests.pupil import Pupil, Teacher
from tests.serving import Server, alive, free_port, until, write_notebook

CHOICE = {"do": "choose", "choice": 1, "text": "Tails", "language": "en"}
NOTEBOOK = (
    "# Coins",
    "%matplotlib qt\nimport os\nimport matplotlib.pyplot as plt\nfrom ipywidgets import interact\n"
    "from boxgames_core.lessons import Lesson\nlesson = Lesson('en')\nroom = lesson.classroom()",
    "print('Join', room.url)\nshown = display('stale', display_id=True)\nshown.update('renewed')",
    "## Guess",
    "guess = lesson.guess('Which?', ['Heads', 'Tails'], id='coin')\nroom.send(guess)\nguess",
    "plt.title(f'{os.getpid()} has {len(guess.results)} rows')",
    "plt.plot([1, 2])",
    "@interact(n=(1, 3))\ndef twice(n):\n    print('twice', 2 * n)",
    "input('Stop here?')",
    "room.send('After the error.')",
)
SCRIPT = """
import sys, time
from boxgames_core.lessons import Lesson

lesson = Lesson("en")
room = lesson.classroom(*sys.argv[1:])
guess = lesson.guess("Which?", ["Heads", "Tails"], id="coin")
room.send(["Look **here**.", guess])
print("sent", room.code, room.url, room.projector_url(), flush=True)
for wanted in map(int, sys.stdin):
    while len(guess.results) < wanted:
        time.sleep(0.01)
    print([(row["name"], row["value"]) for row in guess.results], flush=True)
"""


def showing(page, words):
    return str(page.until(lambda it: words in str(it)))


def test_a_leader_runs_a_teachers_own_notebook_and_comes_back_with_a_saved_change(tmp_path):
    file = write_notebook(tmp_path / "en" / "coins.ipynb", *NOTEBOOK)
    with Server("--pupils=0", "--notebooks", tmp_path, base="/a/") as server:
        teacher = Teacher(server.url).start("en", "coins")
        pupil = Pupil(server.url, teacher.code).join("Mia")
        with teacher.open() as projector, pupil.open() as tablet, teacher.open("desk") as desk:
            assert "Cell 9 (“input(" in showing(desk, "EOFError")
            assert projector.tell(do="step", to=0)["last"] == 5
            seen = [json.dumps(projector.tell(do="step", to=n)) for n in range(1, 6)]
            assert f"Join {teacher.about['url']}" in seen[0]
            assert "renewed" in seen[0] and "stale" not in seen[0]
            assert 'data-card=\\"coin' in seen[1]
            assert "/pictures/" in seen[3] and "Line2D" not in "".join(seen)
            assert "<pre>twice 4" in seen[4] and "After the error" in seen[4]

            tablet.tell(block="coin", events=[CHOICE])
            projector.tell(do="reveal", block="coin", on=True)
            projector.tell(do="step", to=3)
            leader = re.search(r"(\d+) has 1 rows", showing(projector, " has 1 rows"))[1]

            file.write_text(file.read_text("utf-8").replace(" has ", " still has "), "utf-8")
            psutil.Process(int(leader)).kill()
            showing(projector, "still has 1 rows")


@pytest.fixture
def data(tmp_path):
    """With the note of a server that has gone. Whichever server it has in the end is stopped."""
    gone = subprocess.Popen([sys.executable, "-c", ""])
    gone.wait()
    write_server(tmp_path, Running(f"http://127.0.0.1:{free_port()}/", [], "", gone.pid))
    yield tmp_path
    if (running := read_server(tmp_path)) and running.pid != gone.pid:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(running.pid).kill()


def script(data, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    environment = os.environ | {"BOXGAMES_DATA": str(data)}
    return subprocess.Popen([sys.executable, "-c", SCRIPT, *arguments], env=environment, **pipes)


def test_a_script_starts_a_server_that_outlives_it_and_hears_the_answers(data):
    with script(data) as first:
        try:
            printed = [first.stdout.readline() for _ in range(5)]
            _, code, url, projector = printed[-1].split()
            running = read_server(data)
            assert url == f"{running.url}join/{code}" and url in printed[0]
            assert "open_to_room=True" in printed[1] and running.secret not in "".join(printed)
            assert f"process {running.pid}," in printed[2]
            teacher = Teacher(running.url, code)
            teacher.get(projector.removeprefix(running.url))
            assert teacher.get(f"en/classes/{code}/results.csv").status == 200

            with Pupil(running.url, code).join("Mia").open() as tablet:
                showing(tablet, "<strong>here</strong>")
                tablet.tell(block="coin", events=[CHOICE])
            print(1, file=first.stdin)
            assert first.stdout.readline() == "[('Mia', 'Tails')]\n"

            psutil.Process(running.pid).kill()
            until(lambda: read_server(data).pid != running.pid)
            running = read_server(data)
            with Pupil(running.url, code).join("Ben").open() as tablet:
                tablet.tell(block="coin", events=[CHOICE])
            both = "[('Mia', 'Tails'), ('Ben', 'Tails')]\n"
            assert first.communicate("2\n", timeout=90)[0] == both and first.returncode == 0
        finally:
            first.kill()
    assert alive([psutil.Process(running.pid)])

    with script(data, f" {code.lower()} ") as second:
        try:
            assert second.communicate("2\n", timeout=90)[0].endswith(both)
        finally:
            second.kill()
    with Pupil(running.url, code).join("Zoe").open() as tablet:
        assert tablet.page["last"] == 1


def test_a_server_with_a_folder_of_its_own_is_found_while_it_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("BOXGAMES_DATA", str(default := tmp_path / "default"))
    with Server("--pupils=0", "--data", tmp_path, env={"BOXGAMES_DATA": str(default)}) as server:
        assert local_server.LocalServer("en").running().url == server.url
    assert local_server.LocalServer("en").folder == default


def test_it_says_why_no_class_can_start(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BOXGAMES_DATA", str(tmp_path / "file" / "data"))
    with pytest.raises(ClassError, match=r"In .*data lässt sich keine Klasse speichern"):
        Lesson("de").classroom()

    monkeypatch.setenv("BOXGAMES_DATA", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(local_server, "USUAL_PORT", port := taken.getsockname()[1])
        monkeypatch.setattr(local_server, "_is_free", bool)  # as if another took it meanwhile
        with pytest.raises(ClassError, match=rf"(?s)cannot start.*{port}"):
            Lesson().classroom()

    for wrong in {"code": 5}, {"code": " - "}, {"code": "BCDFGH", "new": True}:
        with pytest.raises(ValueError, match="code"):
            Lesson().classroom(**wrong)


@pytest.mark.parametrize("where", ["served", "handouts"])
def test_for_a_pupil_or_for_handouts_it_starts_nothing(where, tmp_path, monkeypatch, capsys):
    lesson = Lesson()
    monkeypatch.setenv("BOXGAMES_DATA", str(tmp_path / "data"))
    if where == "served":
        monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    else:
        monkeypatch.setattr("builtins.__backstage__", object(), raising=False)
    room = lesson.classroom(open_to_room=True)
    room.send(lesson.note("Why?"))
    assert (room.code, room.url, capsys.readouterr().out) == ("", "", "")
    assert not list(tmp_path.iterdir())
