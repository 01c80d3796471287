"""The backgammon board: move checker by checker, take steps back, then confirm the turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from boxgames_core.core.errors import IllegalMove
from boxgames_core.core.position import CHANCE, Outcome
from boxgames_core.games.backgammon.drawing import shapes
from boxgames_core.games.backgammon.drawing.scene import SceneBuilder
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    BLACK,
    OFF,
    WHITE,
    count,
    may_bear_off,
    name,
    pips,
)
from boxgames_core.games.backgammon.moves.kinds import Action, CheckerPlay, Dice, Move
from boxgames_core.games.backgammon.moves.step_by_step import Steps
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import FACES, Backgammon
from boxgames_core.games.backgammon.words import narration
from boxgames_core.games.backgammon.words.narration import COLOURS
from boxgames_core.scene import icons, materials
from boxgames_core.scene.board import Board, Button, Look, Option, Play, Step
from boxgames_core.scene.markup import Markup
from boxgames_core.scene.scene import Scene
from boxgames_core.text import Text, Words

ON, SWITCHED_OFF = Text("option.on"), Text("option.off")
PLACES = {name(point): point for point in range(OFF, BAR + 1)}


@dataclass(frozen=True)
class BackgammonBoard(Board[Backgammon]):
    made: Steps | None = None
    """The steps of this turn, once there are any."""
    held: int | None = None
    """The place of the checker that the player has picked up."""
    cube_held: bool = False
    thrown: int | None = None
    """With real dice: the first of the two, once it is entered."""
    tied: bool = False
    """With real dice: the opening roll has to be thrown again."""

    real_dice = narrow = True
    options = (
        Option(
            "cube", Text("bg.option.cube"), {"on": ON, "off": SWITCHED_OFF}, Text("bg.help.cube")
        ),
        Option(
            "gammons",
            Text("bg.option.gammons"),
            {"off": SWITCHED_OFF, "on": ON},
            Text("bg.help.gammons"),
        ),
    )

    @classmethod
    def start(cls, choices: Mapping[str, str]) -> Backgammon:
        return Backgammon(choices.get("cube") != "off", choices.get("gammons") == "on")

    @classmethod
    def choices(cls, position: Backgammon) -> Mapping[str, str]:
        switches = {"cube": position.cube, "gammons": position.gammons}
        return {option: "on" if chosen else "off" for option, chosen in switches.items()}

    @classmethod
    def sample(cls) -> Backgammon:
        white = {24: 2, 13: 4, 8: 3, 6: 4, 5: 2}
        black = {24: 1, 21: 1, 13: 3, 8: 2, 7: 2, 6: 4, 4: 2}
        return Backgammon.arrange(white, black, dice=(6, 4))

    @cached_property
    def steps(self) -> Steps | None:
        """The turn under way, if the dice are rolled."""
        return self.made or (self.view.dice and Steps.begin(*self.view._sides, self.view.dice))

    # Showing

    @classmethod
    def seat_name(cls, seat: int) -> Text:
        return COLOURS[seat]

    @classmethod
    def seat_icon(cls, seat: int) -> Markup:
        return materials.stone(10.5, dark=seat == BLACK)

    def seat_note(self, seat: int) -> Text:
        sides = self.steps.now.result if self.steps else self.view._sides
        return Text("bg.pips", count=pips(sides[seat != self.view.on_roll]))

    def scene(self, look: Look[Backgammon]) -> Scene:
        return SceneBuilder(
            self.view, look, self.steps, self.held, self.cube_held, self.thrown
        ).scene()

    def prompt(self, look: Look[Backgammon]) -> Text:
        stake = self.view.stake
        if self.steps:
            return self._moving_prompt(self.steps)
        if self.view.phase is Phase.DOUBLED:
            return Text("bg.prompt.answer", count=stake, doubled=2 * stake)
        if self.cube_held:
            return Text("bg.prompt.offer", stake=stake, doubled=2 * stake)
        if self.view.phase is Phase.MAY_DOUBLE:
            return Text("bg.prompt.roll")
        if self.view.phase is Phase.OPENING:
            if self.tied:
                return Text("bg.prompt.tie")
            return Text("bg.prompt.opening", colour=COLOURS[BLACK if self.thrown else WHITE])
        if self.thrown:
            return Text("bg.prompt.second_die")
        return Text("bg.prompt.first_die", colour=COLOURS[self.view.on_roll])

    def _moving_prompt(self, steps: Steps) -> Text:
        turn = steps.now
        if steps.complete:
            if not turn.hops:
                return Text("bg.prompt.stuck")
            return Text("bg.prompt.rest" if turn.dice and any(turn.me) else "bg.prompt.done")
        if self.held:
            return Text("bg.prompt.off" if OFF in steps.targets(self.held) else "bg.prompt.target")
        if count(turn.me, BAR):
            return Text("bg.prompt.enter")
        left: object = list(turn.dice)
        if len(turn.dice) > len(set(turn.dice)):
            left = Text("bg.times", times=len(turn.dice), die=turn.dice[0])
        return Text("bg.prompt.bear_off" if may_bear_off(turn.me) else "bg.prompt.move", left=left)

    def buttons(self, look: Look[Backgammon]) -> Sequence[Button]:
        stake, seat = self.view.stake, self.view.on_roll
        back = Button("back", Text("bg.button.back"), enabled=bool(self.take_back()))
        if self.steps:
            complete = self.steps.complete
            if complete and not self.made:
                return [Button("done", Text("bg.button.pass"), primary=True, icon=icons.NEXT)]
            return [Button("done", Text("bg.button.done"), complete, icon=icons.TICK), back]
        if self.view.turn == CHANCE:
            seat = BLACK if self.view.phase is Phase.OPENING and self.thrown else seat
            return [Button(f"die {n}", str(n), icon=shapes.die(seat, n, size=22)) for n in FACES]
        cube = shapes.cube(2 * stake, size=22)
        if self.view.phase is Phase.DOUBLED:
            sure = Text("bg.confirm.drop", count=stake)
            return [
                Button("take", Text("bg.button.take", doubled=2 * stake), icon=cube),
                Button("drop", Text("bg.button.drop", count=stake), confirm=sure),
            ]
        roll = Button("roll", Text("bg.button.roll"), icon=shapes.die(WHITE, 5, size=22))
        double = Button("double", Text("bg.button.double"), self.cube_held, icon=cube)
        return [replace(roll, primary=not self.cube_held), double]

    def arrows(self, move: Move) -> Sequence[tuple[str, str]]:
        if not isinstance(move, CheckerPlay):
            return []
        return list(dict.fromkeys((name(source), name(end)) for source, end, _ in move._legs()))

    def move_words(self, move: Move) -> Words:
        return narration.move_words(move)

    def narrate(self, before: Backgammon, move: Move | None, look: Look[Backgammon]) -> Text | None:
        return narration.narrate(before, move, self.view, look)

    def ending(self, outcome: Outcome, look: Look[Backgammon]) -> Text:
        return narration.ending(self.view, outcome, look)

    # Touching

    def touch(self, spot: str) -> Step:
        if spot == "cube":
            if self.view.phase is Phase.DOUBLED:
                raise IllegalMove("game.not_now", "doubled")
            self.view._check_double()
            return replace(self, cube_held=not self.cube_held)
        if spot == "dice":
            return self.press("done" if self.steps else "roll")
        steps, point = self._moving(), PLACES[spot]
        if point == self.held:
            return replace(self, held=None)
        own = point != OFF and count(steps.now.me, point)
        if self.held and (not own or steps.in_reach(self.held, point)):
            return self.drop(name(self.held), spot)
        steps.check_pick(point)
        return replace(self, held=point)

    def _moving(self) -> Steps:
        self.view._expect(Phase.MOVING)
        assert self.steps
        return self.steps

    def lift(self, spot: str) -> Self:
        return replace(self, held=PLACES.get(spot) or None) if self.steps else self

    def drop(self, source: str, target: str) -> Step:
        if not PLACES.get(source) or target not in PLACES or source == target:
            return replace(self, held=None)
        return replace(self, made=self._moving().step(PLACES[source], PLACES[target]), held=None)

    def press(self, button: str) -> Step:
        if button == "done":
            return Play(self._moving().play())
        if button == "back":
            return self.take_back() or self
        if button.startswith("die "):
            return self._enter(int(button.removeprefix("die ")))
        return Play(button)

    def _enter(self, face: int) -> Step:
        if self.thrown is None:
            return replace(self, thrown=face, tied=False)
        if self.view.phase is Phase.OPENING and face == self.thrown:
            return replace(self, thrown=None, tied=True)
        return Play(self.view.read_move(f"{self.thrown}-{face}"))

    @classmethod
    def without_betting(cls, position: Backgammon) -> Action | None:
        return {Phase.MAY_DOUBLE: Action.ROLL, Phase.DOUBLED: Action.TAKE}.get(position.phase)

    def take_back(self) -> Self | None:
        if self.made:
            earlier = self.made.back()
            return replace(self, made=earlier if earlier.now.hops else None, held=None)
        return type(self)(self.view) if self.thrown or self.cube_held else None

    def gestures(self, move: Move) -> Sequence[str]:
        if isinstance(move, Action):
            return [f"!{move}"]
        if isinstance(move, Dice):
            return [f"!die {face}" for face in move]
        return [*(name(end) for hop in move.hops for end in (hop.source, hop.target)), "!done"]


BOARD = BackgammonBoard
