"""A game or a course as one member of a class has it."""

import time
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from boxgames_core.app.jobs import Job
from boxgames_core.app.notebook.notebook_box import NotebookBox
from boxgames_core.app.notebook.opening import CourseOpening, GameOpening, Opening
from boxgames_core.app.screens.learning import Learning
from boxgames_core.app.screens.playing import Playing
from boxgames_core.app.screens.screen import confirmation
from boxgames_core.app.screens.set_up.screen import SettingUp
from boxgames_core.classroom.activities import standing
from boxgames_core.classroom.activities.lesson_bot import LessonBot, weighted_move, with_stand_ins
from boxgames_core.records.record import Record
from boxgames_core.scene.page import Control, Note, Page
from boxgames_core.table.saved import TableWriter
from boxgames_core.table.table import Table
from boxgames_core.text import Text

_NOT_FOR_PUPILS = frozenset({"share", "open", "edit"})
"""Buttons that would give away racks, or bring in a game from elsewhere."""
_WAYS_OUT = frozenset({"learn", "play", "first-game"})
"""These lead between a whole course and a game from the usual start."""


class ClassBox(NotebookBox):
    """A pupil's seats and start are fixed, so that everybody's games can be pooled."""

    def __init__(
        self, opening: Opening, language: str, state: Mapping[str, Any], *, is_teachers: bool
    ) -> None:
        super().__init__(opening, language)
        self.visitor.may_invite = False
        self._earlier, self._is_teachers = state, is_teachers
        self._misses = Counter[str](state.get("misses", {}))
        self._stood_in: int | None = state.get("stood_in")
        """The seed of the last game in which the computer has moved for a lesson's bot."""
        self._has_won = bool(state.get("has_won"))
        self._record_writer = TableWriter()
        self.visitor.stored = dict(state.get("stored", {}))
        self.keep(None, "class")
        self.handle({"do": "kept", "kept": state.get("kept", "")})
        self._touched, self._greeted = bool(state.get("status")), True

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """A level forgets its misses when it is left, and the teacher wants to know them."""
        screen = self.screen
        level, before = (screen.level, screen.misses) if isinstance(screen, Learning) else (None, 0)
        with super()._changing():
            yield
        if isinstance(screen, Learning) and screen.level is level and screen.misses > before:
            self._misses[screen.level.name] += screen.misses - before

    # What the class keeps

    def work(self) -> dict[str, Any]:
        """Empty while there is nothing to keep. Luck is kept before anybody sees it."""
        opening, table, record = self.opening, self.navigator.in_hand(), self._on_the_board()
        has_moved = isinstance(opening, GameOpening) and record is not opening.record
        if not (self._touched or has_moved):
            return {}
        if table and (outcome := table.position.outcome()):
            self._has_won |= any(seat in table.people for seat in outcome.winners)
        kept = replace(self._kept(), finished=[], finished_seats=[], readable=None)
        state: dict[str, Any] = {
            "kept": kept.to_text(self._writer),
            "stored": dict(self.visitor.stored),
            "misses": dict(self._misses),
            "has_won": self._has_won,
            "stood_in": self._stood_in,
            **({"record": self._record_writer.text_of(record)} if record else {}),
        }
        if isinstance(self.screen, SettingUp) and self.screen.trouble:
            state["impossible"] = True
        if isinstance(opening, GameOpening):
            state["results"] = [*self._earlier.get("results", ()), *self.results]
        state |= standing.judged(opening, state, self.visitor.language)
        return state if self._touched else state | {"status": "", "summary": ""}

    def _on_the_board(self) -> Record | None:
        if isinstance(self.screen, SettingUp):
            return Record(self.screen.position) if self.screen.position else None
        return self.followed

    def begin_setting_up(self) -> None:
        """Unless the board has been in use already."""
        game = self.opening.game
        if game.editor and not self._earlier:
            self.navigator.edit(game, game.editor.of(game.board.usual_start()))

    def _written(self) -> dict[str, Any]:
        """The kept game has the seed and all racks, and is no part of the page."""
        return super(NotebookBox, self)._written()

    # A lesson's own bot

    def _bots(self) -> list[LessonBot]:
        table = self.navigator.in_hand()
        return [who for who in (table.seats if table else ()) if isinstance(who, LessonBot)]

    def outside(self) -> Hashable:
        """All that the page shows of the class."""
        return tuple(bot.has_table for bot in self._bots())

    def job(self) -> Job | None:
        job, screen = super().job(), self.screen
        if not (job and job.work and isinstance(screen, Playing)):
            return job
        table, position = screen.table, screen.table.position
        bot = next((bot for bot in self._bots() if bot.seat == position.turn), None)
        if not bot or position.outcome():
            return job
        if odds := bot.odds(position):
            return replace(job, work=None, then=lambda _: job.then(weighted_move(table, odds)))

        def stand_in(move: object) -> None:
            self._stood_in = table.seed
            job.then(move)

        return replace(job, work=with_stand_ins(table).thinking(), then=stand_in)

    def _row(self, table: Table) -> dict[str, Any]:
        row = super()._row(with_stand_ins(table) if table.seed == self._stood_in else table)
        return row | {"at": time.time()}

    def _about_the_bot(self) -> Note | None:
        if not isinstance(screen := self.screen, Playing) or not (bots := self._bots()):
            return None
        if not all(bot.has_table for bot in bots):
            return Note([Text("class.board.stand_in")], public=True)
        has_stood_in = screen.table.seed == self._stood_in
        return Note([Text("class.board.stood_in")], public=True) if has_stood_in else None

    # What can be pressed

    def current(self) -> Page:
        if not self._page:
            page = super().current()
            bar = [control for control in page.bar if control.name != "language"]
            page = replace(page, bar=bar, note=page.note or self._about_the_bot())
            if isinstance(self.screen, SettingUp):  # Its chances would answer the class's question.
                page = replace(page, story=[])
            self._page = page if self._is_teachers else self._for_a_pupil(page)
        return self._page

    def _for_a_pupil(self, page: Page) -> Page:
        """The Box acts only on what is on its page, so what is left out here cannot be done."""
        table, barred = self.navigator.in_hand(), set(_NOT_FOR_PUPILS)
        if not isinstance(self.opening, CourseOpening) or self.opening.level:
            barred |= _WAYS_OUT
        if table and not table.position.outcome():
            barred.add("review")  # to play on from there would roll the dice anew
        actions = {"again": self._begin_again, "new": self._ask_to_begin_again}

        def allowed(controls: Iterable[Control]) -> list[Control]:
            left = (control for control in controls if control.name not in barred)
            return [replace(c, action=actions.get(c.name, c.action)) for c in left]

        if dialog := page.dialog:
            sections = [replace(s, controls=allowed(s.controls)) for s in dialog.sections]
            dialog = replace(dialog, sections=sections)
        buttons, tools = allowed(page.buttons), allowed(page.tools)
        return replace(page, buttons=buttons, tools=tools, dialog=dialog)

    def _ask_to_begin_again(self) -> None:
        table = self.navigator.in_hand()
        if table and table.position.outcome():
            return self._begin_again()
        lines, label = [Text("class.board.give_up")], Text("table.new")
        return self.navigator.ask(confirmation(self.navigator, lines, label, self._begin_again))

    def _begin_again(self) -> None:
        table, opening = self.navigator.in_hand(), self.opening
        assert table
        table, self._counted = table.again(), None
        if isinstance(opening, GameOpening) and not opening.record.position.outcome():
            table = replace(table, record=opening.record)
        self.navigator.play(table)
