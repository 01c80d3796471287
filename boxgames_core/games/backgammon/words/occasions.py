"""Which rules matter to the player who is about to move, the most pressing first."""

from collections.abc import Iterator

from boxgames_core.games.backgammon.moves.checkers import Turn, may_bear_off, occupied
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import Backgammon


def rules_that_matter(position: Backgammon) -> Iterator[str]:
    if position.dice and position.checkers == Backgammon().checkers:
        yield "bg.opening"
    if position.dice:
        yield from _of_the_dice(Turn.begin(*position._sides, position.dice), position.gammons)
    else:
        yield "cube.answer" if position.phase is Phase.DOUBLED else "cube.offer"
        yield "cube.start" if position.owner is None else "cube.owner"


def _of_the_dice(turn: Turn, gammons: bool) -> Iterator[str]:
    end = next(iter(turn.legal_endings()))
    if len(turn.dice) == 4:
        yield "bg.doubles"
    if end.dice and any(end.me):
        yield "bg.use_all"
        if len({first.hops[0].die for first in turn.next_hops()}) == 2:
            yield "bg.larger"
    if may_bear_off(turn.me):
        yield "bg.win"
        if max(turn.dice) > occupied(turn.me)[0]:
            yield "bg.overshoot"
    if gammons and (may_bear_off(turn.me) or may_bear_off(turn.opp)):
        yield "bg.gammon"
