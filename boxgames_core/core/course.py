"""A game's rules, and the levels that teach them, as data.

The words are in the catalogue, under keys made from the names here:

    <rule>.title, <rule>.rule      the rule's heading and its statement
    <rule>.tip                     for a long statement: its gist, to be told during a game
    <rule>.ours                    for a rule that is partly our ruling: which part
    level.<game>.<level>.title     two or three words
    level.<game>.<level>.task      one or two sentences: what is new, and what to do
    level.<game>.<level>.done      said on success
    level.<game>.<level>.miss      said after a wrong answer, or a legal move that misses the goal
    guide.<game>.<step>.title      a step of the guide to the real box
    guide.<game>.<step>.text
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias

from boxgames_core.core.position import AnyPosition
from boxgames_core.text import Text, Words


@dataclass(frozen=True)
class Diagram:
    """A position to print, perhaps with an arrow for a move and with places marked."""

    position: AnyPosition
    move: str | None = None
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rule:
    """One rule. It is printed on the sheet, sourced elsewhere, or our own ruling."""

    id: str
    standing: Literal["printed", "sourced", "ruling"]
    diagram: Diagram | None = None

    @property
    def title(self) -> Text:
        return Text(f"{self.id}.title")

    @property
    def statement(self) -> Text:
        return Text(f"{self.id}.rule")

    @property
    def ours(self) -> Text | None:
        """The note that marks all or part of this rule as our ruling."""
        if (part := Text(f"{self.id}.ours")).exists():
            return part
        return Text("rule.ours") if self.standing == "ruling" else None

    @property
    def mark(self) -> Text | None:
        """The same in a few words."""
        whole = self.standing == "ruling"
        return self.ours and Text("rule.ours.short" if whole else "rule.ours.partly")


@dataclass(frozen=True)
class Question:
    """A level that asks, in place of one that wants a move."""

    answers: Sequence[Words]
    right: Words

    @classmethod
    def yes_or_no(cls, yes: bool) -> Self:
        answers = (Text("answer.yes"), Text("answer.no"))
        return cls(answers, answers[0] if yes else answers[1])


Goal: TypeAlias = Callable[[Any, Sequence[Any]], bool]
"""Whether a level is solved, given the position reached and the learner's moves so far."""


@dataclass(frozen=True)
class Level:
    """One small task on the real board, under the real rules. The learner has seat 0."""

    name: str
    """Learners' progress is stored under this name, so it must never change."""
    teaches: tuple[str, ...]
    """The IDs of the rules that it is about."""
    position: AnyPosition
    goal: Goal | Question
    script: tuple[str, ...] = ()
    """The moves of chance and the others, each played when it is not the learner's turn.

    For a question, these are all played first, whoever is to move.
    """
    moves: int = 1
    """How many moves the learner has. Every way of meeting the goal in them counts."""
    needs: tuple[str, ...] = ()
    """The rules that earlier levels must have taught."""
    marks: tuple[str, ...] = ()
    """The places to mark after a miss."""
    must_call: bool = False
    """Once the goal is met, the learner must also make the game's out-of-turn call."""
    check: bool = False
    """Part of the check that ends the course."""

    def text(self, part: Literal["title", "task", "done", "miss"]) -> Text:
        return Text(f"level.{self.position.game}.{self.name}.{part}")


@dataclass(frozen=True)
class Course:
    """All that a game has for learning it."""

    rules: Sequence[Rule] = ()
    levels: Sequence[Level] = ()
    guide: Mapping[str, Diagram | None] = field(default_factory=dict)
    """The steps of the two-minute guide to the real box, in order."""
    needs_no_level: Mapping[str, str] = field(default_factory=dict)
    """The rules that no level teaches, each with the reason."""
    guide_rules: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The rules behind a step of the guide. It marks those that are our rulings."""
    short_path: int = 0
    """So many levels are enough for a first game."""
    comes_up: Callable[[Any], Iterable[str]] = lambda view: ()
    """The rules that matter in the mover's view. Learners are told those that are new to them."""

    def texts(self, game: str) -> Iterator[Text]:
        """Every sentence that it needs."""
        for rule in self.rules:
            yield from (rule.title, rule.statement)
        for level in self.levels:
            for part in ("title", "task", "done", "miss"):
                yield level.text(part)
        for step in self.guide:
            yield from (Text(f"guide.{game}.{step}.{part}") for part in ("title", "text"))

    def diagrams(self) -> Iterator[Diagram]:
        return filter(None, [*(rule.diagram for rule in self.rules), *self.guide.values()])

    def rule(self, rule_id: str) -> Rule | None:
        return next((rule for rule in self.rules if rule.id == rule_id), None)

    def rulings(self, rule_ids: Sequence[str]) -> list[Rule]:
        """Those of these rules that are ours, wholly or in part."""
        return [rule for rule in map(self.rule, rule_ids) if rule and rule.ours]

    def level_for(self, rule_id: str) -> Level | None:
        """The first level that is mainly about a rule, or else the first that touches it."""
        levels = [level for level in self.levels if rule_id in level.teaches]
        return min(
            levels, key=lambda level: (level.check, level.teaches[0] != rule_id), default=None
        )
