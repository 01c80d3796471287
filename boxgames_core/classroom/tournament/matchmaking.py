"""Decides when somebody who is free gets the next game."""

from collections.abc import Mapping
from random import Random

from boxgames_core.classroom.tournament.pairing import History, Pair, paired
from boxgames_core.classroom.tournament.schedule import COMPUTER, Player, Schedule

REST = 8.0
"""Seconds in which to look at the last game's end."""
PATIENCE = 20.0
"""Seconds until one gets the computer, or an earlier opponent, for want of anybody new."""


def in_this_round(schedule: Schedule, player: Player) -> bool:
    return any(p.round == schedule.round and p.ending != "void" for p in schedule.of(player))


def due(schedule: Schedule, waited: Mapping[Player, float], rng: Random) -> list[Pair]:
    """The games that begin now, given for how many seconds each player has been free."""
    rested = [who for who, seconds in waited.items() if seconds >= REST]
    if not rested:
        return []
    history = History(schedule.pairings)

    def is_due(pair: Pair) -> bool:
        if COMPUTER not in pair and not history.meetings(pair):
            return True
        is_patient = all(waited[who] < PATIENCE for who in pair if who != COMPUTER)
        return not is_patient and (COMPUTER not in pair or len(rested) == len(waited))

    return list(filter(is_due, paired(rested, history, rng)))
