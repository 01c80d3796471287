"""The same game for one seat, with other tiles wherever that seat has not seen them."""

from collections.abc import Sequence
from random import Random

from boxgames_core.core.errors import IllegalMove
from boxgames_core.games.upturn.position.moves import DEAL, Move
from boxgames_core.games.upturn.rules import Upturn

TRIES = 20
"""A deal may not fit the past: a row would have been closed with more tiles, say."""


def dealt_anew(start: Upturn, moves: Sequence[Move], seat: int, rng: Random) -> list[Move] | None:
    """None for racks that were set up by hand, and if no deal is found that fits."""
    if any(start.racks):
        return None
    end, hidden = _hidden_deals(start, moves, seat)
    unseen = list(end.view(seat).unseen)
    for _ in range(TRIES):
        tiles = dict(zip(hidden, rng.sample(unseen, len(hidden)), strict=True))
        other = [DEAL[tiles[index]] if index in tiles else move for index, move in enumerate(moves)]
        if _leads_to(start, other, end, seat):
            return other
    return None


def _hidden_deals(start: Upturn, moves: Sequence[Move], seat: int) -> tuple[Upturn, list[int]]:
    """The last position, and the indexes of the deals whose tiles the others still hold."""
    position, held = start, list[tuple[int, int]]()
    for index, move in enumerate(moves):
        if move.kind == "deal" and position._owed and position._owed[0] != seat:
            held.append((position._owed[0], index))
        elif move.kind in ("lay", "close") and position.mover != seat:
            for tile in move.tiles:
                mover = position.mover
                held.remove(next(h for h in held if h[0] == mover and moves[h[1]] == DEAL[tile]))
        position = position.after(move)
    return position, [index for _, index in held]


def _leads_to(position: Upturn, moves: Sequence[Move], end: Upturn, seat: int) -> bool:
    try:
        for move in moves:
            position = position.play(move)
    except IllegalMove:
        return False
    return position.view(seat) == end.view(seat)
