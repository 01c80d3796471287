"""Plays a game on by itself, and says what its ending is worth to each seat."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from boxgames_core.core.position import CHANCE, AnyPosition, Outcome, ending, open_moves, step

Bot: TypeAlias = Callable[[Any, Sequence[Any], Random], Any]

QuickPlayout: TypeAlias = Callable[[Any, Random, bool], Outcome]
"""A game's own `play_out(position, rng, eager)`, in its engine/playout.py. It plays the very game
that `play_on` would with `bots.eager`, or else `bots.random`, but builds no positions."""

UNFINISHED = Outcome(winners=(), points=0, rule="unfinished")
"""How a game counts that was stopped because it went on and on."""


def play_on(position: AnyPosition, rng: Random, bot: Bot, limit: int) -> tuple[Outcome, int]:
    """The outcome after at most `limit` moves, and how many were played."""
    for played in range(limit):
        if position.turn == CHANCE and not ending(position):
            position = step(position, position._chance_move(rng.random()))
        elif moves := open_moves(position):
            move = bot(position.view(position.turn), list(moves), rng)
            listed = any(move is legal for legal in moves)
            position = step(position, move) if listed else position.play(move)
        else:
            return ending(position) or UNFINISHED, played
    return ending(position) or UNFINISHED, limit


def gains(outcome: Outcome, players: int) -> tuple[float, ...]:
    """Each seat's points. What the winners gain, the others lose between them.

    >>> gains(Outcome((0,)), 2), gains(Outcome((2,)), 3), gains(Outcome(()), 1)
    ((1.0, -1.0), (-0.5, -0.5, 1.0), (0.0,))
    """
    winners = set(outcome.winners)
    if not winners or players == 1:
        return (float(outcome.points * len(winners)),) * players
    loss = outcome.points / (players - 1)
    gain = loss * (players - len(winners)) / len(winners)
    return tuple(gain if seat in winners else -loss for seat in range(players))


def share(outcome: Outcome, seat: int, players: int) -> float:
    """A seat's part of the win. Everybody shares a draw, but nobody a lost puzzle."""
    if outcome.winners:
        return (seat in outcome.winners) / len(outcome.winners)
    return 1 / players if players > 1 else 0.0
