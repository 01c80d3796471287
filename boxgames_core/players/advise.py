"""The one source of advice, for hints, opponents, the tutor and notebooks."""

from typing import Any

from boxgames_core.core.advice import Advice
from boxgames_core.core.position import CHANCE, AnyView, Position, open_moves
from boxgames_core.games import game_of


def advise(position: AnyView) -> list[Advice[Any]]:
    """Every legal move of a position or a view, best first, each with its value and reasons.

    The advice rests only on what the player to move may know. There is none for chance, for a
    finished game, or for the view of a player who is waiting with a hidden hand.

    >>> from boxgames_core import TicTacToe
    >>> best = advise(TicTacToe.from_text("XX./OO./..."))[0]
    >>> best.move, best.value
    (3, 1)
    """
    game = game_of(position)
    if not open_moves(position) or position.turn == CHANCE:
        return []
    view = position.view(position.turn) if isinstance(position, Position) else position
    return list(game.coach.advise(view))
