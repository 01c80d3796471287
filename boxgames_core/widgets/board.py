"""The one ipywidget. It carries messages between a Box and the browser."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import anywidget
import traitlets

from boxgames_core import browser
from boxgames_core.app.box import Box, log
from boxgames_core.app.runner import Cancel, Runner

# Threads are used again, because the kernel opens a socket for each one that sends a message.
_THREADS = ThreadPoolExecutor(max_workers=32, thread_name_prefix="boxgames")


class _Threads:
    """Runs a board's jobs off the main thread, so that it stays alive while the computer thinks."""

    def __init__(self, show: Callable[[dict[str, Any]], None]) -> None:
        self.show = show
        self.turn = threading.RLock()

    def wait(self, seconds: float, done: Callable[[], None]) -> Cancel:
        cancelled = threading.Event()

        def pause() -> None:
            if not cancelled.wait(seconds):
                self._in_turn(done)

        _THREADS.submit(pause)
        return cancelled.set

    def think(self, work: Callable[[], Any], done: Callable[[Any], None]) -> Cancel:
        return _THREADS.submit(lambda: self._in_turn(done, work())).cancel

    def _in_turn(self, done: Callable[..., None], *result: object) -> None:
        with self.turn:
            done(*result)


class BoardWidget(anywidget.AnyWidget):
    """A board. Read `position` and `record`, or `observe` them to follow the game."""

    _esm = browser.module("widget.js")
    _css = browser.stylesheet()

    page = traitlets.Dict().tag(sync=True)
    record = traitlets.Any(read_only=True)
    position = traitlets.Any(read_only=True)
    finished = traitlets.Tuple(read_only=True)

    def __init__(self, box: Box) -> None:
        self._box, self._threads = box, _Threads(self._show)
        self._runner = Runner(box, self._threads)
        super().__init__(page=box.page())
        self._follow_game()
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if message == {"do": "ping"}:
            self.send("pong")
            return
        with self._threads.turn:
            self._runner.receive(message)

    def _show(self, page: dict[str, Any]) -> None:
        self.page = page
        try:
            self._follow_game()
        except Exception:  # in a notebook's observer, which must not stop the game
            log.exception("A board ran into an error")

    def _follow_game(self) -> None:
        if (record := self._box.record) is not self.record:
            with self.hold_trait_notifications():
                self.set_trait("record", record)
                self.set_trait("position", record and record.position)

    def set_state(self, sync_data: object) -> None:
        """The browser sends messages, and may never set a trait."""

    def close(self) -> None:
        with self._threads.turn:
            self._runner.rest()
        super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Beside the live board goes a still, for a notebook that is read without a kernel."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        data["text/plain"] = repr(self)
        if "VOILA_KERNEL_ID" not in os.environ and (still := self._box.still()):
            data["image/svg+xml"] = str(still)
        return data, metadata

    def __repr__(self) -> str:
        return "<a board: run this cell in JupyterLab to play>"


def kept_board(board: BoardWidget, lesson: str | None, id: str | None = None) -> BoardWidget:
    """Let the browser keep a new board's game with the work of this lesson."""
    return board
