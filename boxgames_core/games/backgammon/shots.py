"""With which of the 36 rolls can a blot be hit?"""

from collections.abc import Collection, Sequence
from itertools import product

from boxgames_core.games.backgammon.moves import generator
from boxgames_core.games.backgammon.moves.checkers import BAR, count

Roll = tuple[int, int]
ROLLS: tuple[Roll, ...] = tuple(product(range(1, 7), range(1, 7)))


def rolls_that_hit(distance: int, blocked: Collection[int] = ()) -> list[Roll]:
    """The rolls that carry one checker exactly so far, not stopping at any `blocked` distance.

    >>> len(rolls_that_hit(1)), len(rolls_that_hit(6)), rolls_that_hit(11)
    (11, 17, [(5, 6), (6, 5)])
    """

    def reaches(steps: Sequence[int]) -> bool:
        gone = 0
        for step in steps:
            gone += step
            if gone in blocked:
                return False
            if gone == distance:
                return True
        return False

    return [
        (a, b)
        for a, b in ROLLS
        if (reaches([a] * 4) if a == b else reaches([a, b]) or reaches([b, a]))
    ]


def shots(hitter: Sequence[int], target: Sequence[int], point: int | None = None) -> list[Roll]:
    """The rolls with which `hitter` has a legal play that hits: on this point, or anywhere.

    Each side is 25 counts, and `point` is in the numbers of `target`.
    """
    found = exposed(hitter, target)
    return [roll for roll in ROLLS if (point in found[roll] if point else found[roll])]


def exposed(hitter: Sequence[int], target: Sequence[int]) -> dict[Roll, set[int]]:
    """For each roll, the points of `target` on which it can hit."""
    hitter, target = tuple(hitter), tuple(target)
    blots = [point for point in range(1, BAR) if count(target, point) == 1]
    found: dict[Roll, set[int]] = {}
    for a, b in ROLLS:
        if a <= b:
            outcomes = {after for _, after in generator.results(hitter, target, (a, b))}
            found[a, b] = found[b, a] = {
                point for point in blots for after in outcomes if not count(after, point)
            }
    return found
