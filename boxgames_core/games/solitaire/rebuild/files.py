"""Turns what the search finds into the three shipped files."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from boxgames_core.core.data_files import write_blocks
from boxgames_core.games.solitaire import keys, tables
from boxgames_core.games.solitaire.rebuild import search
from boxgames_core.games.solitaire.rebuild.search import LEVELS, Keys

T = TypeVar("T")

ROWS_IN_BLOCK = 256


def _progress(steps: Iterable[T], doing: str, total: int = LEVELS) -> Iterable[T]:
    bar: Iterable[T] = tqdm(steps, doing, total, unit="level")
    return bar


def winnable_blocks(reachable: Sequence[Keys]) -> Iterator[bytes]:
    """One bit for each key, set if a game can reach it. A block without any is left empty."""
    bits = np.zeros(2**keys.KEY_BITS // 8, np.uint8)
    for level in reachable:
        np.add.at(bits, level >> 3, (1 << (level & 7)).astype(np.uint8))
    for block in bits.reshape(-1, tables.BLOCK_BITS // 8):
        yield block.tobytes() if block.any() else b""


def count_solutions(winning: Sequence[Keys]) -> list[NDArray[np.uint64]]:
    """A position has as many solutions as its children together, so count from the end."""
    counts = [np.ones(1, np.uint64)]
    for jumps in _progress(reversed(range(LEVELS - 1)), "Counting solutions", LEVELS - 1):
        sums = np.zeros(len(winning[jumps]), np.uint64)
        for parents, children in search.links(winning[jumps], winning[jumps + 1]):
            np.add.at(sums, parents, counts[0][children])
        counts.insert(0, sums)
    return counts


def solutions_blocks(winning: Sequence[Keys]) -> list[bytes]:
    counts = count_solutions(winning)
    stored = [jumps for jumps in range(LEVELS) if tables.is_stored(LEVELS - jumps)]
    rows: NDArray[Any] = np.rec.fromarrays(
        [np.concatenate([column[jumps] for jumps in stored]) for column in (winning, counts)],
        dtype=[("key", "<u4"), ("solutions", "<u8")],
    )
    rows = rows[np.argsort(rows["key"])]
    blocks = [rows["key"][::ROWS_IN_BLOCK].tobytes()]
    for start in range(0, len(rows), ROWS_IN_BLOCK):
        block = rows[start : start + ROWS_IN_BLOCK]
        block["key"] = np.diff(block["key"], prepend=0)
        blocks.append(np.frombuffer(block, np.uint8).reshape(len(block), -1).T.tobytes())
    return blocks


def take_census(reachable: Sequence[Keys], winning: Sequence[Keys]) -> tables.Census:
    """Carry two things down the levels: the ways to each position, and random play's chance."""
    ways: NDArray[Any] = np.ones(1, object)
    chance = np.ones(1)
    sequences, stuck, still_winnable = [], [], []
    for jumps, level in enumerate(_progress(reachable, "Taking the census")):
        sequences.append(sum(ways.tolist()))
        still_winnable.append(float(chance[level.searchsorted(winning[jumps])].sum()))
        following = reachable[jumps + 1] if jumps + 1 < len(reachable) else level[:0]
        # The ways to one position pass 64 bits only late, where the levels are small again.
        ways = ways.astype(np.uint64 if len(following) > 100_000 else object)
        next_ways, next_chance = np.zeros(len(following), ways.dtype), np.zeros(len(following))
        choices = np.zeros(len(level), np.intp)
        for parents, children in search.links(level, following):
            np.add.at(choices, parents, 1)
            np.add.at(next_ways, children, ways[parents])
            np.add.at(next_chance, children, chance[parents] / choices[parents])
        stuck.append(float(chance[choices == 0].sum()))
        ways, chance = next_ways, next_chance
    sizes = [[len(level) for level in levels] for levels in (reachable, winning)]
    return tables.Census(sequences, sizes[0], sizes[1], stuck, still_winnable)


def rebuild(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    reachable = list(_progress(search.reachable_levels(), "Finding every position"))
    winning = search.winning_levels(reachable)
    write_blocks(folder / tables.WINNABLE, winnable_blocks(reachable))
    write_blocks(folder / tables.SOLUTIONS, solutions_blocks(winning))
    census = json.dumps(asdict(take_census(reachable, winning)), indent=1)
    (folder / tables.CENSUS).write_text(census + "\n", encoding="utf-8", newline="\n")
