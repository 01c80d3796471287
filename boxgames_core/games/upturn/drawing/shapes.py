"""Upturn's tiles, the four animals that play, and the buttons' icons."""

from functools import cache, lru_cache

from boxgames_core.games.upturn.tiles import (
    ASCENDING,
    DESCENDING,
    DOUBLESKIP,
    DOWN,
    JOKER,
    SKIP,
    TWINS,
    UNDECIDED,
    UP,
    UPDOWN,
    Tile,
)
from boxgames_core.scene import materials
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.scene.materials import INK, PAPER, box, lettering
from boxgames_core.scene.scene import Point

TILE_WIDTH, TILE_HEIGHT = 84, 104
RED, NAVY, GOLD, DEEP_FELT = "#c62828", "#27407a", "#ffd257", "#123b30"
SEAT_COLOURS = ("#e8772e", "#8a63c9", "#4caf50", "#9a6a42")


def line(path: str, colour: str, width: float, **style: object) -> Markup:
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round", "fill": "none"}
    return tag("path", d=path, stroke=colour, stroke_width=width, **(ends | style))


def shape(path: str, colour: str, **style: object) -> Markup:
    return tag("path", d=path, fill=colour, **style)


def dot(x: float, y: float, radius: float, colour: str, **style: object) -> Markup:
    return tag("circle", cx=x, cy=y, r=radius, fill=colour, **style)


def placed(drawing: Child, at: Point = (0, 0), scale: float = 1, turn: float = 0) -> Markup:
    moved = f"translate({at[0]:.1f} {at[1]:.1f}) scale({scale:.3g})"
    return tag("g", drawing, transform=f"{moved} rotate({turn:.0f})" if turn else moved)


# Tiles

ARROW = "M0-30 24-3H10V29H-10V-3H-24z"
_ROUNDED = {"stroke_width": 4, "stroke_linejoin": "round"}


def padlock(colour: str) -> Markup:
    """The mark of a twin, which can close the row."""
    return join(line("M-5-1v-4a5 5 0 0 1 10 0v4", colour, 3), box(-8.5, -2, 17, 13, 3, fill=colour))


def _person(x: float, colour: str) -> Markup:
    return join(dot(x, 9, 6.5, colour), shape(f"M{x - 10} 33v-6a10 9 0 0 1 20 0v6z", colour))


def _hop(*people: float) -> Markup:
    """An arrow that leaps over one player or two."""
    return join(
        line("M-29 4C-27-38 22-38 27-6", INK, 6),
        shape("M29 8 16-9l22-3z", INK, stroke=INK, stroke_width=2, stroke_linejoin="round"),
        (_person(x - 1, INK) for x in people),
    )


def _jester_hat() -> Markup:
    points = (
        "M-20 20C-17 4-24-6-31 2-33-20-14-18-9-4-10-22 2-32 14-27"
        "C6-22 6-12 9-4 14-18 33-20 31 2 24-6 17 4 20 20z"
    )
    bells = (dot(x, y, 5, PAPER) for x, y in ((-31, 6), (17, -27), (31, 6)))
    return join(shape(points, GOLD), box(-24, 20, 48, 10, 4, fill=PAPER), bells)


def _action_face(action: str) -> tuple[str, Markup]:
    """An action tile's colour and symbol."""
    arrow = shape(ARROW, "#fff", stroke="#fff", **_ROUNDED)
    both = join(placed(arrow, (-16, -9), 0.72), placed(arrow, (16, 9), 0.72, 180))
    return {
        UP: ("#1a9c5b", arrow),
        DOWN: ("#1f74d0", placed(arrow, turn=180)),
        UPDOWN: ("#14909c", both),
        SKIP: ("#ffd257", _hop(0)),
        DOUBLESKIP: ("#ffa94d", _hop(-11.5, 11.5)),
        JOKER: ("#7b3fb5", _jester_hat()),
    }[action]


def _slab(colour: str) -> Markup:
    """A blank tile with its thickness."""
    left, top = -TILE_WIDTH // 2, -TILE_HEIGHT // 2
    return join(
        box(left, top, TILE_WIDTH, TILE_HEIGHT, 13, fill=colour, stroke="#0007", stroke_width=2),
        shape("M-42 32q0 13 13 13h58q13 0 13-13v7q0 13-13 13h-58q-13 0-13-13z", "#0004"),
    )


@cache
def _face(tile: Tile) -> Markup:
    if isinstance(tile, str):
        colour, symbol = _action_face(tile)
        return join(_slab(colour), placed(symbol, (0, -3)))
    if tile in TWINS:
        number = lettering(tile, 0, -12, 50, fill="#fff")
        return join(_slab(RED), number, placed(padlock("#fff"), (0, 27)))
    return join(_slab(PAPER), lettering(tile, 0, -3, 50))


