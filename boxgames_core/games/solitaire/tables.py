"""Exact answers about any position, looked up in the shipped tables (docs/solitaire-tables.md)."""

import json
import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from boxgames_core.core.data_files import Blocks, shipped
from boxgames_core.games.solitaire import keys
from boxgames_core.games.solitaire.rules import CENTRE, Jump, Solitaire

DATA = Path(__file__).parent / "data"
WINNABLE, SOLUTIONS, CENSUS = "winnable.bin", "solutions.bin", "census.json"

BLOCK_BITS = 1 << 14
"""The keys in one block of the winnable table, at one bit each."""
COUNT_ROW = struct.Struct("<IQ")
"""In the solutions table: how far a key lies beyond the one before, and its solutions."""
FEW_PEGS = 12
"""Up to this many pegs, counting the solutions without a table is quick enough."""

_counted: dict[int, int] = {}
"""Recent counts by key, since the positions of one game share most of their descendants."""
_MOST_COUNTED = 5_000


def is_stored(pegs: int) -> bool:
    """The solutions table holds every third level. The two between are counted from it."""
    return pegs % 3 == 2


@cache
def _table(name: str) -> Blocks:
    return Blocks(DATA / name)


def _reachable(code: int) -> bool:
    if keys.class_of(code) != keys.WINNING_CLASS:
        return False
    number, bit = divmod(keys.key_of(code), BLOCK_BITS)
    block = _table(WINNABLE).block(number)
    return bool(block and block[bit >> 3] >> (bit & 7) & 1)


def reachable(position: Solitaire) -> bool:
    """Whether some game from the usual start leads to this position."""
    return _reachable(keys.code_of(position.pegs))


def winnable(position: Solitaire) -> bool:
    """Whether the position can end with one peg in the centre.

    That is so exactly when its complement is reachable: swap pegs and free holes, and a jump runs
    backwards while the goal turns into the start.
    """
    return _reachable(keys.code_of(position.pegs) ^ keys.COMPLEMENT)


def winning_jumps(position: Solitaire) -> tuple[Jump, ...]:
    """The legal jumps after which the position is still winnable."""
    code = keys.code_of(position.pegs) ^ keys.COMPLEMENT
    if not _reachable(code):
        return ()
    return tuple(j for j in position.legal_moves() if _reachable(code ^ keys.JUMP_CODES[j]))


def solutions(position: Solitaire) -> int | None:
    """How many different sequences of jumps win from here.

    None for a winnable position of more than 12 pegs that no game from the usual start reaches.

    >>> solutions(Solitaire().play("d2-d4"))
    10215411760019992
    """
    if not winnable(position):
        return 0
    if len(position.pegs) > FEW_PEGS and not reachable(position):
        return None
    if len(_counted) > _MOST_COUNTED:
        _counted.clear()
    return _count(position)


def _count(position: Solitaire) -> int:
    if position.pegs == {CENTRE}:
        return 1
    key = keys.key_of(keys.code_of(position.pegs))
    if (count := _counted.get(key)) is None:
        if is_stored(len(position.pegs)) and reachable(position):
            count = _stored_counts(bisect_right(_first_keys(), key))[key]
        else:
            count = sum(_count(position.play(jump)) for jump in winning_jumps(position))
        _counted[key] = count
    return count


@cache
def _first_keys() -> Sequence[int]:
    """Block 0 of the solutions table lists the first key of each further block."""
    return [key for (key,) in struct.iter_unpack("<I", _table(SOLUTIONS).block(0))]


@lru_cache(16)
def _stored_counts(number: int) -> dict[int, int]:
    steps, counts = zip(*_rows(_table(SOLUTIONS).block(number)), strict=True)
    return dict(zip(accumulate(steps), counts, strict=True))


def _rows(block: bytes) -> Iterator[tuple[int, int]]:
    """A block holds the first byte of every row, then the second, and so on, to pack better."""
    rows, size = bytearray(len(block)), len(block) // COUNT_ROW.size
    for place in range(COUNT_ROW.size):
        rows[place :: COUNT_ROW.size] = block[place * size : (place + 1) * size]
    return COUNT_ROW.iter_unpack(rows)


@dataclass(frozen=True)
class Census:
    """The whole game from the usual start. Each list has an entry for 0, 1, ... 31 jumps."""

    sequences: Sequence[int]
    """The ways to play so many jumps: the nodes of the full search tree."""
    positions: Sequence[int]
    """The different positions, counting turned and mirrored ones as one."""
    winnable: Sequence[int]
    """Those of them that can still be won."""
    random_stuck: Sequence[float]
    """The chance that a game of random jumps ends after exactly so many."""
    random_winnable: Sequence[float]
    """The chance that a game of random jumps can still be won after so many."""


@cache
def census() -> Census:
    columns = json.loads(shipped(DATA / CENSUS).read_text(encoding="utf-8"))
    return Census(**{name: tuple(column) for name, column in columns.items()})
