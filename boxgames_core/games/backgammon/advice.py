"""The backgammon coach: ranks plays and cube actions, and says why."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from boxgames_core.core.advice import FAIR, GENTLE, Advice, Coach, Nudge, Tally
from boxgames_core.games.backgammon.engine import bearoff
from boxgames_core.games.backgammon.engine.doubling import Decision, worth
from boxgames_core.games.backgammon.engine.glance import is_exact
from boxgames_core.games.backgammon.engine.network import networks
from boxgames_core.games.backgammon.engine.search import Search
from boxgames_core.games.backgammon.moves.checkers import (
    HOME_SIZE,
    WHITE,
    Checkers,
    may_bear_off,
    pips,
)
from boxgames_core.games.backgammon.moves.kinds import Action, CheckerPlay, Move
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import FACES, Backgammon
from boxgames_core.games.backgammon.words import nudges
from boxgames_core.games.backgammon.words.reasons import Change, in_contact, percent
from boxgames_core.text import Text

# What a move must cost, in points per unit of the stake, for the tutor to speak up. The first two
# lie well above the network's error, which `python -m benchmarks.backgammon tutor` measures.
PLAY_MISTAKE = 0.1
CUBE_MISTAKE = 0.12
EXACT_MISTAKE = 0.03

AS_GOOD = 0.02
FAIR_MISJUDGES = 0.07  # by about so many points a play


class Rated(NamedTuple):
    play: CheckerPlay
    value: float
    p_win: float


def _search(position: Backgammon) -> Search:
    return Search(networks(), position.gammons)


def _board(play: CheckerPlay) -> bytes:
    return bytes(play.result[0] + play.result[1])


def _way_to_go(checkers: Checkers) -> tuple[float, ...]:
    """Between plays of equal worth, as when the race is decided: get home, then get off."""
    outside = checkers[HOME_SIZE:]
    quarters = sum(number * (1 + place // HOME_SIZE) for place, number in enumerate(outside))
    return quarters, pips(outside), bearoff.mean_rolls(checkers) if may_bear_off(checkers) else 0


def _within(least: float, value: float, most: float) -> float:
    """Rounded too, so that what is equal compares equal."""
    return float(min(max(least, round(value, 7)), most))


def rate_plays(position: Backgammon, depth: int = 2) -> list[Rated]:
    """Every legal play, best first."""
    plays = [move for move in position.legal_moves() if isinstance(move, CheckerPlay)]
    values = _search(position).compare([_board(play) for play in plays], depth)
    racing = not in_contact(*position._sides)

    def merit(n: int) -> tuple[Any, ...]:
        way = _way_to_go(plays[n].result[0]) if racing else ()
        return -rated[n].value, -round(values[n].cubeless, 7), way

    most = 3 if position.gammons else 1
    rated = [
        Rated(play, _within(-most, worth(position, value), most), _within(0, value.p_win, 1))
        for play, value in zip(plays, values, strict=True)
    ]
    return [rated[n] for n in sorted(range(len(plays)), key=merit)]


def _play_reasons(position: Backgammon, rated: Sequence[Rated], this: Rated) -> list[Text]:
    reasons = Change(*position._sides, *this.play.result).reasons()
    if not any(this.play.result[0]) or this.play.result == position._sides:
        return reasons
    if len(rated) == 1:
        return [Text("bg.reason.only"), *reasons]
    best, chance = rated[0], percent(this.p_win)
    if this is best:
        return [*reasons, Text("bg.reason.chance", chance=chance)]
    cost = best.value - this.value
    if best.p_win - this.p_win >= 0.015:
        better = percent(best.p_win)
        # The verdict and the risk come first, or a poor play would open with its merit.
        return [Text("bg.reason.lower", chance=chance, better=better), *reversed(reasons)]
    if cost < AS_GOOD:
        return [*reasons, Text("bg.reason.as_good")]
    return [*reasons, Text("bg.reason.costs", points=cost * position.stake)]


def explained(position: Backgammon, rated: Sequence[Rated]) -> list[Advice[Any]]:
    return [
        Advice(each.play, each.value, partial(_play_reasons, position, rated, each))
        for each in rated
    ]


def _cube_actions(position: Backgammon, decision: Decision) -> list[tuple[Action, float]]:
    return decision.answers() if position.phase is Phase.DOUBLED else decision.offers()


class BackgammonCoach(Coach[Backgammon]):
    def advise(self, view: Backgammon) -> Sequence[Advice[Any]]:
        if view.phase is Phase.MOVING:
            return explained(view, rate_plays(view))
        decision = Decision.of(view, _search(view))
        why = decision.answer_reasons if view.phase is Phase.DOUBLED else decision.offer_reasons
        return [
            Advice(action, value, partial(why, view.stake))
            for action, value in _cube_actions(view, decision)
        ]

    def choose(self, view: Backgammon, strength: int, rng: Random) -> Move:
        """GENTLE moves at random and lets every game be played out. FAIR does not look ahead."""
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        if strength == GENTLE:
            return rng.choice([move for move in moves if move not in (Action.DOUBLE, Action.DROP)])
        if strength == FAIR and view.phase is Phase.MOVING:
            rated = rate_plays(view, depth=0)
            if not in_contact(*view._sides):
                return rated[0].play
            return max(rated, key=lambda each: each.value + rng.gauss(0, FAIR_MISJUDGES)).play
        if strength == FAIR:
            return _cube_actions(view, Decision.of(view, _search(view), depth=0))[0][0]
        best: Move = self.advise(view)[0].move
        return best

    def nudge(self, view: Backgammon, best: Advice[Any]) -> Nudge:
        if view.phase is Phase.MOVING:
            return nudges.about_a_play(view, best.move)
        return nudges.about_the_cube(view)

    def is_mistake(self, view: Backgammon, best: Advice[Any], played: Advice[Any]) -> bool:
        cost = best.value - played.value
        if view.phase is not Phase.MOVING:
            me, opp = view._sides
            return cost >= (EXACT_MISTAKE if is_exact(bytes(opp + me)) else CUBE_MISTAKE)
        boards = [_board(best.move), _board(played.move)]
        if all(map(is_exact, boards)):
            return cost >= EXACT_MISTAKE
        if cost < PLAY_MISTAKE:
            return False
        # The played move may have had only a glance, and the cube magnifies errors. So the two
        # must also lie that far apart without the cube, at a glance and with look-ahead for both.
        looks = (_search(view).after_play(boards, depth) for depth in (0, 1))
        return all(better.cubeless - worse.cubeless >= PLAY_MISTAKE for better, worse in looks)

    def prospects(self, view: Backgammon) -> float:
        if view.phase is Phase.OPENING:
            return 0.5
        if view.phase is Phase.MOVING:
            p_win = rate_plays(view, depth=0)[0].p_win
        else:
            me, opp = view._sides
            p_win = _search(view).before_roll([bytes(opp + me)], 0)[0].p_win
        return p_win if view.on_roll == WHITE else 1 - p_win

    def remark(self, view: Backgammon) -> Text | None:
        if view.phase not in (Phase.MAY_DOUBLE, Phase.MOVING) or in_contact(*view._sides):
            return None
        me, opp = view._sides
        return Text("bg.reason.racing", own=pips(me), other=pips(opp))

    def tally(self, chance_moves: Sequence[Any]) -> Tally | None:
        seen = Counter(face for dice in chance_moves for face in dice)
        if not seen:
            return None
        return Tally(
            title=Text("bg.tally", count=seen.total()),
            labels=[str(face) for face in FACES],
            seen=[seen[face] for face in FACES],
            expected=[seen.total() / len(FACES)] * len(FACES),
        )


COACH = BackgammonCoach()
