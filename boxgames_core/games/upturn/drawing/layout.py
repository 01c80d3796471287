"""Where things lie on the Upturn board. It depends on the space, and on how full the racks are."""

from dataclasses import dataclass
from math import ceil
from typing import Self

from boxgames_core.scene.scene import Point

RIM = 14
TALL = 1.24
"""A tile's place is this much higher than wide."""
SEAT_HEIGHT, SIGN_HEIGHT, LINE_HEIGHT, LEAST_ROW_HEIGHT = 112, 124, 92, 170
ROW_PITCH, OPEN_PITCH = 104, 54
FINGER = 45
"""In pixels: how wide a tile's place on the rack should be."""


@dataclass(frozen=True)
class Layout:
    """From the top: the other players, the row, the pool and the sign, a number line, the rack."""

    width: int
    height: int
    others: int
    seat_height: int
    line_height: int
    slots: int | None
    """The places on the rack, if there is one. Equal action tiles share a place."""
    columns: int
    pitch: int
    """The width of a place on the rack."""

    @classmethod
    def fit(
        cls,
        space: tuple[int, int],
        others: int,
        slots: int | None,
        open_tiles: int,
        number_line: bool,
    ) -> Self:
        """The largest tiles that fit. Once they are a finger wide, the whole table shrinks."""
        across, down = max(space[0], 200), max(space[1], 200)
        width = round(
            min(max((840 if number_line else 760) * across / down, 700, 230 * others), 1200)
        )
        line_height = LINE_HEIGHT if number_line else 0
        most_height = 900
        while True:
            height = min(round(width * down / across), most_height)
            open_rows = ceil(open_tiles / _open_columns(_seat_width(width, others)))
            seat_height = SEAT_HEIGHT + round(open_rows * OPEN_PITCH * TALL)
            above = 2 * RIM + seat_height + LEAST_ROW_HEIGHT + SIGN_HEIGHT + line_height + 30
            inner = width - 2 * RIM - 12
            fewest = inner // (116 if width > 900 else 94)
            most = max(fewest, int(inner / min(max(FINGER * width / across, 60), 116)))
            for columns in range(fewest, most + 1):
                pitch = inner // columns
                needed = above + _rack_height(slots, columns, pitch)
                if needed <= height * (1.08 if columns == most else 1):
                    size = width, max(height, needed)
                    return cls(*size, others, seat_height, line_height, slots, columns, pitch)
            width, most_height = width + 50, most_height + 50

    # The rack

    @property
    def rack_top(self) -> int:
        return self.height - RIM - _rack_height(self.slots, self.columns, self.pitch)

    @property
    def rack_rows(self) -> int:
        return max(1, ceil((self.slots or 0) / self.columns))

    def rack_place(self, index: int) -> Point:
        row, column = divmod(index, self.columns)
        middle = (min(self.slots or 0, self.columns) - 1) / 2
        y = self.rack_top + 16 + (row + 0.5) * self.pitch * TALL
        return self.width / 2 + (column - middle) * self.pitch, y

    # The other players, clockwise from the left

    @property
    def seat_width(self) -> float:
        return _seat_width(self.width, self.others)

    def seat_place(self, index: int) -> Point:
        step = (self.width - 2 * RIM - 44) / self.others + 12
        x = self.width / 2 + (index - (self.others - 1) / 2) * step
        return x, RIM + 14 + self.seat_height / 2

    def open_place(self, index: int, number: int, size: int) -> Point:
        """Where a tile of another player's open rack lies."""
        columns = _open_columns(self.seat_width)
        row, column = divmod(number, columns)
        x = self.seat_place(index)[0] + (column - (min(size, columns) - 1) / 2) * OPEN_PITCH
        return x, RIM + 8 + SEAT_HEIGHT + (row + 0.5) * OPEN_PITCH * TALL

    # The middle of the table

    @property
    def row_top(self) -> int:
        return RIM + 22 + self.seat_height

    @property
    def row_bottom(self) -> int:
        return self.rack_top - self.line_height - SIGN_HEIGHT - 16

    @property
    def row_places(self) -> int:
        """How many tiles of the row can be seen, with the free place at its end."""
        return (self.width - 160) // ROW_PITCH

    def row_x(self, index: float) -> float:
        return self.width / 2 + 18 + (index - (self.row_places - 1) / 2) * ROW_PITCH

    @property
    def pool(self) -> Point:
        return 136, self.row_bottom + 4 + SIGN_HEIGHT / 2

    @property
    def sign_width(self) -> int:
        return min(self.width - 286, 560)

    @property
    def sign(self) -> Point:
        return self.width - 62 - self.sign_width / 2, self.pool[1]


def _rack_height(slots: int | None, columns: int, pitch: int) -> int:
    if slots is None:
        return 0
    return round(max(1, ceil(slots / columns)) * pitch * TALL) + 24


def _seat_width(width: int, others: int) -> float:
    return min((width - 2 * RIM - 44) / others - 24, 460)


def _open_columns(seat_width: float) -> int:
    return int((seat_width - 8) // OPEN_PITCH)
