"""Numbers for a game that brings none, found by looking at its positions.

A small game is looked at whole, and a large one in seeded random games.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import lru_cache
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from boxgames_core.core import literals
from boxgames_core.core.encoding import Begun, Encoding, Parts, one_hot
from boxgames_core.core.position import CHANCE, AnyPosition, AnyView, open_moves, step
from boxgames_core.plain.graph import TooLarge, explore

SAMPLED_POSITIONS = 10_000
_LONGEST_SAMPLE = 1_000
_HUGE = 1e30
"""Stands for any number of a large game, and fits a float32."""


class PlainEncoding(Encoding[AnyView]):
    def __init__(self, start: AnyPosition) -> None:
        self._survey = survey = _surveyed(start)
        spares = [f"other {number}" for number in range(1, survey.spares + 1)]
        self.actions, self.bounds = (*survey.moves, *spares), survey.bounds
        super().__init__(start)

    def choices(self, view: AnyView, moves: Sequence[Any], begun: Begun) -> dict[int, Any]:
        spares = iter(range(len(self._survey.moves), len(self.actions)))
        try:
            return {
                self._numbers[str(move)] if str(move) in self._numbers else next(spares): move
                for move in moves
            }
        except StopIteration:
            raise ValueError(
                f"{view!r:.200} has more new moves than there are spare actions "
                f"({self._survey.spares}). Write each move in few ways, such as a column's number."
            ) from None

    def observe(self, view: AnyView, seat: int, begun: Begun) -> Parts:
        low, high = self.bounds
        parts = {"seat": one_hot(seat, range(view.players))}
        for field, value in literals.field_values(view).items():
            found = dict(_features(value))
            numbers = (found.get(feature, 0.0) for feature in self._survey.features.get(field, ()))
            name = f"{field}_" if field in parts else field
            parts[name] = [min(max(number, low), high) for number in numbers]
        return parts


class _Survey(NamedTuple):
    moves: list[str]
    spares: int
    features: dict[str, list[str]]
    bounds: tuple[float, float]


@lru_cache(maxsize=16)
def _surveyed(start: AnyPosition) -> _Survey:
    try:
        positions, whole = explore(start).positions, True
    except TooLarge:
        positions, whole = _sampled(start), False
    moves, widest, numbers = dict[str, Any](), 0, {0.0, 1.0}
    features = defaultdict[str, dict[str, None]](dict)
    for position in positions:
        if position.turn != CHANCE:
            legal = open_moves(position)
            moves |= {str(move): move for move in legal}
            widest = max(widest, len(legal))
        for view in dict.fromkeys(map(position.view, range(start.players))):
            for field, value in literals.field_values(view).items():
                found = dict(_features(value))
                features[field] |= dict.fromkeys(found)
                numbers.update(found.values())
    reach = (min(numbers), max(numbers)) if whole else (-_HUGE, _HUGE)
    return _Survey(
        [*map(str, _in_order(moves.values()))],
        0 if whole else widest,
        {field: list(found) for field, found in features.items()},
        (max(reach[0], -_HUGE), min(reach[1], _HUGE)),
    )


def _sampled(start: AnyPosition) -> list[AnyPosition]:
    rng, positions, length = Random(0), [start], 0
    while len(positions) < SAMPLED_POSITIONS:
        if length < _LONGEST_SAMPLE and (moves := open_moves(positions[-1])):
            positions.append(step(positions[-1], rng.choice(moves)))
            length += 1
        else:
            positions.append(start)
            length = 0
    return positions


def _in_order(values: Iterable[Any]) -> list[Any]:
    by_name = sorted(values, key=str)
    with suppress(TypeError):
        return sorted(by_name)
    return by_name


def _features(value: Any, path: str = "") -> Iterator[tuple[str, float]]:
    """A number stands for itself. Anything else is taken apart, and each piece is there or not."""
    if isinstance(value, Real) and (value is CHANCE or not isinstance(value, Enum)):
        number: Any = value  # perhaps too large for a float
        yield path, float(max(min(number, _HUGE), -_HUGE))
    elif isinstance(value, tuple) or (type(value) is str and len(value) > 1):
        yield f"{path} length", len(value)
        for index, item in enumerate(value):
            yield from _features(item, f"{path}[{index}]")
    elif isinstance(value, frozenset):
        yield from ((f"{path} has {item!r}", 1.0) for item in sorted(value, key=repr))
    elif is_dataclass(value):
        for name, part in literals.field_values(value).items():
            yield from _features(part, f"{path}.{name}")
    else:
        yield f"{path} is {value!r}", 1.0
