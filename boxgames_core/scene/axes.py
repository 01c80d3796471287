"""What the figures of all games draw on their axes. Many shapes as one artist draw far faster."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from boxgames_core.scene.scene import Point
from boxgames_core.text import Text

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def title(ax: "Axes", finding: Text, language: str) -> "Axes":
    """Finish a figure with the one claim that it makes."""
    ax.set_title(finding.say(language))
    return ax


def canvas(ax: "Axes", across: Point, up: Point, anchor: str = "C") -> None:
    """Make the axes a blank sheet on which squares are square."""
    ax.set(xlim=across, ylim=up, aspect="equal", anchor=anchor)
    ax.set_axis_off()


def write(ax: "Axes", at: Point, words: str, **style: Any) -> None:
    usual: dict[str, Any] = {"ha": "center", "va": "center"}
    ax.text(*at, words, **(usual | style))


def box(left: float, bottom: float, right: float, top: float) -> list[Point]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def square(x: float, y: float, size: float) -> list[Point]:
    return box(x - size / 2, y - size / 2, x + size / 2, y + size / 2)


def polygons(
    ax: "Axes", corners: Sequence[Sequence[Point]], fills: Any, edge: Any = "none", **style: Any
) -> None:
    from matplotlib.collections import PolyCollection

    drawn = PolyCollection(corners, facecolors=fills, edgecolors=edge, **style)
    ax.add_collection(drawn, autolim=False)


def discs(ax: "Axes", middles: Sequence[Point], width: Any, **style: Any) -> None:
    """Circles with one width, or one each, in the units of the axes."""
    from matplotlib.collections import EllipseCollection

    if middles:
        style |= {"units": "x", "offsets": middles, "offset_transform": ax.transData}
        ax.add_collection(EllipseCollection(width, width, 0, **style), autolim=False)


def lines(
    ax: "Axes", paths: Iterable[Sequence[Point]], colour: str, width: Any, **style: Any
) -> None:
    from matplotlib.collections import LineCollection

    drawn = LineCollection(list(paths), colors=colour, linewidths=width, **style)
    ax.add_collection(drawn, autolim=False)
