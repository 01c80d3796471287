"""Checks the messages that come from a browser, which may hold anything."""

from base64 import b64decode
from typing import Any, TypeVar

from boxgames_core.core.errors import InvalidText

T = TypeVar("T")

MAX_NAME = 200
MAX_TEXT = 3_000_000
"""A file at the limit of 2 MB, in base64."""
MAX_STORED = 20_000


class Event:
    """A message, read field by field. A field that is missing or malformed raises InvalidText."""

    def __init__(self, message: object) -> None:
        if not isinstance(message, dict):
            raise InvalidText("event.malformed")
        self._fields: dict[str, Any] = message

    def _get(self, field: str, kind: type[T], default: T | None) -> T:
        value = self._fields.get(field, default)
        if not isinstance(value, kind):
            raise InvalidText("event.malformed")
        return value

    def text(self, field: str, limit: int = MAX_NAME, default: str | None = None) -> str:
        if len(value := self._get(field, str, default)) > limit:
            raise InvalidText("event.too_large")
        return value

    def file(self) -> bytes:
        data = self.text("data", MAX_TEXT)
        try:
            return b64decode(data, validate=True)
        except ValueError as error:
            raise InvalidText("event.malformed") from error

    def items(self, field: str, limit: int) -> list[Any]:
        if len(value := self._get(field, list, [])) > limit:
            raise InvalidText("event.too_large")
        return value

    def names(self, field: str) -> set[str]:
        if not all(isinstance(name, str) for name in self.items(field, MAX_STORED)):
            raise InvalidText("event.malformed")
        return set(self.items(field, MAX_STORED))

    def gesture(self) -> dict[str, str]:
        """The fields that say what was touched."""
        fields = ("do", "name", "spot", "onto", "near")
        return {field: self.text(field) for field in fields if field in self._fields}

    def situation(self) -> int | None:
        """That of the page on which a gesture was made, at a shared table."""
        return None if self._fields.get("at") is None else self._get("at", int, None)

    def room(self) -> tuple[int, int]:
        match self._get("room", list, [640, 640]):
            case [int(width), int(height)]:
                return min(max(width, 200), 4000), min(max(height, 200), 4000)
        raise InvalidText("event.malformed")

    def stored(self) -> dict[str, str]:
        stored = self._get("stored", dict, {})
        if len(stored) > MAX_STORED:
            raise InvalidText("event.too_large")
        if not all(isinstance(part, str) for entry in stored.items() for part in entry):
            raise InvalidText("event.malformed")
        if sum(map(len, stored.values())) > MAX_TEXT:
            raise InvalidText("event.too_large")
        return dict(stored)
