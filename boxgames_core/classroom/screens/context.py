"""What a screen has to know of the server that carries it."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Context:
    base: str
    """The path that the box is hosted under, with a slash at each end."""
    join_url: str
    """The whole link for pupils, which ends in `join/<CODE>`."""
    is_open_to_room: bool
    """Whether other devices can reach that link."""
    language: str
    expires: float
    """When the class is deleted if nobody uses it, as `time.time` counts."""
    pair: Callable[[str], None]
    """Lets the browser that shows this number lead the class, or raises `Refused`."""
    delete: Callable[[], None]
    has_solutions: bool = True
    """Not so where a pupil may have started the class."""
