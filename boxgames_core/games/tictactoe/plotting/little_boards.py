"""Many little boards in a matplotlib figure, drawn at once so that a slider can keep up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from boxgames_core.games.tictactoe.rules import DARK, FIELDS, FREE, TicTacToe
from boxgames_core.scene import materials, plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TRAY, _GRID = "#f3dcb2", "#c39a5e"


class Little(NamedTuple):
    """A board with its middle at (x, y), on axes whose units are as wide as they are high."""

    position: TicTacToe
    x: float
    y: float
    size: float
    last: int | None = None
    """The field to light up."""
    faded: bool = False

    def middle(self, field: int) -> tuple[float, float]:
        row, column = divmod(field - 1, 3)
        return self.x + (column - 1) * self.size / 3, self.y - (row - 1) * self.size / 3


def canvas(ax: "Axes", width: float, height: float) -> None:
    """Make the axes a blank sheet, from (0, 0) at the bottom left."""
    ax.set(xlim=(0, width), ylim=(0, height), aspect="equal")
    ax.set_axis_off()


def square(x: float, y: float, size: float) -> list[tuple[float, float]]:
    half = size / 2
    return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]


def draw_boards(ax: "Axes", boards: Sequence[Little]) -> None:
    for faded in (False, True):
        if chosen := [board for board in boards if board.faded == faded]:
            _trays(ax, chosen, alpha=0.22 if faded else 1)
            _stones(ax, chosen, alpha=0.22 if faded else 1)
            _winning_lines(ax, chosen, alpha=0.22 if faded else 1)


def _trays(ax: "Axes", boards: Sequence[Little], alpha: float) -> None:
    from matplotlib.collections import PolyCollection

    fields = [(board, field) for board in boards for field in FIELDS]
    cells = PolyCollection(
        [square(*board.middle(field), board.size / 3) for board, field in fields],
        facecolors=[materials.LAST if field == board.last else _TRAY for board, field in fields],
        edgecolors=_GRID,
        linewidths=0.6,
    )
    frames = PolyCollection(
        [square(board.x, board.y, board.size) for board in boards],
        facecolors="none",
        edgecolors=materials.DARK_WOOD,
        linewidths=1.2,
    )
    for collection in (cells, frames):
        collection.set(zorder=3, clip_on=False)
        ax.add_collection(collection, autolim=False)
    cells.set_alpha(alpha)
    frames.set_edgecolor((materials.DARK_WOOD, alpha))


def _stones(ax: "Axes", boards: Sequence[Little], alpha: float) -> None:
    from matplotlib.collections import EllipseCollection

    stones = [(b, field) for b in boards for field in FIELDS if b.position._stone(field) != FREE]
    if not stones:
        return
    widths = [board.size * 0.26 for board, _ in stones]
    discs = EllipseCollection(
        widths,
        widths,
        0,
        units="xy",
        offsets=[board.middle(field) for board, field in stones],
        offset_transform=ax.transData,
        facecolors=[materials.INK if b.position._stone(f) == DARK else "white" for b, f in stones],
        edgecolors=materials.INK,
        linewidths=0.7,
        alpha=alpha,
        zorder=4,
        clip_on=False,
    )
    ax.add_collection(discs, autolim=False)


def _winning_lines(ax: "Axes", boards: Sequence[Little], alpha: float) -> None:
    """Strike three in a line through, so that the back row sees why a branch ends."""
    from matplotlib.collections import LineCollection

    if lines := [(board, line) for board in boards for line in board.position._full_lines()]:
        strokes = LineCollection(
            [[board.middle(field) for field in line] for board, line in lines],
            linewidths=[min(2.2 * board.size, 9) for board, _ in lines],
            colors=plot.RED,
            capstyle="round",
            alpha=alpha,
            zorder=4.5,
            clip_on=False,
        )
        ax.add_collection(strokes, autolim=False)
