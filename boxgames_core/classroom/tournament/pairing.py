"""Pairs those who are free: first with somebody new, then by who is due to start, and by score."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random
from typing import TypeAlias

from boxgames_core.classroom.tournament.schedule import COMPUTER, Pairing, Player

Pair: TypeAlias = tuple[Player, Player]

_REPEAT = 1000
_THIRD_TIME = 20
"""What a pair costs in which one would have the same seat a third time more than the other."""
_TRIES = 20


class History:
    """What the games so far say about who should meet."""

    def __init__(self, pairings: Iterable[Pairing]) -> None:
        self._met = Counter[frozenset[Player]]()
        self._points = defaultdict[Player, float](float)
        self._lead = Counter[Player]()
        """How much more often each has had the first seat than the second."""
        for pairing in pairings:
            if pairing.ending != "void":
                self._met[frozenset(pairing.players)] += 1
                self._lead[pairing.players[0]] += 1
                self._lead[pairing.players[1]] -= 1
            for who in pairing.players if pairing.counts else ():
                self._points[who] += pairing.share(who)
        self._points[COMPUTER] = self._lead[COMPUTER] = 0  # It suits the last, on either seat.

    def meetings(self, pair: Pair) -> int:
        return self._met[frozenset(pair)]

    def cost(self, pair: Pair) -> float:
        """Of two who are both due the same seat, one does not get it."""
        one, other = pair
        leads = self._lead[one], self._lead[other]
        clash = min(map(abs, leads)) if leads[0] * leads[1] > 0 else 0
        gap = self._points[one] - self._points[other]
        return (
            _REPEAT * self.meetings(pair) + (_THIRD_TIME * clash if clash > 1 else clash) + gap**2
        )

    def seated(self, pair: Pair) -> Pair:
        one, other = pair
        return (one, other) if self._lead[one] <= self._lead[other] else (other, one)


def paired(free: Sequence[Player], history: History, rng: Random) -> list[Pair]:
    """Everybody gets an opponent, which for one of an odd number is the computer."""
    players = [*free, *[COMPUTER] * (len(free) % 2)]
    tried = []
    for _ in range(_TRIES):
        rng.shuffle(players)
        tried.append(_improved(list(zip(players[::2], players[1::2], strict=True)), history))
        if not any(map(history.meetings, tried[-1])):
            break
    best = min(tried, key=lambda pairs: sum(map(history.cost, pairs)))
    return [history.seated(pair) for pair in best]


def _improved(pairs: list[Pair], history: History) -> list[Pair]:
    """Let two pairs swap partners, for as long as that helps anywhere."""
    is_better = True
    while is_better:
        is_better = False
        for i, j in combinations(range(len(pairs)), 2):
            (a, b), (c, d) = pairs[i], pairs[j]
            ways = [((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))]
            best = min(ways, key=lambda way: sum(map(history.cost, way)))
            is_better |= best != ways[0]
            pairs[i], pairs[j] = best
    return pairs
