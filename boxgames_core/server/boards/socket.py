"""A board's websocket. Each message is an event as JSON, or empty to ask for a sign of life."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from boxgames_core.server.boards.players import Player, Players
from boxgames_core.server.classes.visitor import Visitor
from boxgames_core.server.replies import Discreet
from boxgames_core.server.tables.invitations import VisitorsTables

FULL = 1013
"""The close code for "try again later"."""


class BoardSocket(Discreet, WebSocketHandler):
    """Only the page knows its ticket, which it makes up itself."""

    _player: Player | None = None

    def initialize(self, players: Players) -> None:
        self._players = players

    async def open(self, *ticket: str, **_: str) -> None:
        [self._ticket] = ticket
        self.set_nodelay(True)  # Or each answer waits 40 ms for the browser's acknowledgement.
        office = self.settings["office"]
        tables = VisitorsTables(self.settings["tables"], office, Visitor(self, office))
        self._player = self._players.admit(self._ticket, tables)
        if self._player:
            await self._player.connect(self)
        else:
            self.close(FULL)

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no more until this returns, so a flood slows only its sender."""
        if self._player and self._player.line is self:
            if message:
                await self._player.receive(_parsed(message))
            else:
                await self._player.hear_beat()
                with suppress(WebSocketClosedError):
                    await self.write_message("")
        await asyncio.sleep(0)

    def send(self, text: str, then: Callable[[], None]) -> None:
        def done(written: "asyncio.Future[None]") -> None:
            if not (written.cancelled() or written.exception()):
                then()

        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(done)

    def on_close(self) -> None:
        if self._player and self._player.line is self:
            if self.close_reason == "leaving":
                self._players.dismiss(self._ticket)
            else:
                self._player.hang_up()


def _parsed(message: str | bytes) -> Any:
    """What is not JSON goes on as None, which the Box refuses like any malformed event."""
    try:
        return json.loads(message)
    except (ValueError, RecursionError):
        return None
