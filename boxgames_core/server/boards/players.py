"""The open pages, each with its `Box`. A Box outlasts its socket, so a cut costs nothing."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol

from boxgames_core.app.box import Box
from boxgames_core.app.runner import Cancel, Runner
from boxgames_core.classroom.codes import digest
from boxgames_core.server.boards.changes import changes
from boxgames_core.server.boards.thinkers import Thinkers
from boxgames_core.table.shared.tables import Tables

_SILENT_BEATS, _GRACE_BEATS = 2.5, 0.8
"""When a page counts as away: after so much silence, or so long after its line has closed."""


class Line(Protocol):
    """A connection to a page."""

    def send(self, text: str, then: Callable[[], None]) -> None:
        """Call `then` once the text has left."""

    def close(self) -> None: ...


class LoopHost:
    """Waits and thinks for a `Runner`, on the event loop."""

    def __init__(self, thinkers: Thinkers) -> None:
        self._thinkers, self._turn = thinkers, asyncio.Lock()

    def wait(self, seconds: float, done: Callable[[], None]) -> Cancel:
        return self._after(lambda: asyncio.sleep(seconds), lambda _: done())

    def think(self, work: Callable[[], Any], done: Callable[[Any], None]) -> Cancel:
        return self._after(lambda: self._thinkers.think(work), done)

    def _after(self, begin: Callable[[], Awaitable[Any]], done: Callable[[Any], None]) -> Cancel:
        async def run() -> None:
            result = await begin()
            async with self._turn:
                done(result)

        return asyncio.create_task(run()).cancel


class Player(LoopHost):
    """One page's Box, and its host."""

    def __init__(self, thinkers: Thinkers, tables: Tables, beat: float) -> None:
        super().__init__(thinkers)
        self._loop, self._beat = asyncio.get_running_loop(), beat
        self._box = Box(tables=tables, changed=self._table_has_changed)
        self._runner = Runner(self._box, self)
        self._page: dict[str, Any] | None = None
        self._sent: dict[str, Any] | None = None
        """The page that the browser will have once it has read all that is on the line."""
        self._sending = False
        self.line: Line | None = None
        self.seen = time.monotonic()
        self._is_present, self._is_stale = True, False
        self._leaving: asyncio.TimerHandle | None = None

    async def connect(self, line: Line) -> None:
        """Take a new line in place of the old one, which may have died in silence."""
        async with self._turn:
            self.hang_up()
            self.line = line
            self._note_life()
            self._runner.update()
            self._send()

    def hang_up(self) -> None:
        """The computer waits meanwhile, so that nobody misses a call for want of a network."""
        if self.line:
            self.line.close()
        self.line, self._sent, self._sending = None, None, False
        self._runner.rest()
        self._leave_after(_GRACE_BEATS, self._be_away)

    def end(self) -> None:
        """Its seat at a table looks taken for a moment longer, as this may be a reload."""
        self.hang_up()
        self._leave_after(_GRACE_BEATS if self._box.shared else 0, self._box.close)

    async def hear_beat(self) -> None:
        async with self._turn:
            self._note_life()

    async def receive(self, message: object) -> None:
        async with self._turn:
            self._note_life()
            if secret := _device_secret(message):
                self._box.identify(digest(secret))
            if _is_on_the_board(message):
                self._runner.apply(message)
            else:  # it may read a long game or draw a QR code, and others should not wait for that
                await asyncio.to_thread(self._prepare, message)
            if self.line:
                self._runner.update()

    def _prepare(self, message: object) -> None:
        self._runner.apply(message)
        self._box.page()

    # At a shared table

    def _note_life(self) -> None:
        if self.line:
            self.seen = time.monotonic()
            self._leave_after(_SILENT_BEATS, self._be_away)
            if not self._is_present:
                self._is_present = True
                self._box.set_present(True)

    def _be_away(self) -> None:
        self._is_present = False
        self._box.set_present(False)

    def _leave_after(self, beats: float, leave: Callable[[], None]) -> None:
        def unless_back() -> None:
            if self._leaving is timer:
                self._leaving = None
                leave()

        if self._leaving:
            self._leaving.cancel()
        timer = self._leaving = self._loop.call_later(beats * self._beat, self.wait, 0, unless_back)

    def _table_has_changed(self) -> None:
        """From any thread. Several changes in a row cost one page."""
        if not self._is_stale:
            self._is_stale = True
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self.wait, 0, self._catch_up)

    def _catch_up(self) -> None:
        self._is_stale = False
        if self.line:
            self._runner.update()

    # For the runner

    def show(self, page: dict[str, Any]) -> None:
        self._page = page
        self._send()

    def _send(self) -> None:
        """While the line is choked, pages do not queue up: only the newest is sent after it."""
        if self.line and not self._sending and self._page is not self._sent:
            line, change = self.line, changes(self._sent, self._page)
            self._sent, self._sending = self._page, True
            line.send(json.dumps(change, separators=(",", ":")), lambda: self._go_on(line))

    def _go_on(self, line: Line) -> None:
        if line is self.line:
            self._sending = False
            self._send()


def _device_secret(message: object) -> str | None:
    match message:
        case {"do": "hello", "device": str(secret)} if re.fullmatch("[0-9a-f]{32}", secret):
            return secret
    return None


def _is_on_the_board(message: object) -> bool:
    match message:
        case {"do": "press", "name": str(name)}:
            return name.startswith("!")
        case {"do": "touch" | "lift" | "drop" | "look" | "room"}:
            return True
    return False


class Players:
    def __init__(self, limit: int, idle: float, beat: float) -> None:
        self.limit, self.idle, self._beat = limit, idle, beat
        self._by_ticket: dict[str, Player] = {}
        self.thinkers = Thinkers()

    def __len__(self) -> int:
        return len(self._by_ticket)

    def connected(self) -> int:
        return sum(player.line is not None for player in self._by_ticket.values())

    def admit(self, ticket: str, tables: Tables) -> Player | None:
        """The player with this ticket, or a new one; None if there is no place for one."""
        if ticket not in self._by_ticket:
            if len(self) >= self.limit:
                away = (other for other, player in self._by_ticket.items() if not player.line)
                if (other := next(away, None)) is None:
                    return None
                self.dismiss(other)  # their browser has their game
            self._by_ticket[ticket] = Player(self.thinkers, tables, self._beat)
        return self._by_ticket[ticket]

    def dismiss(self, ticket: str) -> None:
        with suppress(KeyError):
            self._by_ticket.pop(ticket).end()

    async def look_after(self) -> None:
        """For as long as the server runs, dismiss those who give no sign of life."""
        try:
            while True:
                await asyncio.sleep(min(self.idle / 4, 10))
                for ticket, player in list(self._by_ticket.items()):
                    if time.monotonic() - player.seen > self.idle:
                        self.dismiss(ticket)
        finally:
            for ticket in list(self._by_ticket):
                self.dismiss(ticket)
            self.thinkers.close()
