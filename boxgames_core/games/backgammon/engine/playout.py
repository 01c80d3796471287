"""A game of random moves, played quickly: rules.py again, on counts that change in place."""

from dataclasses import replace
from random import Random
from typing import Any

from boxgames_core.core.position import Outcome
from boxgames_core.games.backgammon.moves.checkers import BLACK, WHITE
from boxgames_core.games.backgammon.moves.kinds import Action
from boxgames_core.games.backgammon.moves.picking import make_a_play
from boxgames_core.games.backgammon.position.checks import MAX_STAKE
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import OPENING_ROLLS, ROLLS, Backgammon

_THROWS = [dice for dice, chance in ROLLS for _ in range(int(36 * chance))]
_NONE_LEFT = bytes(25)


def play_out(position: Backgammon, rng: Random, eager: bool) -> Outcome:
    if outcome := position.outcome():
        return outcome
    player, dice, stake, owner = position.on_roll, position.dice, position.stake, position.owner
    if position.phase is Phase.OPENING:
        dice = OPENING_ROLLS[int(rng.random() * len(OPENING_ROLLS))][0]
        player = WHITE if dice.first > dice.second else BLACK
    offers = (Action.ROLL,) if eager else (Action.ROLL, Action.DOUBLE)
    answers = (Action.TAKE,) if eager else (Action.TAKE, Action.DROP)
    may_double, doubled = position.phase is Phase.MAY_DOUBLE, position.phase is Phase.DOUBLED
    me, opp = bytearray(position.checkers[player]), bytearray(position.checkers[1 - player])
    while opp != _NONE_LEFT:
        if doubled or (may_double and rng.choice(offers) == "double"):
            if rng.choice(answers) == "drop":
                return _outcome(position, on_roll=player, stake=stake, phase=Phase.DROPPED)
            stake, owner, doubled = 2 * stake, 1 - player, False
        high, low = sorted(dice, reverse=True) if dice else _THROWS[int(rng.random() * 36)]
        make_a_play(me, opp, high, low, rng.randrange)
        me, opp, player, dice = opp, me, 1 - player, None
        may_double = position.cube and owner != 1 - player and stake < MAX_STAKE
    checkers = (tuple(me), tuple(opp)) if player == WHITE else (tuple(opp), tuple(me))
    return _outcome(position, checkers=checkers, stake=stake, phase=Phase.BORNE_OFF)


def _outcome(start: Backgammon, **ending: Any) -> Outcome:
    """The rules do the scoring."""
    outcome = replace(start, **ending).outcome()
    assert outcome
    return outcome
