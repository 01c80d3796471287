"""A finished game as a row of plain data, like a card's results."""

from collections.abc import Sequence
from typing import Any

from boxgames_core.records.record import Record
from boxgames_core.table.table import PERSON


def game_row(record: Record, text: str, seats: Sequence[object]) -> dict[str, Any]:
    """From the side of the first person at the table. The `text` is the record's."""
    outcome = record.position.outcome()
    seat = seats.index(PERSON) if PERSON in seats else 0
    winners = outcome.winners if outcome else ()
    is_drawn = not winners and record.position.players > 1
    return {
        "value": "won" if seat in winners else "drawn" if is_drawn else "lost",
        "seat": seat,
        "seats": list(seats),
        "moves": record.length - record.chance_moves,
        "points": outcome.points if outcome and winners else 0,
        "record": text,
    }
