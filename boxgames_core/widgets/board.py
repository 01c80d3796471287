"""The one ipywidget. It carries messages between a Box and the browser."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from boxgames_core import browser
from boxgames_core.app.box import Box, log
from boxgames_core.app.notebook.notebook_box import MIME, NotebookBox
from boxgames_core.app.notebook.opening import fingerprint
from boxgames_core.app.runner import Cancel, Runner
from boxgames_core.core.errors import InvalidText
from boxgames_core.records.record import Record
from boxgames_core.text import Text

# Threads are used again, because the kernel opens a socket for each one that sends a message.
_THREADS = ThreadPoolExecutor(max_workers=32, thread_name_prefix="boxgames")

_UNNAMED: dict[tuple[str | None, str], list[object]] = {}
"""The cells that have made a board without an ID, by lesson and start."""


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
    """A board. Read `position` and `record`, or `observe` them to follow the game.

    `finished` has the record of each game that was played to its end here, the oldest first.
    A game counts once, however often it is reviewed or its last moves are taken back.
    `results` has a dict for each, whose "value" is "won", "drawn" or "lost" for the person.
    In a class, both hold everybody's games.
    """

    _esm = browser.module("widget.js")
    _css = browser.stylesheet()

    _was_shown = False

    page = traitlets.Dict().tag(sync=True)
    record = traitlets.Any(read_only=True)
    position = traitlets.Any(read_only=True)
    finished = traitlets.Tuple(read_only=True)
    results: Any = traitlets.List(read_only=True)

    def __init__(self, box: Box) -> None:
        self._box, self._threads = box, _Threads(self._show)
        self._runner = Runner(box, self._threads)
        self._pooled: dict[str, Record] | None = None
        """A class's games by their text, once they have taken the place of this board's own."""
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
        box = self._box
        record = box.followed if isinstance(box, NotebookBox) else box.record
        with self.hold_trait_notifications():
            is_own = self._pooled is None
            if is_own and isinstance(box, NotebookBox) and box.finished is not self.finished:
                self.set_trait("finished", box.finished)
                name = Text("card.you").say(box.visitor.language)
                self.set_trait("results", [{"name": name} | row for row in box.results])
            if record and record is not self.record:
                self.set_trait("record", record)
                self.set_trait("position", record.position)

    def pool(self, rows: Sequence[dict[str, Any]]) -> None:
        """From now on, `results` and `finished` are a class's. Each game is read only once."""
        rows = sorted(rows, key=lambda row: row.get("at", 0))
        known, texts = self._pooled or {}, [row["record"] for row in rows if row.get("record")]
        read = {text: known.get(text) or _readable(text) for text in texts}
        self._pooled = {text: record for text, record in read.items() if record}
        texts = [text for text in texts if text in self._pooled]
        with self.hold_trait_notifications():
            self.set_trait("finished", tuple(self._pooled[text] for text in texts))
            self.set_trait("results", rows)

    def described(self) -> dict[str, Any] | None:
        """What the static site needs to make this board again."""
        return self._box.described() if isinstance(self._box, NotebookBox) else None

    def set_state(self, sync_data: object) -> None:
        """The browser sends messages, and may never set a trait."""

    def close(self) -> None:
        with self._threads.turn:
            self._runner.rest()
        super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Beside the live board goes a still, for a notebook that is read without a kernel."""
        self._was_shown = True
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        data["text/plain"] = repr(self)
        if "VOILA_KERNEL_ID" not in os.environ and (still := self._box.still()):
            data["image/svg+xml"] = str(still)
            if described := self.described():
                data[MIME] = described
        return data, metadata

    def __repr__(self) -> str:
        return "<a board: run this cell in JupyterLab to play>"


def _readable(text: str) -> Record | None:
    """A game of the notebook's own may have had other rules when it was played."""
    try:
        return Record.from_text(text)
    except InvalidText:
        return None


def kept_board(board: BoardWidget, lesson: str | None, id: str | None = None) -> BoardWidget:
    """Let the browser keep a new board's game with the work of this lesson."""
    if isinstance(box := board._box, NotebookBox) and box.described():
        box.keep(lesson, str(id) if id else _usual_id(lesson, fingerprint(box.opening)))
        board.page = box.page()
    return board


def _usual_id(lesson: str | None, start: str) -> str:
    """Boards that start alike are numbered. A cell that is run again keeps its number."""
    message = getattr(get_ipython(), "parent_header", None) or {}
    cell = message.get("metadata", {}).get("cellId") or object()
    cells = _UNNAMED.setdefault((lesson, start), [])
    if cell not in cells:
        cells.append(cell)
    return f"{start}-{cells.index(cell) + 1}"
