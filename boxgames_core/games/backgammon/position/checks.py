"""Checks a position that someone has set up or typed, and names what is impossible in it."""

from collections.abc import Mapping
from numbers import Integral
from operator import index
from typing import Any

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.typed import excerpt
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    CHECKERS_EACH,
    HOME_SIZE,
    POINTS,
    Checkers,
    count,
    opposite,
)
from boxgames_core.games.backgammon.moves.kinds import Dice
from boxgames_core.games.backgammon.moves.reading import read_dice

MAX_STAKE = 4096
STAKES = tuple(2**doubles for doubles in range(MAX_STAKE.bit_length()))
_PLACES = {key: point for point in (*POINTS, BAR) for key in (point, str(point))} | {"bar": BAR}


def both_sides(me: Any, opp: Any) -> tuple[Checkers, Checkers]:
    me, opp = _side(me), _side(opp)
    for point in POINTS:
        if count(me, point) and count(opp, opposite(point)):
            raise InvalidText("bg.invalid.shared", point=point, other=opposite(point))
    if not any(me) and not any(opp):
        raise InvalidText("bg.invalid.empty")
    if all(count(side, BAR) and min(side[:HOME_SIZE]) >= 2 for side in (me, opp)):
        raise InvalidText("bg.invalid.deadlock")
    return me, opp


def _side(given: Any) -> Checkers:
    try:
        checkers = tuple(map(index, _counts(given) if isinstance(given, Mapping) else given))
    except TypeError:
        checkers = ()
    if len(checkers) != BAR or min(checkers) < 0:
        raise InvalidText("bg.invalid.side", found=excerpt(repr(given)))
    if sum(checkers) > CHECKERS_EACH:
        raise InvalidText("bg.invalid.too_many", number=sum(checkers))
    return checkers


def _counts(given: Mapping[Any, int]) -> list[int]:
    counts = [0] * BAR
    for place, number in given.items():
        point = _PLACES.get(place.strip().lower() if isinstance(place, str) else place)
        if point is None:
            raise InvalidText("bg.invalid.point", found=excerpt(repr(place)))
        counts[point - 1] += number
    return counts


def cube(stake: Any, owner: Any) -> tuple[int, int | None]:
    """The stake and the cube's owner, as plain ints."""
    if not _is_whole(stake) or stake not in STAKES:
        raise InvalidText("bg.invalid.stake", found=excerpt(repr(stake)), limit=MAX_STAKE)
    if owner is not None and (not _is_whole(owner) or owner not in (0, 1)):
        raise InvalidText("bg.invalid.owner", found=excerpt(repr(owner)))
    return int(stake), None if owner is None else int(owner)


def _is_whole(number: Any) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def dice(given: Any) -> Dice | None:
    if given is None:
        return None
    try:
        text = given if isinstance(given, str) else "-".join(str(index(die)) for die in given)
    except TypeError:
        text = ""
    if not (found := read_dice(text)) or (len(given) != 2 and not isinstance(given, str)):
        raise InvalidText("bg.invalid.dice", found=excerpt(repr(given)))
    return found
