"""Backgammon's moves once more, as plainly as can be, and with none of the product's code."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

ROLLS = list(product(range(1, 7), repeat=2))


class Model(NamedTuple):
    """A place for each checker, in the mover's numbers. 25 is the mover's bar, 0 the other's."""

    own: tuple
    other: tuple
    dice: tuple = ()

    @classmethod
    def of(cls, me, opp, dice=()):
        own = [point for point, count in enumerate(me, 1) for _ in range(count)]
        other = [25 - point for point, count in enumerate(opp, 1) for _ in range(count)]
        return cls(tuple(own), tuple(sorted(other)), tuple(sorted(dice)))

    @classmethod
    def at(cls, position, seat=None):
        seat = position.on_roll if seat is None else seat
        return cls.of(position.checkers[seat], position.checkers[1 - seat]).rolling(position.dice)

    def rolling(self, dice):
        dice = sorted(dice or ())
        return self._replace(dice=tuple(dice * (2 if len(set(dice)) == 1 else 1)))

    def turned(self):
        return Model(*(tuple(sorted(25 - p for p in side)) for side in (self.other, self.own)))

    def hop(self, source, die):
        """None if that is not allowed."""
        target, farthest = source - die, max(self.own, default=0)
        if source not in self.own or die not in self.dice or source < farthest == 25:
            return None
        if target < 1 and (farthest > 6 or (target < 0 and source < farthest)):
            return None
        if target > 0 and self.other.count(target) > 1:
            return None
        own, dice = list(self.own), list(self.dice)
        own.remove(source)
        dice.remove(die)
        other = self.other
        if target in other:
            other = tuple(sorted(0 if point == target else point for point in other))
        return Model(tuple(sorted(own + [target] * (target > 0))), other, tuple(dice))

    def hops(self):
        tried = product({25} & set(self.own) or set(self.own), set(self.dice))
        return {(s, die): after for s, die in tried if (after := self.hop(s, die))}

    def journeys(self, source):
        """Each place that one checker can get to, with the board then."""
        for die in set(self.dice):
            if after := self.hop(source, die):
                yield max(source - die, 0), after
                yield from after.journeys(source - die)

    def points(self):
        return {point for point, count in Counter(self.own).items() if count > 1 and point < 25}

    def steps(self):
        return sum(self.own), sum(self.turned().own)

    def in_contact(self):
        return bool(self.own and self.other) and max(self.own) > min(self.other)

    def beyond(self, point):
        return sum(place > point for place in self.own)


@cache
def plays(model):
    """The boards after each legal way to play the dice."""
    ends = {end for after in model.hops().values() for end in plays(after)} or {model}
    least = min((len(end.dice), sum(end.dice)) for end in ends)
    return {end for end in ends if (len(end.dice), sum(end.dice)) == least}


def rolls_that(test, model):
    """How many of the 36 rolls have a play that passes a test."""
    return sum(any(map(test, plays(model.rolling(roll)))) for roll in ROLLS)


@cache
def danger(model, below=25):
    """The mover's blots below a point that can be hit next, and by how many rolls."""
    blots = {p for p in model.own if model.own.count(p) == 1 and p < below}
    if max(blots, default=0) < min(model.other, default=25):
        return [], 0
    hit = [
        {p for end in plays(model.turned().rolling(roll)) for p in blots if 25 - p not in end.other}
        for roll in ROLLS
    ]
    return sorted(set().union(*hit)), sum(map(bool, hit))
