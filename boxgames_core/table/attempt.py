"""A learner's attempt at a level: plays the scripted replies, and knows if the goal is in reach."""

from dataclasses import dataclass, replace
from typing import Any, Self

from boxgames_core.core.course import Level, Question
from boxgames_core.core.errors import IllegalMove
from boxgames_core.core.position import open_moves
from boxgames_core.records.record import Record

LEARNER = 0


@dataclass(frozen=True)
class Attempt:
    level: Level
    record: Record
    script: tuple[str, ...]
    """The replies still to come."""
    moves: tuple[Any, ...] = ()
    """The learner's own moves."""

    @classmethod
    def begin(cls, level: Level) -> Self:
        record = Record(level.position)
        if not isinstance(level.goal, Question):
            return cls(level, record, level.script).with_replies()
        for move in level.script:
            record = record.play(move)
        return cls(level, record, ())

    @property
    def solved(self) -> bool:
        goal = self.level.goal
        return bool(self.moves) and callable(goal) and goal(self.record.position, self.moves)

    def with_replies(self) -> Self:
        """Follow the script until the learner is to move, or it no longer fits the game."""
        record, script = self.record, self.script
        while script and record.position.turn != LEARNER:
            try:
                record, script = record.play(script[0]), script[1:]
            except IllegalMove:
                break
        return replace(self, record=record, script=script)

    def play(self, move: Any) -> Self:
        """The learner's move, then the replies unless that move has met the goal already."""
        record = self.record.play(move)
        after = replace(self, record=record, moves=(*self.moves, record.moves[-1]))
        return after if after.solved else after.with_replies()

    def open_moves(self) -> tuple[Any, ...]:
        position = self.record.position
        if len(self.moves) >= self.level.moves or position.turn != LEARNER:
            return ()
        return tuple(open_moves(position))

    def way_on(self) -> Any | None:
        """A move after which the goal is met or still in reach."""
        for move in self.open_moves():
            after = self.play(move)
            if after.solved or after.way_on() is not None:
                return move
        return None
