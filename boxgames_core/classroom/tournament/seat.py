"""A pupil's board in one game of a tournament."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from boxgames_core.app.box import GESTURES, Box
from boxgames_core.app.jobs import Job
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.tournament import contest, tournament
from boxgames_core.classroom.tournament.schedule import Pairing
from boxgames_core.classroom.tournament.tournament import Tournament
from boxgames_core.classroom.trouble import Refused
from boxgames_core.core.advice import FAIR
from boxgames_core.scene.page import Control, Page
from boxgames_core.text import Text, Words

_BARRED = frozenset({"language", "learn", "practise"})
"""The board speaks the class's language, and a course would lead away while the clock runs."""


def game_named(room: Classroom, board: str) -> tuple[Tournament, int] | None:
    id, _, number = board.rpartition("/")
    cup = tournament.find(room, id)
    return (cup, int(number)) if cup and re.fullmatch("[1-9][0-9]*", number) else None


class _ClassesBox(Box):
    def current(self) -> Page:
        """The Box acts only on what is on its page."""
        page = super().current()
        note, dialog = page.note, page.dialog
        if note:
            note = replace(note, controls=_allowed(note.controls))
        if dialog:
            sections = [replace(s, controls=_allowed(s.controls)) for s in dialog.sections]
            dialog = replace(dialog, sections=sections)
        players = [replace(p, details=[*map(_shortened, p.details)]) for p in page.players]
        return replace(page, bar=_allowed(page.bar), note=note, dialog=dialog, players=players)


def _shortened(detail: Words) -> Words:
    """The computer's seat has "Computer" for its name already."""
    return Text(f"seat.{FAIR}.short") if detail == Text(f"seat.{FAIR}") else detail


def _allowed(controls: Iterable[Control]) -> list[Control]:
    return [control for control in controls if control.name not in _BARRED]


class SeatCopy:
    """A `Runner` drives it, as it does a class's other boards. It takes only gestures."""

    def __init__(self, cup: Tournament, number: int, who: int) -> None:
        """Raises `Refused` unless this is their game, and it runs."""
        self._cup, self._number, self._who = cup, number, who
        self._name = secrets.token_hex(4)
        self._seat = self._pairing().players.index(who)
        self.box = _ClassesBox(cup.room.plan.language, in_app=False)
        self.box.sit_at(cup.contest(number).table, contest.member(self._seat))

    def _pairing(self) -> Pairing:
        pairing = self._cup.pairing(self._number)
        if not (pairing and pairing.is_live and self._who in pairing.players):
            raise Refused(Text("cup.you.not_yours"))
        return pairing

    def catch_up(self) -> None:
        """Raises `Refused` if this copy has to go."""
        names = self._cup.names()
        self._cup.contest(self._number).name([names[who] for who in self._pairing().players])

    def set_present(self, is_present: bool) -> None:
        self.box.set_present(is_present)

    def close(self) -> None:
        self.box.close()

    def handle(self, message: object) -> None:
        """A greeting brings the taps that a server which is gone has not answered."""
        if not isinstance(message, dict):
            return
        may_move = any(pairing.number == self._number for pairing in self._cup.live())
        known = ("do", "room", "where", "events") if may_move else ("do", "room")
        if message.get("do") in ("hello", "room"):
            self.box.handle({name: message[name] for name in known if name in message})
        elif message.get("do") in GESTURES and may_move:
            self.box.handle({name: value for name, value in message.items() if name != "stored"})

    def page(self) -> dict[str, Any]:
        return self.box.page() | {"copy": self._name, "store": {}, "save": None}

    def job(self) -> Job | None:
        return self.box.job()

    def finish(self, job: Job, result: object) -> None:
        self.box.finish(job, result)
