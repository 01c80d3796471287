"""Peg solitaire: hints, and building the tables beside a plain Python search.

Run with `python -m benchmarks.solitaire`. It takes about two minutes, most of them for the slower
peer. Each measurement gets a fresh process, so that memory is its own and no table is warm.
"""

import json
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, process_time

import psutil

from boxgames_core.games.solitaire import keys, tables
from boxgames_core.games.solitaire.rules import CENTRE, HOLES, JUMPS, Solitaire
from boxgames_core.players.advise import advise

REFERENCE = Path(__file__).parents[2] / "shared" / "reference" / "solitaire"
FIRST_JUMPS = 12
PUBLISHED = {"reachable": 23_475_688, "winning": 1_679_072}  # OEIS A112737 and A112738


def answers() -> str:
    if not REFERENCE.exists():
        return "Reference rows: no reference files here"
    lines = [line for path in REFERENCE.glob("*.jsonl") for line in path.read_text().splitlines()]
    right = 0
    for row in map(json.loads, lines):
        position = Solitaire.from_text(row["position"])
        good = {str(item.move) for item in advise(position) if item.value}
        right += (tables.winnable(position), good) == (row["winnable"], set(row["winning_jumps"]))
    return f"Reference rows: {right} of {len(lines)} right"


def positions(rng: Random) -> Iterator[Solitaire]:
    """In turn: any arrangement, and a winnable one, which costs a look-up for every jump."""
    while True:
        yield Solitaire(frozenset(rng.sample(HOLES, rng.randint(2, 32))))
        pegs = frozenset({CENTRE})
        for _ in range(rng.randint(1, 28)):
            if back := [j for j in JUMPS if j.target in pegs and not {j.source, j.over} & pegs]:
                jump = rng.choice(back)
                pegs ^= {jump.source, jump.over, jump.target}
        yield Solitaire(pegs)


def hints() -> str:
    """Ranks every jump and words the reason for the best. No position follows from the last."""
    sample = list(islice((p for p in positions(Random(1)) if p.legal_moves()), 10_000))
    before, times, cpu_times = psutil.Process().memory_full_info().uss, [], []
    for position in sample:
        start, cpu = perf_counter(), process_time()
        advise(position)[0].explain("en")
        cpu_times.append(1000 * (process_time() - cpu))
        times.append(1000 * (perf_counter() - start))
    memory = (psutil.Process().memory_full_info().uss - before) / 1e6
    return (
        f"Hint with its reason, {len(sample):,} positions: median {median(times):.3f} ms, "
        f"99 % under {quantiles(times, n=100)[-1]:.3f} ms "
        f"({quantiles(cpu_times, n=100)[-1]:.3f} ms of CPU), the first {times[0]:.0f} ms; "
        f"{memory:.1f} MB private, counting the mapped table while no other process shares it"
    )


def plain_search(jumps: int) -> list[int]:
    """Sets of 33-bit integers; the eight images come from tables, eleven holes at a time."""
    bit = {hole: 1 << index for index, hole in enumerate(HOLES)}
    moves = [
        (bit[j.source] | bit[j.over], bit[j.source] | bit[j.over] | bit[j.target]) for j in JUMPS
    ]
    images = [
        [
            [sum(bit[s[HOLES[low + i]]] for i in range(11) if n >> i & 1) for n in range(2048)]
            for low in (0, 11, 22)
        ]
        for s in keys.SYMMETRIES
    ]
    level, sizes = {sum(bit[hole] for hole in Solitaire().pegs)}, [1]
    for _ in range(jumps):
        children = {p ^ three for p in level for two, three in moves if p & three == two}
        level = {
            min(a[p & 2047] | b[p >> 11 & 2047] | c[p >> 22] for a, b, c in images)
            for p in children
        }
        sizes.append(len(level))
    return sizes


def search_by_the_rules(jumps: int) -> list[int]:
    """Sets of positions, as a student would write it with `legal_moves` and `play`."""

    def standard(position: Solitaire) -> Solitaire:
        images = (sorted(image[peg] for peg in position.pegs) for image in keys.SYMMETRIES)
        return Solitaire(frozenset(min(images)))

    level, sizes = {Solitaire()}, [1]
    for _ in range(jumps):
        level = set(map(standard, {p.play(jump) for p in level for jump in p.legal_moves()}))
        sizes.append(len(level))
    return sizes


def first_jumps() -> str:
    from boxgames_core.games.solitaire.rebuild import search

    def ours(jumps: int) -> list[int]:
        return [len(level) for level in islice(search.reachable_levels(), jumps + 1)]

    def seconds(searcher: Callable[[int], list[int]]) -> float:
        start = process_time()
        sizes = searcher(FIRST_JUMPS)
        assert tuple(sizes) == tables.census().positions[: FIRST_JUMPS + 1]
        return process_time() - start

    fast = median(seconds(ours) for _ in range(5))
    lines = [f"First {FIRST_JUMPS} jumps: ours {fast:.3f} s of CPU"]
    for name, peer in (
        ("sets of integers", plain_search),
        ("sets of positions", search_by_the_rules),
    ):
        slow = seconds(peer)
        lines.append(f"  plain Python, {name}: {slow:.1f} s, {slow / fast:.0f} times as long")
    return "\n".join(lines)


def peak_megabytes() -> float:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def build(which: str) -> str:
    from boxgames_core.games.solitaire.rebuild import search

    start, levels = process_time(), search.reachable_levels()
    sizes = tuple(map(len, search.winning_levels(levels) if which == "winning" else list(levels)))
    seconds = process_time() - start
    assert sum(sizes) == PUBLISHED[which]
    assert sizes == (tables.census().winnable if which == "winning" else tables.census().positions)
    return (
        f"All {sum(sizes):,} {which} positions: {seconds:.1f} s of CPU, {peak_megabytes():.0f} MB"
    )


def main() -> None:
    for job in ((answers,), (hints,), (first_jumps,), (build, "winning"), (build, "reachable")):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            print(process.submit(*job).result(), flush=True)


if __name__ == "__main__":
    main()
