"""The row and each rack as a shelf of tiles, with a plus that adds more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from boxgames_core.games.upturn.drawing import shapes
from boxgames_core.games.upturn.drawing.shapes import DEEP_FELT, GOLD, placed
from boxgames_core.games.upturn.tiles import Tiles, tile_name
from boxgames_core.scene import icons
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.materials import INK, PAPER, box, centred_box, lettering, tray
from boxgames_core.scene.scene import Piece, Point, Scene, Spot
from boxgames_core.text import Text

WIDTH, RIM, SHELF = 860, 24, 164
LEFT, ROOM = 160, (560, 148)
"""Where a shelf's tiles begin, and the space that they have."""
SLOT = (92, 112)


@dataclass(frozen=True)
class Shelf:
    name: str
    """The spot to the right of its tiles. Theirs are `<name> <index>` and `<name> hidden`."""
    title: Text
    emblem: Markup
    tiles: Tiles
    hidden: int
    """How many more tiles lie face down."""
    on_turn: bool = False


def scene(shelves: Sequence[Shelf], language: str) -> Scene:
    height = 2 * RIM + SHELF * len(shelves)
    background, pieces, spots = [tray(WIDTH, height, "url(#felt)")], [], []
    for index, shelf in enumerate(shelves):
        y = RIM + SHELF * (index + 0.5)
        background.append(_plate(shelf, y, language))
        free: float = LEFT
        for piece, spot in _tiles(shelf, y):
            pieces.append(piece)
            spots.append(spot)
            free = max(free, spot.at[0] + spot.size[0] / 2)
        label, width = Text("setup.up.spot.add", name=shelf.title), WIDTH - RIM - free
        spots.append(Spot(shelf.name, label, (free + width / 2, y), (width, SHELF - 4)))
    contents = [contents_of(shelf) for shelf in shelves]
    return Scene(
        (WIDTH, height), Text("setup.up.board", shelves=contents), join(background), pieces, spots
    )


def contents_of(shelf: Shelf) -> Text:
    tiles = [*map(tile_name, shelf.tiles)]
    tiles += [Text("setup.up.hidden", count=shelf.hidden)] if shelf.hidden else []
    return Text("setup.up.shelf", name=shelf.title, tiles=tiles or Text("setup.up.nothing"))


def _plate(shelf: Shelf, y: float, language: str) -> Markup:
    edge = {"stroke": GOLD, "stroke_width": 6} if shelf.on_turn else {}
    plus = WIDTH - RIM - 60, y
    return join(
        box(RIM, y - SHELF / 2 + 4, WIDTH - 2 * RIM, SHELF - 8, 18, fill=DEEP_FELT, **edge),
        placed(shelf.emblem, (RIM + 68, y - 22), 3),
        lettering(shelf.title.say(language), RIM + 68, y + 44, 32, fill=PAPER),
        centred_box(plus, (88, 104), 44, fill=GOLD),
        placed(tag("g", icons.NEW, color=INK), plus, 3),
    )


def _places(number: int, y: float) -> tuple[float, list[Point]]:
    """The largest scale at which so many tiles fit, in as many lines as that takes."""

    def scale_for(lines: int) -> float:
        return min(1, ROOM[0] / SLOT[0] / ceil(number / lines), ROOM[1] / SLOT[1] / lines)

    lines = max(range(1, 6), key=scale_for)
    scale, across = scale_for(lines), ceil(number / lines)
    cells = (divmod(index, across) for index in range(number))
    return scale, [
        (LEFT + (column + 0.5) * SLOT[0] * scale, y + (line - (lines - 1) / 2) * SLOT[1] * scale)
        for line, column in cells
    ]


def _tiles(shelf: Shelf, y: float) -> Iterator[tuple[Piece, Spot]]:
    if not (number := len(shelf.tiles) + bool(shelf.hidden)):
        return
    scale, places = _places(number, y)
    size = SLOT[0] * scale, SLOT[1] * scale
    for index, (tile, at) in enumerate(zip(shelf.tiles, places, strict=False)):
        name = f"{shelf.name} {index}"
        label = Text("setup.up.shelf", name=shelf.title, tiles=tile_name(tile))
        piece = Piece(f"tile {tile}", at, shapes.tile_front(tile, scale), name)
        yield piece, Spot(name, label, at, size, draggable=True)
    if shelf.hidden:
        name, at = f"{shelf.name} hidden", places[-1]
        stack = placed((shapes.tile_back(), shapes.badge(shelf.hidden, (0, 0), 29)), scale=scale)
        tiles = Text("setup.up.hidden", count=shelf.hidden)
        label = Text("setup.up.shelf", name=shelf.title, tiles=tiles)
        yield Piece(name, at, stack, name), Spot(name, label, at, size, repeats=True)
