"""The screen that the whole room sees."""

from typing import Any

from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.screens.screen import Screen


class Projector(Screen):
    def act(self, message: dict[str, Any]) -> None:
        lead(self.room, message)

    def page(self) -> dict[str, Any]:
        return {"answered": self.answered, "step": self.room.plan.step, "html": "", "blocks": {}}
