"""What a game provides for setting up a position by touch, and for judging what was set up."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.position import AnyPosition
from boxgames_core.scene.board import Look
from boxgames_core.scene.markup import Markup
from boxgames_core.scene.scene import Scene
from boxgames_core.text import Text, Words

P = TypeVar("P", bound=AnyPosition)

VERSION = 1
MAX_LENGTH = 8000
BEST_FEW = 3
DETAILS = "details"
"""The panel for all that is not set on the board itself, such as whose turn it is."""


class Impossible(InvalidText):
    """No game has this position. `spots` are the places that are to blame."""

    def __init__(self, key: str, spots: Iterable[object] = (), /, **values: object) -> None:
        super().__init__(key, **values)
        self.spots = tuple(map(str, spots))


@dataclass(frozen=True)
class Pick:
    """A button, and the editor that it leads to."""

    name: str
    label: Words
    result: "Editor[Any]"
    icon: Markup | None = None
    chosen: bool | None = None
    repeats: bool = False
    """Each further press does more, so none is impatience."""


@dataclass(frozen=True)
class Group:
    title: Words | None
    picks: Sequence[Pick]
    layout: Literal["choice", "grid"] = "choice"
    """A grid shows only the icons."""


@dataclass(frozen=True)
class Panel:
    title: Words
    groups: Sequence[Group]


@dataclass(frozen=True)
class Candidate:
    """One of the best moves."""

    move: Any
    figure: Words | None
    """What it is worth, in a word or two."""
    reasons: Sequence[Text]
    name: Words | None = None
    """For a move whose usual words are too many for a button."""


@dataclass(frozen=True)
class Assessment:
    chances: Text
    """A sentence that also says whether they are exact."""
    more: Sequence[Text] = ()
    best: Sequence[Candidate] = ()


@dataclass(frozen=True)
class Editor(ABC, Generic[P]):
    """A position in the making, which may well be impossible. A touch gives the next editor.

    Its fields hold only what JSON can. One that is no part of the position, such as the colour
    in hand, has `compare=False`, and undo passes it by.
    """

    details: ClassVar[Text | None] = None
    """What the button for the panel DETAILS says, if there is one."""

    @classmethod
    @abstractmethod
    def of(cls, position: P, hidden: Collection[int] = ()) -> Self:
        """An editor with this position, that knows no secret of the `hidden` seats."""

    @abstractmethod
    def emptied(self) -> Self: ...

    @abstractmethod
    def position(self) -> P:
        """Raises Impossible."""

    @classmethod
    @abstractmethod
    def assess(cls, position: P) -> Assessment:
        """For a game that is not over. It may take a while."""

    def remark(self) -> Text | None:
        """What is to be said of all that was left open."""
        return None

    def holding_as(self, other: Self) -> Self:
        """The same position, with what the other editor has in hand."""
        in_hand = (field.name for field in fields(self) if not field.compare)
        return replace(self, **{name: getattr(other, name) for name in in_hand})

    # Showing

    @property
    def reader(self) -> int | None:
        """Whose numbers the board shows, where each player counts in their own way."""
        return None

    @abstractmethod
    def scene(self, look: Look[Any]) -> Scene: ...

    @abstractmethod
    def prompt(self) -> Text: ...

    def palette(self) -> Sequence[Pick]:
        """The buttons that say what a touch does."""
        return ()

    def panel(self, name: str) -> Panel:
        raise KeyError(name)

    # Touching

    @abstractmethod
    def touch(self, spot: str) -> Self | str:
        """The next editor, or the name of a panel to open."""

    def lift(self, spot: str) -> Self:
        return self

    def drop(self, source: str, target: str) -> Self:
        return self

    # As text

    @abstractmethod
    def is_well_formed(self) -> bool:
        """Whether each field has a value that touches could have given it."""

    def to_text(self) -> str:
        return json.dumps({"version": VERSION, **asdict(self)}, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str) -> Self:
        try:
            given = json.loads(text[:MAX_LENGTH], parse_float=int)
            if given.pop("version") != VERSION:
                raise InvalidText("saved.newer")
            editor = cls(**{name: _frozen(value) for name, value in given.items()})
            if editor.is_well_formed():
                return editor
        except InvalidText:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InvalidText("link.damaged") from error
        raise InvalidText("link.damaged")


def _frozen(value: object) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
