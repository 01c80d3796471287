"""Upturn as numbers, with seats counted from the observer. docs/learning.md describes them."""

from collections import Counter

from boxgames_core.core.encoding import Begun, Encoding, Parts, one_hot
from boxgames_core.core.position import AnyPosition
from boxgames_core.games.upturn.position.moves import Move
from boxgames_core.games.upturn.position.view import DRAWN, EXTRA, GIFTS, TURN, UpturnView
from boxgames_core.games.upturn.tiles import (
    ACTIONS,
    ALL_NUMBERS,
    ASCENDING,
    DESCENDING,
    EVERY_TILE,
    TWINS,
    UNDECIDED,
    Tiles,
    full_box,
)


class UpturnEncoding(Encoding[UpturnView]):
    def __init__(self, start: AnyPosition) -> None:
        closings = (f"close {twin}" for twin in sorted(TWINS))
        gifts = (f"give +{away}" for away in range(1, start.players))
        self.actions = (*map(str, EVERY_TILE), *closings, "draw", "keep", *gifts)
        super().__init__(start)

    def _name(self, view: UpturnView, move: Move) -> str:
        return str(move) if move.seat is None else f"give +{(move.seat - view.seat) % view.players}"

    def observe(self, view: UpturnView, seat: int, begun: Begun) -> Parts:
        seats = [(seat + away) % view.players for away in range(view.players)]
        tiles = len(full_box(view.numbers))
        return {
            "rack": _counts(view.rack),
            "table": _counts(view.row + view.closed),
            "last_number": one_hot(view.last_number, ALL_NUMBERS),
            "direction": one_hot(view.direction, (ASCENDING, UNDECIDED, DESCENDING)),
            "order": one_hot(view.order, (ASCENDING, DESCENDING)),
            "rack_sizes": [view.rack_sizes[each] / tiles for each in seats],
            "pool_size": [view.pool_size / tiles],
            "gifts": [view.gifts / tiles],
            "phase": one_hot(view.phase, (TURN, DRAWN, EXTRA, GIFTS)),
            "turn": one_hot(view.turn, seats),
        }


def _counts(tiles: Tiles) -> list[float]:
    """For each kind of tile, the share of those in the box."""
    counts = Counter(tiles)
    return [counts[tile] / ACTIONS.get(str(tile), 1) for tile in EVERY_TILE]


ENCODING = UpturnEncoding
