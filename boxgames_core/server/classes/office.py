"""All that one server knows about its classes while it runs."""

import asyncio
import os
import secrets
import time
from contextlib import suppress
from urllib.parse import urljoin

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.folder import Running, point_to, write_server
from boxgames_core.classroom.limits import Limits
from boxgames_core.classroom.pairing import Pairing, Passes
from boxgames_core.classroom.school import MOST_CLASSES, School
from boxgames_core.classroom.trouble import NotStored, Refused
from boxgames_core.server import welcome
from boxgames_core.server.boards.thinkers import Thinkers
from boxgames_core.server.classes.audience import Audience
from boxgames_core.server.classes.data import DataFolder
from boxgames_core.server.classes.leaders import LINGER, Leaders
from boxgames_core.server.classes.lines import surviving
from boxgames_core.server.classes.tournaments import Conductor
from boxgames_core.server.settings import Settings
from boxgames_core.text import Text

_AWAKE = LINGER + 10
"""Seconds that a class stays in memory after its last page."""
_ADDRESSES_HOLD = 20
"""Seconds. A laptop may join the room's network after the server has started."""


class Office:
    def __init__(self, chosen: Settings, data: DataFolder, thinkers: Thinkers) -> None:
        self.chosen, self.data, self.thinkers = chosen, data, thinkers
        self.secret = secrets.token_urlsafe(32)
        self.limits, self.passes, self.leaders = Limits(), Passes(), Leaders(chosen)
        self.turn = asyncio.Lock()
        """Tablets are brought up to date one at a time."""
        self._room_urls: tuple[float, list[str]] | None = None
        self._is_announced = False

    @property
    def school(self) -> School:
        """Raises `NotStored` for as long as the folder cannot be used."""
        return self.data.open()

    def _awake(self) -> list[Classroom]:
        return list(self.data.school.awake.values()) if self.data.school else []

    def find(self, typed_code: str) -> Classroom | None:
        if room := self.school.find(typed_code):
            room.pictures_at = f"{self.chosen.base}api/classes/{room.plan.code}/pictures/"
        return room

    def delete(self, room: Classroom, why: Text) -> None:
        self.school.delete(room.plan.code)
        room.companion(Audience).close(why)
        room.companion(Conductor).close()
        self.leaders.end(room)

    def make_room(self) -> None:
        """On a full server, the oldest class that nobody ever joined gives way to a new one."""
        plans = self.school.plans()
        empty = [plan for plan in plans if not plan.joined and plan.code not in self.school.awake]
        if len(plans) >= MOST_CLASSES and empty:
            self.school.delete(min(empty, key=lambda plan: plan.used).code)

    def pair(self, room: Classroom, typed: str, asker: tuple[str, str]) -> None:
        self.limits.wrong_numbers.check(*asker)
        try:
            room.companion(Pairing).pair(typed)
        except Refused:
            self.limits.wrong_numbers.count(*asker)
            raise

    def room_urls(self) -> list[str]:
        if not self._room_urls or time.monotonic() - self._room_urls[0] > _ADDRESSES_HOLD:
            self._room_urls = time.monotonic(), welcome.room_urls(self.chosen)
        return self._room_urls[1]

    def url_for_others(self, box: str) -> str:
        """The box's address for other devices, from the one that a browser has. It ends in `/`."""
        if public := self.chosen.public_url:
            box = urljoin(box, public)
        elif not welcome.is_reachable(box):
            box = next(iter(self.room_urls()), box)
        return f"{box.rstrip('/')}/"

    def announce(self, chosen: Settings) -> None:
        """Tell a teacher's Python where the server listens now."""
        self.chosen, self._room_urls, self._is_announced = chosen, None, False
        self._leave_note()
        for room in self._awake():
            for page in room.companion(Audience).pages:
                page.socket.close()  # It comes back, and shows the new link.

    def _leave_note(self) -> None:
        if self.data.school and not self._is_announced:
            running = Running(
                welcome.own_url(self.chosen), self.room_urls(), self.secret, os.getpid()
            )
            with suppress(OSError):  # A class that is started in a browser does without.
                write_server(self.data.path, running)
                self._is_announced = True
                if self.chosen.data:
                    point_to(self.data.path)

    def lines(self) -> int:
        """How many pages and teachers' own kernels are connected."""
        audiences = (room.companion(Audience) for room in self._awake())
        return sum(len(a.pages) + bool(a.kernel and not a.kernel.is_ours) for a in audiences)

    async def look_after(self) -> None:
        """For as long as the server runs."""
        try:
            while True:
                with surviving():
                    self.tidy()
                await asyncio.sleep(1)
        finally:
            for room in self._awake():
                room.companion(Audience).close(None)
                room.companion(Conductor).close()
            self.leaders.close()

    def tidy(self) -> None:
        if not (school := self.data.school):
            return
        self._leave_note()
        self.leaders.look_after(self._awake())
        for room in self._awake():
            audience = room.companion(Audience)
            audience.look_after(self.chosen.idle)
            room.companion(Conductor).tick(self.thinkers)
            if not audience.kernel and time.monotonic() - audience.seen > _AWAKE:
                self.leaders.end(room)
                room.companion(Conductor).close()
                school.rest(room.plan.code)
        with suppress(NotStored):  # The next answer will tell the teacher.
            school.store.settle()
            for code in school.expired()[:1]:
                if expired := self.find(code):
                    self.delete(expired, Text("class.gone.expired"))
