"""Tiles on the number line, large enough for a child who is learning to read them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from boxgames_core.games.upturn.drawing.shapes import RED
from boxgames_core.games.upturn.tiles import ASCENDING, DESCENDING, TWINS, Tile, is_beyond
from boxgames_core.scene import materials, plot
from boxgames_core.scene.axes import lines, write

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEFT, _RIGHT = -3, 103
_MOST_TILES = 9
"""Of the full size, side by side."""


def number_line(
    ax: "Axes", last: int | None = None, direction: int = ASCENDING, rack: Iterable[Tile] = ()
) -> "Axes":
    """The line from 0 to 100 at height 0. There is room to draw on, up to height 1.

    The row's last number hangs below it, and an arrow covers the numbers that may follow.
    The rack's numbers stand above it, in blue if they fit.
    """
    is_narrow = plot.is_narrow(ax)
    ax.set(xlim=(_LEFT, _RIGHT), ylim=(-0.25 if last is None else -0.75, 1))
    ax.set_axis_off()
    ax.hlines(0, 0, 100, color=plot.INK, linewidth=2)
    marks = {n: 0.09 if n % 10 == 0 else 0.065 if n % 5 == 0 else 0.04 for n in range(101)}
    widths = [2 if n % 10 == 0 else 0.7 for n in marks]
    lines(ax, ([(n, -length), (n, length)] for n, length in marks.items()), plot.INK, widths)
    behind = {"facecolor": plot.PAPER, "edgecolor": "none", "pad": 0.5}
    for ten in range(0, 101, 10):
        write(ax, (ten, -0.13), str(ten), va="top", size=13 if is_narrow else 16, bbox=behind)
    if last is not None:
        _room(ax, last, direction)
        _tile(ax, last, last, -0.5, RED if last in TWINS else materials.PAPER, 22)
    numbers = sorted(tile for tile in rack if isinstance(tile, int))
    most = _MOST_TILES - 2 * is_narrow
    scale = min(1, most / max(len(numbers), 1))
    for number, place in zip(numbers, _apart(numbers, scale * 100 / most), strict=True):
        fits = last is not None and is_beyond(number, last, direction)
        size = scale * (20 if is_narrow else 24)
        _tile(ax, number, place, 0.62, plot.BLUE if fits else plot.PALE, size)
    return ax


def _room(ax: "Axes", last: int, direction: int) -> None:
    """A row that has no direction yet may go either way."""
    for end, way in ((100, ASCENDING), (0, DESCENDING)):
        if direction != -way:
            ax.fill_between([last, end], -0.09, 0.09, color=plot.BLUE, alpha=0.3, linewidth=0)
            if abs(end - last) > 10:
                arrow = {"color": plot.BLUE, "width": 7, "headwidth": 20, "headlength": 14}
                ax.annotate("", (end, -0.5), (last, -0.5), arrowprops=arrow, zorder=1)


def _tile(ax: "Axes", number: int, place: float, height: float, fill: str, size: float) -> None:
    """With a thread to its point on the line."""
    colour = plot.BLUE if fill == plot.BLUE else plot.GREY
    ax.plot([number, number, place], [0, 0.3 * height, 0.75 * height], color=colour, linewidth=2)
    ax.plot(number, 0, "o", color=colour if height > 0 else plot.INK, markersize=9)
    box = {"boxstyle": "round,pad=0.28", "facecolor": fill, "edgecolor": plot.INK}
    ink = plot.PAPER if fill in (plot.BLUE, RED) else plot.INK
    words = f"{number}" if number > 9 else f"\u2009{number}\u2009"
    write(ax, (place, height), words, color=ink, bbox=box, size=size, weight="bold")


def _apart(numbers: list[int], gap: float) -> list[float]:
    """Places near the numbers, in their order, and at least `gap` from each other."""
    places: list[float] = []
    for number in numbers:
        places.append(max(number, places[-1] + gap if places else 2))
    return [min(place, 98 - gap * (len(places) - n)) for n, place in enumerate(places, 1)]
