"""From a notebook's cells, and what they have shown, to a deck."""

import traceback
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any

from ipywidgets import Widget

from boxgames_core import cards
from boxgames_core.classroom.deck import Block, Deck
from boxgames_core.lessons.teaching import cells
from boxgames_core.lessons.teaching.outputs import Writer
from boxgames_core.lessons.teaching.pieces import Piece, pieces_of
from boxgames_core.lessons.teaching.plotting_cells import redrawing
from boxgames_core.lessons.teaching.recording import PRINTED, Run, Shown
from boxgames_core.lessons.teaching.steps import steps_of
from boxgames_core.sources import markers
from boxgames_core.sources.source import Cell, Source
from boxgames_core.text import Text

CLASS = "application/vnd.boxgames.class+json"
"""Marks the output that shows a class's code, which is no part of its lesson."""

BlocksOf = Callable[[Widget, str], list[dict[str, Any]]]


class Reading:
    """`runs` are by the cells' numbers. `errors` names the cells that went wrong."""

    def __init__(
        self, source: Source, runs: Mapping[int, Run], writer: Writer, blocks_of: BlocksOf
    ) -> None:
        self._source, self._writer, self._blocks_of = source, writer, blocks_of
        shown = {cell.number for cell in source.cells if cells.is_shown(cell)}
        self._runs = {
            number: redrawing(run, writer.language) if number in shown else run
            for number, run in runs.items()
        }
        self.errors: list[Text] = []

    def deck(self) -> Deck:
        source = self._source
        pieces: list[Piece] = []
        notes, slide = [], ""
        last = max((cell.number for cell in source.cells if cells.is_shown(cell)), default=0)
        for cell, key in zip(source.cells, cells.keys(source.cells), strict=True):
            self.errors += [cell.slip] if cell.slip else []
            if (run := self._runs.get(cell.number)) and run.error:
                self._blame(cell, run.error)
            if cells.slide_type(cell) in ("slide", "subslide"):
                slide = "slide"
            elif cells.slide_type(cell) == "fragment":
                slide = slide or "fragment"
            if cells.is_shown(cell) and (new := list(self._pieces(cell, key))):
                new[0].slide, slide = slide, ""
                pieces += new
            html = self._for_the_teacher(cell)
            if cells.is_notes(cell):
                notes.append(html)
            if pieces and (cell.number < last or "notes" not in cell.tags):
                pieces[-1].notes += html
        by_slides = any(piece.slide for piece in pieces)
        title = self._writer.markdown(f"# {source.title}").text().strip()
        return Deck(title, steps_of(pieces, by_slides=by_slides), "".join(notes))

    def _for_the_teacher(self, cell: Cell) -> str:
        """Notes, or a solution in words."""
        is_solution = cell.is_whole_solution or (cell.is_exercise and cells.is_shown(cell))
        if cell.kind == "markdown" and (cells.is_notes(cell) or is_solution):
            text = markers.solved(cell.text, cell.regions)
            return str(self._writer.markdown(text, cell.attachments))
        run = self._runs.get(cell.number) if cells.is_notes(cell) else None
        return "".join(str(self._writer.output(shown)) for shown in run.shown) if run else ""

    def _pieces(self, cell: Cell, key: str) -> Iterator[Piece]:
        numbers, places = count(1), count(1)
        if not cell.is_code:
            text = markers.without(cell.text, cell.regions)
            yield from pieces_of(self._writer.markdown(text, cell.attachments), key, numbers)
        for shown in run.shown if (run := self._runs.get(cell.number)) else ():
            if _is_private(shown, cell.text) or (shown.is_sent and self._is_elsewhere(shown)):
                continue
            try:
                yield from pieces_shown(shown, key, numbers, places, self._writer, self._blocks_of)
            except Exception as error:  # A notebook's own widget or object may have any fault.
                self._blame(cell, error)

    def _is_elsewhere(self, sent: Shown) -> bool:
        shown = (each for run in self._runs.values() for each in run.shown if not each.is_sent)
        return isinstance(sent.thing, Widget) and any(each.thing is sent.thing for each in shown)

    def _blame(self, cell: Cell, error: BaseException) -> None:
        if "raises-exception" not in cell.tags:
            words = traceback.format_exception_only(error)[-1].strip()[:500]
            self.errors.append(cell.remark(Text("class.kernel.error", error=words)))


def pieces_shown(
    shown: Shown,
    cell: str,
    numbers: "count[int]",
    places: "count[int]",
    writer: Writer,
    blocks_of: BlocksOf,
) -> Iterator[Piece]:
    """Widgets are counted apart from words, so that one more sentence leaves their work alone."""
    if not isinstance(shown.thing, Widget):
        yield from pieces_of(writer.output(shown), cell, numbers)
        return
    place = f"{cell}-{next(places)}"
    for block in blocks_of(shown.thing, place):
        yield Piece(block["id"], Block(**block), cell, widget=place)


def _is_private(shown: Shown, code: str) -> bool:
    """The class's code, the bar of one reader's work, and a teacher's look at the raw results."""
    card = shown.bundle.get(cards.MEDIA_TYPE, {}).get("card", {})
    is_text = shown.bundle.keys() <= {"text/plain", PRINTED}
    is_table = "<table" in shown.bundle.get("text/html", "")
    is_raw = ".results" in code and (is_text or is_table) and not isinstance(shown.thing, Widget)
    return CLASS in shown.bundle or card.get("kind") == cards.Bar.kind or is_raw
