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
from boxgames_core.games.backgammon.notation import holds_id

MAX_LINE = 1_000
LEFT, RIGHT = 0, 1
_RIGHT_FROM = 20  # no left column starts this far in, and no right one sooner

_TAG = re.compile(r';\s*\[([\w ]+?) "(.*)"\]')
_LENGTH = re.compile(r"([0-9]{1,5}) points? match\b", re.IGNORECASE)
_GAME = re.compile(r"game ?[0-9]+:?(?: \(.*\))?$", re.IGNORECASE)
_NAMES = re.compile(r"(.*?) ?: ?([0-9]{1,9}) (.*?) ?: ?([0-9]{1,9})")
_NUMBER = re.compile(r"\s*[0-9]+\)")
_NEXT_ROW = re.compile(r"(?<=[^(\s])\s+(?=[0-9]+\)\s)")  # Galaxy may put two rows on a line
_SET_UP = re.compile(r"; ?set pos ?= ?(.*)", re.IGNORECASE)
_ENTRY = re.compile(
    r"(?<![\w/])(?:(?P<dice>[0-9]-?[0-9]) ?:|(?P<double>(?:re)?doubles?)|(?P<take>takes?|accepts?)"
    r"|(?P<drop>drops?|pass(?:es)?|rejects?)|(?P<beaver>beavers?|raccoons?)"
    r"|(?P<wins>wins?)|(?P<loses>loss?es|lost)|(?P<resigns>resign(?:s|ed)?))(?:(?<=:)|\b)",
    re.IGNORECASE,
)
ENDINGS = ("wins", "loses", "resigns")


class Entry(NamedTuple):
    """What one player did. `kind` is a group of the pattern above, `set_up` or `unreadable`."""

    line: int
    column: int
    sure: bool
    """Whether the line has both columns, so that this does not rest on indentation."""
    kind: str
    word: str
    rest: str
    flush: bool = False
    """Whether it starts its line, as when an e-mail has swallowed the indentation."""


@dataclass
class Page:
    """One game of a file."""

    line: int
    match_length: int
    tags: dict[str, str]
    names: tuple[str, ...] = ()
    score: tuple[int, ...] = ()
    turns: list[Entry] = field(default_factory=list)
    endings: list[Entry] = field(default_factory=list)
    """One game may have `Resigned`, `Losses` and `Wins`."""
    overrun: int | None = None
    """The line from which moves go on after the result."""

    @property
    def begun(self) -> bool:
        return bool(self.endings) or any(turn.kind != "set_up" for turn in self.turns)

    @property
    def resigning(self) -> bool:
        return [ending.kind for ending in self.endings[:2]] == ["resigns"]

    def add(self, entry: Entry) -> None:
        settled = bool(self.endings) and not self.resigning
        if self.overrun or (entry.kind == "dice" and _is_empty_slot(entry, settled)):
            return
        if entry.kind in ENDINGS:
            self.endings.append(entry)
        elif self.endings and entry.kind == "take":
            pass  # a resignation is accepted
        elif settled:
            self.overrun = entry.line
        else:
            if not (self.endings and entry.word.lower().startswith("reject")):
                self.turns.append(entry)
            self.endings.clear()  # play goes on, so a resignation was turned down


def _is_empty_slot(entry: Entry, settled: bool) -> bool:
    """`00: ????` stands where a player would have rolled."""
    return (settled or entry.word == "00") and not entry.rest.strip("?. ")


def looks_like_mat(lines: Sequence[str]) -> bool:
    """A position's caption may read like a header, so beside an ID only a roll is proof."""
    likely = has_id = False
    for line in filter(str.strip, lines):
        words = " ".join(line[:MAX_LINE].split())
        entry = _ENTRY.search(words) if _NUMBER.match(words) else None
        if (entry and entry["dice"]) or _SET_UP.match(words):
            return True
        likely = likely or any((entry, _GAME.match(words), _LENGTH.match(words), _TAG.match(words)))
        has_id = has_id or holds_id(words)
    return likely and not has_id


