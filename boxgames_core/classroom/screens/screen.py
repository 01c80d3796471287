"""What the screens share: answering each message, and saying why one was refused."""

from typing import Any

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.trouble import Refused, malformed
from boxgames_core.text import Text


class Screen:
    """One open page. Its browser sends a message again until a page repeats its number."""

    def __init__(self, room: Classroom, context: Context) -> None:
        self.room, self.context = room, context
        self.answered = 0
        self.refusal: Refused | None = None
        """Of the last message."""

    def handle(self, message: object) -> None:
        self.refusal = None
        try:
            if not isinstance(message, dict):
                raise malformed()
            if type(number := message.get("number")) is int:
                self.answered = number
            self.act(message)
        except Refused as refusal:
            self.refusal = refusal

    def act(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    def page(self) -> dict[str, Any]:
        raise NotImplementedError

    def say(self, key: str, /, **values: object) -> str:
        return Text(key, **values).say(self.context.language)
