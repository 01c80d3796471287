"""A game of random jumps, played quickly.

Three numbers have a bit for each of the 76 jumps: whether there is a peg on its source, on the
hole that it passes over, and on its target. A jump flips the bits that belong to its three holes.
"""

from random import Random

from boxgames_core.core.position import Outcome
from boxgames_core.games.solitaire.rules import CENTRE, HOLES, JUMPS, Solitaire

_SOURCE, _OVER, _TARGET = _PARTS = [
    {
        hole: sum(1 << index for index, jump in enumerate(JUMPS) if getattr(jump, part) == hole)
        for hole in HOLES
    }
    for part in ("source", "over", "target")
]
_FLIPS = {
    1 << index: tuple(bits[jump.source] | bits[jump.over] | bits[jump.target] for bits in _PARTS)
    for index, jump in enumerate(JUMPS)
}


def play_out(position: Solitaire, rng: Random, eager: bool) -> Outcome:
    sources = overs = targets = 0
    for hole in position.pegs:
        sources |= _SOURCE[hole]
        overs |= _OVER[hole]
        targets |= _TARGET[hole]
    pegs = len(position.pegs)
    while legal := sources & overs & ~targets:
        for _ in range(rng.randrange(legal.bit_count())):
            legal &= legal - 1  # without its lowest bit
        source, over, target = _FLIPS[legal & -legal]
        sources ^= source
        overs ^= over
        targets ^= target
        pegs -= 1
    if pegs == 1 and targets == _TARGET[CENTRE]:
        return Outcome((0,), 1, "sol.goal")
    return Outcome((), 0, "sol.goal" if pegs == 1 else "sol.stuck")
