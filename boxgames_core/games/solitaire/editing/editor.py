"""Sets up a puzzle: a touch puts a peg into a hole or takes it out."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from boxgames_core.games.solitaire import tables
from boxgames_core.games.solitaire.advice import COACH
from boxgames_core.games.solitaire.board import BOARD
from boxgames_core.games.solitaire.rules import CENTRE, HOLES, Solitaire
from boxgames_core.scene.board import Look
from boxgames_core.scene.editor import BEST_FEW, Assessment, Candidate, Editor, Impossible
from boxgames_core.scene.scene import Scene
from boxgames_core.text import Text


@dataclass(frozen=True)
class SolitaireEditor(Editor[Solitaire]):
    pegs: tuple[str, ...] = ()

    @classmethod
    def _holding(cls, pegs: Iterable[str]) -> Self:
        return cls(tuple(sorted(pegs)))

    @classmethod
    def of(cls, position: Solitaire, hidden: Collection[int] = ()) -> Self:
        return cls._holding(position.pegs)

    def emptied(self) -> Self:
        return type(self)()

    def is_well_formed(self) -> bool:
        return self.pegs == tuple(sorted({*self.pegs} & {*HOLES}))

    def position(self) -> Solitaire:
        if not self.pegs:
            raise Impossible("setup.sol.empty")
        if len(self.pegs) == len(HOLES):
            raise Impossible("setup.sol.full", [CENTRE])
        return Solitaire(frozenset(self.pegs))

    @classmethod
    def assess(cls, position: Solitaire) -> Assessment:
        advice = COACH.advise(position)
        if not advice[0].value:  # then no jump is the best
            return Assessment(Text("setup.sol.lost"))
        best = [
            Candidate(each.move, Text("setup.win" if each.value else "setup.loss"), each._reasons())
            for each in advice[:BEST_FEW]
        ]
        ways = tables.solutions(position)
        more = [Text("sol.remark.solutions", count=ways)] if ways else []
        return Assessment(Text("setup.sol.winnable"), more, best)

    def scene(self, look: Look[Any]) -> Scene:
        return BOARD(Solitaire(frozenset(self.pegs))).scene(replace(look, last=None))

    def prompt(self) -> Text:
        return Text("setup.sol.prompt")

    def touch(self, spot: str) -> Self:
        return self._holding({*self.pegs} ^ {spot})

    def drop(self, source: str, target: str) -> Self:
        if target in self.pegs or source not in self.pegs:
            return self
        return self._holding({*self.pegs} - {source} | {target})


EDITOR = SolitaireEditor
