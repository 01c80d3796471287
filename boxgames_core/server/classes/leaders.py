"""The processes that run the notebooks of classes which were started in a browser."""

import json
import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.state import Plan
from boxgames_core.server import welcome
from boxgames_core.server.classes import solutions
from boxgames_core.server.classes.audience import Audience
from boxgames_core.server.replies import log
from boxgames_core.server.settings import Settings

COMMAND = (sys.executable, "-m", "boxgames_core.lessons.teaching.leader")
LINGER = 300
"""Seconds that a leader outlasts its class's last page."""
QUIET = 60
"""After this many seconds without a tap, a class may have to give its place to another."""
LONGEST_PAUSE = 300
_HEALTHY = 120
"""A leader that has lived for this many seconds did not fail for its notebook's sake."""


class Leader:
    """It ends when its standard input closes, so also when the server is killed."""

    def __init__(self, plan: Plan, notebook: Path, url: str) -> None:
        self.secret, self.began = secrets.token_urlsafe(32), time.monotonic()
        self._notebook, self._saved = notebook, _saved(notebook)
        folder = notebook.parents[1] if notebook.parent.name == "teachers" else notebook.parent
        orders = {"url": url, "notebook": str(notebook), "language": plan.language}
        far_end, near_end = os.pipe()
        self._line = os.fdopen(near_end, "wb", buffering=0)
        with os.fdopen(far_end, "rb") as its_input:
            self._process = subprocess.Popen(
                COMMAND,
                stdin=its_input,
                stdout=subprocess.DEVNULL,
                cwd=folder,
                # In a group of its own, it gets no Ctrl-C. A session of its own would
                # get its own share of the cores from Linux, whatever its priority.
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self._line.write(json.dumps(orders | {"secret": self.secret}).encode() + b"\n")
            _end_group_on_close(far_end, self._process.pid)
        with suppress(psutil.Error):  # Where cores are short, taps come first.
            process = psutil.Process(self._process.pid)
            process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(process.nice(), 10)))

    def is_outdated(self) -> bool:
        return _saved(self._notebook) != self._saved

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def end(self) -> None:
        """With whatever its notebook has started. It has nothing to save."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._line.close()
        self._process.wait()


def _end_group_on_close(pipe: int, group: int) -> None:
    """By SIGIO, which also ends a cell that never lets another thread run, and its children."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETOWN, -group)
            fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)


def _saved(notebook: Path) -> int | None:
    with suppress(OSError):
        return notebook.stat().st_mtime_ns
    return None


@dataclass(frozen=True)
class _Failures:
    count: int = 0
    until: float = 0


class Leaders:
    """A class whose leader has to wait goes on without: only new figures are not drawn."""

    def __init__(self, chosen: Settings) -> None:
        self._chosen = chosen
        self._running: dict[Classroom, Leader] = {}
        self._failures: dict[str, _Failures] = {}

    def __len__(self) -> int:
        return len(self._running)

    def has_secret(self, room: Classroom, secret: str) -> bool:
        leader = self._running.get(room)
        return bool(leader and secrets.compare_digest(leader.secret.encode(), secret.encode()))

    def look_after(self, rooms: Iterable[Classroom]) -> None:
        for room, leader in list(self._running.items()):
            if leader.has_ended():
                self._failed(room, time.monotonic() - leader.began)
            elif time.monotonic() - room.companion(Audience).seen > LINGER:
                self.end(room)
        for room in sorted(rooms, key=_claim, reverse=True):
            self.wake(room)

    def wake(self, room: Classroom) -> None:
        """Start its leader, if it needs one and there is a place."""
        audience, plan = room.companion(Audience), room.plan
        if (
            room in self._running
            or not plan.notebook
            or audience.kernel
            or not audience.is_waiting()
        ):
            return
        if time.monotonic() < self._failures.get(plan.code, _Failures()).until:
            return
        if len(self) >= self._chosen.classes:
            if not (other := self._giving_way_to(room)):
                return
            self.end(other)
        url = f"ws{welcome.own_url(self._chosen)[4:]}api/classes/{plan.code}/kernel"
        try:
            self._running[room] = Leader(plan, solutions.notebook(room, self._chosen), url)
        except OSError as error:
            log.error("%s cannot be run: %s", plan.notebook, error)
            self._failed(room, 0)

    def renew(self, room: Classroom) -> None:
        """A teacher who has saved a change to the notebook sees it on reloading the projector."""
        if (leader := self._running.get(room)) and leader.is_outdated():
            self.end(room)
            room.companion(Audience).detach()

    def _giving_way_to(self, room: Classroom) -> Classroom | None:
        other = min(self._running, key=_claim)
        ours, theirs = _claim(room), _claim(other)
        return other if ours._replace(acted=ours.acted - QUIET) > theirs else None

    def _failed(self, room: Classroom, lived: float) -> None:
        before = self._failures.get(room.plan.code, _Failures()).count if lived < _HEALTHY else 0
        self.end(room)
        pause = min(2**before - 1, LONGEST_PAUSE)
        self._failures[room.plan.code] = _Failures(before + 1, time.monotonic() + pause)
        log.warning("The notebook %s has stopped. Next try in %d s.", room.plan.notebook, pause)

    def end(self, room: Classroom) -> None:
        self._failures.pop(room.plan.code, None)
        if leader := self._running.pop(room, None):
            leader.end()

    def close(self) -> None:
        for room in list(self._running):
            self.end(room)


class _Claim(NamedTuple):
    """What speaks for giving a class a leader, the weightiest first."""

    is_waiting: bool
    is_teachers: bool
    lacks_lesson: bool
    acted: float


def _claim(room: Classroom) -> _Claim:
    audience, parts = room.companion(Audience), room.parts
    return _Claim(
        audience.is_waiting(), solutions.PART in parts, "deck" not in parts, audience.acted
    )
