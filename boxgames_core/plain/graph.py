"""Every position that a game can reach, numbered, and the order in which to work them out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from boxgames_core.core.errors import BrokenGame
from boxgames_core.core.position import (
    CHANCE,
    AnyPosition,
    check_frozen,
    ending,
    odds,
    open_moves,
    step,
)

MAX_MOVES = 150_000
"""A game is small if all its positions together have no more moves than this,"""
MAX_WIDTH = 10_000
"""and no more positions than this are equally far away. That shows a large game up early."""
_TRIED_TWICE = 50
"""So many positions are checked for a hidden die, which would make "exact" advice a lie."""


class TooLarge(Exception):
    """Working this game out exactly would take too long."""


@dataclass
class Graph:
    positions: list[AnyPosition]
    children: list[list[int]] = field(default_factory=list)
    odds: dict[int, tuple[float, ...]] = field(default_factory=dict)
    """For the positions where chance moves: the probability of each child."""
    parents: list[list[int]] = field(default_factory=list)


def explore(start: AnyPosition, most_moves: int | None = None) -> Graph:
    """Breadth first. Raises TooLarge."""
    graph, numbers = Graph([start]), {start: 0}
    count, next_layer = 0, 1
    for node, position in enumerate(graph.positions):
        if node == next_layer:
            next_layer = len(numbers)
        if position.turn == CHANCE and not ending(position):
            moves, graph.odds[node] = zip(*odds(position), strict=True)
        else:
            moves = tuple(open_moves(position))
        count += len(moves)
        if count > (most_moves or MAX_MOVES) or len(numbers) - next_layer > MAX_WIDTH:
            raise TooLarge
        graph.children.append(children := [])
        for move in moves:
            after = step(position, move)
            if node < _TRIED_TWICE and step(position, move) != after:
                promise = f"after({move!r:.80}) must always be the same. Luck belongs to CHANCE."
                raise BrokenGame.at(position, promise)
            try:
                children.append(numbers.setdefault(after, len(numbers)))
            except TypeError:
                check_frozen(after)
                raise
            if len(numbers) > len(graph.positions):
                graph.positions.append(after)
    graph.parents = [[] for _ in graph.positions]
    for node, children in enumerate(graph.children):
        for child in children:
            graph.parents[child].append(node)
    return graph


def circles(graph: Graph) -> list[list[int]]:
    """The groups of positions that can all lead to each other, each after those it leads on to.

    In a game that never repeats, every group is one position. This is Kosaraju's algorithm.
    """
    order = {node: place for place, node in enumerate(_deepest_first(graph))}
    groups, grouped = [], set()
    for first in reversed(order):
        if first not in grouped:
            grouped.add(first)
            groups.append(group := [first])
            for node in group:
                fresh = [parent for parent in set(graph.parents[node]) if parent not in grouped]
                grouped.update(fresh)
                group += fresh
            group.sort(key=order.__getitem__)
    return groups[::-1]


def _deepest_first(graph: Graph) -> Iterator[int]:
    """Without recursion, as a game may be thousands of moves deep."""
    seen, path = {0}, [(0, iter(graph.children[0]))]
    while path:
        for child in path[-1][1]:
            if child not in seen:
                seen.add(child)
                path.append((child, iter(graph.children[child])))
                break
        else:
            yield path.pop()[0]
