"""A game of random moves, played quickly. A player's stones are the bits of a number."""

from random import Random

from boxgames_core.core.position import Outcome
from boxgames_core.games.tictactoe.rules import DARK, FIELDS, FREE, LINES, TicTacToe

_BITS = [1 << (field - 1) for field in FIELDS]
_LINES = [sum(_BITS[field - 1] for field in line) for line in LINES]
_HAS_LINE = [any(stones & line == line for line in _LINES) for stones in range(1 << len(FIELDS))]
_WON = [Outcome((seat,), 1, "ttt.three") for seat in (0, 1)]
_DRAWN = Outcome((), 0, "ttt.draw")


def play_out(position: TicTacToe, rng: Random, eager: bool) -> Outcome:
    free, stones = [], [0, 0]
    for bit, stone in zip(_BITS, position.fields, strict=True):
        if stone == FREE:
            free.append(bit)
        else:
            stones[stone != DARK] |= bit
    last = len(free) % 2  # the seat that has just moved
    while not _HAS_LINE[stones[last]]:
        if not free:
            return _DRAWN
        last = 1 - last
        free.remove(bit := rng.choice(free))
        stones[last] |= bit
    return _WON[last]
