"""The websocket from the teacher's Python to the server. It has a thread, and mends itself."""

import asyncio
import json
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from typing import Any

from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketClientConnection, WebSocketError, websocket_connect

from boxgames_core.text import Text

Message = dict[str, Any]

LARGEST = 64 * 2**20
"""Bytes in one message."""

_LONGEST_PAUSE = 2
_RETRY = 3
"""Seconds until the server is asked again for what it could not store."""
_ENDS = {4001: Text("class.kernel.replaced"), 4004: Text("class.kernel.deleted")}


class ClassError(RuntimeError):
    """A class cannot be started or reached, or does not take what it is sent."""


class Link:
    """`locate` gives the socket's address and the secret anew for each try, or raises."""

    def __init__(
        self, language: str, locate: Callable[[], tuple[str, str]], hear: Callable[[Message], None]
    ) -> None:
        self._language, self._locate, self._hear = language, locate, hear
        self.end: Text | None = None
        """Why the line is closed for good."""
        self.join_url: Future[str] = Future()
        self._numbers = count(1)
        self._standing: tuple[int, str] | None = None
        self._awaited: dict[int, tuple[str, Future[None]]] = {}
        self._socket: WebSocketClientConnection | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._keep_up())
        threading.Thread(target=self._run, name="boxgames-link", daemon=True).start()

    def send(self, message: Message) -> None:
        """It is lost if the line is down."""
        self._soon(self._write, self._written(message))

    def ask(self, message: Message, *, stands: bool = False) -> Future[None]:
        """It is repeated until it is answered. The last that `stands` opens every new line."""
        number, answer = next(self._numbers), Future[None]()
        text = self._written(message | {"number": number})
        if self.end:
            raise ClassError(self.end.say(self._language))
        self._soon(self._ask, number, text, answer, stands)
        return answer

    def close(self) -> None:
        self.end = self.end or Text("class.kernel.replaced")
        self._soon(self._task.cancel)

    def _written(self, message: Message) -> str:
        if len(text := json.dumps(message)) > LARGEST:
            raise ClassError(Text("class.kernel.large", most=LARGEST // 2**20).say(self._language))
        return text

    def _soon(self, function: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(function, *arguments)

    # All that follows runs on the link's thread.

    def _run(self) -> None:
        asyncio.set_event_loop(self._loop)
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        if self._socket:
            self._socket.close()
        for _, answer in self._awaited.values():
            _settle(answer, self.end.say(self._language) if self.end else "")
        self._loop.run_until_complete(asyncio.sleep(0.1))  # for the closing handshake
        self._loop.close()

    def _ask(self, number: int, text: str, answer: Future[None], stands: bool) -> None:
        if stands:
            if self._standing and self._standing[0] in self._awaited:
                _settle(self._awaited.pop(self._standing[0])[1])
            self._standing = number, text
        self._awaited[number] = text, answer
        self._write(text)

    def _write(self, text: str) -> None:
        if self._socket:
            with suppress(WebSocketError):
                self._socket.write_message(text).add_done_callback(lambda sent: sent.exception())

    async def _keep_up(self) -> None:
        pause = 0.05
        while not self.end:
            try:
                url, secret = self._locate()
                request = HTTPRequest(url, headers={"Authorization": f"Bearer {secret}"})
                socket = await websocket_connect(request, max_message_size=LARGEST)
            except (
                OSError,
                ClassError,
                HTTPClientError,
                StreamClosedError,
                WebSocketError,
            ) as error:
                if isinstance(error, HTTPClientError) and error.code == 404:
                    self.end = Text("class.kernel.deleted")
            else:
                await self._talk(socket)
                self.end, pause = _ENDS.get(socket.close_code or 0), 0.05
            await asyncio.sleep(0 if self.end else pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _talk(self, socket: WebSocketClientConnection) -> None:
        self._socket = socket
        unanswered = {n: text for n, (text, answer) in self._awaited.items() if not answer.done()}
        for text in (dict([self._standing] if self._standing else []) | unanswered).values():
            self._write(text)
        while (received := await socket.read_message()) is not None:
            match json.loads(received or "{}"):
                case {"figures": _} | {"tournament": _} as message:
                    self._hear(message)
                case {"answers": int(number)} as message:
                    self._answered(number, message)
                case {"url": str(url)} if not self.join_url.done():
                    self.join_url.set_result(url)
        self._socket = None

    def _answered(self, number: int, message: Message) -> None:
        if number in self._awaited:
            _settle(self._awaited.pop(number)[1], message.get("refused", ""))
        if message.get("may_pass"):
            self._loop.call_later(_RETRY, self._repeat, number)

    def _repeat(self, number: int) -> None:
        if self._standing and self._standing[0] == number:
            self._write(self._standing[1])


def _settle(answer: Future[None], refusal: str = "") -> None:
    if answer.set_running_or_notify_cancel():
        answer.set_exception(ClassError(refusal)) if refusal else answer.set_result(None)
