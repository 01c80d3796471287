"""The box's emblem, and the still life at the top of the front page."""

from functools import cache

from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, join, tag

GREEN = materials.FELT
SVG = "http://www.w3.org/2000/svg"

EMBLEM = (
    (34, 34, materials.PAPER),
    (66, 34, materials.LAST),
    (34, 66, materials.WOOD),
    (66, 66, materials.PAPER),
)
"""Four stones for four games, in a square of 100: the centre and colour of each."""
STONE = 13

PRINT = tag(
    "path",
    d="M-6-4v-6H6v6M-6 6h-4V-4h20V6H6M-6 2H6v8H-6z",
    fill="none",
    stroke="currentColor",
    stroke_width=2.2,
    stroke_linejoin="round",
)


def logo() -> Markup:
    stones = (tag("circle", cx=x, cy=y, r=STONE, fill=fill) for x, y, fill in EMBLEM)
    felt = materials.box(0, 0, 100, 100, 24, fill=GREEN)
    return tag("svg", felt, stones, xmlns=SVG, viewBox="0 0 100 100", aria_hidden=True)


def _at(x: int, y: int, turn: int, drawing: Markup) -> Markup:
    return tag("g", drawing, transform=f"translate({x} {y}) rotate({turn})")


def _block(width: int, height: int, *face: Markup, fill: str = "url(#light)") -> Markup:
    left, top = -width / 2, -height / 2
    return join(
        materials.box(left + 2, top + 9, width, height, 15, fill="#000", opacity=0.25),
        materials.box(left, top + 5, width, height, 15, fill="#b9a886"),
        materials.box(left, top, width, height, 15, fill=fill),
        face,
    )


def _die(*pips: tuple[int, int]) -> Markup:
    return _block(
        68, 68, *(tag("circle", cx=x * 17, cy=y * 17, r=6, fill=materials.INK) for x, y in pips)
    )


def _tile(number: int, ink: str = materials.INK, fill: str = "url(#light)") -> Markup:
    return _block(76, 100, materials.lettering(number, 0, 0, 44, fill=ink), fill=fill)


@cache
def still_life() -> Markup:
    """Pieces from the box, tipped out on the felt."""
    return tag(
        "svg",
        _at(62, 150, 0, materials.stone(40, True)),
        _at(108, 190, 0, materials.stone(40, False)),
        _at(172, 78, -14, _tile(9)),
        _at(256, 66, -2, _tile(24)),
        _at(340, 76, 12, _tile(77, materials.PAPER, materials.WRONG)),
        _at(226, 190, 18, _die((-1, -1), (0, 0), (1, 1))),
        _at(316, 196, -16, _die((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1))),
        _at(420, 170, 10, _block(78, 78, materials.lettering(64, 0, 0, 40), fill=materials.LAST)),
        _at(446, 72, 0, materials.stone(28, True)),
        _at(72, 58, 0, materials.stone(24, False)),
        viewBox="10 0 480 250",
        font_family=materials.FONT,
        aria_hidden=True,
        class_="still-life",
    )
