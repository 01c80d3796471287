"""A scene: the background of a board, the pieces on it and the places that can be touched.

Lengths are in the scene's own units, from the top left. Keep a scene 600 to 1,000 units wide, so
that marks and arrows come out in proportion.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from boxgames_core.scene.markup import Markup
from boxgames_core.text import Words

Point: TypeAlias = tuple[float, float]

Mark: TypeAlias = Literal["selected", "target", "last", "wrong", "hint"]
"""Each mark has a shape of its own and a word for screen readers, as well as its colour."""


@dataclass(frozen=True)
class Piece:
    """Something that moves. Between two scenes, the browser pairs pieces of the same kind and
    slides each to its new place; those left over appear or vanish."""

    kind: str
    at: Point
    shape: Markup
    """Centred on (0, 0)."""
    spot: str | None = None
    """The place that it stands on. Dragging from a place lifts the last piece there."""
    home: Point | None = None
    """Where it flies in from when it appears, and off to when it vanishes."""
    entrance: Literal["pop", "roll"] = "pop"


@dataclass(frozen=True)
class Spot:
    """A place that can be touched, reached by keyboard and read aloud."""

    name: str
    """Its name in notation; no two in a scene are alike."""
    label: Words
    """What a screen reader says: its name and what stands there."""
    at: Point
    size: Point
    """The width and height of the area that answers to a touch."""
    marks: tuple[Mark, ...] = ()
    draggable: bool = False
    radius: float | None = None
    """Marks and arrows use a circle of this size; without it, the whole area."""
    anchor: Point | None = None
    """The middle of that circle, if it is not the middle of the area."""
    repeats: bool = False
    """Each further tap does more, so none is impatience."""


@dataclass(frozen=True)
class Scene:
    size: Point
    label: Words
    """The whole board in a sentence or two, for a screen reader."""
    background: Markup
    pieces: Sequence[Piece] = ()
    spots: Sequence[Spot] = ()
    arrows: Sequence[tuple[str, str]] = ()
    """From one spot to another, by name. An arrow from a spot to itself points at it."""
    overlay: Markup | None = None
    """Drawn above the pieces."""
