"""The data folder, and the server's chores in it."""

import errno
import json
import os
import subprocess
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from boxgames_core.classroom import folder
from boxgames_core.classroom.trouble import NotStored
from boxgames_core.server.classes import leaders, office
from boxgames_core.server.classes.audience import Audience
from boxgames_core.server.classes.data import DataFolder
from boxgames_core.server.settings import Settings
from tests.pupil import Teacher
from tests.serving import BOXGAMES, Server, fetch

NOTE = {"url": "http://127.0.0.1:8866/", "public_urls": [], "secret": "s", "pid": 7, "version": 1}


def test_the_servers_note_of_version_1_is_read_and_no_other(tmp_path):
    for text, pid in (json.dumps(NOTE), 7), (json.dumps(NOTE | {"version": 2}), None), ("{", None):
        (tmp_path / "server.json").write_text(text)
        assert getattr(folder.read_server(tmp_path), "pid", None) == pid


def test_a_named_folder_in_use_is_refused(box):
    command = [*BOXGAMES, "serve", "--no-browser", "--port=0", "--language=en", "--data", box.data]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1 and "in use" in done.stderr and box.url in done.stderr
    assert folder.read_server(box.data).url == box.url


def test_a_second_server_keeps_to_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("BOXGAMES_DATA", str(tmp_path))
    first, second, third = (DataFolder(Settings(port=port)) for port in (1, 2, 3))
    with closing(first), closing(second), closing(third):
        first.open()
        code = second.open().create("key", "en").plan.code
        assert not third.open().plans()
    assert [path.name for path in tmp_path.glob("port-*")] == ["port-2"]
    with closing(DataFolder(Settings(port=2))) as again:
        assert again.open().find(code)


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only"), (errno.EACCES, "read-only")],
)
def test_a_full_or_read_only_disk_is_named(tmp_path, monkeypatch, number, words):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    with closing(DataFolder(Settings(data=tmp_path))) as data, monkeypatch.context() as patched:
        patched.setattr(os, "open", refuse)
        with pytest.raises(NotStored, match=words) as refused:
            data.open()
    assert str(tmp_path) in str(refused.value)


def test_without_a_folder_the_games_go_on_and_classes_wait_for_one(tmp_path):
    (obstacle := tmp_path / "file").touch()
    with Server("--data", obstacle / "data", "--language=en") as server:
        assert fetch(server.url + "en/play/tictactoe").status == 200
        assert "no class can start" in server.output
        teacher = Teacher(server.url)
        teacher.get("en/class")
        refused = teacher.post("api/classes", language="en")
        assert refused.status == 503 and str(obstacle) in refused.data["error"]
        assert teacher.get("join/BCDFGH").status == teacher.get("en/classes").status == 503
        obstacle.unlink()
        teacher.start()


def test_an_unused_server_ends_itself():
    command = [*BOXGAMES, "serve", "--no-browser", "--port=0", "--until-unused=1"]
    assert subprocess.run(command, capture_output=True, timeout=120).returncode == 0


@pytest.fixture
def chores(tmp_path, monkeypatch):
    """An office whose leaders are no processes, on a clock that the test can put forward."""
    started, ahead, real = [], SimpleNamespace(seconds=0), time.monotonic()

    class Leader:
        def __init__(self, plan, *_):
            self.code, self.began, self.is_over = plan.code, time.monotonic(), False
            started.append(self)

        def has_ended(self):
            return self.is_over

        def end(self):
            self.is_over = True

    monkeypatch.setattr(leaders, "Leader", Leader)
    monkeypatch.setattr(time, "monotonic", lambda: real + ahead.seconds)
    chosen = Settings(data=tmp_path, classes=1)
    with closing(DataFolder(chosen)) as data:
        made = office.Office(chosen, data, None)

        def after(seconds, *waiting):
            """The classes that have a leader then."""
            ahead.seconds += seconds
            for room in waiting:
                room.companion(Audience).want_lesson()
            made.tidy()
            return [leader.code for leader in started if not leader.is_over]

        def create():
            return made.school.create("key", "en", "lesson", "lesson.ipynb")

        yield SimpleNamespace(office=made, after=after, create=create, started=started)


def test_a_leader_that_keeps_dying_is_started_ever_more_seldom(chores):
    room = chores.create()
    for _ in range(100):
        chores.after(1, room)
        chores.started[-1].is_over = True
    assert 5 <= len(chores.started) <= 8


def test_a_class_that_waits_for_its_lesson_gets_the_place_of_one_that_has_it(chores):
    first, second = chores.create(), chores.create()
    assert chores.after(0, first) == chores.after(1, first, second) == [first.plan.code]
    first.parts["deck"] = {}
    assert chores.after(1, first, second) == [second.plan.code]
    first.parts["has_solutions"] = True
    assert chores.after(1, first, second) == [first.plan.code]


def test_a_deserted_class_rests_and_wakes_again(chores):
    room = chores.create()
    assert chores.after(0, room) and chores.after(leaders.LINGER - 1) and not chores.after(60)
    assert not chores.office.school.awake
    assert chores.after(0, chores.office.find(room.plan.code))


def test_an_expired_class_leaves_no_trace(chores, tmp_path):
    old, young = chores.create(), chores.create()
    old.save(replace(old.plan, name="Forgotten"))
    for room, days in (old, 31), (young, 29):
        room.plan = replace(room.plan, used=time.time() - days * 86_400)
    chores.after(1)
    assert chores.office.school.plans() == [young.plan]
    assert not any(b"Forgotten" in file.read_bytes() for file in tmp_path.iterdir())


def test_on_a_full_server_a_class_that_nobody_joined_gives_way(chores, monkeypatch):
    monkeypatch.setattr(office, "MOST_CLASSES", 2)
    joined, _ = chores.create(), chores.create()
    joined.save(replace(joined.plan, joined=1))
    chores.after(3600), chores.after(3600)
    chores.office.make_room()
    assert chores.office.school.plans() == [joined.plan]
