"""From "this checker goes there" to the dice that take it there, or the rule that forbids it.

Typed moves and touches on the board both come here, so both are refused in the same words.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.games.backgammon.moves.checkers import BAR, OFF, Turn, count, may_bear_off, name
from boxgames_core.games.backgammon.moves.generator import Result


class Leg(NamedTuple):
    """One checker's way, by one die or several."""

    source: int
    target: int


def ways(turn: Turn, leg: Leg) -> list[Turn]:
    """The turn after each way of travelling a leg, the fewest dice first. There is at least one."""
    turn.check_source(leg.source)
    found, refusals = [], []
    for dice in _dice_for(turn, leg):
        after = turn
        try:
            for die in dice:
                after = after.hop(leg.source if after is turn else after.hops[-1].target, die)
            found.append(after)
        except IllegalMove as refusal:
            refusals.append(refusal if after is turn else _on_the_way(turn, leg, refusal))
    if not found:
        raise refusals[0] if refusals else _out_of_reach(turn, leg)
    return found


def _on_the_way(turn: Turn, leg: Leg, refusal: IllegalMove) -> IllegalMove:
    """A refusal half way must speak of the board as the player sees it, before the checker left."""
    if refusal.rule == "bg.enter":
        return IllegalMove("bg.enter", "all", spots=["bar"], count=count(turn.me, BAR))
    return refusal if refusal.rule == "bg.blocked" else _out_of_reach(turn, leg)


def _dice_for(turn: Turn, leg: Leg) -> Iterator[tuple[int, ...]]:
    """The dice, in each order, that add up to a leg. The last may overshoot when bearing off."""
    distance = leg.source - leg.target
    for number in range(1, len(turn.dice) + 1):
        for dice in sorted(set(permutations(turn.dice, number))):
            overshoots = leg.target == OFF and sum(dice[:-1]) < distance < sum(dice)
            if sum(dice) == distance or overshoots:
                yield dice


def _out_of_reach(turn: Turn, leg: Leg) -> IllegalMove:
    spots, dice = [name(leg.source), name(leg.target)], list(dict.fromkeys(turn.dice))
    if leg.target >= leg.source:
        return IllegalMove("bg.move", "backwards", spots=spots)
    if leg.target == OFF and not may_bear_off(turn.me):
        return turn.not_all_home()
    if not dice:
        return IllegalMove("bg.move", "no_dice", spots=spots)
    if leg.target == OFF:
        return IllegalMove("bg.bear_off", spots=spots, point=leg.source, die=dice[0])
    if leg.source == BAR:
        return IllegalMove("bg.move", "enter", spots=spots, die=dice[0], point=BAR - dice[0])
    distance = leg.source - leg.target
    return IllegalMove("bg.move", spots=spots, count=distance, dice=dice, **leg._asdict())


def shortfall(start: Turn, played: Turn) -> IllegalMove:
    """Why hops that are each allowed do not make a legal play."""
    best = start.legal_endings()[0]
    if len(best.hops) == len(played.hops) == 1:
        (hop,) = best.hops
        return IllegalMove("bg.larger", spots=[name(hop.source)], high=hop.die, low=start.dice[1])
    if going_on := next(played.next_hops(), None):
        hop = going_on.hops[-1]
        return IllegalMove("bg.use_all", spots=[name(hop.source)], die=hop.die)
    spots = [name(hop.source) for hop in played.hops]
    return IllegalMove("bg.use_all", "dead_end", spots=spots, die=played.dice[0])


def follow(start: Turn, legs: Sequence[Leg], legal: Collection[Result]) -> Result:
    """The legal result that some legs, in any order, stand for. It hits only where it must."""
    turns = _travel(start, legs)
    results = {turn.result: turn for turn in turns if turn.result in legal}
    if not results:
        raise shortfall(start, max(turns, key=lambda turn: len(turn.hops)))
    fewest_hits = min(count(opp, BAR) for _, opp in results)
    gentlest = [turn for turn in results.values() if count(turn.opp, BAR) == fewest_hits]
    if len(gentlest) > 1:
        one, other = (_by_way_of(turn) for turn in gentlest)
        raise InvalidText("bg.invalid.which_way", one=one, other=other)
    return gentlest[0].result


def _by_way_of(turn: Turn) -> str:
    return " ".join(f"{name(hop.source)}/{name(hop.target)}{'*' * hop.hits}" for hop in turn.hops)


def _travel(start: Turn, legs: Sequence[Leg]) -> list[Turn]:
    """Moving the farthest checker first never spoils a later leg, so one order will do."""
    if len(start.dice) == 4:  # with doubles, two checkers may have to take turns: bar/15(2)
        with suppress(IllegalMove):  # it would name points that the player never did
            return _in_order(start, [hop for leg in legs for hop in _in_hops(leg, start.dice[0])])
    return _in_order(start, legs)


def _in_order(start: Turn, legs: Sequence[Leg]) -> list[Turn]:
    turns = [start]
    for leg in sorted(legs, reverse=True):
        turns = _onwards(turns, leg)
    return turns


def _in_hops(leg: Leg, die: int) -> list[Leg]:
    stops = range(leg.source, leg.target, -die)
    if not 1 <= len(stops) <= 4 or max(stops[-1] - die, OFF) != leg.target:
        return [leg]
    return [Leg(stop, max(stop - die, OFF)) for stop in stops]


def _onwards(turns: Sequence[Turn], leg: Leg) -> list[Turn]:
    found, refusals = [], []
    for turn in turns:
        try:
            found += ways(turn, leg)
        except IllegalMove as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return found


def route(start: Turn, result: Result) -> Turn | None:
    """One way to play the dice that ends in a result, the farthest checker first."""
    if start.result == result and not next(start.next_hops(), None):
        return start
    farthest = start.hops[-1].source if start.hops else BAR
    for source in range(farthest, OFF, -1):
        if count(start.me, source) > count(result[0], source):
            break
    else:
        return None
    for die in dict.fromkeys(start.dice):
        try:
            if found := route(start.hop(source, die), result):
                return found
        except IllegalMove:
            continue
    return None
