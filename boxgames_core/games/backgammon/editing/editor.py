"""Sets up backgammon. Checkers that are not on the board have been borne off."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from boxgames_core.core.errors import InvalidText
from boxgames_core.games.backgammon.board import BOARD, PLACES
from boxgames_core.games.backgammon.editing import assessment, panel
from boxgames_core.games.backgammon.editing.scene import BLACKS_OFF, EditorScene, spot_name
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    BLACK,
    CHECKERS_EACH,
    HOME_SIZE,
    OFF,
    POINTS,
    SETUP,
    WHITE,
    Checkers,
    count,
    occupied,
    opposite,
    renumbered,
)
from boxgames_core.games.backgammon.moves.kinds import Dice
from boxgames_core.games.backgammon.position import checks
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import FACES, Backgammon
from boxgames_core.games.backgammon.words.narration import COLOURS
from boxgames_core.scene import icons
from boxgames_core.scene.board import Look
from boxgames_core.scene.editor import DETAILS, Assessment, Editor, Impossible, Panel, Pick
from boxgames_core.scene.scene import Scene
from boxgames_core.text import Text

NONE: Checkers = (0,) * BAR
SEATS = (WHITE, BLACK)
HANDFULS = (1, 2, 3, 5)
TALLEST = 2 * CHECKERS_EACH
"""A pile grows no further."""


@dataclass(frozen=True)
class BackgammonEditor(Editor[Backgammon]):
    checkers: tuple[Checkers, Checkers] = (SETUP, SETUP)
    on_roll: int | None = None
    """None leaves it to the opening roll."""
    dice: tuple[int, int] | None = None
    doubled: bool = False
    """The player on roll has doubled, and the other is to answer."""
    stake: int = 1
    owner: int | None = None
    cube: bool = True
    gammons: bool = False
    brush: int | None = field(default=WHITE, compare=False)
    """Whose checkers a touch puts down; with None it takes some away."""
    handful: int = field(default=1, compare=False)

    details = Text("setup.bg.details")

    @classmethod
    def of(cls, position: Backgammon, hidden: Collection[int] = ()) -> Self:
        return cls(
            position.checkers,
            None if position.phase is Phase.OPENING else position.on_roll,
            position.dice and (position.dice.first, position.dice.second),
            position.phase in (Phase.DOUBLED, Phase.DROPPED),
            position.stake,
            position.owner,
            position.cube,
            position.gammons,
        )

    def emptied(self) -> Self:
        return type(self)((NONE, NONE), WHITE, cube=self.cube, gammons=self.gammons)

    def settled(self) -> Self:
        """Only an untouched game can leave the turn to the opening roll."""
        untouched = type(self)(cube=self.cube, gammons=self.gammons)
        return replace(self, on_roll=WHITE) if self.on_roll is None and self != untouched else self

    def is_well_formed(self) -> bool:
        white, black = self.checkers
        return (
            len(white) == len(black) == BAR
            and all(pile in range(TALLEST + 1) for pile in white + black)
            and not any(count(white, n) and count(black, opposite(n)) for n in POINTS)
            and {self.on_roll, self.owner, self.brush} <= {None, *SEATS}
            and (self.dice is None or (len(self.dice) == 2 and {*self.dice} <= {*FACES}))
            and {self.doubled, self.cube, self.gammons} <= {True, False}
            and not (self.doubled and self.dice)
            and self.stake in checks.STAKES
            and self.handful in HANDFULS
            and self == self.settled()
        )

    # The position

    def _unchecked(self) -> Backgammon:
        start = Backgammon(self.cube, self.gammons)
        if self.on_roll is None:
            return start
        position = replace(start, checkers=self.checkers, stake=self.stake, owner=self.owner)
        position = position._turn_of(self.on_roll)
        if self.doubled and not position.outcome():
            return replace(position, phase=Phase.DOUBLED)
        return position._with_dice(self.dice and Dice(*self.dice))

    def position(self) -> Backgammon:
        self._check_checkers()
        self._check_cube()
        return self._unchecked()

    def _check_checkers(self) -> None:
        for seat, side in enumerate(self.checkers):
            if sum(side) > CHECKERS_EACH:
                spots = (spot_name(seat, point) for point in occupied(side))
                raise Impossible("setup.bg.too_many", spots, name=COLOURS[seat], number=sum(side))
        if self.checkers == (NONE, NONE):
            raise Impossible("setup.bg.empty", (spot_name(seat, OFF) for seat in SEATS))
        try:
            checks.both_sides(*self.checkers)
        except InvalidText as error:  # all that is left is two closed home boards
            blamed = (spot_name(s, n) for s in SEATS for n in (*POINTS[:HOME_SIZE], BAR))
            raise Impossible("setup.bg.deadlock", blamed) from error

    def _check_cube(self) -> None:
        if self.owner is None and self.stake > 1:
            raise Impossible("setup.bg.unowned", ["cube"], stake=self.stake)
        if self.owner is not None and self.stake == 1:
            raise Impossible("setup.bg.owned", ["cube"], name=COLOURS[self.owner])
        if self.doubled and not self._unchecked()._may_double(self.on_roll or WHITE):
            raise Impossible("setup.bg.no_double", ["cube"], name=COLOURS[self.on_roll or WHITE])

    @classmethod
    def assess(cls, position: Backgammon) -> Assessment:
        return assessment.assess(position)

    # Showing

    @property
    def reader(self) -> int:
        """The best moves and their reasons are in the numbers of the player on roll."""
        return self.on_roll or WHITE

    def scene(self, look: Look[Any]) -> Scene:
        position = self._unchecked()
        if not self.doubled:  # the dice show even while one side has no checkers yet
            position = replace(position, dice=self.dice and Dice(*self.dice))
        look = replace(look, seat=WHITE, reader=self.reader, last=None)
        return EditorScene(position, look, None, None, False, None).scene()

    def prompt(self) -> Text:
        if self.brush is None:
            return Text("setup.prompt.remove")
        number = sum(self.checkers[self.brush])
        if number > CHECKERS_EACH:
            return Text("setup.bg.prompt.fewer")
        key = "setup.bg.prompt.all" if number == CHECKERS_EACH else "setup.bg.prompt"
        return Text(key, name=COLOURS[self.brush], number=number)

    def palette(self) -> Sequence[Pick]:
        brushes = [
            Pick(
                f"brush={seat}",
                COLOURS[seat],
                replace(self, brush=seat),
                BOARD.seat_icon(seat),
                seat == self.brush,
            )
            for seat in SEATS
        ]
        remover, removes = replace(self, brush=None), self.brush is None
        more = replace(self, handful=HANDFULS[(HANDFULS.index(self.handful) + 1) % len(HANDFULS)])
        return [
            *brushes,
            Pick("brush=none", Text("setup.remove"), remover, icons.ERASE, removes),
            Pick("handful", Text("setup.bg.handful", number=self.handful), more),
        ]

    def panel(self, name: str) -> Panel:
        return Panel(Text("setup.bg.details"), panel.groups(self))

    # Touching

    def _piled(self, seat: int, point: int, change: int) -> Self:
        """A point has room for one colour, so the other gives way."""
        if point == OFF:
            return self
        sides = [[*side] for side in self.checkers]
        sides[seat][point - 1] = min(max(sides[seat][point - 1] + change, 0), TALLEST)
        if point != BAR and change > 0:
            sides[1 - seat][opposite(point) - 1] = 0
        return replace(self, checkers=(tuple(sides[WHITE]), tuple(sides[BLACK]))).settled()

    def _top_of(self, spot: str) -> tuple[int, int] | None:
        """Whose checker a hand would take from a spot, and that player's number for it."""
        places = ((seat, point) for seat in (BLACK, WHITE) for point in range(OFF, BAR + 1))
        there = (place for place in places if spot_name(*place) == spot)
        return next(((s, point) for s, point in there if count(self.checkers[s], point) > 0), None)

    def touch(self, spot: str) -> Self | str:
        if spot in ("dice", "cube"):
            return DETAILS
        if spot in ("off", BLACKS_OFF):  # the checkers nearest to that tray go into it
            seat = BLACK if spot == BLACKS_OFF else WHITE
            nearest = occupied(self.checkers[seat])[-1:] if self.brush is not None else []
            return self._piled(seat, nearest[0], -self.handful) if nearest else self
        if self.brush is not None:
            point = renumbered(PLACES[spot], WHITE, self.brush)
            return self._piled(self.brush, point, self.handful)
        top = self._top_of(spot)
        return self._piled(*top, -self.handful) if top else self

    def drop(self, source: str, target: str) -> Self:
        if not (top := self._top_of(source)) or target in ("dice", "cube"):
            return self
        seat, point = top
        end = renumbered(PLACES.get(target, OFF), WHITE, seat)
        return self._piled(seat, point, -1)._piled(seat, end, 1)


EDITOR = BackgammonEditor
