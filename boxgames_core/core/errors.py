"""What can be wrong: a move against the rules, unreadable text, or a game's own code."""

from collections.abc import Iterable
from typing import Any, Self

from boxgames_core.text import Text


class _Explained(ValueError):
    """An error that can say its cause in any language."""

    text: Text

    def explain(self, language: str = "en") -> str:
        """The cause, in a sentence for a player."""
        return self.text.say(language)

    def __str__(self) -> str:
        return self.explain()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self),), self.__dict__  # to cross between processes


class IllegalMove(_Explained):
    """A move that breaks a rule. `rule` is that rule's ID; `spots` are the places involved.

    The catalogue words it under `<rule>.refusal`, or `<rule>.refusal.<case>` where a rule can be
    broken in several ways. `values` fill that sentence. A game without a catalogue may give a
    sentence in place of the ID.
    """

    def __init__(
        self, rule: str, case: str = "", /, *, spots: Iterable[object] = (), **values: object
    ) -> None:
        super().__init__(rule)
        self.rule = rule
        self.spots = tuple(map(str, spots))
        self.text = Text(f"{rule}.refusal.{case}" if case else f"{rule}.refusal", **values)
        if " " in rule:
            self.rule, self.text = "game.unlisted", Text("text.as_given", text=rule)

    def __str__(self) -> str:
        return f"{self.explain()} [{self.rule}]"


class InvalidText(_Explained):
    """Text that cannot be read, or that describes an impossible position."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.text = Text(key, **values)

    def at_line(self, line: int) -> Self:
        """The same error, naming the line of a file where it arose."""
        return type(self)("invalid.line", line=line, cause=self.text)


class BrokenGame(TypeError):
    """A game's own code breaks a promise that every game makes. For whoever wrote it."""

    @classmethod
    def at(cls, position: object, promise: str) -> Self:
        return cls(f"{promise}\nThe position: {position!r:.600}")
