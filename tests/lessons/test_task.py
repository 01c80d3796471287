import os
import subprocess
import sys
from fractions import Fraction
from threading import Event

import pytest

from boxgames_core import TicTacToe
from boxgames_core.lessons import Lesson, sharing, task

STUCK_LEADER = """
import sys, threading
from boxgames_core.lessons import Lesson
def steps():
    yield 0.5, "half"
    print("leading", flush=True)
    threading.Event().wait()
Lesson().task("Go", steps, key=lambda: 1)._act("start", {})
sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("BOXGAMES_SHARED", str(tmp_path))
    monkeypatch.setattr(task, "_SECONDS_BETWEEN_REPORTS", 0.01)
    return tmp_path


def started(steps, key=None, start=None):
    work = Lesson().task("Go", steps, start, key=key)
    work._act("start", {})
    return work


def result(work):
    work._worker.join(30)
    assert not work._running
    return work.value


class Pupil:
    """Work that is half done until it is let go."""

    def __init__(self, name, key=lambda: 1):
        self.works, self.sees_half, self.may_end = Event(), Event(), Event()

        def steps():
            self.works.set()
            while not self.may_end.wait(0.005):
                yield 0.5, "half"
            yield 1, name

        self.task = Lesson().task("Go", steps, key=key)
        self.task.observe(lambda change: change.new == "half" and self.sees_half.set(), "value")
        self.task._act("start", {})
        assert self.sees_half.wait(30)


def test_endless_work_can_be_stopped_and_keeps_its_result():
    begun = Event()

    def steps():
        grown = []
        while True:
            grown[:] = ["so far"]
            yield 0.5, grown
            begun.set()

    work = Lesson().task("Go", steps, start=["nothing"])
    stage = Lesson().live(lambda result: result[0], result=work)
    work._act("start", {})
    assert begun.wait(30) and 'data-action="stop"' in work._html
    work._act("stop", {})
    result(work)
    assert "Stopped." in work._html and "so far" in stage._live._html


@pytest.mark.parametrize(
    ("steps", "key", "words"),
    [
        (lambda: (1 / 0 for _ in "a"), lambda: 1, "ZeroDivisionError"),
        (lambda: 42, None, "must yield"),
        (lambda: [42], None, "must yield"),
        (list, lambda: print, "A key is made of"),
    ],
)
def test_work_that_fails_says_so_and_can_start_again(steps, key, words):
    result(work := started(steps, key))
    assert words in work._html and 'data-action="start"' in work._html


def test_one_works_and_the_others_follow():
    first, second, other = Pupil("first"), Pupil("second"), Pupil("other", key=lambda: 2)
    first.may_end.set()
    other.may_end.set()
    assert [result(pupil.task) for pupil in (first, second, other)] == ["first", "first", "other"]
    assert not second.works.is_set() and "Done." in second.task._html


def test_a_follower_can_stop_and_another_takes_over_from_a_leader_who_stops():
    first, second, third = Pupil("first"), Pupil("second"), Pupil("third")
    for pupil in (second, first):
        pupil.task._act("stop", {})
        assert result(pupil.task) == "half"
    third.may_end.set()
    assert result(third.task) == "third" and not second.works.is_set()


def test_another_takes_over_from_a_kernel_that_dies():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STUCK_LEADER], **pipes) as leader:
        assert leader.stdout.readline().strip() == b"leading"
        pupil = Pupil("heir")
        assert not pupil.works.is_set()
        leader.kill()
    pupil.may_end.set()
    assert result(pupil.task) == "heir"


def test_work_whose_control_was_moved_meanwhile_is_not_given_to_others():
    setting = [1]
    first, second = Pupil("first", key=lambda: setting[0]), Pupil("second")
    setting[0] = 2
    first.may_end.set()
    second.may_end.set()
    assert (result(first.task), result(second.task)) == ("first", "second")


@pytest.mark.parametrize("trouble", ["no pickle", "too large", "no folder", "spoilt"])
def test_what_cannot_be_shared_is_done_by_each(trouble, folder, monkeypatch):
    value = (lambda: 0) if trouble == "no pickle" else "x" * 100
    if trouble == "too large":
        monkeypatch.setattr(sharing, "LARGEST", 100)
    if trouble == "no folder":
        monkeypatch.setenv("BOXGAMES_SHARED", str(folder / "gone"))
    for name in "ab":
        work = started(lambda name=name: [(0.5, (0, value)), (1, (name, value))], key=lambda: 1)
        assert result(work) == (name, value)
        for path in folder.iterdir() if trouble == "spoilt" else ():
            path.write_bytes(b"\x80")


def test_the_folder_stays_within_bounds_and_keeps_the_newest(folder, monkeypatch):
    monkeypatch.setattr(sharing, "MOST_BYTES", 5000)
    monkeypatch.setattr(sharing, "MOST_FILES", 8)
    for size in (1, 2000):
        for key in range(20):
            assert sharing.slot((size, key)).write("x" * size)
            sizes = [path.stat().st_size for path in folder.iterdir()]
            assert len(sizes) <= 8 and sum(sizes) <= 5000
        assert sharing.slot((size, key)).read() == "x" * size


def test_keys_differ_as_their_values_do_in_every_process():
    keys = [1, "1", 1.0, True, Fraction(1), (1,), [1], {1: 1}, TicTacToe(), TicTacToe().play(5)]
    assert len(set(map(sharing.digest, keys))) == len(keys)
    code = "from boxgames_core.lessons.sharing import digest; print(digest(set('abcdefgh')))"
    there = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "1"}, text=True
    )
    assert there.strip() == sharing.digest(set("hgfedcba"))
