"""The process that the server starts to run a class's notebook.

It reads one line of JSON (`url`, `secret`, `notebook`, `language`), and ends when its input does.
"""

import gc
import json
import os
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import BinaryIO
from urllib.parse import urlsplit

from boxgames_core.lessons.teaching import cells, live_class, shell
from boxgames_core.lessons.teaching.link import ClassError, Message
from boxgames_core.lessons.teaching.notebook import Reading
from boxgames_core.lessons.teaching.outputs import Writer
from boxgames_core.lessons.teaching.presenter import Presenter
from boxgames_core.sources import source
from boxgames_core.sources.trouble import HandoutError
from boxgames_core.text import Text

SLOW = 10
"""Seconds after which a class gets the steps before a cell that is still running."""


class Leader:
    def __init__(self, url: str, secret: str, notebook: str, language: str) -> None:
        base, _, rest = urlsplit(url).path.rpartition("api/classes/")
        self._writer = Writer(Path(notebook), language, base)
        self._shell, self._recording = shell.started()
        self._presenter = Presenter(self._writer, lambda: (url, secret))
        self._presenter.look_after = self._look_after
        self._running: source.Cell | None = None
        self._was_slow: source.Cell | None = None
        live_class.led_here(rest.split("/")[0], self._presenter, self._recording)

    def run(self) -> None:
        try:
            self._source = source.read(self._writer.notebook, is_lenient=True)
        except HandoutError as error:
            self._presenter.fail(error.text)
            return
        for cell in cells.to_run(self._source.cells):
            self._announce(cell)
            self._running = cell
            self._shell.run(cell.text, str(cell.number))
        with self._presenter.turn:
            self._running = None
            self._publish()

    def _announce(self, cell: source.Cell) -> None:
        """A cell that takes the process with it cannot say so afterwards. If it has done that
        before, a class without a lesson first gets the steps before it."""
        words = cell.remark(Text("class.kernel.died")).say(self._writer.language)
        if not self._is_heard({"do": "running", "if_gone": words}):
            with self._presenter.turn:
                self._publish(before=cell)
            self._is_heard({"do": "running", "if_gone": words})

    def _is_heard(self, message: Message) -> bool:
        """False if the server objects. One that is slow holds up nothing."""
        try:
            with suppress(TimeoutError):
                self._presenter.link.ask(message).result(1)
        except ClassError:
            return False
        return True

    def _look_after(self) -> None:
        cell = self._running
        if cell and cell is not self._was_slow and monotonic() - self._recording.since > SLOW:
            self._was_slow = cell
            self._publish(before=cell)

    def _publish(self, before: source.Cell | None = None) -> None:
        done = self._source.cells[: before.number - 1] if before else self._source.cells
        runs = {int(key): run for key, run in self._recording.runs.items() if key.isdecimal()}
        blocks_of = self._presenter.blocks_of
        reading = Reading(replace(self._source, cells=done), runs, self._writer, blocks_of)
        deck = reading.deck()
        slow = [before.remark(Text("class.kernel.slow"))] if before else []
        self._presenter.publish(deck, [*reading.errors, *slow], is_whole=not before)


def main() -> None:
    line = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # A cell's `input()` would wait for ever.
    order = json.loads(line.readline())
    threading.Thread(target=_end_with, args=(line,), daemon=True).start()
    os.environ["JPY_SESSION_NAME"] = order["notebook"]
    Leader(order["url"], order["secret"], order["notebook"], order["language"]).run()
    gc.collect()
    gc.freeze()
    threading.Event().wait()


def _end_with(line: BinaryIO) -> None:
    line.read()
    os._exit(0)


if __name__ == "__main__":
    main()
