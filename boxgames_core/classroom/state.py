"""All that is stored about a class, beside its lesson."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

TEACHER = 0
"""In place of a pupil's number: for what is tried out on the projector. It is in no result."""


@dataclass(frozen=True)
class Plan:
    """What the teacher has decided. Steps are counted from 0, which shows how to join."""

    code: str
    language: str
    keys: tuple[str, ...]
    """The digests of the teacher's keys: one for each of their browsers."""
    created: float
    used: float
    """When a teacher or a pupil last did something, to the hour."""
    lesson: str = ""
    """Its name."""
    notebook: str = ""
    """The file that the server runs for this class. Without one, it runs nothing."""
    name: str = ""
    """The teacher's own, such as "9b"."""
    step: int = 0
    """On the projector."""
    reached: int = 0
    """The furthest step that has been open to the pupils."""
    pace: Literal["follow", "own"] = "follow"
    limit: int | None = None
    """The last step at one's own pace. None opens all."""
    gathered: int = 0
    """How often the teacher has called all tablets to one step."""
    gathered_at: int = 0
    paused: bool = False
    locked: bool = False
    shows_names: bool = False
    revealed: tuple[str, ...] = ()
    """The blocks whose results everybody may see."""
    hidden_again: tuple[str, ...] = ()
    """Those that the teacher has hidden after a reveal."""
    joined: int = 0
    """The last number that a pupil got. None is given twice."""


@dataclass(frozen=True)
class Pupil:
    number: int
    name: str
    ticket: str
    """The digest of their browser's secret, or nothing while no browser has the seat."""
    is_free: bool = False
    """The teacher lets the next one who joins under this name have the seat."""
    step: int = 0
    gathered: int = -1
    """`step` is their own choice, and counts for as long as this is the plan's."""
    furthest: int = 0
    """The furthest step that they have gone to by themselves."""


@dataclass(frozen=True)
class Work:
    """One pupil's state of one block.

    A card's has "seed" and "events", and "is_late" if it was still unsolved when revealed. Any
    other's may have "results", rows as a card gives them but without names, and "status":
    "working", "done", "wrong" or "stuck". What came in a file has "handed_in", and what no file
    may replace has "in_class".
    """

    state: Mapping[str, Any]
    at: float
