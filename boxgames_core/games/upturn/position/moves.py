"""Upturn's moves. There are so few that all but closing are made once, here."""

from functools import lru_cache
from typing import Literal, NamedTuple

from boxgames_core.games.upturn.tiles import EVERY_TILE, Tiles

MAX_PLAYERS = 4


class Move(NamedTuple):
    """A move. `str(move)` is its notation."""

    kind: Literal["lay", "close", "give", "draw", "keep", "deal", "penalty"]
    tiles: Tiles = ()
    """The tiles that it lays, in order; for chance, the tile dealt."""
    seat: int | None = None
    """Who gets the gift or the penalty."""

    @lru_cache(maxsize=1024)  # noqa: B019 (bots ask all the time, and moves are few and small)
    def __str__(self) -> str:
        words = () if self.kind == "lay" else (self.kind,)
        seat = () if self.seat is None else (self.seat,)
        return " ".join(map(str, (*words, *self.tiles[-1:], *seat)))

    def __repr__(self) -> str:
        return f"<Move {self}>"


DRAW, KEEP = Move("draw"), Move("keep")
LAY = {tile: Move("lay", (tile,)) for tile in EVERY_TILE}
DEAL = {tile: Move("deal", (tile,)) for tile in EVERY_TILE}
GIVE = tuple(Move("give", seat=seat) for seat in range(MAX_PLAYERS))
PENALTY = tuple(Move("penalty", seat=seat) for seat in range(MAX_PLAYERS))
