"""A game as numbers, which is how reinforcement learning wants it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, Final, Generic, TypeAlias, TypeVar

from boxgames_core.core.position import AnyPosition, AnyView

V = TypeVar("V", bound=AnyView)

Begun: TypeAlias = tuple[int, ...]
"""The actions so far of a move that takes several."""
Parts: TypeAlias = dict[str, list[float]]


class _Unfinished(Enum):
    """An enum stays itself in the copy of an environment."""

    MOVE = "unfinished"


UNFINISHED_MOVE: Final = _Unfinished.MOVE


class Encoding(ABC, Generic[V]):
    """It is given only views, so an observation cannot hold a secret."""

    actions: tuple[str, ...]
    """Each action's name. An action is an index into this."""
    bounds = 0.0, 1.0
    """No number of an observation lies outside these."""

    def __init__(self, start: AnyPosition) -> None:
        self._numbers = {name: action for action, name in enumerate(self.actions)}

    @abstractmethod
    def observe(self, view: V, seat: int, begun: Begun) -> Parts:
        """What a seat knows, in named parts whose lengths never change."""

    def choices(self, view: V, moves: Sequence[Any], begun: Begun) -> dict[int, Any]:
        """The actions that are open, each with the move that it completes or UNFINISHED_MOVE."""
        return {self._numbers[self._name(view, move)]: move for move in moves}

    def _name(self, view: V, move: Any) -> str:
        return str(move)

    def text(self, view: V) -> str:
        """For a terminal."""
        return str(view)


def one_hot(value: object, values: Iterable[object]) -> list[float]:
    """
    >>> one_hot("b", "abc")
    [0.0, 1.0, 0.0]
    """
    return [float(value == each) for each in values]
