"""Where everything lies on the board.

Places are worked out for an upright board with the near player's home at the bottom right:
`along` runs from left to right and `across` from top to bottom. On a phone the whole board is
turned a quarter, which makes every checker a third larger.
"""

from dataclasses import dataclass
from typing import Self

from boxgames_core.games.backgammon.moves.checkers import BAR, OFF, opposite
from boxgames_core.scene.scene import Point

PITCH, RADIUS = 60, 28
RIM, EDGE = 14, 38  # the frame at the ends, and at the sides, where the numbers are
HALF = 6 * PITCH
OUTER_LEFT, HOME_LEFT = RIM, RIM + HALF + PITCH
BAR_MIDDLE = RIM + HALF + PITCH / 2
SIDE_MIDDLE = HOME_LEFT + HALF + 46  # beside the board: the cube, and the checkers borne off
LENGTH = HOME_LEFT + HALF + 92
LANE = 84  # between the two rows of points, for the dice
TRAY, SLAB = 218, 14


@dataclass(frozen=True)
class Layout:
    near: int
    """The seat at the bottom."""
    depth: int = 700
    turned: bool = False

    @classmethod
    def fitting(cls, space: tuple[int, int], near: int) -> Self:
        width, height = space
        if width < 700:
            return cls(near, turned=height > width * 1.1)
        return cls(near, depth=min(max(LENGTH * height // width // 20 * 20, 700), 820))

    @property
    def size(self) -> Point:
        return self.extent(LENGTH, self.depth)

    @property
    def reach(self) -> float:
        """The length of a point."""
        return (self.depth - LANE) / 2 - EDGE

    def at(self, along: float, across: float) -> Point:
        return (self.depth - across, along) if self.turned else (along, across)

    def extent(self, along: float, across: float) -> Point:
        return (across, along) if self.turned else (along, across)

    def inwards(self, seat: int, distance: float) -> float:
        """So far across from a player's own edge of the board."""
        return self.depth - distance if seat == self.near else distance

    def on_point(self, seat: int, point: int, distance: float) -> Point:
        """So far up one of a player's points, from its foot."""
        if point > 12:
            seat, point = 1 - seat, opposite(point)
        along = HOME_LEFT + HALF - (point - 0.5) * PITCH - (PITCH if point > 6 else 0)
        return self.at(along, self.inwards(seat, EDGE + distance))

    def checker(self, seat: int, point: int, index: int, total: int) -> Point:
        """The middle of one checker in a pile. A tall pile closes up."""
        if point == OFF:
            start = (self.depth - LANE) / 2 - TRAY + 4
            return self.at(SIDE_MIDDLE, self.inwards(seat, start + (index + 0.5) * SLAB))
        step = min(2 * RADIUS, (self.reach - 2 * RADIUS - 2) / max(total - 1, 1))
        if point == BAR:  # on the side where it will enter
            return self.at(BAR_MIDDLE, self.inwards(seat, self.depth / 2 + 64 + index * step * 0.9))
        return self.on_point(seat, point, RADIUS + 2 + index * step)

    def area(self, seat: int, point: int) -> tuple[Point, Point]:
        """The middle and the size of what answers to a touch."""
        if point == BAR:
            return self.at(BAR_MIDDLE, self.depth / 2), self.extent(PITCH, self.depth)
        if point == OFF:
            across = self.inwards(seat, (self.depth - LANE - TRAY) / 2)
            return self.at(SIDE_MIDDLE, across), self.extent(88, TRAY)
        middle = self.on_point(seat, point, (self.reach - EDGE) / 2)
        return middle, self.extent(PITCH, self.reach + EDGE)

    def cube(self, owner: int | None) -> Point:
        across = self.depth / 2 if owner is None else self.inwards(owner, 48)
        return self.at(SIDE_MIDDLE, across)

    def lane(self, offset: float = 0) -> Point:
        """Where the dice land."""
        return self.at(OUTER_LEFT + HALF / 2 + 22 + offset, self.depth / 2)

    def aside(self, index: int) -> Point:
        """Where a die lies once its move is made."""
        return self.at(HOME_LEFT + HALF - 74 + 46 * index, self.depth / 2)
