"""One game of an environment: it takes actions, and lets chance and the bots move between them."""

from collections.abc import Mapping
from random import Random
from typing import Any

from boxgames_core.core.encoding import UNFINISHED_MOVE, Begun, Encoding
from boxgames_core.core.playout import gains
from boxgames_core.core.position import CHANCE, AnyPosition, AnyView, ending, open_moves, step
from boxgames_core.core.transcript import MAX_MOVES
from boxgames_core.players.bot_game import forfeited
from boxgames_core.players.bots import Bot

_TRIES = 1_000


class Episode:
    def __init__(
        self, start: AnyPosition, encoding: Encoding[Any], rng: Random, bots: Mapping[int, Bot]
    ) -> None:
        """A game that ends before the first action is dealt again, as it teaches nothing."""
        self._encoding, self._rng, self._bots = encoding, rng, bots
        self.begun: Begun = ()
        self.culprit: int | None = None
        """The seat that ended the game by an action outside its mask."""
        for _ in range(_TRIES):
            self.position, self._moves = start, 0
            self._go_on()
            if self.choices:
                return
            if self.truncated:
                break
        raise ValueError(f"In the games from {start!r:.200}, the agent never had a move.")

    @property
    def terminated(self) -> bool:
        return self.culprit is not None or ending(self.position) is not None

    @property
    def truncated(self) -> bool:
        return self._moves >= MAX_MOVES and not self.terminated

    @property
    def rewards(self) -> tuple[float, ...]:
        players = self.position.players
        if self.culprit is not None:
            lost = forfeited(self.position, self.culprit)
            return gains(lost, players) if players > 1 else (-1.0,)
        outcome = ending(self.position)
        return gains(outcome, players) if outcome else (0.0,) * players

    def view(self, seat: int) -> AnyView:
        return self.position.view(seat)

    def choices_of(self, seat: int) -> Mapping[int, Any]:
        return self.choices if seat == self.position.turn else {}

    def act(self, action: int) -> None:
        if action not in self.choices:
            self.culprit = self.position.turn
        elif (move := self.choices[action]) is UNFINISHED_MOVE:
            self.begun += (action,)
        else:
            self.position, self.begun = step(self.position, move), ()
            self._moves += 1
        self._go_on()

    def _go_on(self) -> None:
        self.choices: dict[int, Any] = {}
        while not (self.terminated or self.truncated):
            position, seat = self.position, self.position.turn
            if seat == CHANCE:
                self.position = step(position, position._chance_move(self._rng.random()))
            elif bot := self._bots.get(seat):
                move = bot(self.view(seat), list(open_moves(position)), self._rng)
                self.position = position.play(move)
            else:
                moves = open_moves(position)
                self.choices = self._encoding.choices(self.view(seat), moves, self.begun)
                return
            self._moves += 1
