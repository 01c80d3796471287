"""The rules of tic-tac-toe. A move is the number of a field, 1 to 9 in reading order."""

from dataclasses import dataclass
from typing import Self

from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import Outcome, Position
from boxgames_core.games.tictactoe import notation

DARK, LIGHT = STONES = ("X", "O")
FREE = "."
FIELDS = range(1, 10)
ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
COLUMNS = ((1, 4, 7), (2, 5, 8), (3, 6, 9))
DIAGONALS = ((1, 5, 9), (3, 5, 7))
LINES = ROWS + COLUMNS + DIAGONALS


@dataclass(frozen=True, repr=False)
class TicTacToe(Position[int]):
    """A tic-tac-toe position. Player 0 has the dark stones, written X, and starts.

    >>> TicTacToe().play(5).play("1")
    TicTacToe.from_text('O../.X./...')
    """

    fields: str = FREE * 9

    game = "tictactoe"

    def __post_init__(self) -> None:
        if not isinstance(self.fields, str) or len(self.fields) != 9 or self.fields.strip("XO."):
            raise TypeError(f"To read a position, use TicTacToe.from_text({self.fields!r:.80}).")
        if self.turn not in (0, 1):
            dark, light = map(self.fields.count, STONES)
            raise InvalidText("ttt.invalid.count", dark=dark, light=light)
        if any(self._stone(line[0]) == STONES[self.turn] for line in self._full_lines()):
            raise InvalidText("ttt.invalid.played_on")

    @property
    def turn(self) -> int:
        return self.fields.count(DARK) - self.fields.count(LIGHT)

    def _stone(self, field: int) -> str:
        return self.fields[field - 1]

    def _full_lines(self) -> list[tuple[int, int, int]]:
        """The lines that hold three stones of one colour."""
        stone = " " + self.fields  # fields count from 1
        return [(a, b, c) for a, b, c in LINES if stone[a] == stone[b] == stone[c] != FREE]

    def outcome(self) -> Outcome | None:
        if self._full_lines():
            return Outcome(winners=(1 - self.turn,), points=1, rule="ttt.three")
        if FREE not in self.fields:
            return Outcome(winners=(), points=0, rule="ttt.draw")
        return None

    def legal_moves(self) -> tuple[int, ...]:
        if self.outcome():
            return ()
        return tuple(field for field in FIELDS if self._stone(field) == FREE)

    def after(self, move: int) -> Self:
        return type(self)(self.fields[: move - 1] + STONES[self.turn] + self.fields[move:])

    def play(self, move: int | str) -> Self:
        field = self.read_move(str(move))
        if self.outcome():
            raise IllegalMove("game.over")
        if self._stone(field) != FREE:
            raise IllegalMove("ttt.place", spots=[field], field=field)
        return self.after(field)

    def read_move(self, text: str) -> int:
        return notation.read_field(text)

    def to_text(self) -> str:
        return notation.write_fields(self.fields)

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(notation.read_fields(text))

    def __repr__(self) -> str:
        return f"TicTacToe.from_text({self.to_text()!r})"
