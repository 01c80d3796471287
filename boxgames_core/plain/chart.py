"""A small game as data: all its positions, with their moves and pictures.

A class's server and the static site run no notebook code. From a chart they make a game that plays
and looks like the notebook's, and writes the same records. docs/records.md has the format.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from typing import Any, ClassVar, Self

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.position import (
    CHANCE,
    DEFINED,
    AnyPosition,
    Outcome,
    Position,
    ending,
    full_name,
    open_moves,
)
from boxgames_core.core.spelling import written
from boxgames_core.core.typed import excerpt
from boxgames_core.plain import drawing
from boxgames_core.plain.graph import explore

VERSION = 1
MOST_MOVES = 5000
"""Of all positions together."""
MOST_LETTERS = 500_000
MOST_PLAYERS = 8

Chart = Mapping[str, Any]


@dataclass(frozen=True)
class Charted(Position[str]):
    """A place on a chart. Each chart has a subclass, with the name of the game's own class."""

    place: int = 0

    chart: ClassVar[Chart]
    places: ClassVar[dict[str, int]]
    """By the position's text."""

    @property
    def _entry(self) -> Any:
        return self.chart["positions"][self.place]

    @property
    def players(self) -> int:
        return int(self.chart["players"])

    @property
    def turn(self) -> int:
        return CHANCE if self._entry["turn"] == CHANCE else int(self._entry["turn"])

    def legal_moves(self) -> Sequence[str]:
        return [move for move, _ in self._entry["moves"]]

    def chances(self) -> Sequence[tuple[str, Fraction]]:
        return list(zip(self.legal_moves(), map(Fraction, self._entry["odds"]), strict=False))

    def after(self, move: str) -> Self:
        return type(self)(dict(self._entry["moves"])[move])

    def outcome(self) -> Outcome | None:
        return Outcome(*end) if (end := self._entry["outcome"]) else None

    def to_text(self) -> str:
        return str(self._entry["text"])

    @classmethod
    def from_text(cls, text: str) -> Self:
        if (place := cls.places.get(text.strip())) is None:
            raise InvalidText("invalid.position", text=excerpt(text), game=cls.__name__)
        return cls(place)

    def _portrait(self) -> drawing.Portrait:
        picture = self._entry["picture"]
        picture = None if picture is None else self.chart["pictures"][picture]
        return drawing.Portrait(self._entry["label"], self._entry["fields"], picture)


del DEFINED[full_name(Charted)]  # Only its subclasses are games.


def chart_of(start: AnyPosition) -> Chart | None:
    """None for a game that has secrets, is too large, or fails somewhere."""
    if isinstance(start, Charted):
        return start.chart
    if chart := _drawn_up(start):
        DEFINED.pop(f"{_module(chart)}.{chart['name']}", None)  # Its records are the real game's.
    return chart


@lru_cache(maxsize=16)
def _drawn_up(start: AnyPosition) -> Chart | None:
    if type(start).view is Position.view:
        with suppress(Exception):  # The notebook's own board names a fault when it gets there.
            return _chart(start)
    return None


def _chart(start: AnyPosition) -> Chart | None:
    graph, pictures, entries = explore(start, MOST_MOVES), dict[str, int](), []
    for place, (position, children) in enumerate(zip(graph.positions, graph.children, strict=True)):
        (label, fields, picture), end = drawing.portrait(position), ending(position)
        entries.append(
            {
                "text": position.to_text(),
                "turn": int(position.turn),
                "moves": list(zip(map(written, open_moves(position)), children, strict=True)),
                "odds": graph.odds.get(place, ()),
                "outcome": end and (end.winners, end.points, end.rule),
                "label": label,
                "fields": [] if picture else fields,
                "picture": pictures.setdefault(picture, len(pictures)) if picture else None,
            }
        )
    about = {"version": VERSION, "name": type(start).__name__, "players": start.players}
    text = json.dumps(about | {"positions": entries, "pictures": list(pictures)}, default=float)
    chart = dict(json.loads(text))
    return chart if _holds_together(chart) else None


def start_of(chart: Chart) -> AnyPosition:
    """Defines the chart's game, so that its records can be read."""
    if chart["version"] != VERSION:
        raise ValueError("This game was saved by a newer version of Boxgames.")
    module, name = _module(chart), str(chart["name"])
    if not (game := DEFINED.get(f"{module}.{name}")):
        if not _holds_together(chart):
            raise ValueError("This game's chart is damaged, or too large.")
        places = {entry["text"]: place for place, entry in enumerate(chart["positions"])}
        parts = {"__module__": module, "game": name.lower(), "chart": chart, "places": places}
        game = type(name, (Charted,), parts)
    return game()


def _holds_together(chart: Chart) -> bool:
    """A server reads charts from other programs, and must not find a fault in mid-game."""

    def is_sound(entry: Any) -> bool:
        moves, odds, end = entry["moves"], entry["odds"], entry["outcome"]
        return (
            (end or entry["turn"] in (CHANCE, *seats))
            and bool(moves) != bool(end)
            and all(isinstance(move, str) and place in places for move, place in moves)
            and len(odds) == len(moves) * (entry["turn"] == CHANCE)
            and all(0 < chance <= 1 for chance in odds)
            and (not end or set(Outcome(*end).winners) <= set(seats))
            and entry["picture"] in (None, *range(len(chart["pictures"])))
        )

    try:
        seats, places = range(chart["players"]), range(len(entries := chart["positions"]))
        return (
            chart["name"].isidentifier()
            and 0 < len(seats) <= MOST_PLAYERS
            and len(json.dumps(chart)) <= MOST_LETTERS
            and 0 < sum(len(entry["moves"]) for entry in entries) <= MOST_MOVES
            and all(map(is_sound, entries))
        )
    except (LookupError, TypeError, ValueError, AttributeError):
        return False


def _module(chart: Chart) -> str:
    """Two classes may each have a Nim, with rules of its own."""
    return "chart_" + sha256(json.dumps(chart, sort_keys=True).encode()).hexdigest()[:12]
