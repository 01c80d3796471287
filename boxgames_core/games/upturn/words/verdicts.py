"""What the referee knows of a row on the kitchen table, and what it says about it."""

from dataclasses import dataclass
from functools import reduce

from boxgames_core.core.errors import IllegalMove
from boxgames_core.games.upturn.tiles import (
    ACTIONS,
    ALL_NUMBERS,
    ASCENDING,
    DESCENDING,
    JOKER,
    REVERSING,
    TWINS,
    UNDECIDED,
    Tile,
    action_fits,
    is_beyond,
    tile_name,
)
from boxgames_core.games.upturn.words.captions import both, way
from boxgames_core.text import Text


@dataclass(frozen=True)
class Row:
    last: int = 40
    direction: int = ASCENDING
    tapped: Tile | None = None
    """The tile that was entered last. The first number only says where the row stands."""
    verdict: Text | None = None

    @property
    def _starts_with_a_twin(self) -> bool:
        return self.direction == UNDECIDED and self.last in TWINS

    def takes(self, tile: Tile) -> bool:
        if isinstance(tile, str):
            return action_fits(tile, self.direction)
        return not self._starts_with_a_twin and is_beyond(tile, self.last, self.direction)

    def then(self, tile: Tile) -> "Row":
        return self._then_action(tile) if isinstance(tile, str) else self._then_number(tile)

    def _then_number(self, number: int) -> "Row":
        """Even a number that does not fit becomes the last: it may be another row's."""
        if self.tapped is None or number == self.last or self._starts_with_a_twin:
            return Row(number, self.direction, number)
        direction = self.direction or (ASCENDING if number > self.last else DESCENDING)
        key = "up.referee.follows" if self.takes(number) else "up.referee.does_not_follow"
        return Row(number, direction, number, Text(key, tile=number, last=self.last))

    def _then_action(self, action: str) -> "Row":
        name = tile_name(action)
        if self.direction == UNDECIDED:
            raise IllegalMove("up.open", spots=[action], tile=name)
        if not self.takes(action):
            raise IllegalMove("up.turn_round", action, spots=[action])
        direction = -self.direction if action in REVERSING else self.direction
        verdict = Text("up.referee.joker" if action == JOKER else "up.referee.action", tile=name)
        return Row(self.last, direction, action, verdict)

    def answer(self) -> Text:
        first, *more = filter(None, [self.verdict, self._next(), self._how_to_ask()])
        return reduce(both, more, first)

    def _next(self) -> Text:
        if self._starts_with_a_twin:
            return Text("up.referee.twin", tile=self.last)
        if self.direction == UNDECIDED:
            return Text("up.referee.open", last=self.last)
        fitting = [number for number in ALL_NUMBERS[:: self.direction] if self.takes(number)]
        numbers = Text("up.referee.none")
        if fitting:
            key = "up.referee.stretch" if fitting[1:] else "up.referee.one"
            numbers = Text(key, first=fitting[0], end=fitting[-1])
        [barred] = (tile_name(tile) for tile in ACTIONS if not self.takes(tile))
        key = "up.referee.actions.later" if self.tapped == JOKER else "up.referee.actions"
        row = Text("up.referee.row", last=self.last, way=way(self.direction))
        return both(both(row, numbers), Text(key, barred=barred))

    def _how_to_ask(self) -> Text | None:
        if self.tapped is None:
            return Text("up.referee.ask.start" if self.direction == UNDECIDED else "up.referee.ask")
        return None
