"""The three kinds of move: a play of the checkers, a word about the cube, a roll of the dice."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from boxgames_core.games.backgammon.moves.checkers import Checkers, Hop, Turn, name
from boxgames_core.games.backgammon.moves.routes import route


class Action(StrEnum):
    ROLL = "roll"
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"

    def __repr__(self) -> str:
        return repr(self.value)


class Dice(NamedTuple):
    """A roll, the higher die first. In the opening, the first die is White's."""

    first: int
    second: int

    def __repr__(self) -> str:
        return f"{self.first}-{self.second}"


Start: TypeAlias = tuple[Checkers, Checkers, Dice]


class CheckerPlay:
    """A whole turn. Plays with the same result are equal, however the checkers got there."""

    __slots__ = ("_result", "_start")

    def __init__(self, start: Start, result: tuple[Checkers, Checkers]) -> None:
        self._start = start
        self._result = result

    @property
    def result(self) -> tuple[Checkers, Checkers]:
        """The mover's checkers and the opponent's, after the play."""
        return self._result

    @property
    def hops(self) -> tuple[Hop, ...]:
        """One way to make the play, die by die."""
        turn = route(Turn.begin(*self._start), self._result)
        assert turn is not None
        return turn.hops

    def _legs(self) -> list[tuple[int, int, bool]]:
        """Each checker's way as (source, target, hits). Only a hit breaks it in two."""
        legs: list[tuple[int, int, bool]] = []
        for source, target, _, hits in self.hops:
            for index, (origin, stop, stopped_to_hit) in enumerate(legs):
                if stop == source and not stopped_to_hit:
                    legs[index] = origin, target, hits
                    break
            else:
                legs.append((source, target, hits))
        return sorted(legs, reverse=True)

    def __repr__(self) -> str:
        legs = self._legs()
        times = Counter((source, target) for source, target, _ in legs)
        words = [
            f"{name(source)}/{name(target)}"
            + ("*" if (source, target, True) in legs else "")
            + (f"({number})" if number > 1 else "")
            for (source, target), number in times.items()
        ]
        return " ".join(words) or "no move"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CheckerPlay) and self._result == other._result

    def __hash__(self) -> int:
        return hash(self._result)


Move: TypeAlias = CheckerPlay | Action | Dice
