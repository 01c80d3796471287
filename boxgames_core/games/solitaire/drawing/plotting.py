"""Little boards and search trees for the figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from boxgames_core.games.solitaire.rules import CENTRE, HOLES, PLACE, Jump, Solitaire
from boxgames_core.scene import plot
from boxgames_core.scene.axes import canvas, discs, lines
from boxgames_core.scene.scene import Point

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Path: TypeAlias = tuple[Solitaire, ...]
"""A node of the search tree: the positions from the root down to it."""

MOST_NODES = 20_000


def dots(ax: "Axes", places: Sequence[Point], marker: str, size: float, colour: str) -> None:
    if places:
        xs, ys = zip(*places, strict=True)
        edge = 1.8 if marker == "x" and size > 5 else 0.9
        ax.plot(xs, ys, marker, markersize=size, color=colour, mew=edge, clip_on=False, zorder=4)


def little_board(
    ax: "Axes",
    box: tuple[float, float, float, float],
    position: Solitaire,
    jump: Jump | None = None,
    colour: str = plot.ORANGE,
) -> "Axes":
    """A board inside `ax`, perhaps with an arrow. `box` is left, bottom, width, height, of 1."""
    board = ax.inset_axes(box)
    canvas(board, (-3.6, 3.6), (3.6, -3.6))
    discs(board, [PLACE[hole] for hole in HOLES], 0.3, color="#b9b0a2")
    discs(board, [PLACE[CENTRE]], 1.0, facecolor="none", edgecolor=plot.GREY)
    discs(board, [PLACE[hole] for hole in sorted(position.pegs)], 0.74, color="#4a4038")
    if jump:
        arrow = {"color": colour, "width": 3.5, "headwidth": 11, "headlength": 10, "ec": "white"}
        board.annotate("", PLACE[jump.target], PLACE[jump.source], arrowprops=arrow)
    return board


@dataclass(frozen=True)
class Tree:
    """Where each node of a search goes: dead ends side by side, a parent above its children."""

    place: dict[Path, Point]
    ends: frozenset[Path]
    width: int

    def edges(self, paths: Iterable[Path]) -> list[tuple[Point, Point]]:
        return [(self.place[path[:-1]], self.place[path]) for path in paths if len(path) > 1]

    def draw(self, ax: "Axes", paths: Sequence[Path]) -> None:
        """The whole tree in pale, and on it the nodes given, with their dead ends and wins."""
        lines(ax, self.edges(self.place), plot.PALE, 0.8)
        lines(ax, self.edges(paths), plot.BLUE, 0.9 if self.width > 60 else 1.8)
        if self.width <= 60:
            dots(
                ax, [self.place[path] for path in paths if path not in self.ends], "o", 5, plot.BLUE
            )
        ends = [path for path in paths if path in self.ends]
        lost = [self.place[path] for path in ends if path[-1].pegs != {CENTRE}]
        dots(ax, lost, "x", 4 if self.width > 60 else 8, plot.RED)
        dots(ax, [self.place[p] for p in ends if p[-1].pegs == {CENTRE}], "*", 14, plot.GREEN)
        top = len(next(iter(self.place))[0].pegs)
        low = min(top, 1)
        ax.set(xlim=(-0.03 * self.width, 1.02 * self.width), ylim=(low - 0.5, top + 0.5), xticks=[])
        ax.set_yticks(range(top, low - 1, -1 - top // 13))
        ax.spines[["left", "bottom"]].set_visible(False)


@lru_cache(4)
def tree_of(paths: tuple[Path, ...]) -> Tree:
    """Lay out a depth-first search: its nodes in the order of their visits."""
    if not 0 < len(paths) <= MOST_NODES:
        raise ValueError(f"A figure has room for 1 to {MOST_NODES:,} nodes, not {len(paths):,}.")
    parents = {path[:-1] for path in paths}
    leaves = [path for path in paths if path not in parents]
    below: dict[Path, list[float]] = {path: [] for path in paths}
    for index, leaf in enumerate(leaves):
        for length in range(1, len(leaf) + 1):
            below[leaf[:length]].append(index + 0.5)
    place: dict[Path, Point] = {
        path: ((xs[0] + xs[-1]) / 2, len(path[-1].pegs)) for path, xs in below.items()
    }
    return Tree(place, frozenset(leaf for leaf in leaves if leaf[-1].outcome()), len(leaves))
