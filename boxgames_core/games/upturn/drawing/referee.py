"""A referee for the kitchen table: tap a tile, hear whether it fits, and see what may follow.

It shows all of 1 to 99, so that it serves whichever numbers are in the real box.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self

from boxgames_core.core.position import Outcome
from boxgames_core.games.upturn.drawing import shapes
from boxgames_core.games.upturn.drawing.shapes import DEEP_FELT, GOLD, placed
from boxgames_core.games.upturn.position.view import UpturnView
from boxgames_core.games.upturn.rules import Upturn
from boxgames_core.games.upturn.tiles import (
    ACTIONS,
    ALL_NUMBERS,
    ASCENDING,
    DESCENDING,
    TWINS,
    UNDECIDED,
    tile_name,
)
from boxgames_core.games.upturn.words import captions
from boxgames_core.games.upturn.words.verdicts import Row
from boxgames_core.scene import icons
from boxgames_core.scene.board import Board, Look
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.materials import GO, INK, PAPER, WRONG, centred_box, lettering, tray
from boxgames_core.scene.scene import Point, Scene, Spot
from boxgames_core.text import Text

WIDTH, HEIGHT = 720, 920
CELL, BUTTON = (68, 63), (218, 96)
DIRECTIONS = {"ascending": ASCENDING, "descending": DESCENDING, "undecided": UNDECIDED}


def _cell_place(number: int) -> Point:
    row, column = divmod(number - 1, 10)
    return WIDTH / 2 + (column - 4.5) * CELL[0], 168 + row * CELL[1]


@cache
def _cell(number: int, state: str) -> Markup:
    """A number that "fits" is a tile, one that does "not" is only written, the "last" is gold."""
    at = _cell_place(number)
    if state == "not":
        return lettering(number, *at, 28, fill="#a9cbbf", font_weight=400)
    twin = number in TWINS
    fill, ink = (GOLD, INK) if state == "last" else (shapes.RED, "#fff") if twin else (PAPER, INK)
    return join(
        centred_box(at, (CELL[0] - 6, CELL[1] - 6), 9, fill=fill),
        lettering(number, at[0], at[1] - 7 * twin, 31, fill=ink),
        placed(shapes.padlock(ink), (at[0], at[1] + 17), 0.65) if twin else None,
    )


@dataclass(frozen=True)
class Referee(Board[UpturnView]):
    row: Row = field(default_factory=Row)

    def scene(self, look: Look[UpturnView]) -> Scene:
        parts = [*self._directions(look.language), *self._numbers(), *self._actions()]
        background = join(tray(WIDTH, HEIGHT, "url(#felt)"), (drawing for drawing, _ in parts))
        spots = [spot for _, spot in parts]
        return Scene((WIDTH, HEIGHT), self.prompt(look), background, spots=spots)

    def _directions(self, language: str) -> Iterator[tuple[Markup, Spot]]:
        for index, (name, direction) in enumerate(DIRECTIONS.items()):
            x, y = WIDTH / 2 + (index - 1) * (BUTTON[0] + 10), 76
            chosen, label = direction == self.row.direction, captions.heading(direction)
            fill, ink = (GOLD, INK) if chosen else (DEEP_FELT, PAPER)
            drawing = join(
                centred_box((x, y), BUTTON, 16, fill=fill, stroke="#fff5"),
                placed(shapes.stairs(direction, ink), (x, y - 17), 1.9),
                lettering(label.say(language), x, y + 27, 26, fill=ink),
            )
            spoken = Text("up.referee.chosen", choice=label) if chosen else label
            yield drawing, Spot(name, spoken, (x, y), BUTTON)

    def _numbers(self) -> Iterator[tuple[Markup, Spot]]:
        for number in ALL_NUMBERS:
            fits = self.row.takes(number)
            state = "last" if number == self.row.last else "fits" if fits else "not"
            label, at = Text(f"up.referee.{state}", tile=number), _cell_place(number)
            ring = centred_box(at, CELL, 11, fill="none", stroke=INK, stroke_width=6)
            drawing = join(_cell(number, state), ring if state == "last" else None)
            yield drawing, Spot(str(number), label, at, CELL)

    def _actions(self) -> Iterator[tuple[Markup, Spot]]:
        for index, action in enumerate(ACTIONS):
            x, y = WIDTH / 2 + (index - 2.5) * 110, 838
            fits = self.row.takes(action)
            disc = shapes.dot(0, 0, 15, GO if fits else WRONG, stroke="#fff", stroke_width=1.5)
            verdict = tag("g", disc, icons.TICK if fits else icons.CLOSE, color="#fff")
            state, mark = "fits" if fits else "not", placed(verdict, (x + 34, y - 42), 1.15)
            if action == self.row.tapped:  # a cross would seem to be the verdict on this very tile
                state = "laid"
                mark = centred_box((x, y), (96, 112), 16, fill="none", stroke=GOLD, stroke_width=7)
            drawing = join(placed(shapes.tile_front(action, 1, state == "not"), (x, y)), mark)
            label = Text(f"up.referee.{state}", tile=tile_name(action))
            yield drawing, Spot(action, label, (x, y), (104, 112))

    def prompt(self, look: Look[UpturnView]) -> Text:
        return self.row.answer()

    def touch(self, spot: str) -> Self:
        if spot in DIRECTIONS:
            return replace(self, row=Row(self.row.last, DIRECTIONS[spot]))
        return replace(self, row=self.row.then(spot if spot in ACTIONS else int(spot)))

    # A referee has no game of its own.

    @classmethod
    def start(cls, choices: Mapping[str, str]) -> Upturn:
        return Upturn()

    @classmethod
    def seat_name(cls, seat: int) -> Text:
        return captions.SEATS[seat]

    @classmethod
    def seat_icon(cls, seat: int) -> Markup:
        return shapes.EMBLEMS[seat]

    def arrows(self, move: Any) -> Sequence[tuple[str, str]]:
        return ()

    def gestures(self, move: Any) -> Sequence[str]:
        return ()

    def narrate(self, before: UpturnView, move: Any | None, look: Look[UpturnView]) -> None:
        return None

    def ending(self, outcome: Outcome, look: Look[UpturnView]) -> Text:
        return self.prompt(look)
