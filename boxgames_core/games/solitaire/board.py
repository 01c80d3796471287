"""The solitaire board: pick up a peg, then choose where it lands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import dist
from typing import Self

from boxgames_core.core.errors import IllegalMove
from boxgames_core.core.position import Outcome
from boxgames_core.games.solitaire.drawing import shapes
from boxgames_core.games.solitaire.puzzles import PUZZLES
from boxgames_core.games.solitaire.rules import CENTRE, HOLES, JUMPS, PLACE, Jump, Solitaire
from boxgames_core.scene.board import Board, Look, Option, Play, Step
from boxgames_core.scene.markup import Markup
from boxgames_core.scene.scene import Mark, Piece, Scene, Spot
from boxgames_core.text import Text

PUZZLE = Option(
    "puzzle",
    Text("sol.option.puzzle"),
    {name: Text(f"sol.puzzle.{name}", count=len(start.pegs)) for name, start in PUZZLES.items()},
    Text("sol.option.puzzle.help"),
)


@dataclass(frozen=True)
class SolitaireBoard(Board[Solitaire]):
    held: str | None = None
    """The hole whose peg the player has picked up."""

    options = (PUZZLE,)

    @classmethod
    def start(cls, choices: Mapping[str, str]) -> Solitaire:
        return PUZZLES[choices.get(PUZZLE.name, "full")]

    @classmethod
    def choices(cls, position: Solitaire) -> Mapping[str, str]:
        name = next((name for name, start in PUZZLES.items() if start == position), None)
        return {PUZZLE.name: name} if name else {}

    @classmethod
    def sample(cls) -> Solitaire:
        return reduce(Solitaire.play, ("d2-d4", "b3-d3", "c1-c3", "e1-c1", "e3-e1"), Solitaire())

    @classmethod
    def seat_name(cls, seat: int) -> Text:
        return Text("sol.player")

    @classmethod
    def seat_icon(cls, seat: int) -> Markup:
        return shapes.marble(10, "#8a3a92")

    def seat_note(self, seat: int) -> Text:
        return Text("sol.pegs", count=len(self.view.pegs))

    def _targets(self) -> list[str]:
        return [jump.target for jump in self.view.legal_moves() if jump.source == self.held]

    def scene(self, look: Look[Solitaire]) -> Scene:
        marks: dict[str, Mark] = {}
        if look.last:
            marks = dict.fromkeys((look.last[1].source, look.last[1].target), "last")
        if self.held:
            marks |= dict.fromkeys(self._targets(), "target")
            marks[self.held] = "selected"
        return Scene(
            (shapes.SIZE, shapes.SIZE),
            self._summary(),
            shapes.empty_board(),
            list(self._pegs(with_spares=look.active or look.last is not None)),
            [self._spot(hole, marks.get(hole), look.active) for hole in HOLES],
        )

    def _summary(self) -> Text:
        """Names the pegs or the free holes, whichever are fewer."""
        pegs = [hole for hole in HOLES if hole in self.view.pegs]
        free = [hole for hole in HOLES if hole not in self.view.pegs]
        if not pegs or not free:
            return Text("sol.summary", count=len(pegs))
        if len(free) < len(pegs):
            return Text("sol.summary.free", count=len(pegs), holes=free)
        return Text("sol.summary.pegs", count=len(pegs), holes=pegs)

    def _spot(self, hole: str, mark: Mark | None, draggable: bool) -> Spot:
        has_peg = hole in self.view.pegs
        name = Text("sol.centre", hole=hole) if hole == CENTRE else hole
        return Spot(
            hole,
            Text("sol.spot.peg" if has_peg else "sol.spot.free", hole=name),
            shapes.middle(hole),
            (shapes.STEP, shapes.STEP),
            (mark,) if mark else (),
            draggable=draggable and has_peg,
            radius=shapes.RADIUS + 5,
        )

    def _pegs(self, with_spares: bool) -> Iterator[Piece]:
        """A diagram or a question shows only the pegs in play."""
        spare = max(len(HOLES) - 1 - len(self.view.pegs), 0)
        for index in range(spare if with_spares else 0):
            yield Piece("spare", shapes.spare_place(index), shapes.spare_marble())
        for hole in HOLES:
            if hole in self.view.pegs:
                home = shapes.spare_place(spare)
                yield Piece(_kind(hole), shapes.middle(hole), shapes.marble(), hole, home)

    def prompt(self, look: Look[Solitaire]) -> Text:
        if not self.held:
            return Text("sol.prompt.pick")
        return Text("sol.prompt.land" if self._targets() else "sol.prompt.other", hole=self.held)

    def arrows(self, move: Jump) -> Sequence[tuple[str, str]]:
        jump = self.view.read_move(str(move))
        return [(jump.source, jump.target)]

    def move_words(self, move: Jump) -> Text:
        return Text("sol.move", source=move.source, target=move.target)

    def narrate(self, before: Solitaire, move: Jump | None, look: Look[Solitaire]) -> Text | None:
        if move is None:
            return None
        holes = {"source": move.source, "over": move.over, "target": move.target}
        return Text("sol.jumped", count=len(self.view.pegs), **holes)

    def ending(self, outcome: Outcome, look: Look[Solitaire]) -> Text:
        if outcome.winners:
            return Text("sol.ending.won")
        if len(self.view.pegs) == 1:
            return Text("sol.ending.off_centre", hole=min(self.view.pegs))
        return Text("sol.ending.stuck", count=len(self.view.pegs))

    def touch(self, spot: str) -> Step:
        if spot == self.held:
            return replace(self, held=None)
        if any(jump.source == spot for jump in self.view.legal_moves()):
            return self.lift(spot)
        if self.held and (spot not in self.view.pegs or self._aims_at(spot)):
            return self.drop(self.held, spot)
        if spot not in self.view.pegs:
            raise IllegalMove("game.no_piece", "peg", spots=[spot], hole=spot)
        raise self._cannot_jump(spot)

    def _aims_at(self, hole: str) -> bool:
        return any((jump.source, jump.target) == (self.held, hole) for jump in JUMPS)

    def _cannot_jump(self, hole: str) -> IllegalMove:
        if any(jump.source == hole and jump.over in self.view.pegs for jump in JUMPS):
            return IllegalMove("sol.jump", "blocked", spots=[hole], hole=hole)
        if any(dist(PLACE[hole], PLACE[peg]) == 1 for peg in self.view.pegs):
            return IllegalMove("sol.board", "edge", spots=[hole], hole=hole)
        return IllegalMove("sol.jump", "alone", spots=[hole], hole=hole)

    def lift(self, spot: str) -> Self:
        return replace(self, held=spot if spot in self.view.pegs else None)

    def drop(self, source: str, target: str) -> Step:
        return Play(self.view._jump(source, target))

    def gestures(self, move: Jump) -> Sequence[str]:
        return [move.source, move.target]


def _kind(hole: str) -> str:
    """A peg moves two holes at a time, so it never leaves its quarter of the holes.

    Naming that quarter lets the browser tell the peg that jumped from the one jumped over.
    """
    x, y = PLACE[hole]
    return f"peg{x % 2}{y % 2}"


BOARD = SolitaireBoard
