"""What a play does, in words: each reason is read off the board before and after it."""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import NamedTuple

from boxgames_core.games.backgammon import shots
from boxgames_core.games.backgammon.moves import generator
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    HOME_SIZE,
    POINTS,
    Checkers,
    count,
    may_bear_off,
    occupied,
    opposite,
    pips,
)
from boxgames_core.text import Text

THEIR_HOME = opposite(HOME_SIZE)
FRONT = range(1, THEIR_HOME)
BEST_BLOCKS = range(3, 9)


def in_contact(me: Checkers, opp: Checkers) -> bool:
    """Some checker has yet to pass an opposing one."""
    return any(me) and any(opp) and occupied(me)[0] > opposite(occupied(opp)[0])


def longest_wall(checkers: Checkers) -> list[int]:
    """The most made points in a row: a prime."""
    runs = groupby(POINTS, key=lambda point: count(checkers, point) >= 2)
    return max((list(points) for made, points in runs if made), key=len, default=[])


def hits(hitter: Checkers, target: Checkers, among: range) -> list[set[int]]:
    """For each of the 36 rolls that can hit on some of these points, on which."""
    by_roll = (points.intersection(among) for points in shots.exposed(hitter, target).values())
    return [points for points in by_roll if points]


def open_blocks(opp: Checkers) -> list[int]:
    """The points that block best, as far as the opponent has yet to pass them, and holds none."""
    ahead = (point for point in BEST_BLOCKS if point > opposite(occupied(opp)[0]))
    return [point for point in ahead if count(opp, opposite(point)) < 2]


def ways_out(me: Checkers, opp: Checkers) -> int:
    """How many of the 36 rolls can take a checker out of the opponent's home."""

    def back(checkers: Checkers) -> int:
        return sum(checkers[THEIR_HOME - 1 :])

    return sum(
        any(back(after) < back(me) for after, _ in generator.results(me, opp, roll))
        for roll in shots.ROLLS
    )


def point_makers(me: Checkers, opp: Checkers) -> int:
    """How many of the 36 rolls would add a point to those that block best."""
    blocks = open_blocks(opp)

    def made(checkers: Checkers) -> int:
        return sum(count(checkers, point) >= 2 for point in blocks)

    return sum(
        any(made(after) > made(me) for after, _ in generator.results(me, opp, roll))
        for roll in shots.ROLLS
    )


def percent(chance: float) -> Text:
    """Rounding must not promise a win, or rule one out."""
    if 0 < chance < 0.01:
        return Text("bg.reason.below", chance=0.01)
    if 0.99 < chance < 1:
        return Text("bg.reason.above", chance=0.99)
    return Text("bg.reason.percent", chance=min(max(chance, 0.0), 1.0))


