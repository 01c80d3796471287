"""Where each viewer's controls stand, and so what the kernel has to draw for them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.figures import controls
from boxgames_core.classroom.figures.controls import Control
from boxgames_core.classroom.state import TEACHER

KEPT_AS = "controls:"
"""In place of a block's ID: a control may serve several blocks."""


class _Held:
    """The values under a finger. They are stored when it lets go."""

    def __init__(self, _room: Classroom) -> None:
        self.values: dict[tuple[int, str], Any] = {}


def value_of(room: Classroom, who: int, control: Control) -> Any:
    stored = room.state(who, KEPT_AS).get(control["id"])
    value = room.companion(_Held).values.get((who, control["id"]), stored)
    return value if controls.accepts(control, value) else control["start"]


def move(room: Classroom, who: int, control: Control, value: object, *, is_held: bool) -> None:
    held, kept = room.companion(_Held).values, room.state(who, KEPT_AS)
    if is_held or kept.get(control["id"]) == value:
        held[who, control["id"]] = value
        room.tell(who, KEPT_AS)
    else:
        held.pop((who, control["id"]), None)
        room.save(work={(who, KEPT_AS): {**kept, control["id"]: value}})


def moved(room: Classroom, who: int, block: Block) -> dict[str, Any]:
    """The values of those controls that are not at their start."""
    who = TEACHER if block.data.get("is_teachers") else who
    values = ((each, value_of(room, who, each)) for each in block.data.get("controls", ()))
    return {control["id"]: value for control, value in values if value != control["start"]}


def is_read_by_work(block: Block) -> bool:
    """Whether long work may read this block's controls."""
    has_task = any(control["kind"] == "task" for control in block.data["controls"])
    return bool(has_task or block.data.get("is_teachers"))


@dataclass(frozen=True)
class Order:
    """One piece of work for the kernel: a drawing, or for a board its bots' weights."""

    block: Block
    values: Mapping[str, Any]
    own: Mapping[str, Any]
    """By block: a board's record or a bench's events, unless it is untouched."""
    narrow: bool = False

    @classmethod
    def of(cls, room: Classroom, who: int, block: Block, narrow: bool = False) -> "Order":
        states = ((id, room.state(who, id)) for id in block.data.get("own", ()))
        own = {id: part for id, state in states if (part := _followed(state))}
        narrow = narrow and block.data.get("shape") == "picture"
        return cls(block, moved(room, who, block), own, narrow)

    @cached_property
    def key(self) -> str:
        """Equal for equal settings, whoever has made them."""
        parts = self.block.id, self.block.data.get("mark"), self.values, self.own, self.narrow
        return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def _followed(state: Mapping[str, Any]) -> object:
    return state.get("record") or state.get("events")


def unrevealed(room: Classroom, block: Block) -> list[str]:
    """The guesses and exercises whose results this block would give away."""
    pooled = (room.blocks.get(id) for id in block.data.get("pooled", ()))
    secret = (each for each in pooled if each and any(map(each.is_card, ("guess", "exercise"))))
    return [each.id for each in secret if each.id not in room.plan.revealed]
