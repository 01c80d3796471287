"""One game played to its end, for whoever wants to judge a position by trying it."""

from functools import lru_cache
from importlib import import_module
from random import Random
from typing import Any

from boxgames_core.core.playout import Bot, QuickPlayout, play_on
from boxgames_core.core.position import AnyPosition, Outcome, Position, View, check_rng, check_start
from boxgames_core.core.transcript import MAX_MOVES
from boxgames_core.games import FIRST, GAMES
from boxgames_core.players.bots import eager, random


def playout(position: AnyPosition, rng: Random, bot: Bot | None = None) -> Outcome:
    """The outcome when `bot`, by default `bots.eager`, plays every seat and `rng` the dice.

    A game that has not ended after 20,000 moves has no winners, and the rule "unfinished".

    >>> from boxgames_core import TicTacToe, bots
    >>> playout(TicTacToe(), Random(1), bots.strong).winners
    ()
    """
    check_rng(rng)
    bot = eager if bot is None else bot
    if (bot is eager or bot is random) and (quick := _quick_playout(type(position))):
        return quick(position, rng, bot is eager)
    if isinstance(position, View) and not isinstance(position, Position):
        raise TypeError("A view lacks the secrets. Use playout(view.sample(rng), rng).")
    check_start(position)
    if not callable(bot):
        raise TypeError(f"bot is a function, such as bots.random, not {bot!r:.80}.")
    return play_on(position, rng, bot, MAX_MOVES)[0]


@lru_cache(maxsize=64)
def _quick_playout(kind: Any) -> QuickPlayout | None:
    """Our own games have one. A subclass has none, as it may have changed any rule."""
    name = getattr(kind, "game", None)
    if name not in FIRST or GAMES[name].position is not kind:
        return None
    quick: QuickPlayout = import_module(f"{GAMES[name].package}.engine.playout").play_out
    return quick
