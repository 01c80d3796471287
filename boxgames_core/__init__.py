"""Upturn, backgammon, peg solitaire and tic-tac-toe: their rules, advice and boards.

>>> from boxgames_core import Solitaire
>>> [str(move) for move in Solitaire().play("d2-d4").legal_moves()]
['b3-d3', 'f3-d3', 'd5-d3']
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from boxgames_core.core.errors import IllegalMove, InvalidText
    from boxgames_core.core.position import CHANCE, Outcome, Position
    from boxgames_core.games.backgammon.rules import Backgammon
    from boxgames_core.games.solitaire.rules import Solitaire
    from boxgames_core.games.tictactoe.rules import TicTacToe
    from boxgames_core.games.upturn.rules import Upturn
    from boxgames_core.players import bots
    from boxgames_core.players.advise import advise
    from boxgames_core.players.arena import arena
    from boxgames_core.players.playout import playout
    from boxgames_core.players.round_robin import round_robin
    from boxgames_core.records.record import Record
    from boxgames_core.widgets import learn, play

__all__ = [
    "CHANCE",
    "Backgammon",
    "IllegalMove",
    "InvalidText",
    "Outcome",
    "Position",
    "Record",
    "Solitaire",
    "TicTacToe",
    "Upturn",
    "advise",
    "arena",
    "bots",
    "learn",
    "play",
    "playout",
    "round_robin",
]

# Each name loads when it is first used, so that a bot never waits for Jupyter's widgets.
_HOMES = {
    "CHANCE": "core.position",
    "IllegalMove": "core.errors",
    "InvalidText": "core.errors",
    "Outcome": "core.position",
    "Position": "core.position",
    "playout": "players.playout",
    "Record": "records.record",
    "advise": "players.advise",
    "arena": "players.arena",
    "bots": "players.bots",
    "learn": "widgets",
    "play": "widgets",
    "round_robin": "players.round_robin",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name not in _HOMES:
        return import_module(f"{__name__}.games").GAMES[name.lower()].position
    module = import_module(f"{__name__}.{_HOMES[name]}")
    return module if name == "bots" else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
