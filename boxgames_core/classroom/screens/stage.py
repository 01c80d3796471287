"""A step's blocks: words as HTML, and a slot for each block that the browser has to mount."""

import re
from dataclasses import dataclass, field
from typing import Any

from boxgames_core.app.box import browser_words
from boxgames_core.classroom import activities, figures
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block, Step
from boxgames_core.scene.markup import Markup, tag

_HEADING = re.compile(r"<h[1-3][\s>]")


@dataclass
class Stage:
    room: Classroom
    who: int
    is_narrow: bool = False
    blocks: dict[str, dict[str, Any]] = field(default_factory=dict)
    """What goes into the slots, by the block's ID."""

    def show(self, block: Block) -> Markup:
        """Any block but a card, which each screen shows in its own way."""
        if block.kind == "board":
            return self.slot(block, activities.shown(self.room, self.who, block))
        if block.kind == "live":
            return self.slot(block, figures.shown(self.room, self.who, block, self.is_narrow))
        words = Markup(self.room.placed(str(block.data.get("html", ""))))
        return tag("div", words, class_="class-text")

    def slot(self, block: Block, data: dict[str, Any]) -> Markup:
        return self._slot(block.id, block.kind, data)

    def board(self, id: str) -> Markup:
        """One that is no block by itself."""
        return self._slot(
            id, "board", {"bare": False, "words": browser_words(self.room.plan.language)}
        )

    def picture(self, id: str, html: Markup) -> Markup:
        return self._slot(id, "picture", {"html": str(html)})

    def _slot(self, id: str, kind: str, data: dict[str, Any]) -> Markup:
        self.blocks[id] = {"kind": kind, "data": data}
        place = {"data_slot": id, "data_key": f"slot {id}"}
        return tag("div", class_=f"class-slot class-slot-{kind}", **place)


def has_pair(step: Step) -> bool:
    """Whether a figure stands beside the board that it follows."""
    return any(block.kind == "live" and block.data.get("beside") for block in step.blocks)


def has_figure_and_words(step: Step) -> bool:
    """Whether it is one text and one picture, whose controls are small enough to go above it."""
    drawn = [block.data for block in step.blocks if block.data.get("shape") == "picture"]
    kinds = {control["kind"] for figure in drawn for control in figure["controls"]}
    is_two = sorted(block.kind for block in step.blocks) == ["html", "live"]
    return is_two and bool(drawn) and "home" not in kinds


def section(step: Step) -> Markup | None:
    """The line above a step that has no heading of its own."""
    texts = (str(block.data.get("html")) for block in step.blocks if block.kind == "html")
    if not step.heading or step.tournament or any(map(_HEADING.search, texts)):
        return None
    return tag("p", step.heading, class_="class-section")
