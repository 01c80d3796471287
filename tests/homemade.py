"""Games as a student would write them in a notebook."""

from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from boxgames_core import CHANCE, Outcome, Position

NIM_CELL = """
from dataclasses import dataclass, field
from boxgames_core import CHANCE, Outcome, Position

@dataclass(frozen=True)
class Nim(Position):
    sticks: int = 10
    turn: int = 0

    def legal_moves(self):
        return [take for take in (1, 2, 3) if take <= self.sticks]

    def after(self, move):
        return Nim(self.sticks - move, 1 - self.turn)

    def outcome(self):
        return None if self.sticks else Outcome(winners=(1 - self.turn,))
"""


def nim_cell(old="", new=""):
    """The class that this cell defines, once some of its text has been replaced."""
    assert old in NIM_CELL
    names = {"__name__": "__main__"}
    exec(NIM_CELL.replace(old, new), names)
    return [*names.values()][-1]


@dataclass(frozen=True)
class Nim(Position):
    """Take one to three sticks. Who takes the last one wins."""

    sticks: int = 10
    turn: int = 0
    players: int = 2

    def legal_moves(self):
        return [take for take in (1, 2, 3) if take <= self.sticks]

    def after(self, move):
        return replace(self, sticks=self.sticks - move, turn=(self.turn + 1) % self.players)

    def outcome(self):
        return None if self.sticks else Outcome(winners=((self.turn - 1) % self.players,))


@dataclass(frozen=True)
class Pig(Position):
    """Roll as long as you dare; a one costs the turn's points. Positions repeat."""

    goal: int = 10
    scores: tuple[int, int] = (0, 0)
    pot: int = 0
    roller: int = 0
    turn: int = 0

    def chances(self):
        return [(face, Fraction(1, 6)) for face in range(1, 7)] if self.turn == CHANCE else []

    def legal_moves(self):
        if self.outcome():
            return []
        return [face for face, _ in self.chances()] or ["roll", "hold"]

    def after(self, move):
        if move == "roll":
            return replace(self, turn=CHANCE)
        if move not in ("hold", 1):
            return replace(self, pot=self.pot + move, turn=self.roller)
        scores, other = list(self.scores), 1 - self.roller
        scores[self.roller] += self.pot if move == "hold" else 0
        return replace(self, scores=tuple(scores), pot=0, roller=other, turn=other)

    def outcome(self):
        won = self.scores[self.roller] + self.pot >= self.goal
        return Outcome(winners=(self.roller,)) if won else None


@dataclass(frozen=True)
class Ring(Position):
    """A puzzle that can go on for ever: walk round a ring to place 0."""

    place: int = 3
    size: int = 9
    turn = 0
    players = 1

    def legal_moves(self):
        return [] if self.outcome() else [-1, 0, 1]

    def after(self, move):
        return replace(self, place=(self.place + move) % self.size)

    def outcome(self):
        return None if self.place else Outcome(winners=(0,))


@dataclass(frozen=True)
class Endless(Position):
    """Never repeats, and never ends."""

    count: int = 0
    turn: int = 0

    def legal_moves(self):
        return range(2)

    def after(self, move):
        return Endless(2 * self.count + move + 1, 1 - self.turn)

    def outcome(self):
        return None


@dataclass(frozen=True)
class FourInARow(Position):
    """Too large to work out."""

    columns: tuple[tuple[int, ...], ...] = ((),) * 7
    turn: int = 0
    won: bool = False

    def legal_moves(self):
        return [] if self.won else [x for x, column in enumerate(self.columns) if len(column) < 6]

    def after(self, move):
        columns = [*self.columns]
        columns[move] += (self.turn,)

        def run(right, up):
            x, y, count = move + right, len(columns[move]) - 1 + up, 0
            while 0 <= x < 7 and 0 <= y < len(columns[x]) and columns[x][y] == self.turn:
                x, y, count = x + right, y + up, count + 1
            return count

        won = any(run(x, y) + run(-x, -y) >= 3 for x, y in ((1, 0), (0, 1), (1, 1), (1, -1)))
        return FourInARow(tuple(columns), 1 - self.turn, won)

    def outcome(self):
        if self.won:
            return Outcome(winners=(1 - self.turn,))
        return None if self.legal_moves() else Outcome(winners=())


class Side(Enum):
    LEFT = 1
    RIGHT = 2


class Cell(NamedTuple):
    row: int
    column: int


@dataclass(frozen=True)
class Take:
    heap: int
    side: Side


@dataclass(frozen=True)
class Menu(Position):
    """Any values as moves. Each may be taken once, and who takes the last one wins."""

    left: tuple = ()
    turn: int = 0

    def legal_moves(self):
        return self.left

    def after(self, move):
        return Menu(tuple(other for other in self.left if other != move), 1 - self.turn)

    def outcome(self):
        return None if self.left else Outcome(winners=(1 - self.turn,))
