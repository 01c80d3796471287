"""One legal play at random, found without listing them all.

The plays are counted in the order of generator.py, and only the chosen one is made. Rolls with few
plays, such as those that may bear off, are left to the generator.

Places count as they do there. A set of places is a number with one byte for each place, of which
the lowest bit is used. Shifted left by a die, the open points become the places that can reach one.
"""

from collections.abc import Callable
from typing import TypeAlias

from boxgames_core.games.backgammon.moves import generator

Pick: TypeAlias = Callable[[int], int]
"""Given how many plays there are, says which to make, counted from 0."""

_BAR = 24
_POINTS = int.from_bytes(bytes([1] * 24))
_FIFTEENS, _FOURTEENS = 15 * _POINTS, 14 * _POINTS


def make_a_play(me: bytearray, opp: bytearray, high: int, low: int, pick: Pick) -> None:
    """Change both sides' counts to `generator.results(...)[pick(how many there are)]`."""
    away = sum(me[6:])
    if high == low and away >= 4:
        _equal_dice(me, opp, high, pick)
        return
    if high != low and me[_BAR] == 1 and _enter_and_move(me, opp, high, low, pick):
        return
    if high != low and away >= 2 and not me[_BAR] and _two_dice(me, opp, high, low, pick):
        return
    results = generator.results(tuple(me), tuple(opp), (high, low))
    me[:], opp[:] = results[pick(len(results))]


def _hop(me: bytearray, opp: bytearray, source: int, pips: int) -> None:
    target = source - pips
    me[source] -= 1
    me[target] += 1
    if opp[23 - target]:
        opp[23 - target] = 0
        opp[_BAR] += 1


def _held(counts: int) -> int:
    """The points with a checker: where 15 more would make 16, and so carry into bit 4."""
    return (counts + _FIFTEENS) >> 4 & _POINTS


def _made(counts: int) -> int:
    """The points with two checkers or more."""
    return (counts + _FOURTEENS) >> 4 & _POINTS


def _facing(opp: bytearray) -> int:
    """The opponent's counts, by our places."""
    return int.from_bytes(opp, "big") >> 8


def _farthest(places: int, skipped: int) -> int:
    """The place farthest from home, after skipping so many."""
    for _ in range(skipped):
        places ^= 1 << (places.bit_length() - 1)
    return places.bit_length() // 8


def _enter_and_move(me: bytearray, opp: bytearray, high: int, low: int, pick: Pick) -> bool:
    """One die enters, and the other moves any checker. False if no play takes both."""
    held = _held(int.from_bytes(me, "little"))
    open_ = _POINTS ^ _made(_facing(opp))
    by_high, by_low = 1 << 8 * (_BAR - high), 1 << 8 * (_BAR - low)
    lows = (held | by_high) & open_ << 8 * low if by_high & open_ else 0
    highs = (held | by_low) & open_ << 8 * high if by_low & open_ else 0
    if not (opp[high - 1] or opp[low - 1]):
        highs &= ~by_low  # one checker with both dice, which `lows` has already
    if not (lows or highs):
        return False
    index = pick(lows.bit_count() + highs.bit_count())
    if index < lows.bit_count():
        _hop(me, opp, _BAR, high)
        _hop(me, opp, _farthest(lows, index), low)
    else:
        _hop(me, opp, _BAR, low)
        _hop(me, opp, _farthest(highs, index - lows.bit_count()), high)
    return True


def _two_dice(me: bytearray, opp: bytearray, high: int, low: int, pick: Pick) -> bool:
    """Different dice, where nothing enters or bears off. False if no play takes both."""
    mine, theirs = int.from_bytes(me, "little"), _facing(opp)
    held, open_ = _held(mine), _POINTS ^ _made(theirs)
    blots = theirs & open_
    far, near, empty = 8 * high, 8 * low, open_ ^ blots
    highs, lows = held & open_ << far, held & open_ << near

    # Two checkers: any of `highs` with any of `lows`, except that...
    alone = highs & lows & ~_made(mine)  # a lone checker moves only once,
    leaves = highs & lows << far  # and to leave the other's target
    fills = highs & lows >> near  # or to fill the other's place is the same as moving one checker.
    # One checker: without a hit on its way, or with a hit at either stop.
    both = held & open_ << (far + near)
    quiet = both & (empty << far | empty << near)
    hits_far, hits_near = both & blots << far, both & blots << near

    # For each place, in its byte: how many plays use the higher die on a checker from there.
    plays = highs * lows.bit_count() - alone - leaves - fills + quiet + hits_far + hits_near
    if not plays:
        return False
    counts = plays.to_bytes(24, "little")
    index, source = pick(sum(counts)), (plays.bit_length() - 1) // 8
    while index >= counts[source]:
        index -= counts[source]
        source -= 1

    place = 1 << 8 * source
    others = lows & ~(place & alone | place >> far | place << near) if place & highs else 0
    if index < others.bit_count():
        _hop(me, opp, source, high)
        _hop(me, opp, _farthest(others, index), low)
    else:
        ways = (quiet, [high + low]), (hits_far, [high, low]), (hits_near, [low, high])
        for pips in [way for places, way in ways if place & places][index - others.bit_count()]:
            _hop(me, opp, source, pips)
            source -= pips
    return True


def _equal_dice(me: bytearray, opp: bytearray, die: int, pick: Pick) -> None:
    """As many of four hops as can be made, from the back to the front. Nothing bears off."""
    left = 4
    while left and me[_BAR] and opp[die - 1] < 2:
        _hop(me, opp, _BAR, die)
        left -= 1
    mine, shift = int.from_bytes(me, "little"), 8 * die
    sources = 0 if me[_BAR] else (_POINTS ^ _made(_facing(opp))) << shift
    while not (total := _ways(mine, sources, shift, left)):
        left -= 1
    index = pick(total)
    while left:
        source = _farthest(_held(mine) & sources, 0)
        place = 1 << 8 * source
        after = mine - place + (place >> shift)
        if index < (ways := _ways(after, sources & (2 * place - 1), shift, left - 1)):
            _hop(me, opp, source, die)
            mine, left = after, left - 1
            sources &= 2 * place - 1
        else:
            index -= ways
            sources &= place - 1


def _ways(mine: int, sources: int, shift: int, hops: int) -> int:
    """How many plays make exactly so many hops from these sources."""
    movable = _held(mine) & sources
    if hops < 2:
        return movable.bit_count() if hops else 1
    if hops == 2:  # from two places, twice from one, or on from a point that was not ours
        places, twice = movable.bit_count(), _made(mine) & sources
        onwards = movable >> shift & sources & ~movable
        return places * (places - 1) // 2 + twice.bit_count() + onwards.bit_count()
    total = 0
    while movable:
        movable ^= (place := movable & -movable)
        total += _ways(mine - place + (place >> shift), sources & (2 * place - 1), shift, hops - 1)
    return total
