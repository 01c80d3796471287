"""Advice for any game: exact if it is small, and otherwise from games played on at random."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf, sqrt
from random import Random
from statistics import fmean
from typing import Any, TypeGuard

from boxgames_core.core.advice import FAIR, GENTLE, Advice, Coach, Nudge
from boxgames_core.core.playout import UNFINISHED, gains, play_on, share
from boxgames_core.core.position import (
    CHANCE,
    AnyPosition,
    AnyView,
    Outcome,
    Position,
    ending,
    open_moves,
    step,
)
from boxgames_core.core.spelling import written
from boxgames_core.plain.solver import EQUAL, Ahead, Solved, solve
from boxgames_core.text import Text

EFFORT = 30_000
"""The moves played at random for one piece of advice. Counted, not timed, so that it repeats."""
MAX_PLAYOUTS = 400
MAX_LENGTH = 1_000
SLIP = 0.1
"""With luck or an estimate, a move must cost this many points more to be called a mistake."""


@dataclass(frozen=True)
class Rated(Advice[Any]):
    margin: float = 0.0
    """How far off the value may well be."""
    slip: float = EQUAL
    """The loss that is worth speaking of."""
    haste: float = 0.0
    """Decides between equal values: win soon, and lose late."""
    wins_now: bool = False


class PlainCoach(Coach[AnyView]):
    """A move's value is the points that the mover can expect, as the arena counts them."""

    def advise(self, view: AnyView) -> Sequence[Rated]:
        return _advise(view)

    def choose(self, view: AnyView, strength: int, rng: Random) -> Any:
        """GENTLE plays at random, but sees half its wins. FAIR does so one time in three."""
        moves = open_moves(view)
        if strength == GENTLE or (strength == FAIR and rng.random() < 1 / 3):
            sees = _is_open(view) and (strength == FAIR or rng.random() < 0.5)
            return rng.choice((sees and _wins_at_once(view, moves)) or moves)
        advice = self.advise(view)
        return rng.choice([item.move for item in advice if _merit(item) == _merit(advice[0])])

    def nudge(self, view: AnyView, best: Advice[Any]) -> Nudge:
        advice = self.advise(view)
        if len(advice) == 1:
            return Nudge(Text("plain.nudge.only"))
        if advice[0].wins_now:
            return Nudge(Text("plain.nudge.win"))
        if any(item.margin for item in advice):
            return Nudge(Text("plain.nudge.think"))
        good = sum(item.value > best.value - EQUAL for item in advice)
        if good == len(advice):
            return Nudge(Text("plain.nudge.equal"))
        return Nudge(Text("plain.nudge.some", count=good, total=len(advice)))

    def is_mistake(self, view: AnyView, best: Advice[Any], played: Advice[Any]) -> bool:
        assert isinstance(best, Rated) and isinstance(played, Rated)
        return best.value - played.value > best.margin + played.margin + max(best.slip, played.slip)

    def prospects(self, view: AnyView) -> float:
        if not _is_open(view):
            return 1 / view.players
        if (solved := solve(view)) and not solved.ahead & Ahead.POINTS:
            return _chance(solved.values[0], view.players)
        return fmean(share(end, 0, view.players) for end in _playouts(view, EFFORT // 4))


def _is_open(view: AnyView) -> TypeGuard[AnyPosition]:
    """A game with a `view` of its own has secrets, even if that returns a blanked position."""
    return isinstance(view, Position) and type(view).view is Position.view


@lru_cache(maxsize=256)
def _advise(view: AnyView) -> tuple[Rated, ...]:
    moves = open_moves(view)
    if not _is_open(view):
        return tuple(Rated(move, 0, _saying(Text("plain.why.hidden")), inf) for move in moves)
    small = solve(view) is not None
    effort = EFFORT // len(moves) // (1 + len(moves) // 20)  # long lists make slow playouts
    advice = []
    for move in moves:
        after = step(view, move)
        if outcome := ending(after):
            advice.append(_final(view, move, outcome))
        elif small and (solved := solve(after)):
            advice.append(_exact(view, move, solved))
        else:
            advice.append(_punished(view, move, after) or _estimated(view, move, after, effort))
    return tuple(sorted(advice, key=_merit, reverse=True))


def _merit(advice: Rated) -> tuple[float, float]:
    return round(advice.value, 9), advice.haste


def _saying(*reasons: Text) -> "partial[list[Text]]":
    return partial(list, reasons)  # unlike a lambda, this can be pickled


def _chance(value: float, players: int) -> float:
    """From points to the share of the win, in a game that is always worth one point."""
    return min(max((value * (players - 1) + 1) / players if players > 1 else value, 0), 1)


def _wins_at_once(position: Any, moves: Sequence[Any]) -> list[Any]:
    outcomes = ((move, ending(step(position, move))) for move in moves)
    return [move for move, outcome in outcomes if outcome and outcome.winners == (position.turn,)]


def _final(position: AnyPosition, move: Any, outcome: Outcome) -> Rated:
    seat, players = position.turn, position.players
    value, alone = gains(outcome, players)[seat], outcome.winners == (seat,)
    if seat in outcome.winners:
        reason = Text("plain.why.ends.win" if alone else "plain.why.ends.shared")
    else:
        drawn = players > 1 and not outcome.winners
        reason = Text("plain.why.ends.draw" if drawn else "plain.why.ends.loss")
    return Rated(move, value, _saying(reason), haste=0 if value >= 0 else -inf, wins_now=alone)


def _exact(position: AnyPosition, move: Any, solved: Solved) -> Rated:
    value = round(solved.values[position.turn], 10) + 0.0
    reasons = _saying(*_verdict(value, position.players, solved.ahead), Text("plain.why.exact"))
    haste = solved.distance if value < -EQUAL else -solved.distance
    return Rated(move, value, reasons, 0, SLIP if solved.ahead & Ahead.LUCK else EQUAL, haste)


def _verdict(value: float, players: int, ahead: int) -> Iterator[Text]:
    if ahead & Ahead.POINTS:
        yield Text("plain.why.points", points=value)
    elif ahead & Ahead.LUCK or players > 2:
        yield Text("plain.why.chance", chance=_percent(_chance(value, players)))
        if ahead & Ahead.DRAWS and players > 1:
            yield Text("plain.why.draws")
    elif players == 1:
        yield Text("plain.why.solvable" if value else "plain.why.unsolvable")
    else:
        yield Text(
            "plain.why.win" if value > 0 else "plain.why.loss" if value else "plain.why.draw"
        )
    if players > 2:
        yield Text("plain.why.ties")


def _percent(chance: float) -> Text:
    """Never rounded to a certainty."""
    if 0 < chance < 0.001:
        return Text("plain.percent.under", chance=0.001)
    if 0.999 < chance < 1:
        return Text("plain.percent.over", chance=0.999)
    return Text("plain.percent", chance=chance)


def _punished(position: AnyPosition, move: Any, after: AnyPosition) -> Rated | None:
    """A move that lets the next player win at once, which random games would often miss."""
    if after.turn in (CHANCE, position.turn) or len(replies := open_moves(after)) ** 2 > EFFORT:
        return None
    for reply in _wins_at_once(after, replies):
        value = gains(ending(step(after, reply)) or UNFINISHED, after.players)[position.turn]
        return Rated(move, value, _saying(Text("plain.why.reply", move=written(reply))), haste=-inf)
    return None


def _estimated(position: AnyPosition, move: Any, after: AnyPosition, effort: int) -> Rated:
    outcomes, seat = list(_playouts(after, effort)), position.turn
    points = [gains(outcome, position.players)[seat] for outcome in outcomes]
    wins = sum(seat in outcome.winners for outcome in outcomes)
    reasons = [Text("plain.why.tried", count=len(outcomes), wins=wins)]
    if stopped := outcomes.count(UNFINISHED):
        reasons.append(Text("plain.why.unfinished", count=stopped))
    margin = 2 * max(1, *map(abs, points)) / sqrt(len(points))  # at least two standard errors
    return Rated(
        move, fmean(points), _saying(*reasons, Text("plain.why.estimate")), margin, SLIP, -1
    )


def _playouts(position: AnyPosition, effort: int) -> Iterator[Outcome]:
    """At least one. Every move gets the same luck, which makes them easier to compare."""
    limit = min(max(effort, 1), MAX_LENGTH)
    for number in range(MAX_PLAYOUTS):
        outcome, played = play_on(position, Random(number), _any_move, limit)
        yield outcome
        if (effort := effort - played) <= 0:
            return


def _any_move(view: AnyView, moves: Sequence[Any], rng: Random) -> Any:
    return rng.choice(moves)


COACH = PlainCoach()
