"""Keeps a class's deck up with a notebook that is open in JupyterLab."""

import json
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

from boxgames_core import cards
from boxgames_core.app.notebook.notebook_box import MIME, NotebookBox
from boxgames_core.lessons.card_widget import CardWidget
from boxgames_core.lessons.teaching.notebook import Reading
from boxgames_core.lessons.teaching.presenter import Presenter
from boxgames_core.lessons.teaching.recording import PRINTED, Recording, Run, Shown
from boxgames_core.sources import source
from boxgames_core.sources.trouble import HandoutError
from boxgames_core.widgets.board import BoardWidget

_QUIET = 0.3
"""Seconds without a cell, by which "Run All" is known to be over."""
_SLOW = 3
"""Seconds after which the class waits no longer for a cell that runs."""


class Follower:
    """The saved file says which cells there are, and whom they are for. The kernel says what they
    show; for one that has not run in this kernel, its saved output stands in."""

    def __init__(self, file: Path, recording: Recording, presenter: Presenter) -> None:
        self._file, self._recording, self._presenter = file, recording, presenter
        self._seen: object = None
        self._stand_ins: dict[str, object] = {}

    def look_after(self) -> None:
        recording = self._recording
        if monotonic() - recording.since > (_SLOW if recording.is_busy else _QUIET):
            self.renew()

    def renew(self) -> None:
        """While the file cannot be read, the class keeps the deck that it has."""
        now = self._recording.count, _stamp(self._file)
        if now == self._seen:
            return
        self._seen = now
        try:
            notebook = source.read(self._file, is_lenient=True)
            stored = json.loads(self._file.read_bytes())["cells"]
        except HandoutError as error:
            self._presenter.fail(error.text)
            return
        except (OSError, ValueError):  # It is being saved, and will have another stamp then.
            return
        by_id = self._recording.with_the_running()
        ids = {cell.id for cell in notebook.cells}
        by_code = {run.code.strip(): run for key, run in by_id.items() if key not in ids}
        runs = {
            cell.number: by_id.get(cell.id) or by_code.get(cell.text.strip()) or self._saved(each)
            for cell, each in zip(notebook.cells, stored, strict=False)
            if cell.is_code
        }
        reading = Reading(notebook, runs, self._presenter.writer, self._presenter.blocks_of)
        self._presenter.publish(reading.deck(), reading.errors)

    def _saved(self, cell: dict[str, Any]) -> Run:
        run = Run("")
        for output in cell.get("outputs", ()):
            data = {PRINTED: output["text"]} if output.get("name") == "stdout" else {}
            bundle = {
                kind: content if kind.endswith("json") else "".join(content)
                for kind, content in output.get("data", data).items()
            }
            run.shown.append(Shown(bundle, self._stand_in(bundle)))
        return run

    def _stand_in(self, bundle: dict[str, Any]) -> object:
        """A card or a board needs no cell: its output describes it."""
        card, board = bundle.get(cards.MEDIA_TYPE), bundle.get(MIME)
        if (key := json.dumps([card, board])) not in self._stand_ins:
            with suppress(Exception):  # Its still will do.
                if card:
                    self._stand_ins[key] = CardWidget(cards.from_data(card["card"]))
                elif board:
                    self._stand_ins[key] = BoardWidget(NotebookBox.from_described(board))
        return self._stand_ins.get(key)


def _stamp(file: Path) -> object:
    with suppress(OSError):
        status = file.stat()
        return status.st_mtime_ns, status.st_size
    return None
