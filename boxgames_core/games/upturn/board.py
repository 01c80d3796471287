"""The Upturn board: tap a tile and then the row, or drag it there; tap the pool to draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from boxgames_core.core.errors import IllegalMove
from boxgames_core.core.position import Outcome
from boxgames_core.games.upturn import notation
from boxgames_core.games.upturn.drawing import shapes
from boxgames_core.games.upturn.drawing.referee import Referee
from boxgames_core.games.upturn.drawing.scene import CLOSE, ROW, SceneBuilder, seat_spot
from boxgames_core.games.upturn.engine import redeal
from boxgames_core.games.upturn.position.checks import MAX_TURNS
from boxgames_core.games.upturn.position.moves import DRAW, GIVE, KEEP, LAY, PENALTY, Move
from boxgames_core.games.upturn.position.refusals import POOL, why_not
from boxgames_core.games.upturn.position.view import GIFTS, UpturnView
from boxgames_core.games.upturn.rules import Upturn
from boxgames_core.games.upturn.tiles import ALL_NUMBERS, NUMBERS, TWINS, Tile
from boxgames_core.games.upturn.words import captions
from boxgames_core.scene import icons
from boxgames_core.scene.board import Board, Button, Look, Option, Play, Step
from boxgames_core.scene.markup import Markup
from boxgames_core.scene.scene import Scene
from boxgames_core.text import Text

NUMBER_SETS = {"usual": NUMBERS, "all": ALL_NUMBERS, "small": ALL_NUMBERS[:50]}


class LastTileCall:
    """With one tile left you must say so, before somebody else lays the next."""

    rule = "up.call"
    label = Text("up.call.label")
    too_early = Text("up.call.too_early")

    def due(self, position: Upturn) -> Sequence[int]:
        return () if position.outcome() else position._callers

    def penalty(self, position: Upturn, move: Move, seat: int) -> Move | None:
        lays = move.kind in ("lay", "close")
        return PENALTY[seat] if lays and position._may_be_penalised(seat) else None


@dataclass(frozen=True)
class UpturnBoard(Board[UpturnView]):
    chosen: Tile | None = None
    """The tile that the player has picked up."""

    secrets = True
    call = LastTileCall()
    options = (
        Option("players", Text("up.option.players"), {"2": "2", "3": "3", "4": "4"}),
        Option(
            "numbers",
            Text("up.option.numbers"),
            {name: Text(f"up.option.numbers.{name}") for name in NUMBER_SETS},
        ),
        Option(
            "row_goes_on",
            Text("up.option.row_goes_on"),
            {"off": Text("option.off"), "on": Text("option.on")},
            Text("up.option.row_goes_on.help"),
        ),
    )

    @classmethod
    def start(cls, choices: Mapping[str, str]) -> Upturn:
        return Upturn(
            int(choices.get("players", 2)),
            numbers=NUMBER_SETS[choices.get("numbers", "usual")],
            row_goes_on=choices.get("row_goes_on") == "on",
        )

    @classmethod
    def choices(cls, position: Upturn) -> Mapping[str, str]:
        sets = {numbers: name for name, numbers in NUMBER_SETS.items()}
        return {
            "players": str(position.players),
            "numbers": sets.get(position.numbers, "usual"),
            "row_goes_on": "on" if position.row_goes_on else "off",
        }

    @classmethod
    def referee(cls) -> Referee:
        return Referee(cls.sample().view(0))

    @classmethod
    def sample(cls) -> Upturn:
        racks = ["4 22 36 48 up skip joker", "9 20 41 77 82", "2 13 57 91 down"]
        return Upturn.arrange("54 63 71 updown", racks)

    # Showing

    @classmethod
    def seat_name(cls, seat: int) -> Text:
        return captions.SEATS[seat]

    @classmethod
    def seat_icon(cls, seat: int) -> Markup:
        return shapes.EMBLEMS[seat]

    def scene(self, look: Look[UpturnView]) -> Scene:
        return SceneBuilder(self.view, look, self.chosen).scene()

    def prompt(self, look: Look[UpturnView]) -> Text:
        prompt = captions.prompt(self.view, look, self.chosen if self._chosen_fits() else None)
        return captions.both(prompt, captions.turns_left(self.view))

    def prompt_aloud(self, look: Look[UpturnView]) -> Text:
        return captions.prompt_aloud(self.view)

    @classmethod
    def public(cls, position: Upturn) -> UpturnView:
        return replace(position.view(0), rack=())

    @classmethod
    def dealt_anew(
        cls, start: Upturn, moves: Sequence[Move], seat: int, rng: Random
    ) -> Sequence[Move] | None:
        return redeal.dealt_anew(start, moves, seat, rng)

    def buttons(self, look: Look[UpturnView]) -> Sequence[Button]:
        moves = self.view.legal_moves()
        if self.view.phase == GIFTS:
            names = captions.names(self.view, look)
            return [
                Button(
                    str(gift), Text("up.button.give", name=names[seat]), icon=shapes.EMBLEMS[seat]
                )
                for seat, gift in enumerate(GIVE)
                if gift in moves
            ]
        if self.chosen in TWINS and self._chosen_fits():
            lay, close = Text("up.button.lay"), Text("up.button.close")
            return [
                Button(str(self.chosen), lay, icon=shapes.LAY_ICON),
                Button(f"close {self.chosen}", close, primary=True, icon=shapes.CLOSE_ICON),
            ]
        if self._chosen_fits():
            return [Button(str(self.chosen), Text("up.button.put"), True, icon=shapes.LAY_ICON)]
        if DRAW in moves:
            return [Button("draw", Text("up.button.draw"), len(moves) == 1, icon=shapes.DRAW_ICON)]
        if KEEP in moves:
            return [Button("keep", Text("up.button.keep"), len(moves) == 1, icon=icons.TICK)]
        return []

    def arrows(self, move: Move | str) -> Sequence[tuple[str, str]]:
        match self._read(move):
            case Move("lay", tiles):
                return [(str(tiles[0]), ROW)]
            case Move("close", tiles):  # first to the twin, then to the preview that it brings up
                return [(str(tiles[-1]), str(tiles[-1])), (CLOSE, CLOSE)]
            case Move("give", _, int(seat)):
                return [(POOL, seat_spot(seat))]
            case Move("draw"):
                return [(POOL, POOL)]
        return []

    def move_words(self, move: Move | str) -> Text:
        return captions.move_words(self._read(move))

    def narrate(self, before: UpturnView, move: Any | None, look: Look[UpturnView]) -> Text | None:
        return captions.narrate(before, move, self.view, captions.names(self.view, look))

    def ending(self, outcome: Outcome, look: Look[UpturnView]) -> Text:
        if outcome.rule == "up.win":
            return Text("up.ending.win")
        if self.view._turns >= MAX_TURNS:
            return Text("up.ending.turns")
        return Text("up.ending.passed")

    # Touching

    def touch(self, spot: str) -> Step:
        if spot == POOL:
            return Play(self.routine() or DRAW)
        if spot == CLOSE:
            return Play(self._read(f"close {self.chosen}"))
        if (tile := self._tile_at(spot)) is not None:
            return self._pick_up(tile)
        for seat in range(self.view.players):
            if spot == seat_spot(seat):
                return Play(GIVE[seat])
        if self.chosen is not None:
            return Play(LAY[self.chosen])
        if self.view.phase == GIFTS:
            raise why_not(self.view, KEEP)
        raise IllegalMove("game.no_piece", "up_row")

    def routine(self) -> Move | None:
        """With a single opponent, a gift can only be for them."""
        moves = self.view.legal_moves() if self.view.phase == GIFTS else ()
        return moves[0] if len(moves) == 1 else None

    def _pick_up(self, tile: Tile) -> Self:
        if tile == self.chosen and self._chosen_fits():
            return replace(self, chosen=None)
        if LAY[tile] not in self.view.legal_moves():
            raise why_not(self.view, LAY[tile])
        return replace(self, chosen=tile)

    def lift(self, spot: str) -> Self:
        return replace(self, chosen=self._tile_at(spot))

    def drop(self, source: str, target: str) -> Step:
        """A twin dropped on the row is only picked up: laying or closing is still to be chosen."""
        lifted, on_rack = self.lift(source), self._tile_at(target) is not None
        if source == POOL:
            return Play(DRAW) if on_rack or target in (ROW, POOL) else lifted.touch(target)
        if lifted.chosen is None:
            return lifted
        if on_rack or target == POOL or (lifted.chosen in TWINS and target != CLOSE):
            return replace(self, chosen=None)._pick_up(lifted.chosen)
        return lifted.touch(target)

    def take_back(self) -> Self | None:
        return None if self.chosen is None else replace(self, chosen=None)

    def gestures(self, move: Move | str) -> Sequence[str]:
        match move := self._read(move):
            case Move("lay", tiles):
                return [str(tiles[0]), ROW]
            case Move("close", tiles):
                return [str(tiles[-1]), f"!{move}"]
            case Move("give", _, int(seat)):
                return [seat_spot(seat)]
        return [POOL] if move == DRAW else [f"!{move}"]

    def _tile_at(self, spot: str) -> Tile | None:
        return next((tile for tile in self.view.rack if str(tile) == spot), None)

    def _chosen_fits(self) -> bool:
        """A tile that does not fit can be dragged; it is refused where it is dropped."""
        return self.chosen is not None and LAY[self.chosen] in self.view.legal_moves()

    def _read(self, move: Move | str) -> Move:
        if isinstance(move, Move):
            return move
        return notation.read_move(str(move), self.view.rack, self.view.last_number)


BOARD = UpturnBoard
