"""Work that takes time: the computer's move, a hint, the review."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Job:
    """A pause and some work, side by side, and what to do once both are over."""

    key: Hashable
    """Names the situation. If that has changed when the work is done, its result is dropped."""
    then: Callable[[Any], object]
    work: Callable[[], Any] | None = None
    """It may run on another thread, or pickled, in another process."""
    delay: float = 0.0


def attempt(work: Callable[[], Any]) -> Any:
    """The work's result, or else the error that it raised."""
    try:
        return work()
    except Exception as error:
        return error
