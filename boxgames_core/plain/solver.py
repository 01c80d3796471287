"""Works a small game out exactly: what each position is worth when everybody plays their best.

A player takes the best move, and chance the average. Where positions repeat, as in Pig, values
depend on each other in a circle, and are improved until they no longer change. A game that never
ends is worth nothing to anybody.
"""

from collections.abc import Callable, Sequence
from enum import IntFlag, auto
from heapq import heappop, heappush
from math import dist, inf
from operator import itemgetter, mul
from typing import NamedTuple

from boxgames_core.core.playout import gains
from boxgames_core.core.position import AnyPosition, Outcome, ending
from boxgames_core.plain.graph import Graph, TooLarge, circles, explore

EQUAL = 1e-9
"""Values closer than this count as the same."""
_SETTLED = 1e-12
_MAX_WORK = 3_000_000
"""How many moves may be looked at again in circles."""
_KEPT = 300_000


class Ahead(IntFlag):
    """What may still come up in a game, which limits what can truly be said about it."""

    LUCK = auto()
    POINTS = auto()  # a win that is not worth exactly one
    DRAWS = auto()  # or shared wins, or play without end


class Solved(NamedTuple):
    values: tuple[float, ...]
    """The points that each seat can expect."""
    distance: float
    """Moves to the end, if who is ahead hurries, who is behind delays, and chance helps."""
    ahead: int


_known: dict[AnyPosition, Solved | None] = {}


def solve(position: AnyPosition) -> Solved | None:
    """None for a game that is too large. All that follows a solved position is remembered."""
    try:
        return _known[position]
    except KeyError:
        pass
    found: dict[AnyPosition, Solved | None]
    try:
        graph = explore(position)
        found = dict(zip(graph.positions, _Solver(graph).run(), strict=True))
    except TooLarge:
        found = {position: None}
    if len(_known) + len(found) > _KEPT:
        _known.clear()
    _known.update(found)
    return found[position]


class _Solver:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.players, self.work = graph, graph.positions[0].players, 0
        self.turns = [position.turn for position in graph.positions]
        self.values = [(0.0,) * self.players] * len(self.turns)
        self.distances = [inf] * len(self.turns)
        self.ahead = [0] * len(self.turns)

    def run(self) -> list[Solved]:
        for group in circles(self.graph):
            node, children = group[0], self.graph.children[group[0]]
            if not children and (outcome := ending(self.graph.positions[node])):
                self._end(node, outcome)
                continue
            if len(group) == 1 and node not in children:
                self._value(node)
                self._distance(node)
            else:
                self._settle(group, self._value)
                self._settle(group, self._distance)
            self._look_ahead(group)
        return list(map(Solved, self.values, self.distances, self.ahead))

    def _end(self, node: int, outcome: Outcome) -> None:
        self.values[node], self.distances[node] = gains(outcome, self.players), 0
        if outcome.winners and outcome.points != 1:
            self.ahead[node] |= Ahead.POINTS.value
        if self.players > 1 and len(outcome.winners) != 1:
            self.ahead[node] |= Ahead.DRAWS.value

    def _look_ahead(self, group: Sequence[int]) -> None:
        ahead = 0
        for node in group:
            for child in self.graph.children[node]:
                ahead |= self.ahead[child]
            if node in self.graph.odds:
                ahead |= Ahead.LUCK.value
            if self.distances[node] == inf:
                ahead |= Ahead.DRAWS.value
                if max(map(abs, self.values[node])) > EQUAL:
                    raise TooLarge  # a value that only a circle holds up, and no ending
        for node in group:
            self.ahead[node] = ahead

    def _settle(self, group: Sequence[int], improve: Callable[[int], bool]) -> None:
        """Improve each position in turn, and again if one that it leads to has changed."""
        places = {node: place for place, node in enumerate(group)}
        waiting, queue = set(group), [(0, place) for place in range(len(group))]
        while queue:
            sweep, place = heappop(queue)
            waiting.remove(node := group[place])
            self.work += len(self.graph.children[node])
            if self.work > _MAX_WORK:
                raise TooLarge
            if improve(node):
                for parent in self.graph.parents[node]:
                    if parent in places and parent not in waiting:
                        waiting.add(parent)
                        heappush(queue, (sweep + (places[parent] <= place), places[parent]))

    def _value(self, node: int) -> bool:
        options = [self.values[child] for child in self.graph.children[node]]
        if odds := self.graph.odds.get(node):
            value = tuple([sum(map(mul, odds, seat)) for seat in zip(*options, strict=True)])
        elif self.players > 2:  # moves that are alike to the mover may not be so to the others
            best = [self.values[child] for child in self._best(node)]
            value = tuple(sum(seat) / len(best) for seat in zip(*best, strict=True))
        else:
            value = max(options, key=itemgetter(self.turns[node]))
        before, self.values[node] = self.values[node], value
        return dist(before, value) > _SETTLED

    def _best(self, node: int) -> list[int]:
        children, seat = self.graph.children[node], self.turns[node]
        top = max(self.values[child][seat] for child in children)
        return [child for child in children if self.values[child][seat] > top - EQUAL]

    def _distance(self, node: int) -> bool:
        by_chance = node in self.graph.odds
        children = self.graph.children[node] if by_chance else self._best(node)
        delays = (
            not by_chance and self.players == 2 and self.values[node][self.turns[node]] < -EQUAL
        )
        before = self.distances[node]
        self.distances[node] = 1 + (max if delays else min)(self.distances[c] for c in children)
        return self.distances[node] != before
