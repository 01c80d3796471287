"""Sets up tic-tac-toe: choose a colour, and tap the fields."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from boxgames_core.games.tictactoe.advice import COACH
from boxgames_core.games.tictactoe.board import (
    BOARD,
    FIELD,
    RADIUS,
    WIDTH,
    grid,
    middle,
)
from boxgames_core.games.tictactoe.rules import DARK, FIELDS, FREE, LINES, STONES, TicTacToe
from boxgames_core.scene import icons, materials
from boxgames_core.scene.board import Look
from boxgames_core.scene.editor import (
    BEST_FEW,
    Assessment,
    Candidate,
    Editor,
    Group,
    Impossible,
    Panel,
    Pick,
)
from boxgames_core.scene.markup import join
from boxgames_core.scene.scene import Piece, Scene, Spot
from boxgames_core.text import Text

RESULTS = {1: "win", 0: "draw", -1: "loss"}


@dataclass(frozen=True)
class TicTacToeEditor(Editor[TicTacToe]):
    fields: str = FREE * 9
    turn: int | None = None
    """None leaves it to the numbers of stones."""
    brush: str = field(default=DARK, compare=False)

    details = Text("setup.turn")

    @classmethod
    def of(cls, position: TicTacToe, hidden: Collection[int] = ()) -> Self:
        return cls(position.fields)

    def emptied(self) -> Self:
        return replace(self, fields=FREE * 9, turn=None)

    def is_well_formed(self) -> bool:
        is_grid = len(self.fields) == 9 and not self.fields.strip("XO.")
        return is_grid and self.turn in (None, 0, 1) and self.brush in (*STONES, FREE)

    def _holding(self, stone: str) -> list[int]:
        return [n for n in FIELDS if self.fields[n - 1] == stone]

    def position(self) -> TicTacToe:
        dark, light = map(self._holding, STONES)
        turn = len(dark) - len(light)
        if turn < 0:
            raise Impossible("setup.ttt.light", light)
        if turn > 1:
            raise Impossible("setup.ttt.dark", dark, ahead=turn)
        to_move = {*(light if turn else dark)}
        if line := next((line for line in LINES if to_move.issuperset(line)), None):
            names = {"winner": BOARD.seat_name(turn), "other": BOARD.seat_name(1 - turn)}
            raise Impossible("setup.ttt.played_on", line, **names)
        if self.turn not in (None, turn):
            raise Impossible(f"setup.ttt.turn.{'light' if turn else 'dark'}", dark + light)
        return TicTacToe(self.fields)

    @classmethod
    def assess(cls, position: TicTacToe) -> Assessment:
        advice = COACH.advise(position)
        best = [
            Candidate(each.move, Text(f"setup.{RESULTS[int(each.value)]}"), each._reasons())
            for each in advice[:BEST_FEW]
        ]
        result, name = RESULTS[int(advice[0].value)], BOARD.seat_name(position.turn)
        return Assessment(Text(f"setup.ttt.{result}", name=name), best=best)

    def scene(self, look: Look[Any]) -> Scene:
        spots, pieces = [], []
        for n, stone in zip(FIELDS, self.fields, strict=True):
            content = Text("ttt.free") if stone == FREE else BOARD.seat_name(STONES.index(stone))
            label, at = Text("ttt.field", field=n, content=content), middle(n)
            spots.append(Spot(str(n), label, at, (FIELD, FIELD), (), stone != FREE, RADIUS + 5))
            if stone != FREE:
                pieces.append(Piece(stone, at, materials.stone(RADIUS, stone == DARK), str(n)))
        summary = Text("ttt.board", fields=[spot.label for spot in spots])
        background = join(materials.tray(WIDTH, WIDTH), grid())
        return Scene((WIDTH, WIDTH), summary, background, pieces, spots)

    def prompt(self) -> Text:
        return Text("setup.prompt.remove" if self.brush == FREE else "setup.ttt.prompt")

    def palette(self) -> Sequence[Pick]:
        brushes = [(DARK, BOARD.seat_name(0), BOARD.seat_icon(0))]
        brushes += [(STONES[1], BOARD.seat_name(1), BOARD.seat_icon(1))]
        brushes += [(FREE, Text("setup.remove"), icons.ERASE)]
        return [
            Pick(f"brush={n}", label, replace(self, brush=brush), icon, brush == self.brush)
            for n, (brush, label, icon) in zip((0, 1, "none"), brushes, strict=True)
        ]

    def panel(self, name: str) -> Panel:
        def pick(turn: int | None) -> Pick:
            label = Text("setup.ttt.by_stones") if turn is None else BOARD.seat_name(turn)
            icon = None if turn is None else BOARD.seat_icon(turn)
            return Pick(f"turn={turn}", label, replace(self, turn=turn), icon, turn == self.turn)

        return Panel(Text("setup.turn"), [Group(None, [pick(0), pick(1), pick(None)])])

    def _with(self, spot: str, stone: str) -> Self:
        n = int(spot)
        return replace(self, fields=self.fields[: n - 1] + stone + self.fields[n:])

    def touch(self, spot: str) -> Self:
        return self._with(spot, FREE if self.fields[int(spot) - 1] == self.brush else self.brush)

    def drop(self, source: str, target: str) -> Self:
        """The two fields swap what they hold."""
        one, other = (self.fields[int(spot) - 1] for spot in (source, target))
        return self._with(source, other)._with(target, one)


EDITOR = TicTacToeEditor