class Change(NamedTuple):
    """Both sides before a play and after it. All points are in the mover's numbers."""

    me: Checkers
    opp: Checkers
    me_after: Checkers
    opp_after: Checkers

    def reasons(self) -> list[Text]:
        """The two things that matter most: a child does not read a list of six."""
        if self.me_after == self.me:
            return [Text("bg.reason.stuck")]
        if not any(self.me_after):
            return [Text("bg.reason.wins")]
        deed, *more = self.deeds()
        besides = chain(self.blots("bg.reason.blot", FRONT), more, self.lesser_risks())
        return [deed, *islice(besides, 1)]

    def deeds(self) -> Iterator[Text]:
        """What the play achieves, the weightiest first. There is always something."""
        deeds = [*self._fighting(), *self._travelling()] or [*self._preparing()]
        yield from deeds or [Text("bg.reason.onward", count=pips(self.me) - pips(self.me_after))]

    def _fighting(self) -> Iterator[Text]:
        if hit := [opposite(p) for p in POINTS if count(self.opp, p) > count(self.opp_after, p)]:
            yield Text("bg.reason.hits", points=hit, count=len(hit))
        if not self.in_contact_after():
            return
        made, wall = self.made(), self.wall()
        if len(wall) > max(3, len(longest_wall(self.me))) and set(wall) & set(made):
            yield Text("bg.reason.wall", count=len(wall), first=wall[0], last=wall[-1])
        elif blocks := [point for point in made if point < THEIR_HOME]:
            yield Text("bg.reason.point", points=blocks, count=len(blocks))
        if anchors := [point for point in made if point >= THEIR_HOME]:
            yield Text("bg.reason.anchor", point=anchors[0])
        if not (hit or made or self.shots_left()) and (feared := hits(self.opp, self.me, FRONT)):
            yield Text("bg.reason.rescues", rolls=len(feared))

    def _travelling(self) -> Iterator[Text]:
        if in_contact(self.me, self.opp) and not self.in_contact_after():
            yield Text("bg.reason.race", own=pips(self.me_after), other=pips(self.opp_after))
        elif in_contact(self.me, self.opp) and self.passed(THEIR_HOME - 1):
            yield Text("bg.reason.escapes", count=self.passed(THEIR_HOME - 1))
        if entered := -self.gain(BAR):
            yield Text("bg.reason.enters", count=entered)
        if off := self.passed(0):
            yield Text("bg.reason.off", count=off)
        elif may_bear_off(self.me_after) and not may_bear_off(self.me):
            yield Text("bg.reason.all_home")
        elif (home := self.passed(HOME_SIZE)) and not any(self.me_after[THEIR_HOME - 1 :]):
            yield Text("bg.reason.home", count=home)

    def _preparing(self) -> Iterator[Text]:
        if not self.in_contact_after():
            return
        if self.splits():
            before, after = ways_out(self.me, self.opp), ways_out(self.me_after, self.opp_after)
            if after > before:
                yield Text("bg.reason.splits", rolls=after, before=before)
        # A point that is broken can be made again, which is no gain.
        if not self.broken() and self.helpers():
            before, after = point_makers(self.me, self.opp), point_makers(self.me_after, self.opp)
            if after > before:
                yield Text("bg.reason.builds", rolls=after, before=before)

    def made(self) -> list[int]:
        return [p for p in self.in_play() if count(self.me, p) < 2 <= count(self.me_after, p)]

    def wall(self) -> list[int]:
        return longest_wall(self.me_after)

    def broken(self) -> list[int]:
        return [p for p in POINTS if count(self.me_after, p) < 2 <= count(self.me, p)]

    def helpers(self) -> list[int]:
        """Where checkers have arrived that are at most one die from a good point still to make."""
        wanted = [point for point in open_blocks(self.opp) if count(self.me_after, point) < 2]
        return [p for p in POINTS if self.gain(p) > 0 and any(0 <= p - w <= 6 for w in wanted)]

    def splits(self) -> bool:
        """The two rearmost checkers stood together in the opponent's home, and now do not."""
        rear = occupied(self.me)[0]
        return THEIR_HOME <= rear < BAR and (count(self.me, rear), self.gain(rear)) == (2, -1)

    def blots(self, key: str, among: range) -> Iterator[Text]:
        if hitting := hits(self.opp_after, self.me_after, among):
            blots = sorted(set().union(*hitting))
            yield Text(key, points=blots, count=len(blots), rolls=len(hitting))

    def lesser_risks(self) -> Iterator[Text]:
        if not self.in_contact_after():
            return
        # The last point blocks little.
        if lost := [point for point in self.broken() if point in self.in_play()[:-1]]:
            yield Text("bg.reason.gives_up", points=lost, count=len(lost))
        # Back checkers can nearly always be hit, and lose little by it.
        yield next(self.blots("bg.reason.back_blot", POINTS), Text("bg.reason.safe"))

    def gain(self, point: int) -> int:
        return count(self.me_after, point) - count(self.me, point)

    def passed(self, point: int) -> int:
        """How many checkers have come from beyond this point to it, or past it."""
        return sum(self.me[point:]) - sum(self.me_after[point:])

    def in_contact_after(self) -> bool:
        return in_contact(self.me_after, self.opp_after)

    def in_play(self) -> list[int]:
        """The points that some opposing checker has yet to pass."""
        return [point for point in POINTS if point > opposite(occupied(self.opp_after)[0])]

    def shots_left(self) -> list[set[int]]:
        return hits(self.opp_after, self.me_after, POINTS)
