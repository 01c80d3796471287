"""The parts of the Upturn board that lie still: the table, the rack, the sign, the number line."""

from functools import lru_cache
from itertools import pairwise

from boxgames_core.games.upturn.drawing import shapes
from boxgames_core.games.upturn.drawing.layout import RIM, SIGN_HEIGHT, TALL, Layout
from boxgames_core.games.upturn.drawing.shapes import DEEP_FELT, GOLD, line, placed
from boxgames_core.games.upturn.tiles import ASCENDING, DESCENDING, Tiles, is_beyond
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.materials import DARK_WOOD, INK, PAPER, box, centred_box, lettering, tray
from boxgames_core.scene.scene import Point


@lru_cache(maxsize=512)
def table(layout: Layout, order: int, on_turn: bool) -> Markup:
    """The felt, the way round the table, and the rack. An `order` of 0 is not yet decided."""
    top, width = layout.rack_top, layout.width - 2 * RIM
    ledges = (
        box(RIM + 6, top + 9 + (row + 1) * layout.pitch * TALL, width - 12, 9, 4, fill=DARK_WOOD)
        for row in range(layout.rack_rows)
    )
    edge = {"stroke": GOLD, "stroke_width": 7} if on_turn else {"stroke": "#3d220d"}
    felt = join(tray(layout.width, layout.height, "url(#felt)", RIM), _way_round(layout, order))
    if layout.slots is None:
        return felt
    rack = box(RIM, top, width, layout.height - RIM - top, 18, fill="url(#wood)", **edge)
    return join(felt, rack, tag("g", ledges, opacity=0.5))


def _way_round(layout: Layout, order: int) -> Markup:
    """A path from the rack past the other players and back, with arrows for the order of play."""
    left, right, top, bottom = RIM + 22, layout.width - RIM - 22, RIM + 70, layout.rack_top
    path = f"M{left} {bottom}V{top + 30}q0-30 30-30H{right - 30}q30 0 30 30V{bottom}"
    track = line(path, "#fff", 5, opacity=0.3, stroke_dasharray=None if order else "2 14")
    if not order:
        return track
    heights = [top + (bottom - top) * part for part in (0.24, 0.5, 0.76)]
    seats = [layout.seat_place(index)[0] for index in range(layout.others)]
    clockwise = [
        *(((left, y), -90) for y in heights),
        *((((a + b) / 2, top), 0) for a, b in pairwise(seats)),
        *(((right, y), 90) for y in heights),
    ]
    head = shapes.shape("M13 0-11-15-5 0-11 15z", GOLD)
    about = 0 if order == ASCENDING else 180
    return join(track, (placed(head, at, turn=angle + about) for at, angle in clockwise))


def emblem(seat: int, at: Point, radius: float) -> Markup:
    return join(shapes.dot(*at, radius, PAPER), placed(shapes.EMBLEMS[seat], at, radius / 15.5))


def seat_plate(
    layout: Layout, index: int, seat: int, name: str, size: int, on_turn: bool
) -> Markup:
    """Another player's place, with their emblem, their name and how many tiles they hold."""
    (x, y), width = layout.seat_place(index), layout.seat_width
    left, top = x - width / 2, y - layout.seat_height / 2
    letters = int((width - 76) / 15.5)
    name = name if len(name) <= letters else name[: letters - 1] + "…"
    edge = {"stroke": GOLD, "stroke_width": 7} if on_turn else {"stroke": "#fff3"}
    return join(
        box(left, top, width, layout.seat_height, 18, fill=DEEP_FELT, **edge),
        emblem(seat, (left + 35, top + 34), 27),
        lettering(name, left + 69, top + 33, 27, fill=PAPER, text_anchor="start"),
        lettering(size, left + 35, top + 86, 36, fill=GOLD if size == 1 else PAPER),
        shapes.shape(f"M{x - 15} {top - 9}h30l-15 22z", GOLD) if on_turn else None,
    )


def sign(layout: Layout, symbol: Markup, heading: str, detail: str) -> Markup:
    """The sign beside the pool, which says what may come next."""
    (x, y), width = layout.sign, layout.sign_width
    left, span = x - width / 2, (width - 122) * 1.72
    style = {"text_anchor": "start"}
    return join(
        centred_box((x, y), (width, SIGN_HEIGHT - 20), 18, fill=DEEP_FELT),
        placed(symbol, (left + 56, y), 3.1),
        lettering(heading, left + 110, y - 21, min(28, span / len(heading)), fill=GOLD, **style),
        lettering(detail, left + 110, y + 18, min(35, span / len(detail)), fill=PAPER, **style),
    )


def closing_sign(layout: Layout, run: Tiles, heading: str) -> Markup:
    """In the sign's place: the tiles that closing would lay."""
    (x, y), width = layout.sign, layout.sign_width
    left, step = x - width / 2, min(54, (width - 140) / max(len(run) - 1, 1))
    return join(
        centred_box((x, y), (width, SIGN_HEIGHT - 8), 18, fill=DEEP_FELT, stroke=GOLD),
        placed(shapes.padlock(GOLD), (left + 40, y - 26), 1.7),
        lettering(heading, left + 78, y - 34, 26, fill=GOLD, text_anchor="start"),
        (
            placed(shapes.tile_front(tile, 0.6), (left + 102 + index * step, y + 19))
            for index, tile in enumerate(run)
        ),
    )


def number_line(layout: Layout, last: int, direction: int, rack: Tiles) -> Markup:
    """1 to 99, with the stretch lit that may follow, and a dot for each number on the rack."""
    y = layout.rack_top - 46

    def x(number: float) -> float:
        return round(72 + (layout.width - 144) * (number - 1) / 98, 1)

    low = last if direction == ASCENDING else 0
    high = last if direction == DESCENDING else 100
    numbers = [tile for tile in rack if isinstance(tile, int)]
    return join(
        box(x(0), y - 13, x(100) - x(0), 26, 13, fill=DEEP_FELT, stroke="#fff6"),
        box(x(low), y - 13, x(high) - x(low), 26, 13, fill=GOLD),
        (lettering(n, x(n), y + 29, 23, fill=PAPER) for n in (1, *range(10, 100, 10), 99)),
        (
            shapes.dot(x(n), y, 6.5, INK if is_beyond(n, last, direction) else "none", stroke=PAPER)
            for n in numbers
        ),
        line(f"M{x(last)} {y - 20}v32", PAPER, 5),
        centred_box((x(last), y - 32), (50, 32), 9, fill=PAPER),
        lettering(last, x(last), y - 32, 27),
    )
