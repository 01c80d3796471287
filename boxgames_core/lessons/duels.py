"""Games between two bots, one at a time, for lessons that look into each of them.

The arena plays every deal twice. Here each game has a deal of its own, so the games are independent
and the school formulas for a series of trials apply.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from boxgames_core.core.position import AnyPosition
from boxgames_core.players.bot_game import play_game, seating
from boxgames_core.players.bots import Bot


@dataclass(frozen=True)
class Duel:
    """One game, as the first bot saw it."""

    won: bool
    moves: tuple[Any, ...]
    opponents_moves: tuple[Any, ...]


def duels(
    start: AnyPosition, bot: Bot, opponent: Bot, games: int, seed: int = 1, *, swap: bool = True
) -> Iterator[Duel]:
    """The bots take turns to begin. Without `swap`, the first one always has seat 0."""
    for game in range(games):
        number = 2 * game + (game % 2 if swap else 0)  # one game out of each of the arena's rounds
        score, played = play_game(start, [bot, opponent], ["bot", "opponent"], seed, number)
        if score.fault:
            raise ValueError(score.fault.explain())
        steps = list(zip(played.positions, played.moves, strict=False))
        own, other = (
            tuple(move for before, move in steps if before.turn == seat)
            for seat in seating(2, number)
        )
        yield Duel(score.won[0], own, other)
