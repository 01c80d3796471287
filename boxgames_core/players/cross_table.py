"""The figure of a round robin: how each bot did against each other one."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import TYPE_CHECKING, Any

from boxgames_core.scene import plot
from boxgames_core.text import Text, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LARGE_LETTERS = 7
"""With more bots than this, the lettering shrinks."""


def cross_table(
    ax: "Axes | None", names: Sequence[str], against: Callable[[str, str], float], language: str
) -> "Axes":
    from matplotlib import pyplot
    from matplotlib.colors import LinearSegmentedColormap

    if ax is None:
        with plot.ONE_AT_A_TIME, pyplot.rc_context(plot.STYLE):
            size = plot.SIZE[0], min(3 + 0.45 * len(names), plot.SIZE[0])
            _, ax = pyplot.subplots(figsize=size, layout="constrained")
            return cross_table(ax, names, against, language)
    places, letters = range(len(names)), 14 * min(1, _LARGE_LETTERS / len(names))
    shares = [[float("nan")] * len(names) for _ in names]
    for row, column in permutations(places, 2):
        share = shares[row][column] = against(names[row], names[column])
        colour = plot.PAPER if share > 0.85 else plot.INK
        percent = round(round(100 * share, 6))  # Halves go to the even side, so a pair makes 100.
        words = number(percent / 100, language, ".0%")
        ax.text(column, row, words, ha="center", va="center", color=colour, fontsize=letters)
    colours = LinearSegmentedColormap.from_list("", [plot.ORANGE, plot.PAPER, plot.BLUE])
    ax.imshow(shares, colours.with_extremes(bad=plot.PALE), vmin=0, vmax=1, aspect="auto")
    labels = [name.replace("$", r"\$") for name in _shortened(names)]  # a name is no formula
    slanted = len(names) * max(map(len, labels)) > 48
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(places, labels, fontsize=max(letters, 8), **(slant if slanted else {}))
    ax.set_yticks(places, labels, fontsize=max(letters, 8))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.set_xlabel(Text("tournament.cross.axis").say(language))
    ax.set_title(Text("tournament.cross.title").say(language))
    return ax


def _shortened(names: Sequence[str]) -> Sequence[str]:
    """Long names lose their middle, but never so much that two look alike."""
    for kept in range(10, max(map(len, names))):
        short = [n if len(n) <= 2 * kept + 1 else f"{n[:kept]}…{n[-kept:]}" for n in names]
        if len(set(short)) == len(names):
            return short
    return names