def pages(lines: Sequence[str]) -> list[Page]:
    """Every game that has an entry or names. Nothing is replayed yet, so limits bite at once."""
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                reader.take(number, line.rstrip())
        except InvalidText as error:
            raise error.at_line(number) from None
    if found := [page for page in reader.pages if page.turns or page.endings or page.names]:
        return found
    last = max(number for number, line in enumerate(lines, 1) if line.strip())
    raise InvalidText("mat.no_game").at_line(last)


@dataclass
class _Reader:
    pages: list[Page] = field(default_factory=list)
    tags: dict[str, str] = field(default_factory=dict)
    match_length: int = 0
    entries: int = 0
    set_up: list[Entry] = field(default_factory=list)
    """A position that stands before its game's heading."""

    def take(self, number: int, line: str) -> None:
        words = " ".join(line.split())
        if set_up := _SET_UP.match(words):
            self._set_up(Entry(number, LEFT, False, "set_up", "", set_up[1]))
        elif words.startswith((";", "#")):
            self._comment(line.strip())
        elif len(line) > MAX_LINE:
            raise InvalidText("mat.long_line", limit=MAX_LINE)
        elif _GAME.match(words):
            self._begin(number)
        elif _NUMBER.match(line):
            for row in _NEXT_ROW.split(line):
                self._add(number, row)
        elif self._awaits_names() and words.count(":") < 9 and (names := _NAMES.fullmatch(words)):
            page = self.pages[-1] if self.pages else self._begin(number)
            page.names, page.score = (names[1], names[3]), (int(names[2]), int(names[4]))
        elif length := _LENGTH.match(words):
            self.match_length = int(length[1])
        elif self.pages and (not self.pages[-1].endings or _is_ending(words)):
            self._add(number, line)  # other text may stand around the games
        if max(self.entries, len(self.pages)) > MAX_MOVES:
            raise InvalidText("file.too_many_moves", limit=MAX_MOVES)

    def _awaits_names(self) -> bool:
        return not self.pages or not (self.pages[-1].names or self.pages[-1].begun)

    def _set_up(self, entry: Entry) -> None:
        if self.pages and not self.pages[-1].endings:
            self.pages[-1].add(entry)
            self.entries += 1
        else:
            self.set_up = [entry]

    def _comment(self, line: str) -> None:
        if len(line) > 20 * MAX_LINE or not (tag := _TAG.match(line)):
            return
        name, value = tag[1].lower(), tag[2]
        with suppress(ValueError):
            value = json.loads(f'"{value}"')
        if name == "variation" and value.lower() not in ("backgammon", "standard", ""):
            raise InvalidText("mat.variation", text=excerpt(value))
        if name in ("player 1", "player 2", "cube", "gammons", "crawford"):
            self.tags = self.tags | {name: value}

    def _begin(self, number: int) -> Page:
        self.pages.append(Page(number, self.match_length, self.tags, turns=self.set_up))
        self.set_up = []
        return self.pages[-1]

    def _add(self, number: int, row: str) -> None:
        page = self.pages[-1] if self.pages else self._begin(number)
        for entry in _entries(number, row):
            page.add(entry)
            self.entries += 1


def _is_ending(words: str) -> bool:
    found = _ENTRY.match(words)
    return found is not None and found.lastgroup in ENDINGS


def _entries(number: int, row: str) -> Iterator[Entry]:
    start = numbered.end() if (numbered := _NUMBER.match(row)) else 0
    starts = list(_ENTRY.finditer(row, start))
    if stray := row[start : starts[0].start() if starts else None].strip():
        yield Entry(number, LEFT, False, "unreadable", "", stray)
    ends = [found.start() for found in starts[1:]] + [len(row)]
    for index, (found, end) in enumerate(zip(starts, ends, strict=False)):
        indented = len(row[: found.start()].expandtabs()) >= _RIGHT_FROM
        column = RIGHT if index or (indented and len(starts) == 1) else LEFT
        kind, rest = str(found.lastgroup), row[found.end() : end].strip()
        flush = len(starts) == 1 and found.start() == 0
        yield Entry(number, column, len(starts) == 2, kind, found[kind], rest, flush)
