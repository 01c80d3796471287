"""Bite a square off the bar, with all to its right and above it. Who eats the mouldy one loses."""

from dataclasses import dataclass

from boxgames_core import IllegalMove, Outcome, Position

COLUMNS, ROWS = "abcde", "123"
MOULDY = "a1"
SQUARES = [column + row for row in reversed(ROWS) for column in COLUMNS]


@dataclass(frozen=True)
class Chomp(Position):
    rows: tuple[int, ...] = (5, 5, 5)
    """How many squares each row has left, from the bottom up."""
    turn: int = 0

    def has(self, square):
        return COLUMNS.index(square[0]) < self.rows[ROWS.index(square[1])]

    def legal_moves(self):
        return [square for square in SQUARES if self.has(square)]

    def after(self, move):
        column, row = COLUMNS.index(move[0]), ROWS.index(move[1])
        bitten = tuple(min(length, column) for length in self.rows[row:])
        return Chomp(self.rows[:row] + bitten, 1 - self.turn)

    def outcome(self):
        return None if self.has(MOULDY) else Outcome(winners=(self.turn,), rule="chomp.mouldy")

    def play(self, move):
        """The inherited `play` would refuse this too, but not in the game's own words."""
        if move in SQUARES and not (self.has(move) or self.outcome()):
            raise IllegalMove("chomp.bite", spots=[move], square=move)
        return super().play(move)

    def _repr_svg_(self):
        squares = "".join(map(self._drawn, SQUARES))
        style = 'font-family="sans-serif" font-size="34" font-weight="bold" text-anchor="middle"'
        return f'<svg viewBox="0 0 500 300" {style}>{squares}</svg>'

    def _drawn(self, square):
        x, y = 100 * COLUMNS.index(square[0]), 200 - 100 * ROWS.index(square[1])
        place = f'x="{x + 4}" y="{y + 4}" width="92" height="92" rx="10" data-move="{square}"'
        if not self.has(square):
            return f'<rect {place} fill="#efe4cf"/>'
        fill = "#4f7a28" if square == MOULDY else "#5d3317"
        name = f'<text x="{x + 50}" y="{y + 62}" fill="#fff">{square}</text>'
        return f'<rect {place} fill="{fill}"/>{name}'
