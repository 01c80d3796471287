"""A notebook's own bot as data: in each position of a small game, how likely each move is."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Any

from boxgames_core.core.position import CHANCE, AnyPosition
from boxgames_core.core.spelling import written
from boxgames_core.players.bots import Bot

MOST_POSITIONS = 6000
"""Tic-tac-toe has 5,478."""
SAMPLES = 24


@lru_cache(maxsize=8)
def open_positions(start: AnyPosition) -> tuple[AnyPosition, ...] | None:
    """All in which somebody moves; None if they are too many, or the game has dice or secrets."""
    seen, waiting, found = {start}, [start], []
    while waiting:
        position = waiting.pop()
        if position.turn == CHANCE or len(seen) > MOST_POSITIONS:
            return None
        if moves := position.legal_moves():
            if position.view(position.turn) is not position:
                return None
            found.append(position)
            fresh = [after for move in moves if (after := position.after(move)) not in seen]
            seen.update(fresh)
            waiting += dict.fromkeys(fresh)
    return tuple(found)


def entries(start: AnyPosition, bots: Mapping[int, Bot]) -> Iterator[tuple[int, str, Any]]:
    """Seat, position and odds. Where a bot fails, the odds are empty."""
    for position in open_positions(start) or ():
        if bot := bots.get(position.turn):
            found: dict[str, float] = {}
            with suppress(Exception):  # The board plays that move itself, and says so.
                found = odds(bot, position)
            yield position.turn, position.to_text(), found


def odds(bot: Bot, position: AnyPosition) -> dict[str, float]:
    """Exact if the bot's luck is one `rng.choice` or `rng.choices`, and otherwise a sample.

    >>> from boxgames_core import TicTacToe
    >>> odds(lambda view, moves, rng: rng.choices([1, 5], [1, 3])[0], TicTacToe())
    {'1': 1, '5': 3}
    """
    moves, found = position.legal_moves(), Counter[Any]()
    try:
        dice = _LoadedDice()
        move = bot(position, list(moves), dice)
        possible = [(pick, weight) for pick, weight in enumerate(dice.weights) if weight > 0]
        for number, (pick, weight) in enumerate(possible):
            found[bot(position, list(moves), _LoadedDice(pick)) if number else move] += weight
        found = found or Counter([move])
    except _Unforeseen:
        rng = Random(position.to_text())
        found = Counter(bot(position, list(moves), rng) for _ in range(SAMPLES))
    return {written(move): _plain(weight) for move, weight in found.items() if move in moves}


def _plain(weight: Any) -> float:
    return int(weight) if weight == int(weight) else float(weight)


class _Unforeseen(BaseException):
    """The bot uses its luck in some other way."""


class _LoadedDice(Random):
    """Notes one choice's options and weights, and takes the option that it is told to."""

    def __init__(self, pick: int | None = None) -> None:
        self._pick = pick
        self.options: Sequence[Any] = ()
        self.weights: Sequence[Any] = ()

    def choice(self, seq: Any) -> Any:
        return self.choices(seq)[0]

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if self.options or k != 1:
            raise _Unforeseen
        if cum_weights is not None:
            weights = [high - low for low, high in pairwise([0, *cum_weights])]
        self.options = list(population)
        self.weights = [1] * len(self.options) if weights is None else list(weights)
        possible = [place for place, weight in enumerate(self.weights) if weight > 0]
        return [self.options[possible[0] if self._pick is None else self._pick]]

    def random(self) -> float:
        raise _Unforeseen

    def getrandbits(self, k: int, /) -> int:
        raise _Unforeseen
