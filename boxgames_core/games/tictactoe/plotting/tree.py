"""Lays a game tree out on a sheet: one row for each move, and a parent above its children."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, pairwise
from typing import TYPE_CHECKING, TypeAlias

from boxgames_core.games.tictactoe.plotting.little_boards import Little, draw_boards
from boxgames_core.games.tictactoe.rules import TicTacToe
from boxgames_core.scene import plot
from boxgames_core.scene.axes import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTH, HEIGHT, MARGIN = 16.0, 9.0, 2.5
"""The sheet, and the strip on its left that names the rows."""
NARROW_HEIGHT = 14.0
"""A phone's sheet is taller, and has each row's name above it."""

_SMALLEST_BOARD = 0.42

Path: TypeAlias = tuple[int, ...]
"""The moves that lead from the root to a node."""


@dataclass(frozen=True)
class Node:
    position: TicTacToe
    path: Path
    place: float
    """Counted in leaves, from the left."""
    children: tuple["Node", ...]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


@cache
def _replies(position: TicTacToe) -> list[tuple[int, TicTacToe]]:
    return [(move, position.play(move)) for move in position.legal_moves()]


def _grow(position: TicTacToe, path: Path, depth: int, leaves: Iterator[int]) -> Node:
    replies = _replies(position) if len(path) < depth else []
    children = tuple(_grow(after, (*path, move), depth, leaves) for move, after in replies)
    place = (children[0].place + children[-1].place) / 2 if children else next(leaves)
    return Node(position, path, place, children)


class Tree:
    def __init__(self, position: TicTacToe, depth: int = 9, narrow: bool = False) -> None:
        self._margin = 0.0 if narrow else MARGIN
        self._height = NARROW_HEIGHT if narrow else HEIGHT
        leaves = count()
        self.root = _grow(position, (), depth, leaves)
        self._step = (WIDTH - self._margin) / next(leaves)
        self.rows: list[list[Node]] = [[self.root]]
        while row := [child for node in self.rows[-1] for child in node.children]:
            self.rows.append(row)
        self._tallest = min((0.58 if narrow else 0.68) / len(self.rows), 4 / 15) * self._height
        self.sizes = [self._board_size(row) for row in self.rows]

    def _board_size(self, row: list[Node]) -> float:
        """Nought for a row so full that it gets dots."""
        gaps = [(right.place - left.place) * self._step for left, right in pairwise(row)]
        size = min(0.88 * min(gaps, default=WIDTH), self._tallest)
        return size if size >= _SMALLEST_BOARD else 0

    def height(self, row: int) -> float:
        return self._height * (1 - (row + 0.5) / len(self.rows))

    def little(self, node: Node, faded: bool = False) -> Little:
        row, x = len(node.path), self._margin + (node.place + 0.5) * self._step
        last = node.path[-1] if node.path else None
        return Little(node.position, x, self.height(row), self.sizes[row], last, faded)

    def branch(self, parent: Node, child: Node) -> list[tuple[float, float]]:
        top, bottom = self.little(parent), self.little(child)
        return [(top.x, top.y - top.size / 2), (bottom.x, bottom.y + bottom.size / 2)]

    def _name_row(self, ax: "Axes", row: int, name: str) -> None:
        if self._margin:
            ax.text(0, self.height(row), name, size=13, va="center")
        else:
            above = (0, self.height(row) + self.sizes[row] / 2 + 0.45)
            plot.label(ax, name, above, offset=(1, 1), size=12, fontweight="normal")

    def draw(
        self,
        ax: "Axes",
        row_name: Callable[[int], str],
        bold: Container[Path] = (),
        faded: Container[Path] = (),
    ) -> None:
        canvas(ax, (0, WIDTH), (0, self._height))
        for index, row in enumerate(self.rows):
            self._name_row(ax, index, row_name(index))
            branches = {c.path: self.branch(parent, c) for parent in row for c in parent.children}
            thin = min(1.3, 0.1 + 60 / (len(branches) + 1))
            _lines(ax, [line for path, line in branches.items() if path in faded], plot.PALE, 1)
            _lines(ax, [line for p, line in branches.items() if p not in faded], plot.GREY, thin)
            _lines(ax, [line for path, line in branches.items() if path in bold], plot.INK, 4)
            if not self.sizes[index]:
                places = [self.little(node).x for node in row]
                ax.plot(places, [self.height(index)] * len(row), ".", color=plot.INK, ms=4)
        shown = [
            node for row, size in zip(self.rows, self.sizes, strict=True) if size for node in row
        ]
        draw_boards(ax, [self.little(node, node.path in faded) for node in shown])


def _lines(ax: "Axes", lines: list[list[tuple[float, float]]], colour: str, width: float) -> None:
    """As one line with gaps, which is far quicker to draw than hundreds."""
    gap = (float("nan"), float("nan"))
    if points := [point for line in lines for point in (*line, gap)]:
        ax.plot(*zip(*points, strict=True), color=colour, linewidth=width)
