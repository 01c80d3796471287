"""A table as the browser stores it. docs/records.md has the format."""

import json
from datetime import date
from itertools import islice, starmap
from typing import Any

from boxgames_core.core.advice import STRENGTHS
from boxgames_core.core.errors import InvalidText
from boxgames_core.records import record_text
from boxgames_core.records.record import Record
from boxgames_core.table.table import PERSON, Table

VERSION = 1


class TableWriter:
    """Writes a table after each change. It keeps the lines of the moves that it has seen, because
    finding a move's notation takes long enough to slow down every tap of a long game."""

    def __init__(self) -> None:
        self._record: Record | None = None
        self._lines: list[str] = []
        """The record's headings, and then a line for each move."""

    def write(self, table: Table) -> str:
        return json.dumps(
            {
                "version": VERSION,
                "date": date.today().isoformat(),
                "record": self._text_of(table.undone[0] if table.undone else table.record),
                "stops": [record.length for record in (*table.undone, table.record)],
                "seats": table.seats,
                "seed": table.seed,
                "points": table.earlier_points,
                "real_dice": table.real_dice,
                "open_secrets": table.open_secrets,
                "called": sorted(table.called),
            }
        )

    def _text_of(self, record: Record) -> str:
        if record is not self._record:
            known = record.shared_with(self._record) if self._record else 0
            if not known:
                unplayed = Record(record.start, record.players, record.result)
                self._lines = [unplayed.to_text().removesuffix("\n" + record_text.END)]
            fresh = [*islice(record.backwards(), record.length - known)]
            self._lines[1 + known :] = starmap(record_text.move_line, reversed(fresh))
            self._record = record
        return "\n".join([*self._lines, record_text.END])


def write_table(table: Table) -> str:
    return TableWriter().write(table)


def read_table(text: str) -> Table:
    try:
        saved = json.loads(text)
        if saved["version"] != VERSION:
            raise InvalidText("saved.newer")
        return _table(saved)
    except InvalidText:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InvalidText("saved.damaged") from error


def _table(saved: dict[str, Any]) -> Table:
    whole = Record.from_text(saved["record"])
    seats, points, stops = tuple(saved["seats"]), tuple(saved["points"]), saved["stops"]
    players = whole.position.players
    if not (
        len(seats) == players
        and len(points) in (0, players)
        and all(seat in (PERSON, *STRENGTHS) for seat in seats)
        and all(type(n) is int for n in (saved["seed"], *points, *stops, *saved["called"]))
        and stops == sorted(set(stops), reverse=True)
        and 0 <= stops[-1] <= stops[0] == len(whole.moves)
    ):
        raise InvalidText("saved.damaged")
    *undone, record = whole, *(whole.upto(count) for count in stops[1:])
    switches = bool(saved["real_dice"]), bool(saved["open_secrets"])
    called = frozenset(saved["called"])
    return Table(record, seats, saved["seed"], points, *switches, called, tuple(undone))


def abridged(text: str) -> str:
    """As much of a saved table as `summary` needs. The browser sends no more until it is opened."""
    known = summary(text)
    return json.dumps({"date": known[0].isoformat(), "stops": [known[1]]}) if known else text


def summary(text: str) -> tuple[date, int] | None:
    """A saved table's date and number of moves, without replaying it."""
    try:
        saved = json.loads(text)
        return date.fromisoformat(saved["date"]), int(saved["stops"][-1])
    except (ValueError, LookupError, TypeError, RecursionError, OverflowError):
        return None
