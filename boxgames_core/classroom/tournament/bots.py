"""Bots that enter beside people. The server knows their names, and asks the kernel for moves.

One from the rule builder is its owner's taps there, which the kernel turns into a function.
"""

from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.tournament.schedule import EnteredBot, Schedule, built_by

MOST_FAULTS = 2
"""A bot that fails again and again would only hand out points."""

Question: TypeAlias = tuple[str, int, int, int]
"""The tournament, the game, the seat, and how many moves have been made."""


@dataclass
class Offer:
    """What the kernel that is connected now can play."""

    files: dict[str, dict[str, str]] = field(default_factory=dict)
    """By tournament and name, each bot's mark."""
    benches: dict[str, list[str]] = field(default_factory=dict)
    """Each rule builder's games, in their order."""
    answers: dict[Question, dict[str, Any]] = field(default_factory=dict)
    """Each has a "move" or a "fault", and has yet to be played."""

    def has(self, tournament: str, bot: EnteredBot) -> bool:
        if bot.bench:
            return bot.bench in self.benches
        return bot.name in self.files.get(tournament, ())


def offer(room: Classroom) -> Offer:
    return room.companion(_offer)


def _offer(_room: Classroom) -> Offer:
    return Offer()


def new_files(room: Classroom, tournament: str, schedule: Schedule) -> list[EnteredBot]:
    """Those that have not been entered as they are now."""
    known = {(bot.name, bot.mark) for bot in schedule.bots}
    files = offer(room).files.get(tournament, {}).items()
    return [
        EnteredBot(f"file {name}", name, mark) for name, mark in files if (name, mark) not in known
    ]


def built(room: Classroom, who: int, game: str) -> EnteredBot | None:
    """Their bot for this game, if they have worked on one."""
    for bench, games in offer(room).benches.items():
        tapped = (e.get("game") for e in room.state(who, bench).get("events", ()) if "rule" in e)
        if game in games and games.index(game) in tapped:
            return EnteredBot(built_by(who), owner=who, bench=bench)
    return None


def with_entered(schedule: Schedule, bots: list[EnteredBot]) -> Schedule:
    """One that is entered again keeps its points, and starts with no faults."""
    return schedule.with_bots(*(replace(bot, since=len(schedule.pairings)) for bot in bots))


def has_owner(room: Classroom, bot: EnteredBot) -> bool:
    """A removed pupil's bot goes with them."""
    return bot.owner in (None, TEACHER) or bot.owner in room.pupils


def is_out(schedule: Schedule, bot: EnteredBot) -> bool:
    games = (p for p in schedule.of(bot.id) if p.number > bot.since and p.ending == "fault")
    return bot.is_withdrawn or sum(not p.share(bot.id) for p in games) >= MOST_FAULTS
