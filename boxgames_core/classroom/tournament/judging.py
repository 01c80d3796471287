"""What the computer decides for others. It is slow, so it runs in another process."""

from random import Random
from typing import Any, TypeAlias

from boxgames_core.classroom.tournament.schedule import Ending
from boxgames_core.core.advice import GENTLE
from boxgames_core.core.position import CHANCE, AnyPosition
from boxgames_core.games import game_of
from boxgames_core.records.record import Record

CLEAR_LEAD = 0.6
"""The chance to win from which a stopped game counts as won."""

Verdict: TypeAlias = tuple[Ending, int | None]
"""With the winner's seat."""


def has_begun(records: list[Record]) -> bool:
    """Both have made a move, or in a race one of them."""
    movers = {p.turn for record in records for p, _ in record.backwards()} - {CHANCE}
    return len(movers) == records[0].position.players


def of_race(records: list[Record]) -> Verdict:
    """Whoever has got further wins, as when both are stuck."""
    first, second = (record.length for record in records)
    return "judged", None if first == second else int(second > first)


def of_position(position: AnyPosition) -> Verdict:
    first = game_of(position).coach.prospects(position.view(0))
    return "judged", 0 if first >= CLEAR_LEAD else 1 if 1 - first >= CLEAR_LEAD else None


def stand_ins_move(position: AnyPosition) -> Any:
    """The weakest opponent's, so that waiting never pays. It does not double."""
    game = game_of(position)
    if (move := game.board.without_betting(position)) is not None:
        return move
    return game.coach.choose(position.view(position.turn), GENTLE, Random(position.to_text()))
