"""A tree diagram from left to right: of frequencies, of values, or of a search.

The words come from the lesson. A node without any is a dot, so a thousand of them fit.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from boxgames_core.scene import plot
from boxgames_core.scene.axes import lines, write
from boxgames_core.scene.scene import Point

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Lengths are in rows and columns: a node with words takes one of each.
_DOT_ROW, _DOT_COLUMN = 0.5, 0.4
_ROWS_FOR_ALL_DOTS, _COLUMNS_FOR_ALL_DOTS = 5, 2.4
_LIGHT = (plot.PAPER, plot.PALE, plot.ORANGE)


@dataclass(frozen=True)
class Branch:
    """A node with all that follows it. `label` and `width` belong to the line that leads to it."""

    words: str = ""
    children: Sequence["Branch"] = ()
    label: str = ""
    colour: str = plot.PALE
    width: float = 2

    def draw(self, ax: "Axes") -> "Axes":
        """Fill the axes with the tree that starts here."""
        nodes = _laid_out(self)
        ax.set(xlim=(-0.42, max(node.at[0] for node in nodes) + 0.42), ylim=(2 * nodes[0].at[1], 0))
        ax.set_axis_off()
        paths = [(node.parent, node.at) for node in nodes[1:]]
        lines(ax, paths, plot.GREY, [node.branch.width for node in nodes[1:]], zorder=1)
        if dots := [node for node in nodes if not node.branch.words]:
            across, down = zip(*(dot.at for dot in dots), strict=True)
            area = min(150, max(14, 3000 / len(dots)))
            ax.scatter(across, down, area, [dot.branch.colour for dot in dots], linewidths=0)
        for node in nodes:
            _write(ax, node)
        return ax


class _Placed(NamedTuple):
    branch: Branch
    at: Point
    parent: Point


def _columns(root: Branch) -> list[list[Branch]]:
    columns = [[root]]
    while following := [child for branch in columns[-1] for child in branch.children]:
        columns.append(following)
    return columns


def _laid_out(root: Branch) -> list[_Placed]:
    """Each node stands in the middle of the rows that its children take. The root comes first."""
    columns = _columns(root)
    dots = sum(not (each.words or each.children) for column in columns for each in column)
    dot_row = min(_DOT_ROW, _ROWS_FOR_ALL_DOTS / max(dots, 1))
    dot_column = min(_DOT_COLUMN, _COLUMNS_FOR_ALL_DOTS / len(columns))
    has_words = [any(each.words for each in column) for column in columns]
    gaps = (1 if left else dot_column for left in has_words)
    across = list(accumulate(gaps, initial=0.0))

    def rows(branch: Branch) -> float:
        return max(sum(map(rows, branch.children)), 1 if branch.words else dot_row)

    def placed(branch: Branch, column: int, top: float, parent: Point) -> Iterator[_Placed]:
        at = (across[column], top + rows(branch) / 2)
        yield _Placed(branch, at, parent)
        top = at[1] - sum(map(rows, branch.children)) / 2
        for child in branch.children:
            yield from placed(child, column + 1, top, at)
            top += rows(child)

    return list(placed(root, 0, 0, (0, 0)))


def _write(ax: "Axes", node: _Placed) -> None:
    branch, (x, y), (from_x, from_y) = node
    size = 12 if plot.is_narrow(ax) else 14
    if branch.words:
        ink = plot.INK if branch.colour in _LIGHT else plot.PAPER
        box = {"boxstyle": "round,pad=0.25", "facecolor": branch.colour, "edgecolor": plot.GREY}
        write(ax, node.at, branch.words, size=size, weight="bold", color=ink, bbox=box)
    if branch.label:
        paper = {"facecolor": plot.PAPER, "edgecolor": "none", "pad": 1}
        write(ax, ((x + from_x) / 2, (y + from_y) / 2), branch.label, size=size - 1, bbox=paper)
