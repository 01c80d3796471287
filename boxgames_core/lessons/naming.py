"""The names under which a lesson's work is kept, and its exercises' numbers."""

import os
import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from boxgames_core.cards.card import fingerprint
from boxgames_core.lessons.card import in_voila

_Place = tuple[str, int]
"""A cell, and which of its cards of one kind."""


def notebook_name() -> str | None:
    """JupyterLab tells a kernel its notebook. On a page, the browser knows the name."""
    file = re.split(r"[/\\]", os.environ.get("JPY_SESSION_NAME", ""))[-1]
    return None if in_voila() else file.removesuffix(".ipynb") or None


def notebook_file() -> Path | None:
    """Of the notebook that an editor runs in this kernel. JupyterLab tells of a new name too."""
    if (shell := get_ipython()) is None or in_voila():
        return None
    told = getattr(shell, "user_ns", {})
    names = told.get("__session__"), told.get("__vsc_ipynb_file__")
    files = [Path(name) for name in (*names, os.environ.get("JPY_SESSION_NAME")) if name]
    found = (each for file in files for each in (file, Path(file.name)) if each.is_file())
    return next((file.resolve() for file in (*found, *files) if file.suffix == ".ipynb"), None)


def running_cell() -> tuple[str, str] | None:
    """The cell and this run of it. Where cells have no IDs, its code stands for one."""
    request: dict[str, Any] = getattr(get_ipython(), "get_parent", dict)()
    if not (code := request.get("content", {}).get("code")):
        return None
    return request.get("metadata", {}).get("cellId") or code, request["header"]["msg_id"]


@dataclass
class Register:
    """Knows a lesson's cards again when their cells are edited and run anew."""

    _holders: dict[str, tuple[_Place | None, str]] = field(default_factory=dict)
    _numbers: dict[object, int] = field(default_factory=dict)
    _run: str = ""
    _kinds: list[str] = field(default_factory=list)
    """Of the cards that this run has made."""

    def name(self, kind: str, given: str | None, *content: object) -> str:
        """Without a `given` ID, one from the content: it stays when other cards come and go."""
        place, mark = self._place(kind), fingerprint(kind, *map(str, content))
        name, twins = f"{kind}-{mark}" if given is None else given, 1
        if given is None:
            while self._holders.get(name, (place,))[0] != place:
                name = f"{kind}-{mark}-{(twins := twins + 1)}"
        holder, held = self._holders.get(name, (place, mark))
        if holder != place and held != mark:
            words = f"Another card has the id {name!r} too, so both share their answers."
            warnings.warn(words, stacklevel=3)
        self._holders[name] = place, mark
        return name

    def number(self, name: str) -> int:
        """An exercise keeps its number as long as it keeps its ID or its place."""
        place = self._holders[name][0] or name
        known = self._numbers.get(name) or self._numbers.get(place)
        number = known or max(self._numbers.values(), default=0) + 1
        self._numbers |= {name: number, place: number}
        return number

    def _place(self, kind: str) -> _Place | None:
        if not (running := running_cell()):
            return None
        cell, run = running
        self._kinds = [*(self._kinds if run == self._run else ()), kind]
        self._run = run
        return cell, self._kinds.count(kind)