@lru_cache(maxsize=1024)
def tile_front(tile: Tile, scale: float = 1, faded: bool = False) -> Markup:
    veil = box(-42, -52, TILE_WIDTH, TILE_HEIGHT, 13, fill="#8d8272", opacity=0.62)
    return placed((_face(tile), veil if faded else None), scale=scale)


@lru_cache(maxsize=16)
def tile_back(scale: float = 1) -> Markup:
    zigzag = line("M-24 12l14-28 16 26 18-28", "#9db4ea", 7)
    rim = box(-42, -52, TILE_WIDTH, TILE_HEIGHT, 13, fill="none", stroke="#c9d6f5", stroke_width=4)
    return placed((_slab(NAVY), zigzag, rim), scale=scale)


def badge(words: str | int, at: Point, radius: float = 20) -> Markup:
    """A count in a dark disc."""
    size = radius * (1.25 if len(str(words)) < 3 else 0.95)
    disc = dot(*at, radius, INK, stroke=PAPER, stroke_width=2.5)
    return join(disc, lettering(words, *at, size, fill=PAPER))


def stairs(direction: int, colour: str = "currentColor") -> Markup:
    """Steps with an arrow, going up or down; for a row not yet opened, a fork."""
    if direction == UNDECIDED:
        return line("M-11 0h6L8-8M-5 0 8 8M2-10l7 1.5-2 6.5M2 10l7-1.5-2-6.5", colour, 2.4)
    steps = {ASCENDING: "M-9 11V7h7V2h7v-5h6v14z", DESCENDING: "M9 11V7H2V2h-7v-5h-6v14z"}
    arrow = {
        ASCENDING: "M-11 1 3-9.5M-3-10.5l6.5.5-1.5 6",
        DESCENDING: "M-4-10.5 10 0M9-6l1.5 6.5-6.5.5",
    }
    return join(shape(steps[direction], colour), line(arrow[direction], colour, 2.2))


# The seats, each in the square from (-12, -12) to (12, 12)


def _both_sides(*half: Markup) -> Markup:
    return join(half, tag("g", half, transform="scale(-1 1)"))


def _fox(fur: str) -> Markup:
    return join(
        shape("M-10-11-3-6H3l7-5 .5 9L12 2 0 11.5-12 2l1.5-4z", fur),
        _both_sides(
            shape("M12 2Q3 1 0 9v2.5z", "#fff3e2"),
            shape("M8.7-8.3 5.5-5.7 9-3.5z", INK),
            dot(4.3, 0, 1.3, INK),
        ),
        dot(0, 9.7, 1.8, INK),
    )


def _owl(feathers: str) -> Markup:
    return join(
        shape("M-10.5-11Q-5-8 0-8.5 5-8 10.5-11V2a10.5 9.5 0 0 1-21 0z", feathers),
        _both_sides(dot(4.7, -1, 4.5, "#fff"), dot(4.4, -1, 2.2, INK)),
        shape("M-2.2 3.2h4.4L0 8z", GOLD),
    )


def _frog(skin: str) -> Markup:
    return join(
        tag("ellipse", cy=3, rx=11.8, ry=8, fill=skin),
        _both_sides(
            dot(5.7, -5.5, 4.8, skin), dot(5.7, -5.5, 3.1, "#fff"), dot(5.5, -5.4, 1.6, INK)
        ),
        line("M-7 3.5Q0 9.5 7 3.5", INK, 1.3),
    )


def _bear(fur: str) -> Markup:
    return join(
        _both_sides(dot(7.7, -7, 4, fur), dot(7.7, -7, 2, "#e9c9a3")),
        dot(0, 1.2, 10.2, fur),
        tag("ellipse", cy=5.2, rx=4.8, ry=4, fill="#e9c9a3"),
        _both_sides(dot(4, -1.3, 1.3, INK)),
        tag("ellipse", cy=3.9, rx=2.1, ry=1.5, fill=INK),
    )


EMBLEMS = tuple(
    animal(colour) for animal, colour in zip((_fox, _owl, _frog, _bear), SEAT_COLOURS, strict=True)
)

# Buttons

DRAW_ICON = tile_back(0.22)
LAY_ICON = line("M-3-9H9V9H-3zM-11 0H2M-1-3l3 3-3 3", "currentColor", 2.2)
CLOSE_ICON = placed(padlock("currentColor"), (0, -0.5), 1.05)
GIFT = join(
    box(-9, -2, 18, 13, 1.5, fill=RED),
    box(-11, -6, 22, 5, 1.5, fill="#e5534b"),
    line("M0 10V-6C-9-7-5-15 0-6 5-15 9-7 0-6", materials.LAST, 2.4),
)
