"""What the figures about dice and the cube share: the grid of rolls, checkers and numbers."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from boxgames_core.games.backgammon.shots import ROLLS, Roll
from boxgames_core.scene import plot
from boxgames_core.scene.materials import INK, PIPS
from boxgames_core.text import Text, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Amount: TypeAlias = float | Fraction
Place: TypeAlias = tuple[float, float]

EMPTY = "#f1ede5"


def written(value: Amount, language: str, spec: str = ".2f") -> str:
    """A number with a true minus sign, and with no sign if it is 0."""
    return number(float(value), language, spec if value else spec.lstrip("+")).replace("-", "−")


def title(ax: "Axes", words: Text, language: str) -> "Axes":
    ax.set_title(words.say(language))
    return ax


def canvas(ax: "Axes", across: Place, up: Place) -> None:
    """Make the axes a plain sheet on which squares are square."""
    ax.set(xlim=across, ylim=up, aspect="equal", anchor="N")
    ax.set_axis_off()


def write(ax: "Axes", at: Place, words: str, **style: Any) -> None:
    usual: dict[str, Any] = {"ha": "center", "va": "center"}
    ax.text(*at, words, **(usual | style))


def shapes(ax: "Axes", corners: Sequence[Sequence[Place]], fills: Any, edge: str = "none") -> None:
    """Many polygons as one artist, which draws far faster."""
    from matplotlib.collections import PolyCollection

    ax.add_collection(PolyCollection(corners, facecolors=fills, edgecolors=edge), autolim=False)


def discs(ax: "Axes", middles: Sequence[Place], width: float, fill: str) -> None:
    from matplotlib.collections import EllipseCollection

    drawn = EllipseCollection(
        width, width, 0, units="xy", offsets=middles, offset_transform=ax.transData
    )
    drawn.set(facecolor=fill, edgecolor=INK, linewidth=1.5 if width > 0.5 else 0)
    ax.add_collection(drawn, autolim=False)


def box(left: float, bottom: float, right: float, top: float) -> list[Place]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def cell(roll: Roll) -> Place:
    """The middle of a roll's cell in a grid at the usual place: row first, then column."""
    return roll[1], 7 - roll[0]


def grid(ax: "Axes", marked: Collection[Roll], corner: Place = (0, 0), scale: float = 1) -> None:
    """The 36 rolls with dice along two sides. Unscaled, it spans (-0.5, 0.5) to (6.5, 7.5)."""

    def placed(x: float, y: float) -> Place:
        return corner[0] + x * scale, corner[1] + y * scale

    def square(x: float, y: float, half: float) -> list[Place]:
        return box(*placed(x - half, y - half), *placed(x + half, y + half))

    fills = [plot.BLUE if roll in marked else EMPTY for roll in ROLLS]
    shapes(ax, [square(*cell(roll), 0.47) for roll in ROLLS], fills)
    dice = [(face, x, y) for face in range(1, 7) for x, y in (cell((0, face)), cell((face, 0)))]
    shapes(ax, [square(x, y, 0.36) for _, x, y in dice], plot.PAPER, INK)
    spots = [placed(x + dx / 5, y - dy / 5) for face, x, y in dice for dx, dy in PIPS[face]]
    discs(ax, spots, 0.16 * scale, INK)
