"""A course: one level after another on the real board, a check, and then a first game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any, Literal

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens.screen import Navigation, Screen
from boxgames_core.core.course import Level, Question
from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import CHANCE
from boxgames_core.core.spelling import written
from boxgames_core.games import Game
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.board import Look
from boxgames_core.scene.page import Control, Note, Page, Section
from boxgames_core.scene.svg import marked
from boxgames_core.table.attempt import LEARNER, Attempt
from boxgames_core.text import Text, Words

TRIES_BEFORE_ARROW = 2
ENOUGH = Text("learn.enough")


class Learning(Screen):
    kind = "learn"

    def __init__(
        self, navigation: Navigation, game: Game, levels: Sequence[Level], first: str = ""
    ) -> None:
        super().__init__(navigation, game, game.board(levels[0].position.view(LEARNER)))
        self.levels = levels
        named = [index for index, level in enumerate(levels) if level.name == first]
        to_do = [index for index, level in enumerate(levels) if not self._is_done(level)]
        self._open((named or to_do or [0])[0])

    def _key(self, level: Level, kind: str = "done") -> str:
        return f"{kind}.{self.game.name}.{level.name}"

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

    def progress(self) -> dict[str, Any]:
        """What `take_up` needs to come back here. A try that has failed begins again."""
        solved = self.stage == "solved"
        goes_on = solved or not (self.stage == "missed" or self.attempt.solved)
        moves = [written(move) for move in self.attempt.moves if goes_on]
        return {"name": self.level.name, "moves": moves, "solved": solved}

    def take_up(self, progress: dict[str, Any]) -> None:
        names = [level.name for level in self.levels]
        if progress.get("name") not in names:
            return
        self._open(names.index(progress["name"]))
        try:
            self.attempt = reduce(Attempt.play, map(str, progress["moves"]), self.attempt)
        except (IllegalMove, KeyError, TypeError) as error:
            raise InvalidText("saved.damaged") from error
        self._show(self.attempt.record.length)
        if progress.get("solved"):
            self._succeed()
        elif self.attempt.moves and self.attempt.way_on() is None:
            self._begin()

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
        self._count_try(right=True)
        self.visitor.store(self._key(self.level), "1")
        if self._is_ready_to_play():
            self.note = Note([Text("text.then", first=self.note.lines[0], second=ENOUGH)], "good")

    def _is_ready_to_play(self) -> bool:
        path = self.levels[: self.game.course.short_path] if self.levels[1:] else ()
        return bool(path) and self.level is path[-1] and all(map(self._is_done, path))

    def _count_try(self, *, right: bool) -> None:
        """The check's score counts each level's very first try, on whichever visit that was."""
        key = self._key(self.level, "first")
        if self.level.check and key not in self.visitor.stored and not self._is_done(self.level):
            self.visitor.store(key, "1" if right else "0")

    def _miss(self, why: Text) -> None:
        self.stage, self.misses = "missed", self.misses + 1
        self._count_try(right=False)
        self.note = Note([why], "wrong", self.rule_controls(self.level.teaches[0]))

    def refuse(self, error: IllegalMove) -> None:
        super().refuse(error)
        self.misses += 1
        if error.rule != "game.no_piece":  # a touch on an empty place is no try
            self._count_try(right=False)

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

    def touched_in_vain(self, spot: str) -> None:
        if self.stage == "missed":
            self._begin()
            if spot in self.level.marks and self.is_harmless(spot):
                self.step(lambda board: board.touch(spot))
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
        self.navigation.play(self.navigation.table_for(Record(start)), keep=True)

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
            return Job(id(self.attempt), lambda _: self._miss(too_late), delay=2 * self.call_time())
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
            task=Section(title, [self._task()]),
            prompt=self._prompt(look),
            story=[] if self._moved_last() else self.story(self.shown, look),
            note=self.note,
            buttons=self._buttons(look, advised),
            tools=[] if self.stage == "solved" else self.back_to_game(),
        )
        return self._farewell(page) if self.finished else page

    def _moved_last(self) -> bool:
        """Then the learner need not be told what has happened."""
        turns = (position.turn for position, _ in self.shown.backwards())
        return bool(self.attempt.moves) and next(t for t in turns if t != CHANCE) == LEARNER

    def _task(self) -> Text:
        task, ours = self.level.text("task"), self.game.course.rulings(self.level.teaches)
        if not ours:
            return task
        whole = ours[0].id == self.level.teaches[0]
        mark = ours[0].mark if whole else Text("rule.ours.partly")
        return Text("text.then", first=task, second=mark)

    def _prompt(self, look: Look[Any]) -> Text | None:
        """The task says what to do first; once that is under way, the board says what is next."""
        if self.stage == "calling" and self.visitor.easy and (call := self.game.board.call):
            return Text("table.call_now", name=look.names[LEARNER], call=call.label)
        under_way = self.attempt.moves or self.board != self.game.board(self.board.view)
        return self.board.prompt(look) if look.active and under_way else None

    def _buttons(self, look: Look[Any], advised: str | None) -> list[Control]:
        goal, call = self.level.goal, self.game.board.call
        if self.stage == "missed":
            return [Control("retry", Text("tutor.retry"), self._begin, icons.AGAIN, "primary")]
        if self.stage == "solved" and self._is_ready_to_play():
            return [self._way_to_a_game(), Control("next", Text("learn.more"), self._next)]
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
        if self.stage == "trying" and self.attempt.moves:
            buttons.append(Control("undo", Text("table.undo"), self._undo, icons.UNDO, "icon"))
        return buttons

    def _way_to_a_game(self) -> Control:
        return Control("first-game", Text("learn.play"), self._first_game, icons.PLAY, "primary")

    def _answer_button(self, number: int, answer: Words, question: Question) -> Control:
        advised = self.misses >= TRIES_BEFORE_ARROW and answer == question.right
        pictures = {Text("answer.yes"): icons.TICK, Text("answer.no"): icons.CLOSE}
        seats = range(self.level.position.players)
        pictures |= {self.board.seat_name(seat): self.board.seat_icon(seat) for seat in seats}
        icon = icons.NEXT if advised else pictures.get(answer) if isinstance(answer, Text) else None
        action = partial(self._answer, answer, question)
        return Control(f"answer{number}", answer, action, icon, "urgent" if advised else "plain")

    def _undo(self) -> None:
        self.note, self.wrong = None, ()
        if board := self.board.take_back():
            self.board = board
        else:
            self.attempt = reduce(Attempt.play, self.attempt.moves[:-1], Attempt.begin(self.level))
            self._show(self.attempt.record.length)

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
        stored = self.visitor.stored
        checks = [stored.get(self._key(level, "first")) for level in self.levels if level.check]
        score = Text("learn.score", right=checks.count("1"), total=len(checks))
        return Page(
            page.title,
            "over",
            steps=page.steps,
            headline=Text("learn.finished"),
            prompt=Text("learn.finished.next", game=self.game.title),
            won=True,
            note=Note([score], "good") if checks and None not in checks else None,
            buttons=[self._way_to_a_game()],
        )
