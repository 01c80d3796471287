"""A pupil's screen."""

from typing import Any

from boxgames_core.classroom import answering, pacing
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.screens.screen import Screen


class Tablet(Screen):
    def __init__(self, room: Classroom, who: int, context: Context) -> None:
        super().__init__(room, context)
        self.who = who

    def act(self, message: dict[str, Any]) -> None:
        answering.answer(self.room, self.who, message.get("block"), message.get("events"))

    def page(self) -> dict[str, Any]:
        step = pacing.step_of(self.room, self.who)
        return {"answered": self.answered, "step": step, "html": "", "blocks": {}}
