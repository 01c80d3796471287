"""Runs in the browser: drives the box for a worker, as the widget does for a kernel.

A page has two workers. One holds the box and answers every tap. The other only thinks: a job's
work travels to it pickled, and the result travels back.
"""

import json
import pickle
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from boxgames_core.app.box import Box
from boxgames_core.app.screens.screen import Job
from boxgames_core.core import data_files

ROOT = Path(__file__).parents[2]

_UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError)


class Driver:
    """The box, with JSON and bytes on the outside."""

    def __init__(self) -> None:
        self._box = Box()
        self._job: Job | None = None

    def handle(self, event: str) -> None:
        self._box.handle(json.loads(event))

    def page(self) -> str:
        return json.dumps(self._box.page())

    def next_job(self) -> float | None:
        """If there is a new job, it replaces the one before: the seconds that it pauses for."""
        if job := self._box.job():
            self._job = job
        return job.delay if job else None

    def packed_work(self) -> bytes | None:
        """The job's work for `think`, unless it cannot travel."""
        try:
            return pickle.dumps(self._job.work) if self._job else None
        except _UNPICKLABLE:
            return None

    def finish(self, packed_result: bytes | None = None) -> bool:
        """End the job, working here if no result came back. False if it was no longer wanted."""
        job, self._job = self._job, None
        if not job or not self._box.is_current(job):
            return False
        self._box.finish(job, pickle.loads(packed_result) if packed_result else job.work())
        return True


def think(packed_work: bytes) -> bytes | None:
    """The pickled result of pickled work. A failure is left for the box's worker to meet."""
    result = pickle.loads(packed_work)()
    try:
        return None if isinstance(result, Exception) else pickle.dumps(result)
    except _UNPICKLABLE:
        return None


class _RestOfLibrary:
    """Finds the modules of the standard library that were left out of the first download."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = frozenset(names)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        return PathFinder.find_spec(name, [str(data_files.shipped(ROOT / "rest.zip"))])


def fetch_with(download: Callable[[str, str], None]) -> None:
    """Let `download(name, target)` bring each table when it is first needed."""

    def fetch(path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        download(path.relative_to(ROOT).as_posix(), str(path))

    data_files.fetch = fetch
    if (rest := ROOT / "rest.txt").exists():
        sys.meta_path.append(_RestOfLibrary(rest.read_text().split()))
