"""What a notebook's cell puts on a board: a game with its seats, or levels of a course."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, TypeAlias

from boxgames_core.app.navigator import Navigator
from boxgames_core.core.course import Level
from boxgames_core.games import GAMES, Game, game_of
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
    return sha256(json.dumps(opening.described()).encode()).hexdigest()[:12]


def rebuilt(described: dict[str, Any]) -> Opening:
    """Raises LookupError or ValueError if that takes more than the installed games."""
    if "course" in described:
        game, name = GAMES[described["course"]], described["level"]
        levels = {level.name: level for level in game.course.levels}
        return CourseOpening(game, levels[name] if name else None)
    opening = GameOpening(Record.from_text(described["record"]), tuple(described["seats"]))
    if BOT in described["seats"] or opening.game.name not in GAMES:
        raise LookupError("This board needs its notebook.")
    return opening
