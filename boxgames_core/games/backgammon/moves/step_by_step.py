"""A turn made checker by checker. No step is let through that cannot end in a legal play."""

from dataclasses import dataclass, replace
from typing import Self

from boxgames_core.core.errors import IllegalMove
from boxgames_core.games.backgammon.moves import generator, routes
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    OFF,
    Checkers,
    Turn,
    count,
    may_bear_off,
    name,
)
from boxgames_core.games.backgammon.moves.kinds import CheckerPlay, Dice
from boxgames_core.games.backgammon.moves.routes import Leg

# Of several reasons why a checker is stuck, say the one that is hardest to see on the board.
_WORTH_SAYING = {"bg.use_all": 1, "bg.larger": 1, "bg.all_home": -1}


@dataclass(frozen=True)
class Steps:
    """The turn as it began, and after each step since."""

    roll: tuple[Checkers, Checkers, Dice]
    turns: tuple[Turn, ...]

    @classmethod
    def begin(cls, me: Checkers, opp: Checkers, dice: Dice) -> Self:
        return cls((me, opp, dice), (Turn.begin(me, opp, dice),))

    @property
    def now(self) -> Turn:
        return self.turns[-1]

    @property
    def complete(self) -> bool:
        return not any(self.now.next_hops())

    def _leads_on(self, turn: Turn) -> bool:
        return (
            not turn.dice or any(turn.next_hops()) or turn.result in generator.results(*self.roll)
        )

    def following(self) -> list[Turn]:
        """The turn after each hop that may be made now."""
        return list(filter(self._leads_on, self.now.next_hops()))

    def movable(self) -> set[int]:
        """The places from which a checker may move."""
        return {turn.hops[-1].source for turn in self.following()}

    def _ways(self, source: int, target: int) -> list[Turn]:
        tried = routes.ways(self.now, Leg(source, target))
        if ways := list(filter(self._leads_on, tried)):
            return ways
        refusal = routes.shortfall(self.turns[0], tried[0])
        refusal.spots = (name(target),)  # the landing is wrong; the checker may be the right one
        raise refusal

    def _attempts(self, source: int) -> dict[int, IllegalMove | None]:
        """Each place that the dice could take a checker to, and what speaks against it."""
        dice = self.now.dice
        distances = [*dice, *(sum(dice[:number]) for number in range(2, len(dice) + 1))]
        attempts: dict[int, IllegalMove | None] = {}
        for target in dict.fromkeys(max(source - distance, OFF) for distance in distances):
            try:
                self._ways(source, target)
                attempts[target] = None
            except IllegalMove as refusal:
                attempts[target] = refusal
        return attempts

    def in_reach(self, source: int, target: int) -> bool:
        """Whether the dice take a checker there, even if that would waste one of them."""
        try:
            return bool(routes.ways(self.now, Leg(source, target)))
        except IllegalMove:
            return False

    def targets(self, source: int) -> list[int]:
        return [target for target, refusal in self._attempts(source).items() if not refusal]

    def check_pick(self, source: int) -> None:
        """Refuse to pick up a checker that can go nowhere, and say why."""
        if source == OFF and not may_bear_off(self.now.me):
            raise self.now.not_all_home()
        if source == OFF:
            raise IllegalMove("game.no_piece", "off", spots=["off"])
        if self.now.opponents_on(source):
            raise IllegalMove("game.no_piece", "theirs", spots=[source], point=source)
        self.now.check_source(source)
        if not self.now.dice:
            raise IllegalMove("bg.move", "no_dice", spots=[name(source)])
        refusals = list(self._attempts(source).values())
        if all(refusals):
            raise max(
                filter(None, refusals), key=lambda refusal: _WORTH_SAYING.get(refusal.rule, 0)
            )

    def step(self, source: int, target: int) -> Self:
        """Move a checker by as few dice as will do, and past a lone opponent if there is a way."""

        def cost(turn: Turn) -> tuple[int, int]:
            return len(turn.hops), count(turn.opp, BAR)

        best, *others = sorted(self._ways(source, target), key=cost)
        if any(cost(other) == cost(best) and other.opp != best.opp for other in others):
            stops = [source - die for die in self.now.dice]
            raise IllegalMove("bg.move", "which_way", spots=stops, one=stops[0], other=stops[1])
        return replace(self, turns=(*self.turns, best))

    def back(self) -> Self:
        return replace(self, turns=self.turns[:-1])

    def play(self) -> CheckerPlay:
        if not self.complete:
            hop = self.following()[0].hops[-1]
            raise IllegalMove("bg.use_all", die=hop.die)
        return CheckerPlay(self.roll, self.now.result)
