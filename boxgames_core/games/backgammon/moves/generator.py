"""Every legal play of a roll, found quickly. checkers.py has the same rules, written to be read.

Here a place is an index into the 25 counts: 0 is the 1-point, 24 the bar, and below 0 is off.
The opponent's index for the same point is 23 minus ours.
"""

from typing import TypeAlias

Counts: TypeAlias = tuple[int, ...]
Result: TypeAlias = tuple[Counts, Counts]

_POINTS = tuple(range(23, -1, -1))


def results(me: Counts, opp: Counts, dice: tuple[int, int]) -> list[Result]:
    """Each (me, opp) that the dice can lead to, once. With no legal play, just the one given."""
    high, low = dice
    if high == low:
        return _doubles(me, opp, high) or [(me, opp)]
    if high < low:
        high, low = low, high
    plain = not me[24] and sum(me[6:]) > 1  # nothing can enter or bear off
    both = _plain_pairs(me, opp, high, low) if plain else _any_pairs(me, opp, high, low)
    return both or _one_die(me, opp, high) or _one_die(me, opp, low) or [(me, opp)]


def _hit(opp: Counts, place: int) -> Counts:
    counts = list(opp)
    counts[23 - place] = 0
    counts[24] += 1
    return tuple(counts)


def _one_die(me: Counts, opp: Counts, die: int) -> list[Result]:
    found = []
    mine = list(me)
    sources = [24] if me[24] else [place for place in _POINTS if me[place]]
    for source in sources:
        target = source - die
        if target >= 0:
            if (there := opp[23 - target]) < 2:
                mine[source] -= 1
                mine[target] += 1
                found.append((tuple(mine), _hit(opp, target) if there else opp))
                mine[source] += 1
                mine[target] -= 1
        elif sources[0] < 6 and (target == -1 or source == sources[0]):
            mine[source] -= 1
            found.append((tuple(mine), opp))
            mine[source] += 1
    return found


def _any_pairs(me: Counts, opp: Counts, high: int, low: int) -> list[Result]:
    found = []
    for first, second in (high, low), (low, high):
        for mine, theirs in _one_die(me, opp, first):
            found += _one_die(mine, theirs, second)
    return list(dict.fromkeys(found))


def _plain_pairs(me: Counts, opp: Counts, high: int, low: int) -> list[Result]:
    """Both dice, where their order matters only if one checker takes both. Nothing comes twice."""
    found = []
    mine = list(me)
    facing = opp[23::-1]
    held = [place for place in _POINTS if me[place]]
    lows = [(place, place - low) for place in held if place >= low and facing[place - low] < 2]
    for source in held:
        target = source - high
        if target < 0:
            break
        mine[source] -= 1
        if facing[target] < 2:
            theirs = _hit(opp, target) if facing[target] else opp
            mine[target] += 1
            for other, landing in lows:
                if mine[other] and other != target and landing != source:
                    mine[other] -= 1
                    mine[landing] += 1
                    hits = facing[landing] and landing != target
                    found.append((tuple(mine), _hit(theirs, landing) if hits else theirs))
                    mine[other] += 1
                    mine[landing] -= 1
            mine[target] -= 1
        end = target - low
        if end >= 0 and facing[end] < 2:  # one checker, by either stop on the way
            theirs = _hit(opp, end) if facing[end] else opp
            mine[end] += 1
            moved = tuple(mine)
            mine[end] -= 1
            stop = source - low
            if not facing[target] or not facing[stop]:
                found.append((moved, theirs))
            if facing[target] == 1:
                found.append((moved, _hit(theirs, target)))
            if facing[stop] == 1:
                found.append((moved, _hit(theirs, stop)))
        mine[source] += 1
    return found


def _doubles(me: Counts, opp: Counts, die: int) -> list[Result]:
    """Any play of equal dice can be made from the back to the front, so try no other order."""
    found: list[Result] = []
    mine = list(me)

    # Each hop that might come up, with those that may follow it: itself and all after it.
    hops: list[tuple[int, int, int]] = []
    reached = list(me)
    for source in (24, *_POINTS):
        if reached[source]:
            target = source - die
            if target < 0:
                hops.append((source, target, len(hops)))
            elif opp[23 - target] < 2:
                hops.append((source, target, len(hops)))
                reached[target] = 1

    def play(first: int, left: int, theirs: Counts) -> None:
        entering = mine[24]
        for source, target, index in hops[first:]:
            if not mine[source]:
                continue
            if entering and source != 24:
                return
            after = theirs
            if target >= 0:
                mine[target] += 1
                if theirs[23 - target]:
                    after = _hit(theirs, target)
            elif any(mine[6 if target == -1 else source + 1 :]):
                return
            mine[source] -= 1
            if left:
                play(index, left - 1, after)
            else:
                found.append((tuple(mine), after))
            mine[source] += 1
            if target >= 0:
                mine[target] -= 1

    for further in (3, 2, 1, 0):
        play(0, further, opp)
        if found:
            break
    return found
