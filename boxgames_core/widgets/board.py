"""The one ipywidget. It carries messages between a Box and the browser, and runs its jobs."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import anywidget
import traitlets

from boxgames_core import browser
from boxgames_core.app.box import Box, log
from boxgames_core.app.screens.screen import Job

VOILA_VARIABLES = {"VOILA_KERNEL_ID", "VOILA_PREHEAT"}

# Threads are used again, because the kernel opens a socket for each one that sends a message.
_THREADS = ThreadPoolExecutor(max_workers=16, thread_name_prefix="boxgames")


class BoardWidget(anywidget.AnyWidget):
    """A board. Read `position` and `record`, or `observe` them to follow the game."""

    _esm = browser.module()
    _css = browser.stylesheet()

    page = traitlets.Dict().tag(sync=True)
    record = traitlets.Any(read_only=True)
    position = traitlets.Any(read_only=True)

    def __init__(self, box: Box) -> None:
        self._box = box
        self._lock = threading.RLock()
        self._superseded = threading.Event()
        self._closed = False
        super().__init__(page=self._page())
        self._follow_game()
        self.on_msg(self._receive)

    def _page(self) -> dict[str, Any]:
        return self._box.page() | {"watch": True}

    def _follow_game(self) -> None:
        if (record := self._box.record) is not self.record:
            with self.hold_trait_notifications():
                self.set_trait("record", record)
                self.set_trait("position", record and record.position)

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if message == {"do": "ping"}:
            self.send("pong")
            return
        with self._lock:
            self._box.handle(message)
            self._update()

    def _update(self) -> None:
        self.page = self._page()
        if not self._closed and (job := self._box.job()):
            self._superseded.set()
            self._superseded = threading.Event()
            _THREADS.submit(self._run, job, self._superseded)
        self._follow_game()

    def _run(self, job: Job, superseded: threading.Event) -> None:
        """Off the main thread, so that the board stays alive while the computer thinks."""
        if superseded.wait(job.delay):
            return
        result = job.work()
        with self._lock:
            if self._box.is_current(job):
                self._box.finish(job, result)
                try:
                    self._update()
                except Exception:  # in a notebook's observer; the pool would swallow it
                    log.exception("A board ran into an error")

    def set_state(self, sync_data: object) -> None:
        """The browser sends messages, and may never set a trait."""

    def close(self) -> None:
        self._closed = True
        self._superseded.set()
        super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Beside the live board goes a still, for a notebook that is read without a kernel."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        data["text/plain"] = repr(self)
        if not os.environ.keys() & VOILA_VARIABLES and (still := self._box.still()):
            data["image/svg+xml"] = str(still)
        return data, metadata

    def __repr__(self) -> str:
        return "<a board: run this cell in JupyterLab to play>"
