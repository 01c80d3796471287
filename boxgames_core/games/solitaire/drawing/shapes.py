"""How peg solitaire looks: plum-coloured glass marbles on a wooden tray."""

from functools import cache
from math import cos, radians, sin

from boxgames_core.games.solitaire.rules import HOLES, PLACE
from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.scene import Point

SIZE, STEP, RADIUS = 780, 102, 39
MIDDLE = SIZE / 2
BOWL_RADIUS, SPARE_RADIUS = 68, 14
BOWLS = tuple((MIDDLE + x * 268, MIDDLE + y * 268) for y in (1, -1) for x in (1, -1))
"""The pegs that have left the game lie in a hollow in each corner."""
IN_A_BOWL = 8


def middle(hole: str) -> Point:
    x, y = PLACE[hole]
    return MIDDLE + x * STEP, MIDDLE + y * STEP


def spare_place(index: int) -> Point:
    """Where the index-th peg off the board lies: one in the middle of a bowl, seven round it."""
    bowl, place = divmod(index, IN_A_BOWL)
    (x, y), angle = BOWLS[bowl % len(BOWLS)], radians(place * 360 / 7 + 40 * bowl)
    reach = 2.6 * SPARE_RADIUS if place else 0
    return x + reach * sin(angle), y + reach * cos(angle)


@cache
def marble(radius: float = RADIUS, fill: str = "url(#sol-marble)") -> Markup:
    r = radius
    shine = {"fill": "#fff", "transform": "rotate(-35)"}
    return join(
        tag("circle", cx=r * 0.07, cy=r * 0.13, r=r, fill="#2a1505", opacity=0.38),
        tag("circle", r=r, fill=fill, stroke="#2b0930", stroke_width=r * 0.04),
        tag("ellipse", cy=-r * 0.56, rx=r * 0.34, ry=r * 0.19, opacity=0.8, **shine),
        tag("ellipse", cy=r * 0.72, rx=r * 0.4, ry=r * 0.12, opacity=0.16, **shine),
    )


@cache
def spare_marble() -> Markup:
    """Small and pale, so that nobody takes it for a peg in play."""
    return tag("g", marble(SPARE_RADIUS), opacity=0.5)


def _hole(hole: str) -> Markup:
    x, y = middle(hole)
    return join(
        tag("circle", cx=x, cy=y + 2.5, r=23, fill="#fff6e0", opacity=0.85),
        tag("circle", cx=x, cy=y, r=23, fill="url(#sol-hole)"),
    )


def _goal() -> Markup:
    """A star round the centre, which shows from under a peg too."""
    tips = ((56 if tip % 2 == 0 else 39, radians(tip * 22.5)) for tip in range(16))
    points = " ".join(f"{MIDDLE + r * sin(a):.1f},{MIDDLE + r * cos(a):.1f}" for r, a in tips)
    style = {"stroke": materials.DARK_WOOD, "stroke_width": 2.5, "stroke_linejoin": "round"}
    return tag("polygon", points=points, fill="#ffe08a", **style)


def _cross() -> Markup:
    """The playing field, and the grooves along which pegs jump."""
    far, near, bend = 3.5 * STEP, 1.5 * STEP, 34
    arm = (
        f"V{bend - far}q0-{bend} {bend}-{bend}H{near - bend}q{bend} 0 {bend} {bend}"
        f"V{-near - bend}q0 {bend} {bend} {bend}"
    )
    corner = f"M0 0L{-near - bend} {-near}q{bend} 0 {bend}-{bend}{arm}z"
    arms = [tag("path", d=corner, transform=f"rotate({turn})") for turn in (0, 90, 180, 270)]
    lines = "".join(
        f"M{-reach} {at}H{reach}M{at} {-reach}V{reach}"
        for at, reach in ((i * STEP, STEP * (3 if abs(i) <= 1 else 1)) for i in range(-3, 4))
    )
    return tag(
        "g",
        tag("g", arms, fill="#fbe9c4"),
        tag("path", d=lines, stroke="#c99c5f", stroke_width=4, fill="none"),
        transform=f"translate({MIDDLE} {MIDDLE})",
    )


def _coordinates() -> Markup:
    style = {"fill": "#fff3d9", "font_weight": 600}
    return join(
        (
            materials.lettering(column, MIDDLE + (index - 3) * STEP, 13, 25, **style),
            materials.lettering(index + 1, 15, MIDDLE + (index - 3) * STEP, 25, **style),
        )
        for index, column in enumerate("abcdefg")
    )


@cache
def empty_board() -> Markup:
    fills = tag(
        "defs",
        materials.gradient("sol-marble", "#c774c9", "#47114f", radial=True),
        materials.gradient("sol-hole", "#3f230d", "#96642f"),
        materials.gradient("sol-bowl", "#a9743a", "#dcb277"),
    )
    rim = {"stroke": "#f7e0b4", "stroke_width": 3}
    bowls = (
        tag("circle", cx=x, cy=y, r=BOWL_RADIUS, fill="url(#sol-bowl)", **rim) for x, y in BOWLS
    )
    holes = map(_hole, HOLES)
    return join(
        fills, materials.tray(SIZE, SIZE, rim=29), _cross(), bowls, _goal(), holes, _coordinates()
    )
