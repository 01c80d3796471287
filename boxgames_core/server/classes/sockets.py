"""A class's websockets. Each message is JSON, or empty to ask for a sign of life."""

import asyncio
import math
import time
from collections.abc import Awaitable
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.kernel_line import KernelLine
from boxgames_core.classroom.limits import LETTERS_A_MESSAGE, SECONDS_A_MESSAGE
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.screens.desk import Desk
from boxgames_core.classroom.screens.projector import Projector
from boxgames_core.classroom.screens.tablet import Tablet
from boxgames_core.classroom.state import TEACHER, Pupil
from boxgames_core.classroom.trouble import NotStored
from boxgames_core.server.classes import lines, solutions
from boxgames_core.server.classes.audience import DELETED, REPLACED, Audience
from boxgames_core.server.classes.boards import ClassBoards
from boxgames_core.server.classes.judging import judge_all
from boxgames_core.server.classes.lines import KernelsLine, PageLine, Screen
from boxgames_core.server.classes.requests import ClassRequest
from boxgames_core.text import Text

_MIB = 1024 * 1024
_OPENING = 5
_GAPS = {"tablet": 0.2, "projector": 0.08, "desk": 0.25}
"""Seconds for which each gathers what others have done."""


class _Socket(ClassRequest, WebSocketHandler):
    _unsent = 0
    _most_unsent = math.inf

    def check_origin(self, origin: str) -> bool:
        return self.visitor.is_from_our_page()

    def found(self, code: str) -> Classroom | None:
        try:
            return self.office.find(code)
        except NotStored as error:
            raise HTTPError(503) from error

    def context(self, room: Classroom) -> Context:
        office, asker = self.office, self.asker
        return Context(
            self.chosen.base,
            *self.visitor.join_url(room.plan.code),
            room.plan.language,
            office.school.expires(room.plan),
            pair=lambda number: office.pair(room, number, asker),
            delete=lambda: office.delete(room, Text("class.gone.deleted")),
            has_solutions=solutions.are_allowed(room, self.chosen),
        )

    def transmit(self, text: str) -> Awaitable[None]:
        left = asyncio.get_running_loop().create_future()

        def done(written: "asyncio.Future[None]") -> None:
            self._unsent -= 1
            if not written.cancelled():
                written.exception()
            left.set_result(None)

        try:
            self.write_message(text.encode(errors="replace")).add_done_callback(done)
            self._unsent += 1
        except WebSocketClosedError:
            left.set_result(None)
        if self._unsent > self._most_unsent:
            self.close()
        return left


class PageSocket(_Socket):
    _most_unsent = 500
    """Messages. A page that reads none of them loses its socket, and starts afresh."""
    _line: PageLine | None = None
    _room: Classroom | None = None

    @property
    def max_message_size(self) -> int:
        return _MIB + 4096  # A card's work at its fullest, in letters of four bytes.

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1, "mem_level": 5}  # For a crowded Wi-Fi.

    async def prepare(self) -> None:
        """A new socket costs a whole page, so it counts as several messages."""
        self._kind = self.path_args[1]
        room, seat = self._admitted()
        self._sender = seat.number if seat else self._kind
        if room:
            allowance = room.companion(Audience).messages
            if allowance.wait(self._sender, _OPENING):
                raise HTTPError(429)
            allowance.spend(self._sender, _OPENING)
        if room and self._kind == "desk":
            await judge_all(room)

    def _admitted(self) -> tuple[Classroom | None, Pupil | None]:
        room = self.found(self.path_args[0])
        if room and self._kind == "tablet":
            return (room, seat) if (seat := self.visitor.seat(room)) else (None, None)
        return (room, None) if room and self.visitor.leads(room) else (None, None)

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        room, seat = self._admitted()
        if not room:
            self.dismiss(Text("class.gone.seat" if self._kind == "tablet" else "class.no_key"))
            return
        who, turn = (seat.number, self.office.turn) if seat else (TEACHER, None)
        self._room, audience, screen = room, room.companion(Audience), self._screen(room, who)
        self._boards = ClassBoards(room, who, self.office.thinkers, self._send_board)
        self._line = PageLine(
            self, _GAPS[self._kind], turn, seat=seat, screen=screen, drawn=audience.mark_kernel
        )
        audience.add(self._line)
        if self._kind == "projector":
            self.office.leaders.renew(room)
        self.office.leaders.wake(room)

    def _screen(self, room: Classroom, who: int) -> Screen:
        if self._kind == "tablet":
            return Tablet(room, who, self.context(room))
        return (Desk if self._kind == "desk" else Projector)(room, self.context(room))

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no more until this returns, so a flood slows only its sender."""
        if not (line := self._line) or not self._room:
            return
        audience, cost = self._room.companion(Audience), 1 + len(message) / LETTERS_A_MESSAGE
        wait = audience.messages.wait(self._sender, cost)
        audience.messages.spend(self._sender, cost)
        await asyncio.sleep(wait)
        if not line.is_open:
            return
        line.heard = time.monotonic()
        if line.who != TEACHER and line.who not in self._room.present:
            audience.count_present()
        if not message:
            self.transmit("")
            return
        audience.acted, data = line.heard, lines.parsed(message)
        began = time.thread_time()
        if isinstance(data, dict) and "board" in data and "event" in data:
            with lines.surviving():
                await self._boards.receive(data)
            self.transmit("")
        else:
            line.receive(data)
        if line.who != TEACHER:
            audience.messages.spend(self._sender, (time.thread_time() - began) / SECONDS_A_MESSAGE)

    def dismiss(self, why: Text, *, reload: bool = False) -> None:
        language = self._room.plan.language if self._room else self.language
        self._close_boards()
        below, label = ("join", "class.gone.join") if self._kind == "tablet" else ("", "site.home")
        farewell = {
            "gone": why.say(language),
            "link": self.chosen.base + (below or f"{language}/"),
            "label": Text(label).say(language),
            "reload": reload,
        }
        self.transmit(lines.written(farewell))
        self.close()

    def _send_board(self, change: dict[str, Any]) -> None:
        self.transmit(lines.written(change))

    def _close_boards(self) -> None:
        if self._line:
            with lines.surviving():
                self._boards.close()

    def on_close(self) -> None:
        self._close_boards()
        if self._line and self._room:
            self._room.companion(Audience).remove(self._line)


class KernelSocket(_Socket):
    """A deck's HTML is trusted, so a kernel needs more than a teacher's key."""

    _line: KernelsLine | None = None

    @property
    def max_message_size(self) -> int:
        return 64 * _MIB

    def prepare(self) -> None:
        room = self.found(self.path_args[0])
        self._is_ours = bool(room and self.office.leaders.has_secret(room, self.visitor.bearer))
        if not (self._is_ours or self.visitor.has_servers_secret()):
            raise HTTPError(403)
        if not room:
            raise HTTPError(404)

    def open(self, *parts: str, **_: str) -> None:
        self.set_nodelay(True)
        if not (room := self.found(parts[0])):
            self.close(DELETED)
            return
        self._audience = room.companion(Audience)
        self._audience.detach(REPLACED)
        if not self._is_ours:
            self.office.leaders.end(room)
        self._line = KernelsLine(self, KernelLine(room, self.context(room)), is_ours=self._is_ours)
        self._audience.attach(self._line)

    async def on_message(self, message: str | bytes) -> None:
        if not message:
            self.transmit("")
        elif self._line and self._line.is_open:
            self._line.receive(lines.parsed(message))
        await asyncio.sleep(0)

    def on_close(self) -> None:
        if self._line and self._audience.kernel is self._line:
            self._audience.detach()
