"""Reads a lesson's source: its cells, and whom each is for."""

import json
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from boxgames_core.sources import markers
from boxgames_core.sources.trouble import HandoutError, in_cell
from boxgames_core.text import Text

_TEACHERS = {"hidden", "notes", "worksheet", "worksheet-only", "answer", "picture"}
_KNOWN = {*_TEACHERS, "solution", "lab-only"}
_MEANT = {
    "lösung": "solution",
    "loesung": "solution",
    "antwort": "answer",
    "notizen": "notes",
    "lehrer": "notes",
    "teacher": "notes",
    "versteckt": "hidden",
}
"""Tags with which an author may believe a cell to be kept from the pupils."""
_MOST_LINES = 40


@dataclass(frozen=True)
class Cell:
    number: int
    """Counted from 1, with the Markdown cells."""
    kind: str
    text: str
    tags: frozenset[str] = frozenset()
    id: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, Any] = field(default_factory=dict)
    regions: tuple[markers.Region, ...] = ()
    slip: Text | None = None
    """What is wrong with its tags or markers, which may have been meant to hide it."""

    @property
    def is_code(self) -> bool:
        return self.kind == "code"

    @property
    def is_exercise(self) -> bool:
        """Whether pupils get it with a gap to fill."""
        return any(region.is_solution for region in self.regions)

    @property
    def is_whole_solution(self) -> bool:
        return "solution" in self.tags and not self.is_exercise

    @property
    def is_for_pupils(self) -> bool:
        return not (self.tags & _TEACHERS or self.is_whole_solution or self.slip)

    @property
    def lines(self) -> int | None:
        """How many lines to write on its tag asks for."""
        found = (tag.removeprefix("lines-") for tag in self.tags if tag.startswith("lines-"))
        return max(map(int, found), default=None)

    def remark(self, text: Text) -> Text:
        return in_cell(self.number, self.text, text)


@dataclass(frozen=True)
class Source:
    path: Path
    cells: tuple[Cell, ...]
    metadata: dict[str, Any]

    @property
    def about(self) -> dict[str, Any]:
        about = self.metadata.get("boxgames")
        return about if isinstance(about, dict) else {}

    @property
    def title(self) -> str:
        prose = (c for c in self.cells if c.kind == "markdown" and c.is_for_pupils)
        text = "\n".join(markers.without(cell.text, cell.regions) for cell in prose)
        heading = re.search(r"^# +(.+)", re.sub(r"(?s)```.*?```", "", text), re.MULTILINE)
        return heading[1].strip() if heading else self.path.stem


def read(path: Path, *, is_lenient: bool = False) -> Source:
    """A lenient reader keeps a cell with a `slip` from the pupils, and goes on."""
    reader = _read_leniently if is_lenient else read_cell
    try:
        content = json.loads(path.read_bytes())
        if content["nbformat"] != 4:
            raise HandoutError(Text("handouts.old_format"))
        metadata = dict(content.get("metadata", {}))
        language = str(metadata.get("kernelspec", {}).get("language") or "python")
        if "python" not in language.lower():
            raise HandoutError(Text("handouts.not_python", language=language))
        cells = tuple(reader(number, cell) for number, cell in enumerate(content["cells"], 1))
    except OSError as error:
        raise HandoutError(Text("handouts.cannot_read", cause=error.strerror)) from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise HandoutError(Text("handouts.not_a_notebook")) from error
    return Source(path, cells, metadata)


def read_cell(number: int, stored: dict[str, Any]) -> Cell:
    kind, metadata = stored["cell_type"], dict(stored.get("metadata", {}))
    if kind not in ("code", "markdown", "raw"):
        raise ValueError(kind)
    text = re.sub(r"\r\n?", "\n", "".join(stored["source"])).removeprefix("\ufeff")
    text = re.sub(r"\A\s*\n", "", text)
    text.encode()  # JSON can hold half a character, which no file can.
    try:
        tags = _tags(metadata.get("tags") or ())
        regions = markers.find(text, is_code=kind == "code")
    except HandoutError as error:
        raise HandoutError(in_cell(number, text, error.text)) from None
    if metadata.get("nbgrader", {}).get("solution") and not any(r.is_solution for r in regions):
        text = markers.enclosed(text, regions)
        regions = markers.find(text, is_code=kind == "code")
    if {"worksheet", "solution"} <= tags and not any(r.is_solution for r in regions):
        tags |= {"answer"}
    attachments = {
        name: {media: "".join(data) for media, data in bundle.items()}
        for name, bundle in (stored.get("attachments") or {}).items()
    }
    return Cell(number, kind, text, tags, str(stored.get("id", "")), metadata, attachments, regions)


def _read_leniently(number: int, stored: dict[str, Any]) -> Cell:
    try:
        return read_cell(number, stored)
    except HandoutError as error:
        return Cell(number, stored["cell_type"], "".join(stored["source"]), slip=error.text)


def _tags(written: Any) -> frozenset[str]:
    """A slip in a tag would hand a solution to the pupils, so it is an error."""
    tags = set()
    for original in written.split(",") if isinstance(written, str) else written:
        tag = re.sub(r"[\s_]+", "-", original.strip().lower())
        if tag.startswith("lines-"):
            if not re.fullmatch(r"lines-\d\d?", tag) or int(tag[6:]) > _MOST_LINES:
                raise HandoutError(Text("handouts.tag.lines", tag=original, most=_MOST_LINES))
        elif tag not in _KNOWN and (near := get_close_matches(tag, [*_KNOWN, *_MEANT], 1, 0.8)):
            meant = _MEANT.get(near[0], near[0])
            raise HandoutError(Text("handouts.tag.unknown", tag=original, near=meant))
        tags.add(tag if tag in _KNOWN or tag.startswith("lines-") else original)
    return frozenset(tags)
