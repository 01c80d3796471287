"""The board, the checkers, the dice and the cube, drawn once and kept."""

from collections.abc import Iterator
from functools import cache, lru_cache

from boxgames_core.games.backgammon.drawing.layout import (
    BAR_MIDDLE,
    EDGE,
    HALF,
    HOME_LEFT,
    OUTER_LEFT,
    PITCH,
    RADIUS,
    SLAB,
    TRAY,
    Layout,
)
from boxgames_core.games.backgammon.moves.checkers import BLACK, HOME_SIZE, OFF, POINTS, WHITE
from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.materials import centred_box
from boxgames_core.scene.scene import Point
from boxgames_core.text import Text

DIE, CUBE = 64, 62
POINT_COLOURS = ("#a9492f", "#46607a")
HOLLOW, CREAM = "#3a200c", "#fbeccb"
_PEN = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}


def _line(*corners: Point) -> str:
    return "M" + " ".join(f"{x:g} {y:g}" for x, y in corners)


@lru_cache(maxsize=16)
def empty_board(layout: Layout, guided: int, language: str, with_cube: bool) -> Markup:
    """The empty board, with the numbers, the way and the home of the `guided` player."""
    middle, field = layout.depth / 2, layout.extent(HALF, layout.depth - 2 * EDGE)
    inlay = {"fill": "url(#wood)", "stroke": HOLLOW, "stroke_width": 3}
    hollow = {"fill": HOLLOW, "opacity": 0.6}
    cube_places = (WHITE, None, BLACK) if with_cube else ()
    names = {"bg.bar": layout.at(BAR_MIDDLE, middle), "bg.off": layout.area(guided, OFF)[0]}
    return join(
        materials.box(0, 0, *layout.size, 22, fill="url(#frame)"),
        (
            centred_box(layout.at(left + HALF / 2, middle), field, 3, **inlay)
            for left in (OUTER_LEFT, HOME_LEFT)
        ),
        (_triangle(layout, point) for point in POINTS),
        (
            centred_box(layout.area(seat, OFF)[0], layout.extent(68, TRAY), 9, **hollow)
            for seat in (WHITE, BLACK)
        ),
        (centred_box(layout.cube(o), (56, 56), 12, fill=HOLLOW, opacity=0.25) for o in cube_places),
        (
            materials.lettering(Text(key).say(language), *at, 25, fill=CREAM)
            for key, at in names.items()
        ),
        _numbers(layout, guided),
        _way_home(layout, guided, language),
    )


def _triangle(layout: Layout, point: int) -> Markup:
    x, y = layout.on_point(layout.near, point, 1)
    wide, high = layout.extent(PITCH / 2 - 2, 0)
    tip = layout.on_point(layout.near, point, layout.reach - 4)
    outline = _line((x - wide, y - high), tip, (x + wide, y + high))
    return tag("path", d=f"{outline}z", fill=POINT_COLOURS[point % 2])


def _numbers(layout: Layout, seat: int) -> Iterator[Markup]:
    home = layout.at(HOME_LEFT + HALF / 2, layout.inwards(seat, EDGE / 2))
    yield centred_box(home, layout.extent(HALF, EDGE - 9), 14, fill=CREAM)
    for point in POINTS:
        colour = materials.INK if point <= HOME_SIZE else "#fff8e8"
        yield materials.lettering(point, *layout.on_point(seat, point, -EDGE / 2), 25, fill=colour)


def _way_home(layout: Layout, seat: int, language: str) -> Markup:
    """An arrow that comes from point 24, turns after 13 and ends at the word "Home"."""

    def at(along: float, towards_player: float) -> Point:
        return layout.at(along, layout.inwards(seat, layout.depth / 2 - towards_player))

    def head(along: float, side: float, length: float) -> str:
        return _line(at(along - length, side - 10), at(along, side), at(along - length, side + 10))

    bend, side, end = OUTER_LEFT + 44, 24, HOME_LEFT + 84
    curve = _line(at(bend - 40, -side), at(bend - 40, side), at(bend, side)).replace("M", "C")
    way = [
        _line(at(HOME_LEFT + HALF - 20, -side), at(HOME_LEFT + 8, -side)),
        _line(at(OUTER_LEFT + HALF - 8, -side), at(bend, -side)) + curve,
        _line(at(bend, side), at(OUTER_LEFT + HALF - 8, side)),
        _line(at(HOME_LEFT + 8, side), at(end, side)),
    ]
    heads = [head(along, -side, -13) for along in (HOME_LEFT + 260, HOME_LEFT + 80, bend + 8)]
    heads += [head(along, side, 13) for along in (bend + 20, end)]
    pen = {"stroke": materials.DARK_WOOD, "stroke_width": 4, **_PEN}
    x, y = at(HOME_LEFT + HALF / 2, 16)
    house, word = ((x, y - 30), (x, y + 10)) if layout.turned else ((x - 48, y), (x + 16, y))
    return join(
        tag("path", d="".join(way), stroke_dasharray="1 11", opacity=0.7, **pen),
        tag("path", d="".join(heads), opacity=0.8, **pen),
        tag("path", d=f"{_line(house)}m0-17 18 17h-5v15h-9v-11h-8v11h-9v-15h-5z", fill="#5c3416"),
        materials.lettering(
            Text("bg.home").say(language), *word, 21 if layout.turned else 28, fill="#5c3416"
        ),
    )


