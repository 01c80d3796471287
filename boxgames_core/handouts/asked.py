"""What `backstage` reports from inside the kernel."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Asked:
    """One run of `lesson.ask` or `lesson.check`."""

    cell: int
    """Its place among the cells that were run."""
    call: int | None
    """The index of its `Call`, if it has one."""
    marks: list[str]
    answer: Any
    why: str
    fits: bool
    came_sealed: bool
    is_passed: bool
    solution: str
    """For the notes."""
