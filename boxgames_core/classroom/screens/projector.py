"""The screen that the whole room sees. It holds nothing that the teacher has not revealed."""

import re
from typing import Any

from boxgames_core.classroom import activities, figures, pacing
from boxgames_core.classroom.classroom import LOBBY, PREPARING, Classroom
from boxgames_core.classroom.deck import Block, Step
from boxgames_core.classroom.kernel_line import kernel_state
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.screens.lobby import lobby
from boxgames_core.classroom.screens.pooled_cards import PooledCard
from boxgames_core.classroom.screens.projector_bar import ProjectorBar, is_preparing
from boxgames_core.classroom.screens.screen import Screen
from boxgames_core.classroom.screens.stage import Stage, has_pair, section
from boxgames_core.classroom.state import TEACHER
from boxgames_core.scene.markup import Markup, join, tag

_CAPTION_LETTERS = 200
_BRIEF, _LINE_LETTERS = 520, 60
_BREAK = re.compile(r"<(p|li|tr|br|h\d|blockquote)\b|\n")
_PICTURE = re.compile(r"<(img|svg)\b")
_TAG = re.compile(r"<svg\b.*?</svg>|<[^>]*>", re.DOTALL)


class Projector(Screen):
    def __init__(self, room: Classroom, context: Context) -> None:
        super().__init__(room, context)
        self._leaf = 0
        self._is_paired = False

    def act(self, message: dict[str, Any]) -> None:
        room, self._is_paired = self.room, False
        match message:
            case {"do": "pair", "pin": str(pin)}:
                self.context.pair(pin)
                self._is_paired = True
            case {"do": "leaf", "to": int(leaf)}:
                self._leaf = leaf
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
            room, self.context, self.say("class.bar.paired") if self._is_paired else refusal
        )
        return {
            "answered": self.answered,
            "step": room.plan.step,
            "first": 0,
            "last": len(room.steps) - 1,
            "preparing": is_preparing(room),
            "onward": self._onward(step),
            "refused": bool(refusal),
            "html": str(join(self._alerts(step, refusal), main, bar.html())),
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

    def _step(self, step: Step, stage: Stage) -> Markup:
        if step is LOBBY:
            return tag("div", lobby(self.room, self.context), class_="class-step class-lobby")
        if step is PREPARING:
            title = tag("h1", self.say("class.screen.preparing"))
            return tag("div", tag("progress"), title, class_="class-step class-waiting")
        words: list[Markup] = []
        drawn: list[Markup] = []
        for block in step.blocks:
            if block.kind == "card":
                words.append(PooledCard(self.room, block, self.context.language, self._leaf).html())
                continue
            (drawn if _is_drawn(block) else words).append(stage.show(block))
            if (
                block.kind == "board"
                and not has_pair(step)
                and (pooled := activities.pooled(self.room, block))
            ):
                words.append(tag("div", pooled, class_="class-boards", data_key="pooled"))
        columns = (
            tag("div", parts, class_=f"class-{name}", data_key=name)
            for name, parts in (("words", words), ("drawn", drawn))
            if parts
        )
        both = tag("div", columns, class_="class-columns", data_beside=bool(words and drawn))
        return tag("div", section(step), both, class_="class-step", data_brief=_is_brief(step))


def _is_brief(step: Step) -> bool:
    """A few sentences alone get larger type."""
    html = "".join(str(block.data.get("html")) for block in step.blocks)
    is_plain = all(block.kind == "html" for block in step.blocks) and not _PICTURE.search(html)
    return is_plain and len(_TAG.sub("", html)) + _LINE_LETTERS * len(_BREAK.findall(html)) < _BRIEF


def _is_drawn(block: Block) -> bool:
    """A figure, a board, or a picture with hardly more than its caption."""
    if block.kind != "html":
        return True
    html = str(block.data.get("html", ""))
    return bool(_PICTURE.search(html)) and len(_TAG.sub("", html)) < _CAPTION_LETTERS
