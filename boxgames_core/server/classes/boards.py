"""A class's boards over a page's socket. Each member's copy outlasts the socket for a while."""

import asyncio
from collections.abc import Callable
from typing import Any

from boxgames_core.app.runner import Runner
from boxgames_core.classroom.activities.copies import Copy
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.tournament.seat import SeatCopy, game_named
from boxgames_core.classroom.trouble import Refused
from boxgames_core.server.boards.changes import changes
from boxgames_core.server.boards.players import LoopHost
from boxgames_core.server.boards.thinkers import Thinkers

LINGERS = 60.0
"""Seconds for which a copy that nobody looks at keeps a begun move or an open dialog."""
MOST_OPEN = 24
"""Boards on one page."""


class ClassBoards:
    """Takes `{"board": ID, "event": …}`, and sends `{"board": ID, "change": …}`."""

    def __init__(
        self, room: Classroom, who: int, thinkers: Thinkers, send: Callable[[dict[str, Any]], None]
    ) -> None:
        self._room, self._who, self._thinkers, self._send = room, who, thinkers, send
        self._sent: dict[str, dict[str, Any] | None] = {}
        """The boards that this page shows, each with the last that it was sent of it."""
        self._hosts = room.companion(_Hosts)

    async def receive(self, message: object) -> None:
        match message:
            case {"board": str(id), "event": {"do": "leave"}}:
                self._leave(id)
            case {"board": str(id), "event": dict(event)} if len(id) <= 200:
                if id not in self._sent and len(self._sent) >= MOST_OPEN:
                    self._leave(next(iter(self._sent)))
                if id not in self._sent or event.get("do") in ("hello", "look"):
                    self._sent[id] = None
                    self._hosts.pages.add(self)
                if host := self._attend(id):
                    host.runner.receive(event)

    def _attend(self, id: str) -> "_Host | None":
        """The host of a board that is up to date, or else the page is told why there is none."""
        try:
            host = self._hosts.of(self._who, id, self._thinkers)
        except Refused as refusal:
            self.show(id, {"closed": refusal.text.say(self._room.plan.language)})
            return None
        host.join(self)
        return host

    def catch_up(self, who: int | None, block: str | None) -> None:
        for id in list(self._sent):
            is_concerned = who in (None, self._who) or (id == block and TEACHER in (who, self._who))
            if is_concerned and (host := self._attend(id)):
                host.runner.update()
                self.show(id, host.page)

    def show(self, id: str, page: dict[str, Any]) -> None:
        if page != self._sent[id]:
            change, self._sent[id] = changes(self._sent[id], page), page
            self._send({"board": id, "change": change})

    def _leave(self, id: str) -> None:
        self._sent.pop(id, None)
        if host := self._hosts.by_place.get((self._who, id)):
            host.leave(self)

    def close(self) -> None:
        self._hosts.pages.discard(self)
        for id in list(self._sent):
            self._leave(id)


class _Host(LoopHost):
    """Runs one copy for all pages that show it. While none does, the computer waits."""

    def __init__(
        self, copy: Copy | SeatCopy, id: str, thinkers: Thinkers, forget: Callable[[], object]
    ):
        super().__init__(thinkers)
        self.copy, self.runner = copy, Runner(copy, self)
        self.page: dict[str, Any] = {}
        self._id, self._forget = id, forget
        self._pages: set[ClassBoards] = set()
        self._ending: asyncio.TimerHandle | None = None

    def show(self, page: dict[str, Any]) -> None:
        self.page = page
        for each in list(self._pages):
            each.show(self._id, page)

    def join(self, page: ClassBoards) -> None:
        self._pages.add(page)
        self.copy.set_present(True)
        if self._ending:
            self._ending.cancel()
            self._ending = None

    def leave(self, page: ClassBoards) -> None:
        self._pages.discard(page)
        if not (self._pages or self._ending):
            self.runner.rest()
            self.copy.set_present(False)
            self._ending = asyncio.get_running_loop().call_later(LINGERS, self._forget)

    def close(self) -> None:
        self._pages.clear()
        self.copy.close()
        self.runner.rest()
        if self._ending:
            self._ending.cancel()


class _Hosts:
    """All of one class. They hear of its changes once the change at hand is complete."""

    def __init__(self, room: Classroom) -> None:
        self._room = room
        self.by_place: dict[tuple[int, str], _Host] = {}
        self.pages: set[ClassBoards] = set()
        self._news: set[tuple[int | None, str | None]] = set()
        room.observers.append(self._hear)

    def of(self, who: int, id: str, thinkers: Thinkers) -> _Host:
        if not (host := self.by_place.get((who, id))):
            game = game_named(self._room, id)
            copy = SeatCopy(*game, who) if game else Copy(self._room, who, id)
            host = self.by_place[who, id] = _Host(copy, id, thinkers, lambda: self._drop(who, id))
        try:
            host.copy.catch_up()
        except Refused:
            self._drop(who, id)
            raise
        return host

    def _drop(self, who: int, id: str) -> None:
        self.by_place.pop((who, id)).close()

    def _hear(self, who: int | None, block: str | None) -> None:
        if self.pages:
            if not self._news:
                asyncio.get_running_loop().call_soon(self._pass_on)
            self._news.add((who, block))

    def _pass_on(self) -> None:
        news, self._news = self._news, set()
        for who, block in news:
            for page in list(self.pages):
                page.catch_up(who, block)
