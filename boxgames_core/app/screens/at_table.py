"""A game as a player has it before them: the board, hints, the tutor and rules that come up.

`Playing` builds on it for a game on one device, and `Sitting` for one that devices share.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens import coaching, secrecy, teaching
from boxgames_core.app.screens.screen import Navigation, Screen
from boxgames_core.core.position import CHANCE, Outcome, open_moves
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.board import Board, Look, Step
from boxgames_core.scene.page import Control, Note, Page, Player, Section
from boxgames_core.scene.scene import Scene
from boxgames_core.scene.svg import marked
from boxgames_core.table import tutor
from boxgames_core.table.table import Table
from boxgames_core.text import Text, Words

NO_HINT, NUDGE, BEST_MOVE = range(3)


class AtTable(Screen):
    def __init__(self, navigation: Navigation, table: Table, seat: int) -> None:
        super().__init__(navigation, table.game, table.game.board(table.position.view(seat)))
        self.table = table
        self.seat = seat
        """Whose side of the table is shown."""
        self.changes = 0
        self.held: Record | None = None
        """The game after a move that is on the board, but that the tutor has not let pass yet."""

    @property
    @abstractmethod
    def active(self) -> bool:
        """Whether the board takes a move."""

    @property
    def tutoring(self) -> bool:
        return self.visitor.tutor

    def _start_afresh(self) -> None:
        """The game has moved on or back: forget all that belonged to the position before."""
        self.changes += 1
        self.board = self.game.board(self.view_of(self.table.position, self.seat))
        self.note, self.wrong = self.news, ()
        self.hint = NO_HINT
        self.study: coaching.Study | None = None
        self.held = None
        self.mistake: tutor.Verdict | None = None
        self._find_a_new_rule()

    def _find_a_new_rule(self) -> None:
        unheard = self.visitor.easy and self.table.needs_curtain  # it would tell of a tile
        playing = self.active and self.table.position.turn != CHANCE and not unheard
        view = self.board.view
        self.new_rule = teaching.new_rule(self.visitor, self.game, view) if playing else None

    def _rule_is_read(self, *, more: bool = True) -> None:
        if self.new_rule and not self.note:
            self.visitor.store(f"taught.{self.game.name}.{self.new_rule.id}", "1")
        self._find_a_new_rule()
        self.new_rule = self.new_rule if more else None

    def shown_record(self) -> Record:
        return self.table.record

    # What people do

    def step(self, touch: Callable[[Board[Any]], Step]) -> None:
        self._rule_is_read(more=False)
        super().step(touch)

    def move(self, move: Any) -> None:
        position = self.table.position
        if self.tutoring and position.turn != CHANCE and open_moves(position)[1:]:
            self.held, self.hint = self.table.record.play(move), NO_HINT
            self.board = self.game.board(self.held.position.view(self.seat))
            self._judge_held_move()
        else:
            self._make(move)

    def _judge_held_move(self) -> None:
        if self.held and self.study:
            verdict = tutor.judge(self.table.movers_view(), self.held.last_move, self.study.advice)
            if verdict and verdict.mistake:
                self.mistake = verdict
            else:
                self._make(self.held.last_move)

    @abstractmethod
    def _make(self, move: Any) -> None:
        """Make a move that the tutor has nothing to say about."""

    def _undo(self) -> None:
        if self.held:
            self._start_afresh()
        elif board := self.board.take_back():
            self.board, self.note, self.wrong = board, None, ()
        else:
            self._undo_move()

    @abstractmethod
    def _undo_move(self) -> None: ...

    def _next_hint(self) -> None:
        self.hint, self.note, self.wrong = min(self.hint + 1, BEST_MOVE), None, ()
        self.board = self.game.board(self.board.view)

    def _study_job(self) -> Job | None:
        wanted = self.held or self.hint or self.tutoring
        if wanted and not self.study and self.table.position.turn != CHANCE:
            work = partial(coaching.study, self.table.movers_view())
            return Job(("study", self.changes), self._studied, work)
        return None

    def _studied(self, study: coaching.Study) -> None:
        self.study = study
        self._judge_held_move()

    # The page

    def page(self) -> Page:
        prompt = self.board.prompt_aloud(self.look(seat=self.seat)) if self.active else None
        page = self._page()
        page = replace(page, note=self._reminder() or page.note)
        return secrecy.discreet(page, self.table, prompt)

    def _page(self) -> Page:
        look = self._look()
        record, scene = self.held or self.table.record, self.scene(look)
        page = replace(self._frame(look), scene=scene, story=self.story(self.table.record, look))
        if self.mistake:
            retry = Control("retry", Text("tutor.retry"), self._undo, icons.UNDO, "primary")
            on = Control("on", Text("tutor.on"), partial(self._make, record.last_move), icons.NEXT)
            note = Note(coaching.warning(self.mistake), "hint")
            return replace(page, state="paused", note=note, buttons=[retry, on])
        if outcome := self._outcome():
            return self._ending(page, outcome, look)
        page = replace(page, headline=self._whose_turn(look), note=self.note)
        if not self.active:
            return replace(page, buttons=self._call_button())
        return self._on_turn(page, scene, look)

    def _frame(self, look: Look[Any]) -> Page:
        return Page(self.game.title, "waiting", players=self._players(look), tools=self._tools())

    def _on_turn(self, page: Page, scene: Scene, look: Look[Any]) -> Page:
        advised, note, study = None, self.note, self.study
        remarks = [study.remark] if study and study.remark else []
        if study and self.hint == NUDGE:
            scene = marked(scene, study.nudge.spots, "hint")
            note = note or Note([study.nudge.text], "hint")
        elif study and self.hint == BEST_MOVE:
            scene, advised = self.pointing_at(study.advice[0].move, scene)
            note = note or Note(coaching.best_move(self.board, study.advice[0]), "hint")
        elif (rule := self.new_rule) and not note:
            got_it = Control("got-it", Text("learn.got_it"), self._rule_is_read, icons.TICK)
            note = Note(teaching.lines(rule), "hint", [got_it, *self.rule_controls(rule.id)[1:]])
        switch = self._switch()
        if switch and note and note is self.news:  # on a phone, the extras are out of sight
            note, switch = replace(note, controls=[*note.controls, *switch]), []
        buttons = self.buttons(look, advised)
        if (
            len(buttons) < 2 and not self.new_rule
        ) or self.table.silent():  # a third button would crowd a phone
            buttons += self._call_button()
        return replace(
            page,
            state="active",
            scene=scene,
            prompt=self.board.prompt(look),
            story=[*page.story, *remarks],
            note=note,
            buttons=buttons,
            extras=[Section(controls=switch, layout="choice")] if switch else [],
        )

    def _hint_button(self) -> Control:
        can_hint = self.active and self.table.position.turn != CHANCE
        hint = Text("table.hint.more") if self.hint else Text("table.hint")
        return Control("hint", hint, self._next_hint if can_hint else None, icons.HINT)

    def _missed_call(self, names: Sequence[Words]) -> Note:
        call = self.game.board.call
        assert call
        line = Text("table.missed_call", name=names, call=call.label)
        return Note([line], "wrong", self.rule_controls(call.rule), public=True)

    # What depends on the kind of table

    def _outcome(self) -> Outcome | None:
        return self.table.position.outcome()

    def _switch(self) -> list[Control]:
        return []

    @abstractmethod
    def _reminder(self) -> Note | None:
        """A note that goes before all others."""

    @abstractmethod
    def _look(self) -> Look[Any]: ...

    @abstractmethod
    def _players(self, look: Look[Any]) -> list[Player]: ...

    @abstractmethod
    def _tools(self) -> list[Control]: ...

    @abstractmethod
    def _whose_turn(self, look: Look[Any]) -> Text: ...

    @abstractmethod
    def _call_button(self) -> list[Control]: ...

    @abstractmethod
    def _ending(self, page: Page, outcome: Outcome, look: Look[Any]) -> Page: ...
