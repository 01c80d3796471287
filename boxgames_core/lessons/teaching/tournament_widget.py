"""What `room.tournament()` gives: a class's tournament, as data in the teacher's notebook."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Protocol, TypeAlias

from ipywidgets import Widget
from traitlets import List

from boxgames_core.cards.card import Row
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.tournament.starters import StarterWins, starter_wins
from boxgames_core.lessons.bot_design import Design
from boxgames_core.lessons.card import Card, Still
from boxgames_core.lessons.workshop import Workshop
from boxgames_core.scene.markup import tag

Bots: TypeAlias = str | PathLike[str] | Design | Workshop


class Leading(Protocol):
    def enter(self, id: str, bots: Bots, name: str) -> None: ...

    def lead(self, id: str, what: str) -> None: ...


class ClassTournament(Card):
    """`results` has a row for each game, and `standings` one for each player. Both keep up."""

    results: Any = List(read_only=True)
    value: Any = List(read_only=True)
    standings: Any = List(read_only=True)

    def __init__(self, id: str, language: str, organiser: Leading | None = None) -> None:
        super().__init__(language)
        self.id, self._organiser = id, organiser
        self._was_shown = True  # Its place is the projector, and not beside a figure.
        self.pool([])

    def pool(self, rows: Sequence[Row], standings: Sequence[Mapping[str, Any]] = ()) -> None:
        with self.hold_trait_notifications():
            self.set_trait("results", list(rows))
            self.set_trait("value", list(rows))
            self.set_trait("standings", list(standings))
        self._show(tag("p", self._summary()))

    def starter_wins(self) -> StarterWins:
        """How often did the starter win, and was that luck?"""
        return starter_wins(self.results)

    def enter(self, bots: Bots, name: str = "") -> None:
        """Let a folder's bots take part, or one from the rule builder. Prints who does."""
        if self._organiser:
            self._organiser.enter(self.id, bots, name)

    def next_round(self) -> None:
        """Start the tournament, or its next round."""
        self._lead("round")

    def end_round(self) -> None:
        """Have the games that are still running judged as they stand."""
        self._lead("end round")

    def end(self) -> None:
        self._lead("end")

    def _lead(self, what: str) -> None:
        if self._organiser:
            self._organiser.lead(self.id, what)

    def _summary(self) -> str:
        return self._say("cup.games", count=len(self.results))

    def _still(self) -> Still:
        return {"text/markdown": self._summary()}


class TournamentStep(Widget):  # type: ignore[misc]
    """Carries a tournament to its place among a lesson's steps."""

    def __init__(self, block: Block) -> None:
        super().__init__()
        self.block = block
