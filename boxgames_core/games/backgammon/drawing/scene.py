"""A position, with whatever a player has begun to do, as a scene."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from boxgames_core.games.backgammon.drawing import shapes
from boxgames_core.games.backgammon.drawing.layout import HALF, LANE, RADIUS, Layout
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    BLACK,
    OFF,
    POINTS,
    WHITE,
    Checkers,
    Hop,
    count,
    name,
    opposite,
    pips,
    renumbered,
)
from boxgames_core.games.backgammon.moves.kinds import CheckerPlay
from boxgames_core.games.backgammon.moves.step_by_step import Steps
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.games.backgammon.words.narration import COLOURS
from boxgames_core.scene.board import Look
from boxgames_core.scene.markup import Markup, join
from boxgames_core.scene.scene import Mark, Piece, Scene, Spot
from boxgames_core.text import Text


def cube_face(stake: int) -> int:
    return 64 if stake == 1 else stake


@dataclass(frozen=True)
class SceneBuilder:
    position: Backgammon
    look: Look[Backgammon]
    steps: Steps | None
    held: int | None
    cube_held: bool
    thrown: int | None

    def scene(self) -> Scene:
        position, layout = self.position, self.layout
        board = shapes.empty_board(layout, self.guided, self.look.language, position.cube)
        places = [self._place(point) for point in (BAR, *reversed(POINTS), OFF)]
        checkers = [*self._checkers(WHITE), *self._checkers(BLACK)]
        return Scene(
            layout.size,
            self._summary(),
            join(board, self._ghosts()),
            [*checkers, *self._last_dice(), *self._dice(), *self._cube()],
            [*places, *self._dice_spot(), *self._cube_spot()],
            overlay=join(map(self._tally, (WHITE, BLACK))),
        )

    @cached_property
    def layout(self) -> Layout:
        return Layout.fitting(self.look.room, self.look.seat)

    @cached_property
    def guided(self) -> int:
        """Whose numbers show and name the spots. Without a reader, a move is in the mover's."""
        if self.look.reader is not None:
            return self.look.reader
        moving = self.position.dice or (self.look.active and self.position.turn == self.mover)
        return self.mover if moving else self.look.seat

    @property
    def mover(self) -> int:
        return self.position.on_roll

    @cached_property
    def sides(self) -> tuple[Checkers, Checkers]:
        if not self.steps:
            return self.position.checkers
        me, opp = self.steps.now.result
        return (me, opp) if self.mover == WHITE else (opp, me)

    @cached_property
    def targets(self) -> list[int]:
        return self.steps.targets(self.held) if self.steps and self.held else []

    @cached_property
    def trail(self) -> tuple[int, tuple[Hop, ...]]:
        """Who moved checkers last, and how."""
        if self.steps and self.steps.now.hops:
            return self.mover, self.steps.now.hops
        if self.look.last and isinstance(play := self.look.last[1], CheckerPlay):
            return self.look.last[0].on_roll, play.hops
        return self.mover, ()

    @cached_property
    def arrivals(self) -> set[int]:
        """Where the last move ended, in the numbers that show."""
        seat, hops = self.trail
        ends = [hop.target for hop in hops]
        for hop in hops:
            if hop.source in ends:
                ends.remove(hop.source)
        return {renumbered(end, seat, self.guided) for end in ends if end or seat == self.guided}

    # Checkers

    def _checkers(self, seat: int) -> Iterator[Piece]:
        choosing = self.look.active and seat == self.mover and self.held is None
        movable = self.steps.movable() if self.steps and choosing else ()
        for point in range(OFF, BAR + 1):
            total = count(self.sides[seat], point)
            for index in range(total):
                if point == OFF:
                    drawing = shapes.slab(seat, self.layout.turned)
                elif index == total - 1:
                    drawing = shapes.checker(seat, total if total > 5 else None, point in movable)
                else:
                    drawing = shapes.checker(seat)
                at = self.layout.checker(seat, point, index, total)
                spot = name(point) if seat == self.guided else None
                yield Piece(f"checker {seat}", at, drawing, spot)

    def _ghosts(self) -> Iterator[Markup]:
        seat, hops = self.trail
        for point in {hop.source for hop in hops}:
            left = sum((hop.source == point) - (hop.target == point) for hop in hops)
            stayed = count(self.sides[seat], point)
            for index in range(stayed, min(stayed + left, 5)):
                yield shapes.ghost(self.layout.checker(seat, point, index, index + 1))

    def _tally(self, seat: int) -> Markup | None:
        """How many checkers are off, once they are too many to count at a glance."""
        off, tray = count(self.sides[seat], OFF), self.layout.area(seat, OFF)[0]
        return shapes.tally(off, tray, self.look.language) if off > 5 else None

    def _place(self, point: int) -> Spot:
        mine = count(self.sides[self.guided], point)
        theirs = count(self.sides[1 - self.guided], opposite(point) if point in POINTS else point)
        marks: list[Mark] = []
        if point == self.held:
            marks.append("selected")
        elif point in self.targets:
            marks.append("target")
        elif point in self.arrivals:
            marks.append("last")
        pile = mine + ("target" in marks) or (theirs if point in POINTS else 0) or 1
        top = self.layout.checker(self.guided, point, pile - 1, pile)
        return Spot(
            name(point),
            self._label(point, mine, theirs),
            *self.layout.area(self.guided, point),
            tuple(marks),
            draggable=bool(self.steps and mine and point != OFF),
            radius=None if point == OFF else RADIUS + 2,
            anchor=None if point == OFF else top,
        )

    def _label(self, point: int, mine: int, theirs: int) -> Text:
        piles = [(self.guided, mine), (1 - self.guided, theirs)]
        content = [
            Text("bg.pile.black" if seat == BLACK else "bg.pile.white", count=number)
            for seat, number in piles
            if number
        ] or [Text("bg.pile.none")]
        if point in POINTS:
            return Text("bg.spot.point", point=point, content=content)
        return Text("bg.spot.bar" if point == BAR else "bg.spot.off", content=content)

    def _summary(self) -> Text:
        white, black = map(pips, self.sides)
        return Text("bg.board", colour=COLOURS[self.guided], white=white, black=black)

    # Dice

    def _faces(self) -> list[tuple[int, int | None, bool]]:
        """The dice on the board: whose, what each shows, and whether it is used."""
        position = self.position
        if self.steps:
            rolled, left = self.steps.turns[0].dice, self.steps.now.dice
            left = () if self.steps.complete and self.steps.now.hops else left
            return [
                (self.mover, face, rolled[index:].count(face) > left.count(face))
                for index, face in enumerate(rolled)
            ]
        if position.phase is Phase.OPENING:
            return [(WHITE, self.thrown, False), (BLACK, None, False)]
        if position.phase is Phase.DOUBLED or self.cube_held:
            return []
        if self.look.active:
            return [(self.mover, self.thrown, False), (self.mover, None, False)]
        return []

    def _dice(self) -> Iterator[Piece]:
        faces = self._faces()
        for index, (seat, face, used) in enumerate(faces):
            at = self.layout.lane((index - (len(faces) - 1) / 2) * (shapes.DIE + 8))
            kind, drawing = f"die {seat} {face} {index}", shapes.die(seat, face, used)
            yield Piece(kind, at, drawing, entrance="roll" if face else "pop")

    def _last_dice(self) -> Iterator[Piece]:
        """The roll behind the last move stays in sight, small and to one side."""
        before = self.look.last and self.look.last[0]
        if before and before.dice and not (self.steps and self.steps.now.hops):
            for index, face in enumerate(before.dice):
                kind, at = f"die {before.on_roll} {face} {index}", self.layout.aside(index)
                yield Piece(kind, at, shapes.die(before.on_roll, face, size=40))

    def _dice_spot(self) -> Iterator[Spot]:
        if self.steps:
            first, second = self.steps.roll[2]
            left = [Text("bg.nothing")] if self.steps.complete else list(self.steps.now.dice)
            label = Text("bg.spot.dice", first=first, second=second, left=left)
        elif self.position.phase is Phase.MAY_DOUBLE and not self.cube_held:
            label = Text("bg.spot.roll")
        else:
            return
        yield Spot("dice", label, self.layout.lane(), self.layout.extent(HALF - 52, LANE))

    # The cube

    @property
    def _on_offer(self) -> bool:
        return self.cube_held or self.position.phase is Phase.DOUBLED

    def _cube(self) -> Iterator[Piece]:
        position = self.position
        if self._on_offer:
            yield Piece("cube", self.layout.lane(), shapes.cube(2 * position.stake, True))
        elif position.cube:
            at = self.layout.cube(position.owner)
            yield Piece("cube", at, shapes.cube(cube_face(position.stake)))

    def _cube_spot(self) -> Iterator[Spot]:
        stake, owner = self.position.stake, self.position.owner
        if self._on_offer:
            label = Text("bg.spot.cube.offered", stake=stake, doubled=2 * stake)
            yield Spot("cube", label, self.layout.lane(), (140, 140), radius=72)
        elif self.position.cube:
            if owner is None:
                label = Text("bg.spot.cube.free", face=cube_face(stake), stake=stake)
            else:
                label = Text("bg.spot.cube.owned", colour=COLOURS[owner], stake=stake)
            yield Spot("cube", label, self.layout.cube(owner), (LANE, LANE))
