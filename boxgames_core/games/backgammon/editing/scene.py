"""The board while it is being set up: every place takes checkers, and is named as by White."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from boxgames_core.games.backgammon.drawing.layout import HALF, LANE
from boxgames_core.games.backgammon.drawing.scene import SceneBuilder
from boxgames_core.games.backgammon.moves.checkers import (
    BLACK,
    OFF,
    POINTS,
    WHITE,
    count,
    name,
    renumbered,
)
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.scene.scene import Piece, Scene, Spot
from boxgames_core.text import Text

BLACKS_OFF = "black off"


def spot_name(seat: int, point: int) -> str:
    """The spot for a point in that player's own numbers."""
    return BLACKS_OFF if (seat, point) == (BLACK, OFF) else name(renumbered(point, seat, WHITE))


@dataclass(frozen=True)
class EditorScene(SceneBuilder):
    def scene(self) -> Scene:
        scene = super().scene()
        return replace(scene, spots=[*scene.spots, self._tray(1 - self.guided)])

    def _tray(self, seat: int) -> Spot:
        off = max(count(self.sides[seat], OFF), 0)
        label = self._label(OFF, *((off, 0) if seat == self.guided else (0, off)))
        area = self.layout.area(seat, OFF)
        return Spot(spot_name(seat, OFF), label, *area, draggable=off > 0, repeats=True)

    def _place(self, point: int) -> Spot:
        if point == OFF:
            return self._tray(self.guided)
        piles = (count(self.sides[s], renumbered(point, self.guided, s)) for s in (WHITE, BLACK))
        spot = replace(super()._place(point), name=spot_name(self.guided, point))
        spot = replace(spot, draggable=any(piles), repeats=True)
        return spot if point in POINTS else replace(spot, radius=None, anchor=None)

    def _checkers(self, seat: int) -> Iterator[Piece]:
        """Either colour can be dragged."""
        side = self.sides[seat]
        points = (point for point in range(len(side) + 1) for _ in range(count(side, point)))
        for piece, point in zip(super()._checkers(seat), points, strict=True):
            yield replace(piece, spot=spot_name(seat, point))

    def _faces(self) -> list[tuple[int, int | None, bool]]:
        dice = self.position.dice
        return [(self.mover, face, False) for face in dice] if dice else super()._faces()

    def _dice_spot(self) -> Iterator[Spot]:
        if self.position.phase is not Phase.DOUBLED:
            dice = self.position.dice
            label = Text("setup.bg.spot.dice", faces=[*dice]) if dice else Text("bg.spot.roll")
            yield Spot("dice", label, self.layout.lane(), self.layout.extent(HALF - 52, LANE))
