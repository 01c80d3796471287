"""What a notebook's cell puts on a board: a game with its seats, or levels of a course."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from hashlib import sha256
from typing import Any, TypeAlias

from boxgames_core.app.navigator import Navigator
from boxgames_core.core.course import Level
from boxgames_core.core.spelling import written
from boxgames_core.games import GAMES, Game, game_of
from boxgames_core.plain.chart import chart_of, start_of
from boxgames_core.records.record import Record
from boxgames_core.table.table import Seat

BOT = "bot"
"""Stands for a notebook's own bot wherever a seat is written down."""


def written_seats(seats: Sequence[Seat]) -> list[str | int]:
    return [BOT if callable(seat) else seat for seat in seats]


@dataclass(frozen=True)
class GameOpening:
    record: Record
    seats: tuple[Seat, ...] = ()

    @property
    def game(self) -> Game:
        return game_of(self.record.position)

    def open(self, navigator: Navigator) -> None:
        navigator.own_seats = {self.game.name: self.seats}
        navigator.open_record(self.record)

    def described(self) -> dict[str, Any]:
        return {"record": self.record.to_text(), "seats": written_seats(self.seats)}


@dataclass(frozen=True)
class CourseOpening:
    game: Game
    level: Level | None = None

    def open(self, navigator: Navigator) -> None:
        navigator.learn(self.game, self.level)

    def described(self) -> dict[str, Any]:
        return {"course": self.game.name, "level": self.level and self.level.name}


Opening: TypeAlias = GameOpening | CourseOpening


def fingerprint(opening: Opening) -> str:
    """Changes when a teacher changes the cell's start or seats."""
    return _digest(opening.described())


def _digest(described: Mapping[str, Any]) -> str:
    return sha256(json.dumps(described).encode()).hexdigest()[:12]


def adopted(kept: Mapping[str, Any], described: Mapping[str, Any], opening: Opening) -> str:
    """What was kept of a notebook's own game, as the board that is made from its chart keeps it."""
    own = {key: described.get(key) for key in ("record", "seats")}
    if "chart" not in described or kept.get("start") != _digest(own):
        return json.dumps(kept)
    heading = described["record"].splitlines()[1]
    text = json.dumps({**kept, "start": fingerprint(opening)})
    return text.replace(json.dumps(heading)[1:-1], json.dumps(f"Game: {opening.game.name}")[1:-1])


def charted(opening: Opening) -> dict[str, Any]:
    """What a notebook's own game adds to its description, if it is small enough to travel."""
    if not isinstance(opening, GameOpening):
        return {}
    start, moves = opening.record.start, opening.record.moves
    if start.game in GAMES and isinstance(start, GAMES[start.game].position):
        return {}
    chart = chart_of(start)
    return {"chart": chart, "moves": [*map(written, moves)]} if chart else {}


def rebuilt(described: dict[str, Any]) -> Opening:
    """Raises LookupError or ValueError if that takes more than the installed games."""
    if "course" in described:
        game, name = GAMES[described["course"]], described["level"]
        levels = {level.name: level for level in game.course.levels}
        return CourseOpening(game, levels[name] if name else None)
    if chart := described.get("chart"):
        record = reduce(Record.play, described["moves"], Record(start_of(chart)))
    else:
        record = Record.from_text(described["record"])
    opening = GameOpening(record, tuple(described["seats"]))
    if BOT in described["seats"] or not (chart or opening.game.name in GAMES):
        raise LookupError("This board needs its notebook.")
    return opening
