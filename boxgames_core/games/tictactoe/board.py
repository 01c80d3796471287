"""The tic-tac-toe board: tap a field, or drag a stone from the supply onto it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from boxgames_core.core.position import Outcome
from boxgames_core.games.tictactoe.rules import DARK, FIELDS, FREE, STONES, TicTacToe
from boxgames_core.scene import materials
from boxgames_core.scene.board import Board, Look, Play, Step
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.scene import Mark, Piece, Point, Scene, Spot
from boxgames_core.text import Text

WIDTH, HEIGHT, FIELD, RADIUS = 620, 720, 188, 68
SUPPLY = "supply"
SUPPLY_SIZES = (5, 4)


def middle(field: int) -> Point:
    row, column = divmod(field - 1, 3)
    return WIDTH / 2 + (column - 1) * FIELD, WIDTH / 2 + (row - 1) * FIELD


def supply_place(seat: int, index: int) -> Point:
    """Dark's spare stones lie at the bottom left, Light's at the bottom right."""
    offset = 68 + index * 44
    return (WIDTH - offset if seat else offset), 650


@cache
def grid() -> Markup:
    def square(field: int) -> Markup:
        (x, y), half = middle(field), FIELD / 2 - 6
        style = {"fill": "#fff6e0", "fill_opacity": 0.5, "stroke": "#a9763c", "stroke_width": 3}
        return join(
            materials.box(x - half, y - half, 2 * half, 2 * half, 16, **style),
            materials.lettering(field, x - half + 19, y + half - 20, 24, fill=materials.DARK_WOOD),
        )

    return join(map(square, FIELDS))


@cache
def empty_board() -> Markup:
    groove = materials.box(28, 606, WIDTH - 56, 88, 44, fill=materials.DARK_WOOD, opacity=0.3)
    return join(materials.tray(WIDTH, HEIGHT), grid(), groove)


@dataclass(frozen=True)
class TicTacToeBoard(Board[TicTacToe]):
    holding: bool = False
    """Whether the player has picked up a spare stone."""

    @classmethod
    def start(cls, choices: Mapping[str, str]) -> TicTacToe:
        return TicTacToe()

    @classmethod
    def sample(cls) -> TicTacToe:
        return TicTacToe.from_text("O.X/.X./O..")

    @classmethod
    def seat_name(cls, seat: int) -> Text:
        return Text("ttt.light") if seat else Text("ttt.dark")

    @classmethod
    def seat_icon(cls, seat: int) -> Markup:
        return materials.stone(10.5, dark=seat == 0)

    def scene(self, look: Look[TicTacToe]) -> Scene:
        spots = [self._field(field, look) for field in FIELDS]
        if look.active:
            at, label = supply_place(self.view.turn, 2), Text("ttt.supply")
            marks: tuple[Mark, ...] = ("selected",) if self.holding else ()
            spots.append(Spot(SUPPLY, label, at, (256, 88), marks, draggable=True))
        return Scene(
            (WIDTH, HEIGHT),
            Text("ttt.board", fields=[spot.label for spot in spots[:9]]),
            empty_board(),
            list(self._stones()),
            spots,
            overlay=join(map(_stroke_through, self.view._full_lines())),
        )

    def _field(self, field: int, look: Look[TicTacToe]) -> Spot:
        stone = self.view._stone(field)
        content = Text("ttt.free") if stone == FREE else self.seat_name(STONES.index(stone))
        marks: list[Mark] = []
        if look.last and look.last[1] == field:
            marks.append("last")
        if self.holding and stone == FREE:
            marks.append("target")
        label = Text("ttt.field", field=field, content=content)
        return Spot(
            str(field), label, middle(field), (FIELD, FIELD), tuple(marks), radius=RADIUS + 5
        )

    def _stones(self) -> Iterator[Piece]:
        for seat, stone in enumerate(STONES):
            spot = SUPPLY if seat == self.view.turn else None
            for index in range(SUPPLY_SIZES[seat] - self.view.fields.count(stone)):
                yield Piece(
                    stone, supply_place(seat, index), materials.stone(33, stone == DARK), spot
                )
        for field in FIELDS:
            if (stone := self.view._stone(field)) != FREE:
                yield Piece(
                    stone, middle(field), materials.stone(RADIUS, stone == DARK), str(field)
                )

    def prompt(self, look: Look[TicTacToe]) -> Text:
        return Text("ttt.prompt")

    def arrows(self, move: int) -> Sequence[tuple[str, str]]:
        return [(str(move), str(move))]

    def move_words(self, move: int) -> Text:
        return Text("ttt.move", field=move)

    def narrate(self, before: TicTacToe, move: int | None, look: Look[TicTacToe]) -> Text:
        return Text("ttt.placed", name=look.names[before.turn], field=move)

    def ending(self, outcome: Outcome, look: Look[TicTacToe]) -> Text:
        return Text("ttt.ending.three") if outcome.winners else Text("ttt.ending.draw")

    def touch(self, spot: str) -> Step:
        return replace(self, holding=not self.holding) if spot == SUPPLY else Play(spot)

    def lift(self, spot: str) -> Self:
        return replace(self, holding=True)

    def gestures(self, move: int) -> Sequence[str]:
        return [str(move)]


def _stroke_through(line: tuple[int, int, int]) -> Markup:
    (x1, y1), (x2, y2) = middle(line[0]), middle(line[2])
    return join(
        tag(
            "path", d=f"M{x1} {y1} {x2} {y2}", stroke=colour, stroke_width=w, stroke_linecap="round"
        )
        for colour, w in ((materials.INK, 24), (materials.LAST, 17))
    )


BOARD = TicTacToeBoard
