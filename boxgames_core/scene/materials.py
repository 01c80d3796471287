"""The box's shared look: its colours, wood, stones and lettering."""

from functools import cache

from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.scene import Point

INK = "#2b2118"
PAPER = "#fffaf0"
FELT = "#23604f"
WOOD = "#e3b97f"
DARK_WOOD = "#7a4a26"
GO = "#0b8457"
LAST = "#f6b81c"
WRONG = "#d3302f"
HINT = "#1668d6"
FONT = "system-ui, 'Segoe UI', Roboto, 'Noto Sans', sans-serif"

PIPS = {1: [(0, 0)], 2: [(-1, 1), (1, -1)], 4: [(-1, -1), (1, 1), (-1, 1), (1, -1)]}
"""Where the pips of each face of a die lie, from its middle, with y downwards."""
PIPS |= {3: PIPS[1] + PIPS[2], 5: PIPS[1] + PIPS[4], 6: [*PIPS[4], (-1, 0), (1, 0)]}


def gradient(name: str, light: str, dark: str, *, radial: bool = False) -> Markup:
    """A fill that is lit from the top left. Use it as `url(#name)`."""
    stops = tag("stop", offset=0, stop_color=light), tag("stop", offset=1, stop_color=dark)
    if radial:
        return tag("radialGradient", stops, id=name, cx=0.36, cy=0.3, r=0.8)
    return tag("linearGradient", stops, id=name, x1=0, y1=0, x2=0.6, y2=1)


FILLS = tag(
    "defs",
    gradient("wood", "#f0d09c", "#d9a868"),
    gradient("frame", "#94602f", "#663b1c"),
    gradient("felt", "#2d7561", "#1b4f41", radial=True),
    gradient("dark", "#62626c", "#17171c", radial=True),
    gradient("light", "#ffffff", "#e2d7c0", radial=True),
)
"""Every scene may use these."""


def box(x: float, y: float, width: float, height: float, rx: float = 0, **style: object) -> Markup:
    """A rectangle, from its top left corner."""
    return tag("rect", x=x, y=y, width=width, height=height, rx=rx, **style)


def centred_box(at: Point, size: Point, rx: float, **style: object) -> Markup:
    (x, y), (width, height) = at, size
    return box(x - width / 2, y - height / 2, width, height, rx, **style)


def lettering(words: str | int, x: float, y: float, size: float, **style: object) -> Markup:
    """Words centred on a point."""
    usual = {"fill": INK, "text_anchor": "middle", "font_weight": 700}
    return tag("text", words, x=x, y=y + size * 0.35, font_size=size, **(usual | style))


def tray(width: float, height: float, fill: str = "url(#wood)", rim: float = 14) -> Markup:
    """A playing surface in a dark wooden frame."""
    inner = (rim, rim, width - 2 * rim, height - 2 * rim, 18)
    return join(
        box(0, 0, width, height, 18 + rim * 0.7, fill="url(#frame)"),
        box(*inner, fill=fill, stroke="#3d220d", stroke_opacity=0.45, stroke_width=3),
    )


@cache
def stone(radius: float, dark: bool) -> Markup:
    """A turned playing stone, dark or light, with its shadow."""
    fill, edge, groove = (
        ("url(#dark)", "#08080a", "#8b8b96") if dark else ("url(#light)", "#7d6c4d", "#b9a886")
    )
    line = radius * 0.045
    return join(
        tag("circle", cx=radius * 0.03, cy=radius * 0.09, r=radius, fill="#000", opacity=0.28),
        tag("circle", r=radius, fill=fill, stroke=edge, stroke_width=line),
        tag("circle", r=radius * 0.64, fill="none", stroke=groove, stroke_width=line, opacity=0.6),
    )
