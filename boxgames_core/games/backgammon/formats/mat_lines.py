"""Takes a .mat file apart into games and their entries, in the dialects of many programs.

     Game 1
     Ada : 0                        Ben : 0
      1) 31: 8/5 6/5                63: 24/18 13/10
      2)  Doubles => 2               Drops
          Wins 1 point

Programs disagree on where the right column begins, so entries are found by how they start.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.transcript import MAX_MOVES
from boxgames_core.core.typed import excerpt

MAX_LINE = 1_000
LEFT, RIGHT = 0, 1
_RIGHT_FROM = 20  # no left column starts this far in, and no right one sooner

_TAG = re.compile(r';\s*\[([\w ]+?) "(.*)"\]')
_LENGTH = re.compile(r"([0-9]{1,5}) points? match\b", re.IGNORECASE)
_GAME = re.compile(r"game ?[0-9]+:?$", re.IGNORECASE)
_NAMES = re.compile(r"(.*?) ?: ?([0-9]{1,9}) (.*?) ?: ?([0-9]{1,9})")
_NUMBER = re.compile(r"\s*[0-9]+\)")
_ENTRY = re.compile(
    r"(?<![\w/])(?:(?P<dice>[0-9]-?[0-9]) ?:|(?P<double>(?:re)?doubles?)|(?P<take>takes?|accepts?)"
    r"|(?P<drop>drops?|pass(?:es)?|rejects?)|(?P<beaver>beavers?|raccoons?)"
    r"|(?P<wins>wins?)|(?P<loses>loss?es)|(?P<resigns>resign(?:s|ed)?))(?:(?<=:)|\b)",
    re.IGNORECASE,
)
ENDINGS = ("wins", "loses", "resigns")


class Entry(NamedTuple):
    """What one player did. `kind` is the name of a group in the pattern above."""

    line: int
    column: int
    sure: bool
    """Whether the line has both columns, so that this does not rest on indentation."""
    kind: str
    word: str
    rest: str


@dataclass
class Page:
    """One game of a file."""

    line: int
    match_length: int
    tags: dict[str, str]
    names: tuple[str, ...] = ()
    score: tuple[int, ...] = ()
    entries: list[Entry] = field(default_factory=list)

    @property
    def ended(self) -> bool:
        return bool(self.entries) and self.entries[-1].kind in ENDINGS


def looks_like_mat(lines: Sequence[str]) -> bool:
    for line in filter(str.strip, lines):
        words = " ".join(line[:MAX_LINE].split())
        if _GAME.match(words) or _LENGTH.match(words) or _TAG.match(words):
            return True
        if _NUMBER.match(words) and _ENTRY.search(words):
            return True
    return False


def pages(lines: Sequence[str]) -> list[Page]:
    """Every game that has an entry or names. Nothing is replayed yet, so limits bite at once."""
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                reader.take(number, line.rstrip())
        except InvalidText as error:
            raise error.at_line(number) from None
    if found := [page for page in reader.pages if page.entries or page.names]:
        return found
    last = max(number for number, line in enumerate(lines, 1) if line.strip())
    raise InvalidText("mat.no_game").at_line(last)


@dataclass
class _Reader:
    pages: list[Page] = field(default_factory=list)
    tags: dict[str, str] = field(default_factory=dict)
    match_length: int = 0
    entries: int = 0

    def take(self, number: int, line: str) -> None:
        words = " ".join(line.split())
        if words.startswith((";", "#")):
            self._comment(line.strip())
        elif len(line) > MAX_LINE:
            raise InvalidText("mat.long_line", limit=MAX_LINE)
        elif _GAME.match(words):
            self._begin(number)
        elif numbered := _NUMBER.match(line):
            self._add(number, line, numbered.end())
        elif self._awaits_names() and words.count(":") < 9 and (names := _NAMES.fullmatch(words)):
            page = self.pages[-1] if self.pages else self._begin(number)
            page.names, page.score = (names[1], names[3]), (int(names[2]), int(names[4]))
        elif length := _LENGTH.match(words):
            self.match_length = int(length[1])
        elif self.pages and not self.pages[-1].ended:  # other text may stand around the games
            self._add(number, line, 0)
        if max(self.entries, len(self.pages)) > MAX_MOVES:
            raise InvalidText("file.too_many_moves", limit=MAX_MOVES)

    def _awaits_names(self) -> bool:
        return not self.pages or not (self.pages[-1].names or self.pages[-1].entries)

    def _comment(self, line: str) -> None:
        if len(line) > 20 * MAX_LINE or not (tag := _TAG.match(line)):
            return
        name, value = tag[1].lower(), tag[2]
        with suppress(ValueError):
            value = json.loads(f'"{value}"')
        if name == "variation" and value.lower() not in ("backgammon", "standard", ""):
            raise InvalidText("mat.variation", text=excerpt(value))
        if name in ("player 1", "player 2", "cube", "gammons"):
            self.tags = self.tags | {name: value}

    def _begin(self, number: int) -> Page:
        self.pages.append(Page(number, self.match_length, self.tags))
        return self.pages[-1]

    def _add(self, number: int, line: str, start: int) -> None:
        page = self.pages[-1] if self.pages else self._begin(number)
        for entry in _entries(number, line, start):
            if page.ended and entry.kind not in ENDINGS:
                raise InvalidText("mat.after_end")
            page.entries.append(entry)
            self.entries += 1


def _entries(number: int, line: str, start: int) -> Iterator[Entry]:
    starts = list(_ENTRY.finditer(line, start))
    if stray := line[start : starts[0].start() if starts else None].strip():
        raise InvalidText("mat.unreadable", text=excerpt(stray))
    ends = [found.start() for found in starts[1:]] + [len(line)]
    for index, (found, end) in enumerate(zip(starts, ends, strict=False)):
        indented = len(line[: found.start()].expandtabs()) >= _RIGHT_FROM
        column = RIGHT if index or (indented and len(starts) == 1) else LEFT
        kind, rest = str(found.lastgroup), line[found.end() : end].strip()
        yield Entry(number, column, len(starts) == 2, kind, found[kind], rest)
