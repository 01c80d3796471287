"""A table as the browser stores it. docs/records.md has the format."""

import json
from datetime import date
from typing import Any

from boxgames_core.core.advice import STRENGTHS
from boxgames_core.core.errors import InvalidText
from boxgames_core.records.record import Record
from boxgames_core.table.table import PERSON, Table

VERSION = 1


def write_table(table: Table) -> str:
    longest = table.undone[0] if table.undone else table.record
    return json.dumps(
        {
            "version": VERSION,
            "date": date.today().isoformat(),
            "record": longest.to_text(),
            "stops": [len(record.moves) for record in (*table.undone, table.record)],
            "seats": table.seats,
            "seed": table.seed,
            "points": table.earlier_points,
            "real_dice": table.real_dice,
            "open_secrets": table.open_secrets,
            "called": sorted(table.called),
        }
    )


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


def summary(text: str) -> tuple[date, int] | None:
    """A saved table's date and number of moves, without replaying it."""
    try:
        saved = json.loads(text)
        return date.fromisoformat(saved["date"]), int(saved["stops"][-1])
    except (ValueError, LookupError, TypeError, RecursionError, OverflowError):
        return None
