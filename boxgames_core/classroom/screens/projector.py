"""The screen that the whole room sees. It holds nothing that the teacher has not revealed."""

from typing import Any

from boxgames_core.classroom import activities, figures, pacing
from boxgames_core.classroom.classroom import LOBBY, PREPARING, Classroom
from boxgames_core.classroom.deck import Step
from boxgames_core.classroom.kernel_line import kernel_state
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.screens.controls import PAUSE
from boxgames_core.classroom.screens.layout import laid_out
from boxgames_core.classroom.screens.lobby import lobby
from boxgames_core.classroom.screens.projector_bar import ProjectorBar, is_preparing
from boxgames_core.classroom.screens.screen import Screen
from boxgames_core.classroom.screens.stage import Stage
from boxgames_core.classroom.screens.tournament.projector import Overview
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.tournament import commands
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Markup, join, tag


class Projector(Screen):
    def __init__(self, room: Classroom, context: Context) -> None:
        super().__init__(room, context)
        self._leaf = 0
        self._is_paired = False
        self._watched: tuple[int, int | None] = 0, None
        """A step, and the game of its tournament that is shown large."""

    def act(self, message: dict[str, Any]) -> None:
        room, self._is_paired = self.room, False
        match message:
            case {"do": "pair", "pin": str(pin)}:
                self.context.pair(pin)
                self._is_paired = True
            case {"do": "leaf", "to": int(leaf)}:
                self._leaf = leaf
            case {"do": "watch", "game": int() | None as game}:
                self._watched = room.plan.step, game
            case {"do": "tournament"}:
                commands.handle(room, TEACHER, message)
            case {"do": "reveal"}:
                self._leaf = 0
                lead(room, message)
            case {"block": str(id)} if id in room.blocks and room.blocks[id].kind == "live":
                figures.handle(room, TEACHER, pacing.open_block(room, TEACHER, id), message)
            case _ if not activities.handle(room, message):
                lead(room, message)

    def page(self) -> dict[str, Any]:
        room, stage = self.room, Stage(self.room, TEACHER)
        step = room.steps[room.plan.step]
        refusal = self.refusal.text.say(self.context.language) if self.refusal else ""
        main = tag(
            "main", self._step(step, stage), data_key=f"step {step.id}", data_step=room.plan.step
        )
        bar = ProjectorBar(
            room, self.context, self.say("desk.phone.paired") if self._is_paired else refusal
        )
        return {
            "answered": self.answered,
            "step": room.plan.step,
            "first": 0,
            "last": len(room.steps) - 1,
            "preparing": is_preparing(room),
            "onward": self._onward(step),
            "refused": bool(refusal),
            "html": str(join(self._alerts(step, refusal), self._pause(), main, bar.html())),
            "blocks": stage.blocks,
        }

    def _onward(self, step: Step) -> dict[str, object] | None:
        """What "go on" does at a last step that asks for a move: show the moves, then advice."""
        boards = (block for block in step.blocks if block.kind == "board")
        return next(filter(None, (activities.next_press(self.room, b) for b in boards)), None)

    def _alerts(self, step: Step, refusal: str) -> Markup:
        room, language, kernel = self.room, self.context.language, kernel_state(self.room)
        alerts = [room.trouble.say(language) if room.trouble else refusal]
        if kernel.phase == "gone" and (
            step is PREPARING or any(b.kind == "live" for b in step.blocks)
        ):
            alerts.append(kernel.notice(language))
        if kernel.errors and room.plan.step <= 1:
            alerts.append(
                self.say("class.screen.errors", count=len(kernel.errors), first=kernel.errors[0])
            )
        lines = (tag("p", alert) for alert in alerts if alert)
        return tag("div", lines, class_="class-alerts", role="alert", data_key="alerts")

    def _pause(self) -> Markup | None:
        if not self.room.plan.paused:
            return None
        words = self.say("class.board.paused")
        return tag("p", icon(PAUSE), words, class_="class-paused", role="status", data_key="pause")

    def _step(self, step: Step, stage: Stage) -> Markup:
        if step is LOBBY:
            return tag("div", lobby(self.room, self.context), class_="class-step class-lobby")
        if step is PREPARING:
            title = tag("h1", self.say("class.screen.preparing"))
            return tag("div", tag("progress"), title, class_="class-step class-waiting")
        if step.tournament:
            game = self._watched[1] if self._watched[0] == self.room.plan.step else None
            return Overview(stage, step.tournament, self.context.base).html(game)
        return laid_out(step, stage, self.context.language, self._leaf)
