"""Many little boards in a matplotlib figure, drawn at once so that a slider can keep up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from boxgames_core.games.tictactoe.rules import DARK, FIELDS, FREE, TicTacToe
from boxgames_core.scene import materials, plot
from boxgames_core.scene.axes import discs, lines, polygons, square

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


def draw_boards(ax: "Axes", boards: Sequence[Little]) -> None:
    for faded in (False, True):
        if chosen := [board for board in boards if board.faded == faded]:
            _trays(ax, chosen, alpha=0.22 if faded else 1)
            _stones(ax, chosen, alpha=0.22 if faded else 1)
            _winning_lines(ax, chosen, alpha=0.22 if faded else 1)


def _trays(ax: "Axes", boards: Sequence[Little], alpha: float) -> None:
    fields = [(board, field) for board in boards for field in FIELDS]
    cells = [square(*board.middle(field), board.size / 3) for board, field in fields]
    fills = [materials.LAST if field == board.last else _TRAY for board, field in fields]
    polygons(ax, cells, fills, _GRID, lw=0.6, alpha=alpha, zorder=3, clip_on=False)
    frames = [square(board.x, board.y, board.size) for board in boards]
    polygons(ax, frames, "none", (materials.DARK_WOOD, alpha), lw=1.2, zorder=3, clip_on=False)


def _stones(ax: "Axes", boards: Sequence[Little], alpha: float) -> None:
    stones = [(b, field) for b in boards for field in FIELDS if b.position._stone(field) != FREE]
    discs(
        ax,
        [board.middle(field) for board, field in stones],
        [board.size * 0.26 for board, _ in stones],
        facecolors=[materials.INK if b.position._stone(f) == DARK else "white" for b, f in stones],
        edgecolors=materials.INK,
        linewidths=0.7,
        alpha=alpha,
        zorder=4,
        clip_on=False,
    )


def _winning_lines(ax: "Axes", boards: Sequence[Little], alpha: float) -> None:
    """Strike three in a line through, so that the back row sees why a branch ends."""
    if full := [(board, line) for board in boards for line in board.position._full_lines()]:
        paths = [[board.middle(field) for field in line] for board, line in full]
        widths = [min(2.2 * board.size, 9) for board, _ in full]
        lines(ax, paths, plot.RED, widths, capstyle="round", alpha=alpha, zorder=4.5, clip_on=False)
