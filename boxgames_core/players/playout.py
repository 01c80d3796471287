"""One game played to its end, for whoever wants to judge a position by trying it."""

from random import Random

from boxgames_core.core.playout import Bot, play_on
from boxgames_core.core.position import AnyPosition, Outcome, check_rng, check_start
from boxgames_core.core.transcript import MAX_MOVES
from boxgames_core.players.bots import eager


def playout(position: AnyPosition, rng: Random, bot: Bot | None = None) -> Outcome:
    """The outcome when `bot`, by default `bots.eager`, plays every seat and `rng` the dice.

    A game that has not ended after 20,000 moves has no winners, and the rule "unfinished".

    >>> from boxgames_core import TicTacToe, bots
    >>> playout(TicTacToe(), Random(1), bots.strong).winners
    ()
    """
    check_start(position)
    check_rng(rng)
    return play_on(position, rng, bot or eager, MAX_MOVES)[0]
