"""A row of choices, and which of them a kept event means."""

from collections.abc import Sequence
from dataclasses import dataclass

from boxgames_core.cards.card import Event, authored, button
from boxgames_core.scene.markup import Markup, tag


@dataclass(frozen=True)
class Choices:
    labels: Sequence[str]
    shape: str
    """A fingerprint of what the choices are in every language."""
    language: str

    def event(self, index: int) -> Event:
        about = {"text": self.labels[index], "language": self.language, "shape": self.shape}
        return {"do": "choose", "choice": index, **about}

    def meant(self, event: Event) -> int | None:
        """None if that choice is gone. Its words count, and only in a translation its place."""
        if event.get("language") == self.language:
            text = event.get("text")
            return self.labels.index(text) if text in self.labels else None
        index = event.get("choice")
        is_there = type(index) is int and 0 <= index < len(self.labels)
        return index if is_there and event.get("shape") == self.shape else None

    def buttons(self, chosen: int | None, *, closed: bool = False, **more: object) -> Markup:
        """`more` goes into each button's event."""
        buttons = (
            button(
                {**self.event(index), **more},
                authored(label),
                data_choice=index,
                aria_pressed=str(index == chosen).lower(),
                aria_disabled=closed,
            )
            for index, label in enumerate(self.labels)
        )
        return tag("div", buttons, class_="bxl-row bxl-choices")
