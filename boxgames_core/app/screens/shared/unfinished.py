"""The tables at which a device has a game to finish or to save, as its browser remembers them."""

from collections.abc import Callable
from contextlib import suppress

from boxgames_core.app.screens.shared import keeping, telling
from boxgames_core.app.visitor import Visitor
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import Game
from boxgames_core.scene import icons
from boxgames_core.scene.page import Control, Section
from boxgames_core.table.shared import seating
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import State
from boxgames_core.text import Text

MOST = 20
"""Tables of one game that are looked up at a time, the latest first."""


def remember(visitor: Visitor, shared: SharedTable) -> None:
    prefix = f"seated.{shared.state.game.name}."
    latest = max(_visits(visitor, prefix).values(), default=0)
    visitor.store(prefix + shared.id, str(latest + 1))


def _visits(visitor: Visitor, prefix: str) -> dict[str, int]:
    """The number of the last visit to each table, by its key."""
    ours = ((key, text[:9]) for key, text in visitor.stored.items() if key.startswith(prefix))
    return {key: int(text) if text.isdecimal() else 0 for key, text in ours}


def tables(
    visitor: Visitor, game: Game, member: str, find: Callable[[str], SharedTable | None]
) -> list[SharedTable]:
    """Those that are gone are forgotten. One whose game is over may yet have a rematch."""
    prefix, found = f"seated.{game.name}.", []
    visits = _visits(visitor, prefix)
    for key in sorted(visits, key=visits.__getitem__, reverse=True)[:MOST]:
        with suppress(InvalidText):
            shared = find(key.removeprefix(prefix))
            if not (shared and _has_seat(shared.state, member)):
                visitor.store(key, None)
            elif is_open(visitor, shared.state, member):
                found.append(shared)
    return found


def _has_seat(state: State, member: str) -> bool:
    return (state.seat_of(member), seating.lost_seat(state, member)) != (None, None)


def is_open(visitor: Visitor, state: State, member: str) -> bool:
    is_done = state.outcome() and not keeping.unsaved(visitor, state, member)
    return _has_seat(state, member) and not is_done


def entry(shared: SharedTable, member: str, language: str, go: Callable[[], None]) -> Section:
    """Who sits there, with a picture of what everybody may see."""
    state, away, _ = shared.glance()
    own, board = state.seat_of(member), state.game.board
    players = [
        Text("open.saved.player", name=name, who=status)
        if (status := telling.status(state, seat, own, away))
        else name
        for seat, name in enumerate(telling.names(state))
    ]
    view = board.public(state.table_of(own or 0).position)
    picture = None if view is None else board.picture(view, language, width=140)
    back = Control(f"to-table {shared.id}", Text("shared.to_table"), go, icons.PLAY)
    return Section(None, [Text("text.as_given", text=players)], [back], picture, "entry")
