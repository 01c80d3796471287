"""What the figures about dice and the cube share: the grid of rolls, and numbers."""

from collections.abc import Collection
from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias

from boxgames_core.games.backgammon.shots import ROLLS, Roll
from boxgames_core.scene import plot
from boxgames_core.scene.axes import box, discs, polygons
from boxgames_core.scene.materials import INK, PIPS
from boxgames_core.scene.scene import Point
from boxgames_core.text import number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Amount: TypeAlias = float | Fraction

EMPTY = "#f1ede5"


def written(value: Amount, language: str, spec: str = ".2f") -> str:
    """A number with a true minus sign, and with no sign if it is 0."""
    return number(float(value), language, spec if value else spec.lstrip("+")).replace("-", "−")


def cell(roll: Roll) -> Point:
    """The middle of a roll's cell in a grid at the usual place: row first, then column."""
    return roll[1], 7 - roll[0]


def grid(ax: "Axes", marked: Collection[Roll], corner: Point = (0, 0), scale: float = 1) -> None:
    """The 36 rolls with dice along two sides. Unscaled, it spans (-0.5, 0.5) to (6.5, 7.5)."""

    def placed(x: float, y: float) -> Point:
        return corner[0] + x * scale, corner[1] + y * scale

    def square(x: float, y: float, half: float) -> list[Point]:
        return box(*placed(x - half, y - half), *placed(x + half, y + half))

    fills = [plot.BLUE if roll in marked else EMPTY for roll in ROLLS]
    polygons(ax, [square(*cell(roll), 0.47) for roll in ROLLS], fills)
    dice = [(face, x, y) for face in range(1, 7) for x, y in (cell((0, face)), cell((face, 0)))]
    polygons(ax, [square(x, y, 0.36) for _, x, y in dice], plot.PAPER, INK)
    spots = [placed(x + dx / 5, y - dy / 5) for face, x, y in dice for dx, dy in PIPS[face]]
    discs(ax, spots, 0.16 * scale, color=INK, lw=0)
