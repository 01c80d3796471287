"""The line to a page or a kernel, and when it is sent the news."""

import asyncio
import json
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from typing import Any, Protocol

from boxgames_core.classroom.state import TEACHER, Pupil
from boxgames_core.server.boards.changes import changes
from boxgames_core.server.replies import log
from boxgames_core.text import Text

_REST = 4
"""A line rests this many times as long as its last news took to make."""


class Socket(Protocol):
    def transmit(self, text: str) -> Awaitable[None]:
        """It is done once the text has left, or the socket has closed."""

    def close(self, code: int | None = None) -> None: ...


class PagesSocket(Socket, Protocol):
    def dismiss(self, why: Text, *, reload: bool = False) -> None:
        """Close, and tell the page not to come back."""


class Screen(Protocol):
    def handle(self, message: Any) -> object: ...

    def page(self) -> dict[str, Any]: ...


class Kernel(Protocol):
    def handle(self, message: Any) -> object: ...

    def messages(self) -> list[Any]: ...

    def close(self) -> None: ...


@contextmanager
def surviving() -> Iterator[None]:
    """A fault of ours must not close a socket: its page would send the same message again."""
    try:
        yield
    except Exception:
        log.exception("Uncaught exception in a class")


def written(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def parsed(message: str | bytes) -> Any:
    """What is not JSON goes on as None, which is refused like any malformed message."""
    try:
        return json.loads(message, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        return None


class Line(ABC):
    """Sends the first news at once, and gathers what follows within `gap` seconds.

    While the socket is choked nothing queues up: the news is made when it can leave.
    """

    def __init__(
        self, socket: Socket, gap: float, turn: AbstractAsyncContextManager[Any] | None = None
    ) -> None:
        self.socket, self._gap, self._turn = socket, gap, turn or nullcontext()
        self.is_open = True
        self._stale, self._is_due = asyncio.Event(), False
        self._leaving: asyncio.Future[None] | None = None
        self._task = asyncio.create_task(self._keep_fresh())

    @abstractmethod
    def _news(self) -> list[Any]: ...

    def mark(self) -> None:
        self._stale.set()

    def mark_within(self, seconds: float) -> None:
        """For news that can wait."""

        def mark() -> None:
            self._is_due = False
            self.mark()

        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(seconds, mark)

    def flush(self) -> None:
        if self._leaving and not self._leaving.done():
            self.mark()
        elif self.is_open:
            self._stale.clear()
            with surviving():
                for message in self._news():
                    self._leaving = asyncio.ensure_future(self.socket.transmit(written(message)))

    async def _keep_fresh(self) -> None:
        while True:
            await self._stale.wait()
            while self._leaving and not self._leaving.done():
                await asyncio.wait([self._leaving])
            async with self._turn:
                if not self._stale.is_set():
                    continue
                began = time.thread_time()
                self.flush()
                cost = time.thread_time() - began
                await asyncio.sleep(0)  # Taps are answered between any two turns.
            await asyncio.sleep(max(self._gap, _REST * cost))

    def end(self) -> None:
        self.is_open = False
        self._task.cancel()


class PageLine(Line):
    socket: PagesSocket

    def __init__(
        self,
        socket: PagesSocket,
        gap: float,
        turn: asyncio.Lock | None,
        *,
        seat: Pupil | None,
        screen: Screen,
        drawn: Callable[[], None],
    ) -> None:
        super().__init__(socket, gap, turn)
        self.who, self.ticket = (seat.number, seat.ticket) if seat else (TEACHER, "")
        self._screen, self._drawn = screen, drawn
        self.heard = time.monotonic()
        self._sent: dict[str, Any] | None = None
        self._is_asked = False

    def receive(self, message: object) -> None:
        with surviving():
            self._screen.handle(message)
        self._is_asked = True
        self.flush()

    def _news(self) -> list[Any]:
        page = self._screen.page()
        self._drawn()
        if page == self._sent and not self._is_asked:
            return []
        change, self._sent, self._is_asked = changes(self._sent, page), page, False
        return [{"page": change}]


class KernelsLine(Line):
    def __init__(self, socket: Socket, kernel: Kernel, *, is_ours: bool) -> None:
        super().__init__(socket, gap=0.03)
        self._kernel, self.is_ours = kernel, is_ours

    def receive(self, message: object) -> None:
        with surviving():
            self._kernel.handle(message)
        self.flush()

    def _news(self) -> list[Any]:
        return self._kernel.messages()

    def end(self) -> None:
        if self.is_open:
            super().end()
            with surviving():
                self._kernel.close()
