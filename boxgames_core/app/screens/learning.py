"""A course: one level after another on the real board, a check, and then a first game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens.screen import CALL_TIME, Navigation, Screen
from boxgames_core.core.course import Level, Question
from boxgames_core.core.errors import IllegalMove
from boxgames_core.games import Game
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.board import Look
from boxgames_core.scene.page import Control, Note, Page, Section
from boxgames_core.scene.svg import marked
from boxgames_core.table.attempt import LEARNER, Attempt
from boxgames_core.table.table import Table
from boxgames_core.text import Text, Words

TRIES_BEFORE_ARROW = 2


class Learning(Screen):
    kind = "learn"

    def __init__(
        self, navigation: Navigation, game: Game, levels: Sequence[Level], first: str = ""
    ) -> None:
        super().__init__(navigation, game, game.board(levels[0].position.view(LEARNER)))
        self.levels = levels
        self.at_first_try: dict[str, bool] = {}
        named = [index for index, level in enumerate(levels) if level.name == first]
        to_do = [index for index, level in enumerate(levels) if not self._is_done(level)]
        self._open((named or to_do or [0])[0])

    def _key(self, level: Level) -> str:
        return f"done.{self.game.name}.{level.name}"

    def _is_done(self, level: Level) -> bool:
        return self._key(level) in self.visitor.stored

    def _open(self, index: int) -> None:
        self.index, self.level = index, self.levels[index]
        self.misses, self.finished = 0, False
        self._begin()

    def _begin(self) -> None:
        self.attempt = Attempt.begin(self.level)
        self.stage: Literal["trying", "calling", "missed", "solved"] = "trying"
        self.note, self.wrong = None, ()
        self._show(len(self.attempt.record.moves))

    def _show(self, count: int) -> None:
        """Put the attempt on the board as far as that move; the replies follow one by one."""
        self.shown = self.attempt.record.upto(count)
        self.board = self.game.board(self.shown.position.view(LEARNER))

    @property
    def _replying(self) -> bool:
        return len(self.shown.moves) < len(self.attempt.record.moves)

    # What the learner does

    def move(self, move: Any) -> None:
        self.attempt = self.attempt.play(move)
        self._reply()

    def _reply(self) -> None:
        self._show(len(self.shown.moves) + 1)
        if self._replying:
            return
        if self.attempt.solved and self.level.must_call:
            self.stage = "calling"
        elif self.attempt.solved:
            self._succeed()
        elif self.attempt.way_on() is None:
            self._miss(self.level.text("miss"))

    def _succeed(self) -> None:
        self.stage, self.wrong = "solved", ()
        self.note = Note([self.level.text("done")], "good")
        self.at_first_try.setdefault(self.level.name, not self.misses)
        self.visitor.store(self._key(self.level), "1")

    def _miss(self, why: Text) -> None:
        self.stage, self.misses = "missed", self.misses + 1
        self.note = Note([why], "wrong", self.rule_controls(self.level.teaches[0]))

    def refuse(self, error: IllegalMove) -> None:
        super().refuse(error)
        self.misses += 1

    def _answer(self, answer: Words, question: Question) -> None:
        if answer == question.right:
            self._succeed()
        else:
            self._miss(self.level.text("miss"))
            self.stage = "trying"

    def _call(self, too_early: Text) -> None:
        if self.stage == "calling":
            self._succeed()
        else:
            self.note = Note([too_early])

    def touched_in_vain(self) -> None:
        if self.stage == "missed":
            self._begin()
        elif self.stage == "trying" and isinstance(self.level.goal, Question):
            self.note = Note([Text("learn.use_buttons")])

    def _next(self) -> None:
        later = [*range(self.index + 1, len(self.levels))]
        later += [index for index, level in enumerate(self.levels) if not self._is_done(level)]
        if later:
            self._open(later[0])
        else:
            self.finished = True

    def _first_game(self) -> None:
        start = self.game.board.usual_start()
        self.navigation.play(Table.usual(Record(start)), keep=True)

    def shown_record(self) -> Record:
        return self.shown

    def bookmark(self) -> str:
        return "" if self.stage == "solved" else f"#level={self.level.name}"

    def job(self) -> Job | None:
        if self._replying:
            key = id(self.attempt), len(self.shown.moves)
            return Job(key, lambda _: self._reply(), delay=self.visitor.pause(1.0))
        if self.stage == "calling" and (call := self.game.board.call):
            too_late = Text("learn.too_late", call=call.label)
            return Job(id(self.attempt), lambda _: self._miss(too_late), delay=2 * CALL_TIME)
        return None

    # The page

    def page(self) -> Page:
        level, asking = self.level, isinstance(self.level.goal, Question)
        active = self.stage == "trying" and not (asking or self._replying)
        look = self.look(self.shown, LEARNER, active)
        scene, advised = self.scene(look), None
        if self.misses and self.stage != "solved":
            scene = marked(scene, set(level.marks) - set(self.wrong), "hint")
        if active and self.misses >= TRIES_BEFORE_ARROW:
            scene, advised = self.pointing_at(self.attempt.way_on(), scene)
        title = (
            Text("learn.check", title=level.text("title")) if level.check else level.text("title")
        )
        page = Page(
            Text("learn.title", game=self.game.title),
            "active" if active else "waiting" if self._replying else "paused",
            scene,
            steps=self._steps(),
            task=Section(title, [level.text("task")]),
            prompt=self.board.prompt(look) if active and self._needs_prompt() else None,
            story=self.story(self.shown, look),
            note=self.note,
            buttons=self._buttons(look, advised),
            tools=self._tools(),
        )
        return self._farewell(page) if self.finished else page

    def _needs_prompt(self) -> bool:
        """The task says what to do first; once that is under way, the board says what is next."""
        return bool(self.attempt.moves) or self.board != self.game.board(self.board.view)

    def _buttons(self, look: Look[Any], advised: str | None) -> list[Control]:
        goal, call = self.level.goal, self.game.board.call
        if self.stage == "missed":
            return [Control("retry", Text("tutor.retry"), self._begin, icons.AGAIN, "primary")]
        if self.stage == "solved" and len(self.levels) > 1:
            return [Control("next", Text("learn.next"), self._next, icons.NEXT, "primary")]
        if self.stage == "solved":
            again = Control("retry", Text("learn.again"), partial(self._open, 0), icons.AGAIN)
            return [again, *(replace(back, style="primary") for back in self.back_to_game())]
        if isinstance(goal, Question):
            return [self._answer_button(n, answer, goal) for n, answer in enumerate(goal.answers)]
        buttons = self.buttons(look, advised)
        if call and self.level.must_call:
            press, now = partial(self._call, call.too_early), self.stage == "calling"
            buttons.append(
                Control("call", call.label, press, icons.CALL, "urgent" if now else "plain")
            )
        return buttons

    def _answer_button(self, number: int, answer: Words, question: Question) -> Control:
        advised = self.misses >= TRIES_BEFORE_ARROW and answer == question.right
        pictures = {Text("answer.yes"): icons.TICK, Text("answer.no"): icons.CLOSE}
        seats = range(self.level.position.players)
        pictures |= {self.board.seat_name(seat): self.board.seat_icon(seat) for seat in seats}
        icon = icons.NEXT if advised else pictures.get(answer) if isinstance(answer, Text) else None
        action = partial(self._answer, answer, question)
        return Control(f"answer{number}", answer, action, icon, "urgent" if advised else "plain")

    def _tools(self) -> list[Control]:
        tools = []
        if self.index == 0 and self.levels[1:] and self.stage == "trying":
            easy = self.visitor.easy
            switch = partial(self.visitor.store, "easy", "off" if easy else "on")
            tools.append(Control("easy", Text("menu.easy"), switch, icons.SPEAK, chosen=easy))
        if self.stage == "trying" and self.attempt.moves:
            tools.append(Control("undo", Text("table.undo"), self._undo, icons.UNDO))
        return tools if self.stage == "solved" else [*tools, *self.back_to_game()]

    def _undo(self) -> None:
        if board := self.board.take_back():
            self.board, self.note, self.wrong = board, None, ()
        else:
            self._begin()

    def _steps(self) -> list[Control]:
        def step(index: int, level: Level) -> Control:
            done, title = self._is_done(level), level.text("title")
            return Control(
                f"level {level.name}",
                Text("learn.step.done" if done else "learn.step", number=index + 1, title=title),
                partial(self._open, index),
                icons.TICK if done else icons.STAR if level.check else None,
                "done" if done else "plain",
                chosen=index == self.index and not self.finished,
            )

        return [step(*entry) for entry in enumerate(self.levels)] if self.levels[1:] else []

    def _farewell(self, page: Page) -> Page:
        checks = [self.at_first_try.get(level.name) for level in self.levels if level.check]
        score = Text("learn.score", right=checks.count(True), total=len(checks))
        buttons = [
            Control("first-game", Text("learn.play"), self._first_game, icons.PLAY, "primary")
        ]
        return Page(
            page.title,
            "over",
            steps=page.steps,
            headline=Text("learn.finished"),
            prompt=Text("learn.finished.next", game=self.game.title),
            won=True,
            note=None if None in checks else Note([score], "good"),
            buttons=buttons,
        )
