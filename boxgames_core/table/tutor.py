"""Holds moves that were played against the coach's advice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boxgames_core.core.advice import Advice
from boxgames_core.core.position import CHANCE, AnyPosition, AnyView, open_moves
from boxgames_core.games import game_of
from boxgames_core.players.advise import advise
from boxgames_core.records.record import Record


@dataclass(frozen=True)
class Verdict:
    """A move that was played, beside the best one."""

    played: Advice[Any]
    best: Advice[Any]
    mistake: bool

    @property
    def loss(self) -> float:
        return self.best.value - self.played.value


def judge(view: AnyView, move: Any, advice: Sequence[Advice[Any]] = ()) -> Verdict | None:
    """None where the player had no choice. Pass the view's advice if it is at hand."""
    moves = open_moves(view)
    if len(moves) < 2 or move not in moves:
        return None
    advice = advice or advise(view)
    best, played = advice[0], next(item for item in advice if item.move == move)
    mistake = played is not best and game_of(view).coach.is_mistake(view, best, played)
    return Verdict(played, best, mistake)


def judge_move(position: AnyPosition, move: Any) -> Verdict | None:
    """Judge a move by what its player could know."""
    return None if position.turn == CHANCE else judge(position.view(position.turn), move)


def first_mistake(record: Record) -> int | None:
    """The index of the first move that was a mistake: in a puzzle, the one that lost it."""
    verdicts = enumerate(map(judge_move, record.positions, record.moves))
    return next((index for index, verdict in verdicts if verdict and verdict.mistake), None)


def prospects(position: AnyPosition) -> float:
    """Seat 0's chance to win, a draw counting half."""
    if not (outcome := position.outcome()):
        return game_of(position).coach.prospects(position.view(0))
    if outcome.winners:
        return (0 in outcome.winners) / len(outcome.winners)
    return 0.5 if position.players > 1 else 0.0
