"""What the computer decides for others. It is slow, so it runs in another process."""

from collections import Counter
from itertools import groupby
from random import Random
from typing import Any, TypeAlias

from boxgames_core.classroom.tournament.schedule import Ending
from boxgames_core.core.advice import GENTLE
from boxgames_core.core.position import CHANCE, AnyPosition
from boxgames_core.games import game_of
from boxgames_core.players.playout import playout
from boxgames_core.records.record import Record

CLEAR_LEAD = 0.6
"""The chance to win from which a stopped game counts as won."""
LEAST_TURNS, _LEAST_IN = 5, {"tictactoe": 2, "solitaire": 3}
"""For a stopped game to count. A short game needs fewer."""
_PLAYOUTS = 1000

Verdict: TypeAlias = tuple[Ending, int | None]
"""With the winner's seat."""


def is_under_way(records: list[Record]) -> bool:
    """Both have had enough turns, or in a race one of them has made enough moves."""
    least = _LEAST_IN.get(records[0].position.game, LEAST_TURNS)
    if records[1:]:
        return any(record.length >= least for record in records)
    movers = (position.turn for position, _ in records[0].backwards() if position.turn != CHANCE)
    turns = Counter(seat for seat, _ in groupby(movers))
    return min(turns[0], turns[1]) >= least


def of_race(records: list[Record]) -> Verdict:
    """Whoever has got further wins, as when both are stuck."""
    first, second = (record.length for record in records)
    return "judged", None if first == second else int(second > first)


def of_position(position: AnyPosition) -> Verdict:
    first = _first_seats_chance(position)
    return "judged", 0 if first >= CLEAR_LEAD else 1 if 1 - first >= CLEAR_LEAD else None


def _first_seats_chance(position: AnyPosition) -> float:
    """A coach knows one seat's secrets, so a game that has any is played out many times."""
    game, rng = game_of(position), Random(position.to_text())
    if not game.board.secrets:
        return game.coach.prospects(position.view(0))
    winners = Counter(playout(position, rng).winners for _ in range(_PLAYOUTS))
    return 0.5 + (winners[0,] - winners[1,]) / (2 * _PLAYOUTS)


def stand_ins_move(position: AnyPosition) -> Any:
    """The weakest opponent's, so that waiting never pays. It does not double."""
    game = game_of(position)
    if (move := game.board.without_betting(position)) is not None:
        return move
    return game.coach.choose(position.view(position.turn), GENTLE, Random(position.to_text()))
