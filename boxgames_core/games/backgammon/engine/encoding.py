"""Backgammon as numbers, one checker and one die an action. docs/learning.md describes them."""

from collections.abc import Sequence
from dataclasses import replace
from math import log2
from typing import Any

from boxgames_core.core.encoding import UNFINISHED_MOVE, Begun, Encoding, Parts, one_hot
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    CHECKERS_EACH,
    OFF,
    Checkers,
    count,
    name,
    occupied,
)
from boxgames_core.games.backgammon.moves.kinds import Action
from boxgames_core.games.backgammon.moves.step_by_step import Steps
from boxgames_core.games.backgammon.position.checks import MAX_STAKE
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import FACES, Backgammon

_HOPS = [(source, die) for source in range(1, BAR + 1) for die in FACES]
_ACTION_OF = {hop: action for action, hop in enumerate(_HOPS)}
_DECISIONS = Phase.MAY_DOUBLE, Phase.DOUBLED, Phase.MOVING


class BackgammonEncoding(Encoding[Backgammon]):
    actions = (*(f"{name(source)} by {die}" for source, die in _HOPS), "no move", *map(str, Action))

    def choices(self, view: Backgammon, moves: Sequence[Any], begun: Begun) -> dict[int, Any]:
        if not view.dice or (steps := _steps(view, begun)).complete:
            return super().choices(view, moves, begun)
        choices = {}
        for turn in steps.following():
            after, hop = replace(steps, turns=(turn,)), turn.hops[-1]
            move = after.play() if after.complete else UNFINISHED_MOVE
            choices[_ACTION_OF[hop.source, hop.die]] = move
        return choices

    def observe(self, view: Backgammon, seat: int, begun: Begun) -> Parts:
        mine, theirs = view.checkers[seat], view.checkers[1 - seat]
        dice: tuple[int, ...] = ()
        if view.dice:
            turn = _steps(view, begun).now
            mine, theirs = turn.result if seat == view.on_roll else turn.result[::-1]
            dice = turn.dice
        return {
            "mine": _counts(mine),
            "theirs": _counts(theirs),
            "dice": [dice.count(face) / 4 for face in FACES],
            "stake": [log2(view.stake) / log2(MAX_STAKE)],
            "owner": one_hot(view.owner, (seat, 1 - seat, None)),
            "phase": one_hot(view.phase, _DECISIONS),
            "my_turn": [float(view.turn == seat)],
        }

    def text(self, view: Backgammon) -> str:
        sides = [
            f"{player}: " + " ".join(f"{name(at)}({count(side, at)})" for at in occupied(side))
            for player, side in enumerate(view.checkers)
        ]
        facts = f"turn {view.turn}, dice {view.dice}, stake {view.stake}, owner {view.owner}"
        return "\n".join([*sides, facts])


def _steps(view: Backgammon, begun: Begun) -> Steps:
    assert view.dice
    steps = Steps.begin(view.checkers[view.on_roll], view.checkers[1 - view.on_roll], view.dice)
    for action in begun:
        steps = replace(steps, turns=(steps.now.hop(*_HOPS[action]),))
    return steps


def _counts(side: Checkers) -> list[float]:
    return [checkers / CHECKERS_EACH for checkers in (count(side, OFF), *side)]


ENCODING = BackgammonEncoding
