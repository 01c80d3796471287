"""Finds every position that a game can reach, a level at a time, with numpy.

A level is a sorted array of the keys (see keys.py) that so many jumps lead to. This is the fast
path: the tests hold it against a plain search by the rules.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boxgames_core.games.solitaire import keys
from boxgames_core.games.solitaire.rules import HOLES, JUMPS, Solitaire

Keys: TypeAlias = NDArray[np.uint32]
Indices: TypeAlias = NDArray[np.intp]

LEVELS = 32
CHUNK = 1 << 15
"""Positions handled at a time: few enough to stay in the processor's cache."""
BATCH = 1 << 20
"""Positions whose children may pile up before the repeats among them are dropped."""
LOW_BITS = 15


def _row(pegs: Iterable[str]) -> NDArray[np.uint64]:
    """The eight images of some pegs, two to a word, and then the pegs as 33 bits."""
    pegs = set(pegs)
    pairs = np.array(keys.images(keys.code_of(pegs)), np.uint32).view(np.uint64)
    return np.append(pairs, np.uint64(sum(1 << HOLES.index(hole) for hole in pegs)))


def _completed(pegs: Sequence[str], wanted: int) -> tuple[str, ...]:
    """The pegs, with those of the four holes left out that put them in the class wanted."""
    choices = ((*pegs, *more) for size in range(5) for more in combinations(keys.LEFT_OUT, size))
    return next(all_ for all_ in choices if keys.class_of(keys.code_of(all_)) == wanted)


def _rows(holes: Sequence[str], wanted: int) -> NDArray[np.uint64]:
    """A column for each value of some of a key's bits. XOR joins the two halves of a key."""
    table = _row(_completed((), wanted))[:, None]
    for hole in holes:
        table = np.hstack([table, table ^ _row(_completed([hole], 0))[:, None]])
    return table


_LOW = _rows(keys.KEPT[:LOW_BITS], keys.WINNING_CLASS)
_HIGH = _rows(keys.KEPT[LOW_BITS:], 0)
_FLIP = _row(HOLES)[:4, None]
_JUMP_HOLES = [[HOLES.index(hole) for hole in (j.source, j.over, j.target)] for j in JUMPS]
_JUMP_IMAGES = [_row((j.source, j.over, j.target))[:4, None] for j in JUMPS]


def _unpacked(chunk: Keys) -> NDArray[np.uint64]:
    rows: NDArray[np.uint64] = _LOW.take(chunk & ((1 << LOW_BITS) - 1), axis=1)
    rows ^= _HIGH.take(chunk >> LOW_BITS, axis=1)
    return rows


def _least(images: NDArray[np.uint64]) -> Keys:
    pairs = np.minimum.reduce(images.view(np.uint32))
    least: Keys = np.minimum(pairs[0::2], pairs[1::2])
    return least


def _chunks(level: Keys) -> Iterator[tuple[int, Keys]]:
    return ((start, level[start : start + CHUNK]) for start in range(0, len(level), CHUNK))


def _jumps(chunk: Keys) -> Iterator[tuple[Indices, Keys]]:
    """For each jump: which positions allow it, and the keys that it leads them to."""
    rows = _unpacked(chunk)
    images = rows[:4]
    octets = [(rows[4] >> np.uint64(shift)).astype(np.uint8) for shift in range(0, 40, 8)]
    peg = [(octets[bit // 8] & (1 << bit % 8)) != 0 for bit in range(len(HOLES))]
    for (source, over, target), change in zip(_JUMP_HOLES, _JUMP_IMAGES, strict=True):
        parents = ((peg[source] & peg[over]) > peg[target]).nonzero()[0]
        if len(parents):
            after = images.take(parents, axis=1, mode="wrap")  # the mode with the cheapest check
            after ^= change
            yield parents, _least(after)


def _distinct(found: Keys) -> Keys:
    found.sort()
    first = np.ones(len(found), bool)
    np.not_equal(found[1:], found[:-1], out=first[1:])
    return found.compress(first)


def _children(batch: Keys) -> Keys:
    found = (children for _, chunk in _chunks(batch) for _, children in _jumps(chunk))
    return _distinct(np.concatenate([batch[:0], *found]))


def next_level(level: Keys) -> Keys:
    """Every position one jump further on."""
    batches = [_children(level[start : start + BATCH]) for start in range(0, len(level), BATCH)]
    return batches[0] if len(batches) == 1 else _distinct(np.concatenate(batches))


def reachable_levels() -> Iterator[Keys]:
    """The positions after 0, 1, ... 31 jumps."""
    level = np.array([keys.key_of(keys.code_of(Solitaire().pegs))], np.uint32)
    yield level
    for _ in range(LEVELS - 1):
        yield (level := next_level(level))


def complements(level: Keys) -> Keys:
    """The positions with pegs and free holes swapped."""
    swapped = [_least(_unpacked(chunk)[:4] ^ _FLIP) for _, chunk in _chunks(level)]
    return np.sort(np.concatenate(swapped))


def _shared(few: Keys, many: Keys) -> Keys:
    return few.compress(many.take(many.searchsorted(few), mode="clip") == few)


def winning_levels(reachable: Iterable[Keys]) -> list[Keys]:
    """The positions on the way of some solution. Needs only the first half of the levels.

    A solution played backwards, with pegs and free holes swapped, is a solution too. So the two
    halves meet in the middle, and each is the complement of the other.
    """
    early = list(islice(reachable, LEVELS // 2))
    level = _shared(complements(early[-1]), next_level(early[-1]))
    late = [level]
    for opposite in reversed(early[:-1]):
        level = complements(_shared(complements(next_level(level)), opposite))
        late.append(level)
    return [*map(complements, reversed(late)), *late]


def links(level: Keys, following: Keys) -> Iterator[tuple[Indices, Indices]]:
    """Every jump from one level into the next, as indices into both, a chunk at a time."""
    for start, chunk in _chunks(level):
        pairs = [(children.astype(np.int64) << 32) | (at + start) for at, children in _jumps(chunk)]
        if pairs and len(following):
            ordered: NDArray[Any] = np.sort(np.concatenate(pairs))  # sorted look-ups are quicker
            children = (ordered >> 32).astype(np.uint32)
            places = following.searchsorted(children)
            found = following.take(places, mode="clip") == children
            yield (ordered & 0xFFFFFFFF)[found], places[found]
