"""How long each player has left for their move. It is not stored: a restart gives the time back."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, TypeAlias

AWAY = 20
"""Seconds for which a move waits, at most, for somebody who is not here."""
MOST_MISSED = 2
"""The computer stands in for so many of a player's moves. The next that they miss loses."""

Place: TypeAlias = tuple[int, int]
"""A game's number, and a seat."""


class Turn(NamedTuple):
    move: int
    """How many moves its game has had."""
    seconds: float
    is_here: bool


@dataclass(frozen=True)
class _Clock:
    turn: Turn
    began: float
    left_at: float
    """When its player went away."""

    @property
    def deadline(self) -> float:
        return min(self.began + self.turn.seconds, self.left_at + AWAY)


class Clocks:
    def __init__(self) -> None:
        self._running: dict[Place, _Clock] = {}

    def wind(self, turns: Mapping[Place, Turn], now: float) -> set[Place]:
        """From now on, just these run. Gives the places at which that is news."""
        before, self._running = self._running, {}
        for place, turn in turns.items():
            old = before.get(place)
            if not old or old.turn[:2] != turn[:2]:
                old = _Clock(turn, now, inf)
            left_at = inf if turn.is_here else min(old.left_at, now)
            self._running[place] = _Clock(turn, old.began, left_at)
        return {at for at in before | self._running if before.get(at) != self._running.get(at)}

    def left(self, place: Place, now: float) -> float | None:
        """None for a clock that does not run."""
        return max(clock.deadline - now, 0) if (clock := self._running.get(place)) else None

    def is_up(self, place: Place, move: int, now: float) -> bool:
        clock = self._running.get(place)
        return bool(clock and clock.turn.move == move and clock.deadline <= now)
