"""A player's view of Upturn as a scene."""

from collections import Counter
from dataclasses import replace

from boxgames_core.games.upturn.drawing import background, shapes
from boxgames_core.games.upturn.drawing.layout import RIM, SIGN_HEIGHT, TALL, Layout
from boxgames_core.games.upturn.drawing.shapes import GOLD, TILE_HEIGHT, TILE_WIDTH, placed
from boxgames_core.games.upturn.position.moves import DRAW, LAY
from boxgames_core.games.upturn.position.refusals import POOL
from boxgames_core.games.upturn.position.view import GIFTS, OVER, START, UpturnView
from boxgames_core.games.upturn.tiles import TWINS, Tile, Tiles, closing_run, tile_name
from boxgames_core.games.upturn.words import captions
from boxgames_core.scene.board import Look
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.materials import PAPER, centred_box, lettering
from boxgames_core.scene.scene import Mark, Piece, Point, Scene, Spot
from boxgames_core.text import Text, Words, say

ROW, CLOSE = "row", "close"
ROW_SCALE, BACK_SCALE, OPEN_SCALE = 1.12, 0.36, 0.6
ROW_TILE = (TILE_WIDTH * ROW_SCALE + 12, TILE_HEIGHT * ROW_SCALE + 12)
CLIMB = 46
"""The most that the row rises or falls from one number to the next."""


def seat_spot(seat: int) -> str:
    return f"seat{seat}"


def _marks(**wanted: object) -> tuple[Mark, ...]:
    known: tuple[Mark, ...] = ("last", "selected", "target")
    return tuple(mark for mark in known if wanted.get(mark))


