"""The Box of one board among a notebook's cells. Like any Box, it needs no widget."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from boxgames_core.app.box import GESTURES, Box
from boxgames_core.app.events import MAX_TEXT, Event
from boxgames_core.app.navigator import Navigator
from boxgames_core.app.notebook.kept import Kept
from boxgames_core.app.notebook.opening import Opening, charted, fingerprint, rebuilt, written_seats
from boxgames_core.app.notebook.readable import readable
from boxgames_core.app.notebook.results import game_row
from boxgames_core.app.screens.learning import Learning
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import game_of
from boxgames_core.records.record import Record
from boxgames_core.scene.page import Note
from boxgames_core.table.saved import TableWriter
from boxgames_core.table.table import Table
from boxgames_core.text import Text

MIME = "application/vnd.boxgames.board+json"
"""In a cell's stored output, it has what `NotebookBox.described` gives."""
VERSION = 1


def _is_same_game(table: Table, other: Table) -> bool:
    """Undo and a change of seats keep the seed, and playing on from the review the first moves."""
    return table.seed == other.seed or table.record.shared_with(other.record) > 0


class NotebookBox(Box):
    """Tells the notebook of its own kind of game, and in a lesson lets the browser keep that."""

    def __init__(self, opening: Opening, language: str | None = None) -> None:
        super().__init__(language, in_app=False)
        self.opening = opening
        self.followed: Record | None = None
        """The last game of the notebook's kind that was shown. An editor shows none."""
        self._place: dict[str, str | None] | None = None
        self._start, self._writer = "", TableWriter()
        self._begin()

    def _begin(self) -> None:
        self.navigator = Navigator(self.visitor, self.navigator.sharer.connection)
        self.opening.open(self.navigator)
        self.finished: tuple[Record, ...] = ()
        self.results: list[dict[str, Any]] = []
        """A row for each finished game. The list is replaced, and never changed."""
        self._counted: Table | None = None
        """The table at hand, if its game has been to its end."""
        self._touched = False
        """Only the reader's own doing is stored: a board that is merely looked at is no work."""
        self._follow()

    def keep(self, lesson: str | None, id: str) -> None:
        self._place, self._start = {"lesson": lesson, "id": id}, fingerprint(self.opening)
        self._state = None

    def described(self) -> dict[str, Any] | None:
        """The board as its cell has made it, unless that is a game which cannot be written down."""
        language = self.visitor.language if self.visitor.language_is_given else None
        about = {"version": VERSION, "language": language, "kept": self._place}
        try:
            return about | self.opening.described() | charted(self.opening)
        except Exception:  # a student's game may have any fault
            return None

    @classmethod
    def from_described(cls, described: dict[str, Any]) -> Self:
        if described["version"] != VERSION:
            raise ValueError("This board was saved by a newer version of Boxgames.")
        box = cls(rebuilt(described), described["language"])
        if place := described["kept"]:
            box.keep(place["lesson"], place["id"])
        return box

    # What the notebook hears

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with super()._changing():
            try:
                yield
            finally:
                self._follow()

    def _is_ours(self, record: Record) -> bool:
        return game_of(record.position).name == self.opening.game.name

    def _follow(self) -> None:
        if (record := self.record) and self._is_ours(record):
            self.followed = record
        if not (table := self.navigator.in_hand()):
            return
        if self._counted and _is_same_game(table, self._counted):
            self._counted = table
        elif table.record.length and table.position.outcome() and self._is_ours(table.record):
            self._counted, self.finished = table, (*self.finished, table.record)
            self.results = [*self.results, self._row(table)]
        else:
            self._counted = None

    def _row(self, table: Table) -> dict[str, Any]:
        try:
            text = table.record.to_text()
        except Exception:  # a student's game may have any fault
            text = ""
        return game_row(table.record, text, written_seats(table.seats))

    # What the browser keeps

    def handle(self, message: object) -> None:
        match message:
            case {"do": "kept"}:  # another tab has played on, or the reader starts afresh
                with self._changing():
                    self._take_up(Event(message))
            case {"do": str(what)} if what in (*GESTURES, "file", "text"):
                self._touched = True
                super().handle(message)
            case _:
                super().handle(message)

    def _greet(self, event: Event) -> None:
        if not self._greeted:
            self._take_up(event)
        super()._greet(event)

    def _take_up(self, event: Event) -> None:
        """Without a kept game, luck is drawn anew: a class's kernels may be copies of one."""
        if not self._place:
            return
        self._begin()
        try:
            text, seats = event.text("kept", MAX_TEXT, ""), self.navigator.own_seats
            own = seats.get(self.opening.game.name, ())
            if text and (kept := Kept.from_text(text, self._start, own)):
                self._restore(kept)
        except InvalidText as error:
            self._begin()
            self.navigator.tell(Note([Text("site.board.unreadable"), error.text], "wrong"))

    def _restore(self, kept: Kept) -> None:
        self.finished, self.results = kept.finished_games(), []
        known = dict(enumerate(kept.finished_seats))
        for number, (record, text) in enumerate(zip(self.finished, kept.finished, strict=True)):
            seats = known.get(number) or written_seats(self.navigator.table_for(record).seats)
            self.results.append(game_row(record, text, seats))
        course = self.screen
        if kept.table:
            self.navigator.play(kept.table)
            self._counted = kept.table if kept.counted else None
            self._follow()
        if kept.level and isinstance(course, Learning):
            course.take_up(kept.level)
            self.navigator.screen = course
        elif kept.bookmark:
            self.navigator.follow(kept.bookmark)

    def _kept(self) -> Kept:
        screen, table = self.screen, self.navigator.in_hand()
        assert screen
        level = screen.progress() if isinstance(screen, Learning) else None
        bookmark = "" if level else screen.bookmark()
        counted, words = bool(self._counted), readable(screen, table, len(self.finished))
        texts, seats = ([row[key] for row in self.results] for key in ("record", "seats"))
        return Kept(self._start, table, counted, texts, bookmark, level, words, seats)

    def _written(self) -> dict[str, Any]:
        if not self._place:
            return super()._written()
        text = self._kept().to_text(self._writer) if self._touched else None
        return super()._written() | {"kept": self._place | {"text": text}}
