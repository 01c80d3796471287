"""Upturn's coach. It sees one rack, like everybody else at the table."""

from collections.abc import Sequence
from functools import partial
from random import Random

from boxgames_core.core.advice import FAIR, GENTLE, Advice, Coach, Nudge
from boxgames_core.games.upturn.engine.judgement import WIN, plans, win_chance
from boxgames_core.games.upturn.position.moves import Move
from boxgames_core.games.upturn.position.view import GIFTS, UpturnView
from boxgames_core.games.upturn.tiles import JOKER, REVERSING
from boxgames_core.games.upturn.words.reasons import reasons
from boxgames_core.text import Text

SURE_MISTAKE = 35.0
"""A loss of score from which the better move also wins clearly more play-outs."""

CARELESS = 0.6
"""How often the FAIR opponent lays any tile that fits, without thinking."""

DREAMY = 1 / 3
"""How often the GENTLE opponent overlooks all that fits."""


class UpturnCoach(Coach[UpturnView]):
    def advise(self, view: UpturnView) -> Sequence[Advice[Move]]:
        ranked = plans(view)
        return [
            Advice(plan.moves[0], plan.score, partial(reasons, view, plan, ranked[0]))
            for plan in ranked
        ]

    def choose(self, view: UpturnView, strength: int, rng: Random) -> Move:
        if strength == GENTLE:
            return _like_a_beginner(view, rng)
        best = plans(view)[0]
        if strength == FAIR and not best.wins and rng.random() < CARELESS:
            return rng.choice([move for move in view.legal_moves() if move.tiles] or best.moves[:1])
        return best.moves[0]

    def nudge(self, view: UpturnView, best: Advice[Move]) -> Nudge:
        move = best.move
        if best.value > WIN / 2:
            return Nudge(Text("up.nudge.win"))
        if move.kind == "give":
            return Nudge(Text("up.nudge.give"))
        if move.kind == "close":
            return Nudge(Text("up.nudge.close"))
        if not move.tiles:
            stuck = len(view.legal_moves()) == 1
            return Nudge(Text("up.nudge.stuck" if stuck else "up.nudge.wait"), ("row",))
        if isinstance(move.tiles[0], int):
            return Nudge(Text("up.nudge.number"), ("row",))
        if move.tiles[0] == JOKER:
            return Nudge(Text("up.nudge.joker"))
        return Nudge(Text("up.nudge.turn" if move.tiles[0] in REVERSING else "up.nudge.skip"))

    def is_mistake(self, view: UpturnView, best: Advice[Move], played: Advice[Move]) -> bool:
        """A slower way to a sure win is none, and whom to give a gift is a matter of taste."""
        if played.value > WIN / 2 or played.move.kind == "give":
            return False
        return best.value - played.value >= SURE_MISTAKE

    def prospects(self, view: UpturnView) -> float:
        return win_chance(view) if view.row else 1 / view.players


def _like_a_beginner(view: UpturnView, rng: Random) -> Move:
    """The nearest number, which leaves a child the most room, and never a closing with gifts."""
    moves = view.legal_moves()
    if len(view.rack) > 1 and view.phase != GIFTS and rng.random() < DREAMY:
        return moves[-1]  # draw, or keep
    laying = [move for move in moves if move.kind == "lay"]
    if numbers := [move for move in laying if isinstance(move.tiles[0], int)]:
        return min(numbers, key=lambda move: abs(int(move.tiles[0]) - view.last_number))
    return rng.choice(laying or moves)


COACH = UpturnCoach()
