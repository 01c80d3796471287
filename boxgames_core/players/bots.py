"""Ready-made players for every game.

A bot is a function `bot(view, moves, rng)`. It gets what its player may know, the legal moves
and a `random.Random`, and returns one of the moves.
"""

from collections.abc import Sequence
from random import Random

from boxgames_core.core.advice import FAIR, GENTLE, STRONG
from boxgames_core.core.playout import Bot
from boxgames_core.core.position import AnyView, Move, Position, View
from boxgames_core.games import game_of

__all__ = ["Bot", "eager", "fair", "gentle", "random", "strong"]

_WITHOUT_A_VIEW = ("draw", "keep", "double", "drop")


def random(view: AnyView, moves: Sequence[Move], rng: Random) -> Move:
    """Any legal move."""
    return rng.choice(moves)


def eager(view: AnyView, moves: Sequence[Move], rng: Random) -> Move:
    """Any move that gets on with the game. In Upturn, for one, it draws only if it must."""
    if isinstance(view, View):
        return rng.choice(view._without_last_resorts(moves) or moves)
    last_resorts = getattr(view, "last_resorts", _WITHOUT_A_VIEW)
    return rng.choice([move for move in moves if str(move) not in last_resorts] or moves)


def gentle(view: AnyView, moves: Sequence[Move], rng: Random) -> Move:
    """The table's weakest opponent, whom a small child can beat."""
    return _opponent(GENTLE, view, moves, rng)


def fair(view: AnyView, moves: Sequence[Move], rng: Random) -> Move:
    """The table's middle opponent."""
    return _opponent(FAIR, view, moves, rng)


def strong(view: AnyView, moves: Sequence[Move], rng: Random) -> Move:
    """The table's best opponent."""
    return _opponent(STRONG, view, moves, rng)


def _opponent(strength: int, view: AnyView, moves: Sequence[Move], rng: Random) -> Move:
    """A pupil's bot may pass on only some of the legal moves; the answer is one of those."""
    if len(moves) == 1:
        return moves[0]
    coach = game_of(view).coach
    view = view.view(view.turn) if isinstance(view, Position) else view
    choice: Move = coach.choose(view, strength, rng)
    if choice in moves:
        return choice
    return next((advice.move for advice in coach.advise(view) if advice.move in moves), choice)
