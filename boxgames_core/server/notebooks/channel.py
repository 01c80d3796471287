"""The websocket between a page and its kernel."""

import json
import logging
import re
import time
from typing import Any

from jupyter_server.auth.identity import IdentityProvider, User
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado.web import Finish, HTTPError
from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from boxgames_core.server.notebooks import messages
from boxgames_core.server.notebooks.pool import Run
from boxgames_core.server.replies import Discreet

log = logging.getLogger("boxgames")

_BURST = 5 * messages.LARGEST
_BYTES_A_SECOND = messages.LARGEST / 4
_LEAST_COST = 4096
"""What even the smallest message counts for, so that their number is bounded too."""


def plain(traceback: list[str]) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", "\n".join(traceback))


class Anybody(IdentityProvider):
    """The ticket is all that a visitor needs, so nobody logs in and no cookie is set."""

    def get_user(self, handler: Any) -> User:
        return User("pupil")


class Connection(ZMQChannelsWebsocketConnection):
    """Errors go to the host's terminal. The page learns only that there was one."""

    def handle_outgoing_message(self, stream: Any, outgoing_msg: list[Any]) -> None:
        parts: list[Any] = self.session.feed_identities(outgoing_msg)[1]
        _signature, header, _parent, _metadata, content, *_buffers = parts
        kind = json.loads(header)["msg_type"]
        if kind == "stream" and (printed := json.loads(content))["name"] == "stderr":
            log.warning("%s", printed["text"].rstrip())
            return
        if kind == "error":
            log.error("%s", plain(json.loads(content)["traceback"]))
        super().handle_outgoing_message(stream, outgoing_msg)


class Channel(Discreet, VoilaKernelWebsocketHandler):  # type: ignore[misc]
    run: Run

    async def get(self, ticket: str) -> None:
        run = self.settings["pool"].taken.get(ticket)
        if not run or not run.html or await run.is_broken():
            raise HTTPError(404)
        self.run = run
        self._allowance, self._last_message = float(_BURST), time.monotonic()
        self._complained = False
        await super().get(run.kernel.kernel_id)  # type: ignore[misc]

    async def pre_get(self) -> None:
        await super().pre_get()
        if self.connection is None:  # The page gave up while it waited for a busy kernel.
            raise Finish

    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)  # Or each answer waits 40 ms for the browser's acknowledgement.
        if self.run.socket:
            self.run.socket.close()
        self.run.socket = self
        await super().open(kernel_id)

    def on_message(self, message: str | bytes) -> None:
        if self._floods(message):
            self.close(1008, "too many messages")
            return
        try:
            if isinstance(message, bytes) != bool(self.selected_subprotocol):
                raise messages.Refused("not in the agreed format")
            messages.check(message)
        except messages.Refused as reason:
            if not self._complained:
                log.warning("Refused a message from a page: %s", reason)
            self._complained = True
            return
        self.run.seen = self.run.heard = time.monotonic()
        super().on_message(message)

    def write_message(self, message: Any, binary: bool = False) -> Any:
        try:
            return super().write_message(message, binary)
        except WebSocketClosedError:  # The pupil left while the kernel was answering.
            return None

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish()  # Jupyter would look for an error page, which Voilà's settings cannot fill.

    def _floods(self, message: str | bytes) -> bool:
        now = time.monotonic()
        earned = (now - self._last_message) * _BYTES_A_SECOND
        self._allowance = min(self._allowance + earned, _BURST) - max(len(message), _LEAST_COST)
        self._last_message = now
        return self._allowance < 0
