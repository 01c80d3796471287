"""Runs in the browser: drives the box for a worker, as the widget does for a kernel.

A game's page has two workers. One holds the box and answers every tap. The other only thinks: a
job's work travels to it pickled, and the result travels back.
"""

import json
import pickle
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from itertools import count
from pathlib import Path
from typing import Any, Protocol

from boxgames_core.app.box import Box
from boxgames_core.app.runner import Cancel, Interactive, Runner
from boxgames_core.core import data_files

ROOT = Path(__file__).parents[2]

_UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError)


class Page(Protocol):
    """What the worker's script offers. It answers the last two by calling `Driver.answer`."""

    def show(self, page: str) -> None: ...

    def wait(self, number: int, seconds: float) -> None: ...

    def think(self, number: int, work: bytes) -> None: ...


class Driver:
    """The host of a box or card in a worker, with JSON and bytes on the outside."""

    def __init__(self, page: Page, subject: Interactive | None = None) -> None:
        self._page, self._numbers = page, count(1)
        self._runner = Runner(subject or Box(), self)
        self._open: dict[int, Callable[[bytes | None], None]] = {}

    def receive(self, event: str) -> None:
        self._runner.receive(json.loads(event))

    def answer(self, number: int, packed_result: bytes | None = None) -> None:
        if done := self._open.pop(number, None):
            done(packed_result)

    def show(self, page: dict[str, Any]) -> None:
        self._page.show(json.dumps(page))

    def wait(self, seconds: float, done: Callable[[], None]) -> Cancel:
        number = next(self._numbers)
        self._open[number] = lambda _: done()
        self._page.wait(number, seconds)
        return partial(self._open.pop, number, None)

    def think(self, work: Callable[[], Any], done: Callable[[Any], None]) -> Cancel:
        """Work that cannot travel, or of which no result comes back, is done here."""
        number = next(self._numbers)
        self._open[number] = lambda result: done(pickle.loads(result) if result else work())
        try:
            self._page.think(number, pickle.dumps(work))
        except _UNPICKLABLE:
            self._page.wait(number, 0)
        return partial(self._open.pop, number, None)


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
        try:
            download(path.relative_to(ROOT).as_posix(), str(path))
        except Exception as error:  # the browser's own, which means nothing to a reader
            raise ConnectionError(f"{path.name} could not be fetched") from error

    data_files.fetch = fetch
    if (rest := ROOT / "rest.txt").exists():
        sys.meta_path.append(_RestOfLibrary(rest.read_text().split()))
