"""A lesson's board as the browser keeps it. docs/records.md has the format."""

import json
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, Self

from boxgames_core.core.errors import InvalidText
from boxgames_core.records.record import Record
from boxgames_core.table import saved
from boxgames_core.table.table import PERSON, Seat, Table

VERSION = 1
MOST_FINISHED = 50_000
"""Characters of finished games. The oldest make room."""


@dataclass
class Kept:
    start: str
    """The fingerprint of what the notebook put on the board."""
    table: Table | None = None
    counted: bool = False
    """The table's game is among the finished ones, even if it was taken back since."""
    finished: list[str] = field(default_factory=list)
    bookmark: str = ""
    level: dict[str, Any] | None = None
    readable: dict[str, str] | None = None
    finished_seats: list[list[Any]] = field(default_factory=list)
    """Who sat where in each finished game. An older text does not say."""

    def to_text(self, writer: saved.TableWriter) -> str:
        seats, table = self.table.seats if self.table else (), None
        if self.table:
            stand_ins = tuple(PERSON if callable(seat) else seat for seat in seats)
            table = json.loads(writer.write(replace(self.table, seats=stand_ins)))
        sizes = accumulate(map(len, reversed(self.finished)))
        too_old = sum(size > MOST_FINISHED for size in sizes)
        return json.dumps(
            {
                "version": VERSION,
                "start": self.start,
                "table": table,
                "bots": [number for number, seat in enumerate(seats) if callable(seat)],
                "counted": self.counted,
                "finished": self.finished[too_old:],
                "finished_seats": self.finished_seats[too_old:],
                "bookmark": self.bookmark,
                "level": self.level,
                "readable": self.readable,
            }
        )

    @classmethod
    def from_text(cls, text: str, start: str, seats: tuple[Seat, ...]) -> Self | None:
        """None if it was kept for another start. The `seats` hold the notebook's own bots."""
        try:
            fields = json.loads(text)
            if fields["version"] != VERSION:
                raise InvalidText("saved.newer")
            if fields["start"] != start:
                return None
            table = fields["table"] and saved.read_table(json.dumps(fields["table"]))
            if table:
                bots = {number: seats[number] for number in fields["bots"]}
                table.seats = tuple(bots.get(*seat) for seat in enumerate(table.seats))
            finished, bookmark = [*map(str, fields["finished"])], str(fields["bookmark"])
            level = dict(fields["level"]) if fields["level"] else None
            kept = cls(start, table or None, bool(fields["counted"]), finished, bookmark, level)
            return replace(kept, finished_seats=[*map(list, fields.get("finished_seats", ()))])
        except InvalidText:
            raise
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InvalidText("saved.damaged") from error

    def finished_games(self) -> tuple[Record, ...]:
        return tuple(map(Record.from_text, self.finished))
