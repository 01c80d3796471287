"""What a game provides to be played by touch: views become scenes, and taps become moves."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar

from boxgames_core.core.position import AnyPosition, AnyView, Outcome
from boxgames_core.scene.markup import Markup
from boxgames_core.scene.scene import Scene
from boxgames_core.scene.svg import marked, render
from boxgames_core.text import Text, Words

V = TypeVar("V", bound=AnyView)


@dataclass(frozen=True)
class Look(Generic[V]):
    """Who looks at a board, and how."""

    language: str = "en"
    seat: int = 0
    """Whose side of the table this is."""
    names: Sequence[Words] = ()
    """What each seat is called."""
    active: bool = False
    """Whether the board takes touches now."""
    room: tuple[int, int] = (640, 640)
    """The pixels that the board may fill, for a game whose layout depends on them."""
    easy: bool = False
    """The mode for those who cannot read yet."""
    last: tuple[V, Any] | None = None
    """The last move by a player, with the view from before it."""
    open_views: Sequence[V] = ()
    """Every seat's view, if the table plays with its secrets open."""
    reader: int | None = None
    """Of several people at one board, the one who is spoken to. Places bear their names."""
    onlooker: bool = False
    """The view is the public one, for somebody without a seat."""


@dataclass(frozen=True)
class Button:
    name: str
    label: Words
    primary: bool = False
    enabled: bool = True
    icon: Markup | None = None
    """A drawing in a square from (-12, -12) to (12, 12), in `currentColor` or its own colours."""
    confirm: Words | None = None
    """A question to put before the button takes effect."""


@dataclass(frozen=True)
class Option:
    """Something to choose before a game. With the choices "off" and "on" it is a switch."""

    name: str
    label: Text
    choices: Mapping[str, Words]
    """The first is the default."""
    help: Text | None = None


@dataclass(frozen=True)
class Play:
    """A touch completed this move, an object or its notation. The rules have the last word."""

    move: Any


Step: TypeAlias = "Board[Any] | Play"


class Call(Protocol):
    """Something that players must say out of turn, such as "Last tile!"."""

    rule: str
    label: Text
    too_early: Text

    def due(self, position: Any) -> Sequence[int]:
        """The seats that must have called by now."""

    def penalty(self, position: Any, move: Any, seat: int) -> Any | None:
        """The move that punishes a silent seat, if `move` ends its time to call."""


@dataclass(frozen=True)
class Board(ABC, Generic[V]):
    """A view, and whatever a player has begun to do with it, such as picking up a piece.

    Boards never change: a touch returns the next board, or the move that it completes. A touch
    against the rules raises IllegalMove, and the table says why.
    """

    view: V

    secrets: ClassVar[bool] = False
    """Players must not see each other's views: draw a curtain, and never undo past chance."""
    real_dice: ClassVar[bool] = False
    """An active board with chance to move lets players enter what they really threw."""
    narrow: ClassVar[bool] = False
    """Its spots can be narrower than a finger, and a slip may be put right unasked."""
    call: ClassVar[Call | None] = None
    options: ClassVar[Sequence[Option]] = ()

    # Setting up

    @classmethod
    @abstractmethod
    def start(cls, choices: Mapping[str, str]) -> AnyPosition:
        """The position that a game begins with, given a choice for each option."""

    @classmethod
    def usual_start(cls) -> AnyPosition:
        return cls.start({option.name: next(iter(option.choices)) for option in cls.options})

    @classmethod
    def choices(cls, position: Any) -> Mapping[str, str]:
        """The options that a position is played with."""
        return {}

    @classmethod
    def referee(cls) -> "Board[Any] | None":
        """A board that answers questions about a game on the kitchen table."""
        return None

    @classmethod
    def sample(cls) -> AnyPosition:
        """A lively position, for the game's picture on the front page."""
        return cls.usual_start()

    # Showing

    @classmethod
    @abstractmethod
    def seat_name(cls, seat: int) -> Text: ...

    @classmethod
    @abstractmethod
    def seat_icon(cls, seat: int) -> Markup:
        """The seat's piece or emblem, in a square from (-12, -12) to (12, 12)."""

    def seat_note(self, seat: int) -> Text | None:
        """A figure to show beside a seat's name, such as its pip count."""
        return None

    @abstractmethod
    def scene(self, look: Look[V]) -> Scene: ...

    @abstractmethod
    def prompt(self, look: Look[V]) -> Text:
        """What the active player should do next, in a sentence."""

    def prompt_aloud(self, look: Look[V]) -> Text | None:
        """In a game with secrets, a prompt that the others may hear."""
        return None

    @classmethod
    def public(cls, position: Any) -> Any | None:
        """A view that everybody may see, if there is one."""
        return None if cls.secrets else position.view(0)

    @classmethod
    def dealt_anew(
        cls, start: Any, moves: Sequence[Any], seat: int, rng: Random
    ) -> Sequence[Any] | None:
        """The moves of a game that looks the same to one seat but has other secrets, if any."""
        return None

    def buttons(self, look: Look[V]) -> Sequence[Button]:
        """What the active player can press. A name that is a move's notation plays that move."""
        return ()

    @abstractmethod
    def arrows(self, move: Any) -> Sequence[tuple[str, str]]:
        """A legal move as arrows between spots; none for a move made with a button."""

    def move_words(self, move: Any) -> Words:
        """A short name for a legal move, to follow "Best move:" in a hint or a review."""
        return str(move)

    @abstractmethod
    def narrate(self, before: V, move: Any | None, look: Look[V]) -> Text | None:
        """What has just led to this view. The move is None after one or more of chance."""

    @abstractmethod
    def ending(self, outcome: Outcome, look: Look[V]) -> Text:
        """Why the game is over. The table itself says who has won."""

    # Touching

    @abstractmethod
    def touch(self, spot: str) -> Step:
        """A tap on a spot of the scene, or Enter on it."""

    def lift(self, spot: str) -> Self:
        """A drag begins: show where the piece may go."""
        return self

    def drop(self, source: str, target: str) -> Step:
        """A drag ends on another spot."""
        return self.lift(source).touch(target)

    def press(self, button: str) -> Step:
        return Play(button)

    def routine(self) -> Any | None:
        """A move so much a matter of course that the table makes it for the player."""
        return None

    @classmethod
    def without_betting(cls, position: Any) -> Any | None:
        """Where a player may bet on the luck to come, the move that just plays on."""
        return None

    def take_back(self) -> Self | None:
        """The board before the last part of an unconfirmed move, if there is one."""
        return None

    @abstractmethod
    def gestures(self, move: Any) -> Sequence[str]:
        """The spots to tap, in order, to make a legal move; `!name` presses a button."""

    @classmethod
    def picture(
        cls,
        view: Any,
        language: str = "en",
        *,
        move: Any | None = None,
        marks: Sequence[str] = (),
        width: int = 380,
    ) -> Markup:
        """A still SVG, perhaps with arrows for a move and with places marked."""
        if cls.secrets and hasattr(view, "view"):
            view = view.view(max(view.turn, 0))
        board = cls(view)
        names = [cls.seat_name(seat) for seat in range(view.players)]
        scene = marked(board.scene(Look(language, names=names)), marks, "hint")
        if move is not None:
            scene = replace(scene, arrows=board.arrows(move))
        return render(scene, language, width=width)
