"""Numbers for a game that brings none, found by looking at its positions.

A small game is looked at whole, and a large one in seeded random games. Nothing here depends on
the order of a set, so what was learned in one process still fits in the next.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import lru_cache
from math import isnan
from numbers import Real
from random import Random
from typing import Any, NamedTuple, TypeAlias

from boxgames_core.core import literals
from boxgames_core.core.encoding import Begun, Encoding, Parts, one_hot
from boxgames_core.core.position import CHANCE, AnyPosition, AnyView, open_moves, step
from boxgames_core.plain.graph import TooLarge, explore

SAMPLED_POSITIONS = 10_000
_LONGEST_SAMPLE = 1_000
_HUGE = 1e30
"""Stands for any number of a large game, and fits a float32."""

_Feature: TypeAlias = tuple[tuple[int, ...], str]
"""The way to a piece of a field, and what is asked about it there."""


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
                self._numbers[name] if name in self._numbers else next(spares): move
                for name, move in sorted({_spelled(move): move for move in moves}.items())
            }
        except StopIteration:
            raise ValueError(
                f"{view!r:.200} has more new moves than there are spare actions "
                f"({self._survey.spares}). Write each move in few ways, such as a column's number."
            ) from None

    def observe(self, view: AnyView, seat: int, begun: Begun) -> Parts:
        low, high = self.bounds
        parts = {"seat": one_hot(seat, range(view.players))}
        for field, value in _fields(view).items():
            found = dict(_features(value))
            numbers = (found.get(feature, 0.0) for feature in self._survey.features.get(field, ()))
            name = f"{field}_" if field in parts else field
            parts[name] = [min(max(number, low), high) for number in numbers]
        return parts


class _Survey(NamedTuple):
    moves: list[str]
    spares: int
    features: dict[str, list[_Feature]]
    bounds: tuple[float, float]


@lru_cache(maxsize=16)
def _surveyed(start: AnyPosition) -> _Survey:
    try:
        positions, whole = explore(start).positions, True
    except TooLarge:
        positions, whole = _sampled(start), False
    moves, widest, numbers = dict[str, Any](), 0, {0.0, 1.0}
    features = defaultdict[str, set[_Feature]](set)
    for position in positions:
        if position.turn != CHANCE:
            legal = open_moves(position)
            moves |= {_spelled(move): move for move in legal}
            widest = max(widest, len(legal))
        for view in dict.fromkeys(map(position.view, range(start.players))):
            for field, value in _fields(view).items():
                found = dict(_features(value))
                features[field].update(found)
                numbers.update(found.values())
    reach = (min(numbers), max(numbers)) if whole else (-_HUGE, _HUGE)
    return _Survey(
        [*map(_spelled, _in_order(moves.values()))],
        0 if whole else widest,
        {field: sorted(found) for field, found in features.items()},
        (max(reach[0], -_HUGE), min(reach[1], _HUGE)),
    )


def _sampled(start: AnyPosition) -> list[AnyPosition]:
    rng, positions, length = Random(0), [start], 0
    while len(positions) < SAMPLED_POSITIONS:
        if length < _LONGEST_SAMPLE and (moves := open_moves(positions[-1])):
            positions.append(step(positions[-1], rng.choice(_in_order(moves))))
            length += 1
        else:
            positions.append(start)
            length = 0
    return positions


def _in_order(values: Iterable[Any]) -> list[Any]:
    by_name = sorted(values, key=_spelled)
    with suppress(TypeError):
        return sorted(by_name)
    return by_name


def _spelled(value: Any, spell: Callable[[Any], str] = str) -> str:
    """Like `str`, but with the members of each set in order."""
    if type(value) is frozenset:
        return "{" + ", ".join(sorted(_spelled(member, repr) for member in value)) + "}"
    if "frozenset({" in (text := spell(value)):
        for part in value if isinstance(value, tuple) else literals.field_values(value).values():
            text = text.replace(repr(part), _spelled(part, repr))
    return text


def _fields(thing: Any) -> dict[str, Any]:
    return literals.field_values(thing) if is_dataclass(thing) else getattr(thing, "__dict__", {})


def _features(value: Any, path: tuple[int, ...] = ()) -> Iterator[tuple[_Feature, float]]:
    """A number stands for itself. Anything else is taken apart, and each piece is there or not."""
    kind: Any = type(value)
    if isinstance(value, Real) and (value is CHANCE or not isinstance(value, Enum)):
        number: Any = value  # perhaps too large for a float
        size = float(max(min(number, _HUGE), -_HUGE))
        yield ((path, "is nan"), 1.0) if isnan(size) else ((path, ""), size)
    elif isinstance(value, tuple) or (kind is str and len(value) > 1):
        yield (path, "length"), len(value)
        for index, item in enumerate(value):
            yield from _features(item, (*path, index))
    elif isinstance(value, frozenset):
        yield from (((path, f"has {_spelled(member, repr)}"), 1.0) for member in value)
    elif is_dataclass(value) or (
        kind.__repr__ is object.__repr__ and kind.__eq__ is not object.__eq__
    ):
        for index, part in enumerate(_fields(value).values()):
            yield from _features(part, (*path, index))
    else:
        yield (path, f"is {value!r}"), 1.0
