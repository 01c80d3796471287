"""How checkers move, one die at a time.

Each player counts the points from their own side: a checker enters from the bar (25), travels
from 24 down to 1, and is borne off (0). My point 1 is your point 24.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

from boxgames_core.core.errors import IllegalMove

Checkers: TypeAlias = tuple[int, ...]
"""How many checkers a player has on the points 1 to 24, and then on the bar."""

WHITE, BLACK = 0, 1
CHECKERS_EACH = 15
HOME_SIZE = 6
BAR, OFF = 25, 0
POINTS = range(1, BAR)
SETUP: Checkers = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(point, 0) for point in (*POINTS, BAR))


def name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def opposite(point: int) -> int:
    """The other player's number for a point."""
    return 25 - point


def renumbered(point: int, owner: int, reader: int) -> int:
    """One player's point in the numbers of another, who may be the same."""
    return opposite(point) if owner != reader and point in POINTS else point


def count(checkers: Checkers, point: int) -> int:
    return CHECKERS_EACH - sum(checkers) if point == OFF else checkers[point - 1]


def occupied(checkers: Checkers) -> list[int]:
    """Where a player has checkers, the farthest from home first."""
    return [point for point in range(BAR, OFF, -1) if checkers[point - 1]]


def pips(checkers: Checkers) -> int:
    """How many points all of a player's checkers still have to travel."""
    return sum(point * number for point, number in enumerate(checkers, start=1))


def may_bear_off(checkers: Checkers) -> bool:
    """All of a player's checkers are in the home board."""
    return not any(checkers[HOME_SIZE:])


def moved(checkers: Checkers, source: int, target: int) -> Checkers:
    return tuple(
        number - (point == source) + (point == target)
        for point, number in enumerate(checkers, start=1)
    )


class Hop(NamedTuple):
    """One checker, moved by one die."""

    source: int
    target: int
    die: int
    hits: bool


@dataclass(frozen=True)
class Turn:
    """A turn under way: the checkers as they stand, the dice left and the hops made so far."""

    me: Checkers
    opp: Checkers
    dice: tuple[int, ...]
    hops: tuple[Hop, ...] = ()

    @classmethod
    def begin(cls, me: Checkers, opp: Checkers, dice: tuple[int, int]) -> Self:
        high, low = max(dice), min(dice)
        return cls(me, opp, (high,) * 4 if high == low else (high, low))

    @property
    def result(self) -> tuple[Checkers, Checkers]:
        return self.me, self.opp

    def opponents_on(self, point: int) -> int:
        return count(self.opp, opposite(point)) if point in POINTS else 0

    def check_source(self, source: int) -> None:
        """Refuse to move from a place without a checker, or while one waits on the bar."""
        if not count(self.me, source):
            case = "bar" if source == BAR else "point"
            raise IllegalMove("game.no_piece", case, spots=[name(source)], point=source)
        if count(self.me, BAR) and source != BAR:
            raise IllegalMove("bg.enter", spots=[name(source)], count=count(self.me, BAR))

    def not_all_home(self) -> IllegalMove:
        away = [name(point) for point in occupied(self.me) if point > HOME_SIZE]
        return IllegalMove("bg.all_home", spots=away, count=sum(self.me[HOME_SIZE:]))

    def hop(self, source: int, die: int) -> Self:
        """The turn after one checker has moved by one of the dice left."""
        self.check_source(source)
        target = max(source - die, OFF)
        if (there := self.opponents_on(target)) >= 2:
            raise IllegalMove("bg.blocked", spots=[target], point=target, count=there)
        if target == OFF:
            if not may_bear_off(self.me):
                raise self.not_all_home()
            if die > source and source != (farthest := occupied(self.me)[0]):
                spots = [source, farthest]
                raise IllegalMove("bg.overshoot", spots=spots, die=die, point=source, far=farthest)
        dice = list(self.dice)
        dice.remove(die)
        return type(self)(
            moved(self.me, source, target),
            moved(self.opp, opposite(target), BAR) if there else self.opp,
            tuple(dice),
            (*self.hops, Hop(source, target, die, hits=there == 1)),
        )

    def next_hops(self) -> Iterator[Self]:
        """The turn after each hop that is possible now."""
        for source in occupied(self.me):
            for die in dict.fromkeys(self.dice):
                try:
                    yield self.hop(source, die)
                except IllegalMove:
                    continue

    def endings(self) -> Iterator[Self]:
        """Every way to go on until no die can be played."""
        following = list(self.next_hops())
        if not following:
            yield self
        for turn in following:
            yield from turn.endings()

    def legal_endings(self) -> list[Self]:
        """You play as many dice as you can; if that is only one, the larger if you can."""

        def dice_played(turn: Self) -> tuple[int, int]:
            return len(turn.hops), sum(hop.die for hop in turn.hops)

        endings = list(self.endings())
        most = max(map(dice_played, endings))
        return [turn for turn in endings if dice_played(turn) == most]
