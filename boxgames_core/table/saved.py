"""A table as the browser stores it. docs/records.md has the format."""

import json
from datetime import date
from functools import lru_cache
from itertools import islice, starmap
from typing import Any

from boxgames_core.core.advice import STRENGTHS
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import Game
from boxgames_core.records import record_text
from boxgames_core.records.record import Record
from boxgames_core.table.table import PERSON, Seat, Table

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
                "record": self.text_of(table.undone[0] if table.undone else table.record),
                "stops": [record.length for record in (*table.undone, table.record)],
                "seats": table.seats,
                "seed": table.seed,
                "points": table.earlier_points,
                "real_dice": table.real_dice,
                "open_secrets": table.open_secrets,
                "called": sorted(table.called),
                "luck_seen": table.luck_seen,
                "exposed": table.exposed,
                "position": table.position.to_text(),
                "players": table.record.players,
                **({} if table.own is None else {"own": table.own}),
            }
        )

    def text_of(self, record: Record) -> str:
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
    seats, points, stops = _seats(saved, whole), tuple(saved["points"]), saved["stops"]
    seed, luck_seen = saved["seed"], saved.get("luck_seen", 0)
    if not (
        len(points) in (0, len(seats))
        and all(type(n) is int for n in (seed, luck_seen, *points, *stops, *saved["called"]))
        and stops == sorted(set(stops), reverse=True)
        and 0 <= stops[-1] <= stops[0] == len(whole.moves)
    ):
        raise InvalidText("saved.damaged")
    *undone, record = whole, *(whole.upto(count) for count in stops[1:])
    switches = bool(saved["real_dice"]), bool(saved["open_secrets"])
    called, exposed = frozenset(saved["called"]), bool(saved.get("exposed"))
    table = Table(record, seats, seed, points, *switches, called, tuple(undone), luck_seen, exposed)
    table.own = _own(saved)
    return table


def _own(saved: dict[str, Any]) -> int | None:
    return seat if type(seat := saved.get("own")) is int else None


def _seats(saved: dict[str, Any], record: Record) -> tuple[Seat, ...]:
    seats = tuple(saved["seats"])
    if len(seats) != record.position.players or any(s not in (PERSON, *STRENGTHS) for s in seats):
        raise InvalidText("saved.damaged")
    return seats


def abridged(text: str) -> str:
    """Enough of a saved table to count it. The browser sends the rest when it is to be shown."""
    known = dated(text)
    return json.dumps({"date": known[0].isoformat(), "stops": [known[1]]}) if known else text


def dated(text: str) -> tuple[date, int] | None:
    """A saved table's date and number of moves, even if it is abridged."""
    try:
        saved = json.loads(text)
        return date.fromisoformat(saved["date"]), int(saved["stops"][-1])
    except (ValueError, LookupError, TypeError, RecursionError, OverflowError):
        return None


@lru_cache(maxsize=64)
def glimpse(text: str, game: Game) -> Table | None:
    """A saved table's last position with its players. Only an older one has to be replayed."""
    try:
        saved = json.loads(text)
        if "position" not in saved:
            return read_table(text)
        record = Record(game.position.from_text(saved["position"]), saved["players"])
        return Table(record, _seats(saved, record), own=_own(saved))
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
