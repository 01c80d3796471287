"""A notebook's own bot, as far as it reaches a class: a table of weights, which may be missing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeAlias

from boxgames_core.core.advice import FAIR
from boxgames_core.core.position import AnyPosition, open_moves
from boxgames_core.core.spelling import written
from boxgames_core.games import game_of
from boxgames_core.table.table import Table
from boxgames_core.text import Text

Weights: TypeAlias = Callable[[], Mapping[str, Mapping[str, Mapping[str, float]]]]
"""Gives the newest weights, by seat, position and move."""

STAND_IN = FAIR


@dataclass(frozen=True, eq=False)
class LessonBot:
    seat: int
    weights: Weights
    name: str | None
    language: str

    @property
    def has_table(self) -> bool:
        return str(self.seat) in self.weights()

    @property
    def __name__(self) -> str:
        if not self.has_table:
            return Text(f"seat.{STAND_IN}").say(self.language)
        return self.name or Text("class.board.bot").say(self.language)

    def odds(self, position: AnyPosition) -> dict[Any, float]:
        """The legal moves that have any weight."""
        known = self.weights().get(str(self.seat), {}).get(position.to_text(), {})
        weighted = ((move, known.get(written(move), 0)) for move in open_moves(position))
        return {move: weight for move, weight in weighted if weight > 0}

    def __call__(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        """The stand-in's move. `weighted_move` is the bot's own."""
        return game_of(view).coach.choose(view, STAND_IN, rng)


def weighted_move(table: Table, odds: Mapping[Any, float]) -> Any:
    rng = Random(f"{table.seed} {table.record.length}")
    return rng.choices([*odds], [*odds.values()])[0]


def with_stand_ins(table: Table) -> Table:
    return replace(table, seats=tuple(STAND_IN if callable(who) else who for who in table.seats))