@cache
def checker(seat: int, pile: int | None = None, movable: bool = False) -> Markup:
    """The top checker of a tall pile says how tall; one that may move has a ring."""
    ring = tag("circle", r=RADIUS * 0.64, fill="none", stroke="#17b377", stroke_width=5)
    colour = "#fff" if seat == BLACK else materials.INK
    return join(
        materials.stone(RADIUS, dark=seat == BLACK),
        ring if movable else None,
        pile and materials.lettering(pile, 0, 0, 23, fill=colour),
    )


@cache
def slab(seat: int, turned: bool) -> Markup:
    """A checker that is borne off, standing on its edge."""
    size = (SLAB - 1.5, 2 * RADIUS) if turned else (2 * RADIUS, SLAB - 1.5)
    fill, edge = ("#26262c", "#a9a9b4") if seat == BLACK else ("#f8f2e4", "#7d6c4d")
    return centred_box((0, 0), size, 4, fill=fill, stroke=edge, stroke_width=1.2)


def tally(number: int, at: Point, language: str) -> Markup:
    """It covers the tray's name, so it says that too."""
    x, y = at
    return join(
        centred_box(at, (58, 62), 14, fill=HOLLOW, stroke=CREAM, stroke_width=1.5),
        materials.lettering(Text("bg.off").say(language), x, y - 14, 21, fill=CREAM),
        materials.lettering(number, x, y + 13, 25, fill=CREAM),
    )


def ghost(at: Point) -> Markup:
    """Where a checker stood before the last move."""
    style = {"fill": "#fff", "fill_opacity": 0.3, "stroke_dasharray": "7 6", "stroke_width": 2.5}
    return tag("circle", cx=at[0], cy=at[1], r=RADIUS - 3, stroke=materials.INK, **style)


@cache
def die(seat: int, face: int | None, used: bool = False, size: float = DIE) -> Markup:
    """A die in a player's colour. Without a face it is still to be rolled; once used, it fades."""
    fill, ink = ("#25252b", "#fff") if seat == BLACK else ("#fffdf7", materials.INK)
    edge = "#b9b9c4" if seat == BLACK else "#4a3a28"
    step = size * 0.26
    pips = [
        tag("circle", cx=x * step, cy=y * step, r=size * 0.095, fill=ink)
        for x, y in materials.PIPS.get(face or 0, ())
    ]
    return tag(
        "g",
        centred_box((size * 0.03, size * 0.06), (size, size), size / 5, fill="#000", opacity=0.3),
        centred_box((0, 0), (size, size), size / 5, fill=fill, stroke=edge, stroke_width=size / 32),
        pips or materials.lettering("?", 0, 0, size * 0.66, fill=ink),
        opacity=0.35 if used else None,
        transform="scale(.8)" if used else None,
    )


@cache
def cube(number: int, on_offer: bool = False, size: float = CUBE) -> Markup:
    """The doubling cube. On offer it is larger, in a ring of light."""
    halo = tag("circle", r=size * 0.86, fill=materials.LAST, stroke="#fff", stroke_width=3)
    letters = size * {1: 0.68, 2: 0.58, 3: 0.42, 4: 0.33}[len(str(number))]
    return tag(
        "g",
        halo if on_offer else None,
        centred_box((size * 0.03, size * 0.06), (size, size), size / 6, fill="#000", opacity=0.3),
        centred_box(
            (0, 0), (size, size), size / 6, fill="#9d1f2b", stroke=CREAM, stroke_width=size / 24
        ),
        materials.lettering(number, 0, 0, letters, fill="#fff"),
        transform="scale(1.3)" if on_offer else None,
    )