class SceneBuilder:
    """Collects the background, the pieces and the spots, one part of the table after another."""

    def __init__(self, view: UpturnView, look: Look[UpturnView], chosen: Tile | None) -> None:
        self.view, self.chosen = view, chosen
        self.look = look = replace(look, names=captions.names(view, look))
        self.moves = view.legal_moves() if look.active else ()
        self.others = [(view.seat + step) % view.players for step in range(1, view.players)]
        if look.onlooker:
            self.others = list(range(view.players))
        self.open_racks = {
            other.seat: Counter(other.rack) for other in look.open_views if other.seat != view.seat
        }
        most_open = max(map(len, self.open_racks.values()), default=0)
        slots = None if look.onlooker else len(set(view.rack))
        self.layout = Layout.fit(look.room, len(self.others), slots, most_open, look.easy)
        self.fits = chosen is not None and LAY[chosen] in self.moves
        self.run: Tiles = ()
        if self.fits and chosen in TWINS:
            self.run = closing_run(view.rack, view.last_number, int(chosen))
        self.background: list[Markup] = []
        self.overlay: list[Markup] = []
        self.pieces: list[Piece] = []
        self.spots: list[Spot] = []

    def scene(self) -> Scene:
        view, layout = self.view, self.layout
        self.background.append(background.table(layout, view.direction, self._on_turn(view.seat)))
        for index, seat in enumerate(self.others):
            self._other_player(index, seat)
        self._pool()
        self._sign()
        if view.row:
            self._row()
        if view.row and self.look.easy:
            line = background.number_line(layout, view.last_number, view.direction, view.rack)
            self.background.append(line)
        if not self.look.onlooker:
            self._rack()
        return Scene(
            (layout.width, layout.height),
            captions.summary(view, self.look),
            join(self.background),
            self.pieces,
            self.spots,
            overlay=join(self.overlay),
        )

    def _say(self, text: Words) -> str:
        return say(text, self.look.language)

    def _on_turn(self, seat: int) -> bool:
        return self.view.mover == seat and self.view.phase != OVER

    # The other players

    def _other_player(self, index: int, seat: int) -> None:
        layout, size, name = self.layout, self.view.rack_sizes[seat], self.look.names[seat]
        self.background.append(
            background.seat_plate(layout, index, seat, self._say(name), size, self._on_turn(seat))
        )
        (x, y), label = layout.seat_place(index), Text("up.spot.seat", name=name, count=size)
        step = min(34, (layout.seat_width - 110) / max(size - 1, 1))
        for number in range(size):
            at: Point = x - layout.seat_width / 2 + 84 + number * step, RIM + 97
            self.pieces.append(_back(seat, at, layout.pool))
        if rack := self.open_racks.get(seat):
            label = Text("up.spot.open", name=name, tiles=list(map(tile_name, rack.elements())))
            for number, (tile, count) in enumerate(rack.items()):
                at = layout.open_place(index, number, len(rack))
                self._stack(tile, count, at, OPEN_SCALE, None)
        marks = _marks(target=self.moves and self.view.phase == GIFTS)
        area = (layout.seat_width + 8, layout.seat_height + 8)
        below = (x, y + area[1] / 2) if marks else None  # the target's dot must not hide the name
        self.spots.append(Spot(seat_spot(seat), label, (x, y), area, marks, anchor=below))

    # The pool and the sign

    def _pool(self) -> None:
        (x, y), size = self.layout.pool, self.view.pool_size
        self.background.append(tag("ellipse", cx=x, cy=y, rx=78, ry=58, fill=shapes.DEEP_FELT))
        heap = ((-30, 4, -22), (28, 5, 19), (-10, -5, -7))
        for dx, dy, turn in heap[: max(size - 1, 0)]:
            self.background.append(placed(shapes.tile_back(0.74), (x + dx, y + dy), turn=turn))
        if size:
            self.pieces.append(Piece(POOL, (x + 4, y), shapes.tile_back(0.78), POOL))
        self.overlay.append(shapes.badge(size, (x + 52, y + 36), 22))
        takes = DRAW in self.moves or (bool(self.moves) and self.view.phase == GIFTS)
        label = Text("up.spot.pool", count=size)
        marks = _marks(target=self.moves == (DRAW,))
        self.spots.append(Spot(POOL, label, (x, y), (160, SIGN_HEIGHT - 4), marks, takes))

    def _sign(self) -> None:
        view, layout = self.view, self.layout
        if self.run:
            heading = self._say(Text("up.sign.close", count=len(self.run)))
            self.background.append(background.closing_sign(layout, self.run, heading))
            (x, y), area = layout.sign, (layout.sign_width, SIGN_HEIGHT - 8)
            label, corner = Text("up.spot.close", tiles=self.run), (x - area[0] / 2 + 40, y + 22)
            self.spots.append(Spot(CLOSE, label, (x, y), area, ("target",), anchor=corner))
        elif view.phase == GIFTS:
            gifts = Text("up.sign.gifts", count=view.gifts)
            self._say_next(shapes.GIFT, Text("up.sign.closed"), gifts)
        elif view.phase == START:
            self._say_next(shapes.DRAW_ICON, Text("up.sign.open"), Text("up.sign.start"))
        elif view.phase != OVER:
            texts = captions.heading(view.direction), captions.may_follow(view)
            self._say_next(shapes.stairs(view.direction, GOLD), *texts)

    def _say_next(self, symbol: Markup, *texts: Text) -> None:
        self.background.append(background.sign(self.layout, symbol, *map(self._say, texts)))

    # The row

    def _shown_row(self) -> Tiles:
        """The end of the row. The last number stays in sight, however many actions follow it."""
        end, last = self.view.row[1 - self.layout.row_places :], self.view.last_number
        return end if last in end else (last, *end[1:])

    def _row_places(self, shown: Tiles) -> list[Point]:
        """The row climbs and falls like stairs. The last place is the free one."""
        levels, last = [0], next(tile for tile in shown if isinstance(tile, int))
        for tile in shown[1:]:
            number = tile if isinstance(tile, int) else last
            levels.append(levels[-1] + (number > last) - (number < last))
            last = number
        levels.append(levels[-1] + self.view.direction)
        top, bottom = self.layout.row_top, self.layout.row_bottom
        climb = min(CLIMB, (bottom - top - ROW_TILE[1]) / max(max(levels) - min(levels), 1))
        middle = (top + bottom + (max(levels) + min(levels)) * climb) / 2
        indent = (self.layout.row_places - len(levels)) / 2
        return [
            (self.layout.row_x(indent + index), middle - level * climb)
            for index, level in enumerate(levels)
        ]

    def _row(self) -> None:
        view, layout, shown = self.view, self.layout, self._shown_row()
        *places, free = self._row_places(shown)
        before, move = self.look.last or (view, DRAW)
        laid = len(move.tiles) if move.tiles[-1:] == view.row[-1:] and view.direction else 0
        gone = layout.row_x(-1), places[0][1]
        if hidden := len(view.row) - len(shown):
            more = lettering(f"+{hidden}", layout.row_x(-0.78), gone[1], 25, fill=PAPER)
            self.background.append(more)
        for index, (tile, at) in enumerate(zip(shown, places, strict=True)):
            home = layout.pool if len(view.row) == 1 else gone
            if index >= len(shown) - laid and before.mover in self.others:
                home = layout.seat_place(self.others.index(before.mover))
                self.pieces.append(_back(before.mover, at, None))  # flies along under the tile
            self.pieces.append(
                Piece(f"tile {tile}", at, shapes.tile_front(tile, ROW_SCALE), home=home)
            )
        self._free_place(free)
        last, at = view.last_number, places[shown.index(view.last_number)]
        newest = laid and shown[-1] == last
        label = Text("up.spot.last", last=last)
        self.spots.append(Spot(str(last), label, at, ROW_TILE, _marks(last=newest)))
        if laid and not newest:
            label = Text("up.spot.newest", tile=tile_name(shown[-1]))
            self.spots.append(Spot("newest", label, places[-1], ROW_TILE, ("last",)))

    def _free_place(self, at: Point) -> None:
        """Where the next tile goes. The whole stretch of felt around the row stands for it."""
        view, layout = self.view, self.layout
        if view.phase not in (START, GIFTS, OVER):
            dashes = {"stroke": "#fff9", "stroke_width": 3, "stroke_dasharray": "10 9"}
            size = TILE_WIDTH * ROW_SCALE - 4, TILE_HEIGHT * ROW_SCALE - 4
            self.background.append(centred_box(at, size, 14, fill="#0002", **dashes))
            if not self.fits:
                self.background.append(placed(shapes.stairs(view.direction, "#fff8"), at, 2.2))
        top, bottom = layout.row_top, layout.row_bottom
        middle, area = (layout.width / 2, (top + bottom) / 2), (layout.width - 110, bottom - top)
        label = Text("up.spot.row", tiles=list(map(tile_name, self._shown_row())))
        marks = _marks(target=self.fits)
        self.spots.append(Spot(ROW, label, middle, area, marks, radius=54, anchor=at))

    # The rack

    def _rack(self) -> None:
        layout, new = self.layout, captions.new_tiles(self.view, self.look)
        scale, area = round(layout.pitch / 92, 2), (layout.pitch, layout.pitch * TALL)
        dims = self.look.easy and bool(self.moves) and self.view.phase != GIFTS
        self.background.append(
            background.emblem(self.view.seat, (RIM + 25, layout.rack_top - 16), 24)
        )
        for index, (tile, count) in enumerate(Counter(self.view.rack).items()):
            x, y = layout.rack_place(index)
            raised = tile == self.chosen or tile in self.run
            at = x, y - 12 if raised else y
            self._stack(tile, count, at, scale, str(tile), dims and LAY[tile] not in self.moves)
            marks = _marks(selected=raised, last=tile in new and not raised)
            label = captions.rack_label(tile, count)
            self.spots.append(
                Spot(str(tile), label, (x, y), area, marks, self.look.active, anchor=at)
            )

    def _stack(
        self, tile: Tile, count: int, at: Point, scale: float, spot: str | None, faded: bool = False
    ) -> None:
        """Equal tiles lie on top of each other, with their count in the corner."""
        shape = shapes.tile_front(tile, scale, faded)
        self.pieces += [Piece(f"tile {tile}", at, shape, spot, self.layout.pool)] * count
        if count > 1:
            corner = at[0] + 27 * scale, at[1] + 38 * scale
            self.overlay.append(shapes.badge(count, corner, max(18 * scale, 13)))


def _back(seat: int, at: Point, home: Point | None) -> Piece:
    return Piece(f"back {seat}", at, shapes.tile_back(BACK_SCALE), home=home)
