"""What a device keeps of shared tables: its owner's name, and the games that are over."""

from boxgames_core.app.visitor import Visitor
from boxgames_core.core.errors import InvalidText
from boxgames_core.core.typed import tidy_name
from boxgames_core.table.saved import write_table
from boxgames_core.table.shared.state import State
from boxgames_core.table.table import Table

MAX_NAME = 16


def read_name(typed: str) -> str:
    if len(typed) > 20 * MAX_NAME or len(name := tidy_name(typed)) > MAX_NAME:
        raise InvalidText("shared.name.long", most=MAX_NAME)
    return name


def name(visitor: Visitor) -> str:
    return tidy_name(visitor.stored.get("name", "")[: 20 * MAX_NAME])[:MAX_NAME]


def unsaved(visitor: Visitor, state: State, member: str | None) -> dict[str, Table]:
    """A member's finished games that the browser does not hold, by their keys there."""
    games = (game for game in (*state.previous, *state.finished()) if game.member == member)
    by_slot = {f"game.{state.game.name}.{game.stamp}": game.table for game in games}
    known = visitor.stored.keys() | visitor.written.keys() if by_slot else set()
    return {slot: table for slot, table in by_slot.items() if slot not in known}


def save(visitor: Visitor, state: State, member: str | None) -> None:
    if visitor.in_app:
        for slot, table in unsaved(visitor, state, member).items():
            visitor.store(slot, write_table(table))
