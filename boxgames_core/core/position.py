"""What every game's position can do, and the careful way to ask one that a beginner wrote."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import FrozenInstanceError, dataclass
from enum import IntEnum
from fractions import Fraction
from importlib import import_module
from numbers import Integral
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, Self, TypeAlias, TypeVar, cast
from weakref import WeakValueDictionary

from boxgames_core.core import literals, spelling
from boxgames_core.core.errors import BrokenGame, IllegalMove, InvalidText
from boxgames_core.core.typed import excerpt, tidy
from boxgames_core.text.catalogue import add_folder

Move = TypeVar("Move", bound=Hashable)


class _Chance(IntEnum):
    CHANCE = -1

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


CHANCE: Final = _Chance.CHANCE
"""The player who rolls the dice and deals the tiles."""

DEFINED: "WeakValueDictionary[str, type[AnyPosition]]" = WeakValueDictionary()
"""Every class of positions by its full name, the newest last, so that a record can name one."""


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winners` is empty for a draw or a lost puzzle."""

    winners: tuple[int, ...]
    points: int = 1
    """What the game was worth to its winners."""
    rule: str = ""
    """The ID of the rule that ended it."""

    def __post_init__(self) -> None:
        if not isinstance(self.winners, tuple):
            if not isinstance(self.winners, Iterable):
                raise BrokenGame(
                    f"winners is a tuple of seats, such as (0,), not {self.winners!r}."
                )
            object.__setattr__(self, "winners", tuple(self.winners))


class View(ABC, Generic[Move]):
    """What one player may know of a game. In a game without secrets, that is the position."""

    __slots__ = ()

    game: ClassVar[str]
    """The name of the game. Unless a position says otherwise, that of its class in lower case."""
    last_resorts: ClassVar[tuple[str, ...]] = ()
    """Moves, in notation, that `bots.eager` makes only if there is no other."""

    if TYPE_CHECKING:  # Each may be a field, a class attribute or a property.

        @property
        def players(self) -> int:
            """How many play."""

        @property
        def turn(self) -> int:
            """Who moves next: a seat, counted from 0, or CHANCE."""
    else:
        players = 2

    @abstractmethod
    def legal_moves(self) -> Sequence[Move]:
        """Every move that the rules allow now; none once the game is over."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    def sample(self, rng: Random) -> "Position[Move]":
        """A position that this view could belong to, with the secrets dealt anew by `rng`."""
        raise BrokenGame(
            f"{type(self).__name__} has secrets, so it must say how to guess them. Give it a "
            "method sample(self, rng) that returns a position with the secrets filled in at random."
        )

    def _without_last_resorts(self, moves: Sequence[Move]) -> Sequence[Move]:
        if not (last_resorts := self.last_resorts):
            return moves
        return [move for move in moves if str(move) not in last_resorts]

    def _repr_svg_(self) -> str:
        """Jupyter calls this to draw a position that ends a cell."""
        game = import_module("boxgames_core.games").game_of(self)  # which imports this module
        return str(game.board.picture(self))


class Position(View[Move]):
    """The whole state of a game. Positions never change: `play` returns the next one.

    A game is a frozen dataclass with `turn`, `legal_moves`, `after` and `outcome`.
    """

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name in ("legal_moves", "outcome", "chances"):
            if isinstance(vars(cls).get(name), property):
                raise BrokenGame(f"{name} is a method: take away the @property above it.")
        cls.game = getattr(cls, "game", cls.__name__.lower())
        DEFINED.pop(full_name(cls), None)
        DEFINED[full_name(cls)] = cls
        if file := getattr(sys.modules.get(cls.__module__), "__file__", None):
            add_folder(Path(file).with_name("text"))
        if vars(cls).keys() & {"legal_moves", "outcome"} and "play" not in vars(cls):
            _hold_to_its_list(cls)
        if "chances" in vars(cls) and "_chance_move" not in vars(cls):
            cls._chance_move = Position._chance_move  # type: ignore[method-assign]

    @abstractmethod
    def after(self, move: Move) -> Self:
        """The position after a move that is known to be legal."""

    def play(self, move: Move | str) -> Self:
        """The position after a move, given as an object or in notation.

        Raises IllegalMove if it breaks a rule, and InvalidText if it cannot be read.
        """
        check_frozen(self)
        if not (moves := open_moves(self)):
            raise IllegalMove("game.over")
        same = [legal for legal in moves if legal == move]
        if not any(type(legal) is type(move) for legal in same):
            if not (same or isinstance(move, str | Integral)):
                raise spelling.refusal(str(move), moves)
            read = self.read_move(str(move))
            if not (same := [legal for legal in moves if legal == read]):
                raise spelling.refusal(str(move), moves)
        return _after(self, same[0])

    def read_move(self, text: str) -> Move:
        """The move that some notation stands for. Raises as `play` does, or leaves that to it."""
        if not (moves := open_moves(self)):
            raise IllegalMove("game.over")
        found = spelling.meant(text, moves)
        if found and all(move == found[0] for move in found):
            return found[0]
        if found and all(spelling.written(move) == spelling.written(text) for move in found):
            raise BrokenGame.at(self, f"Two moves must not both be written {text!r:.80}.")
        raise spelling.refusal(text, moves)

    def to_text(self) -> str:
        """The position on one line, for `from_text`."""
        check_frozen(self)
        return literals.write(self)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a position. Raises InvalidText if it is unreadable or impossible."""
        shown = excerpt(tidy(text))
        try:
            position = literals.read(cls, text.replace("\ufeff", "").strip(), {"chance": CHANCE})
            if type(position) is not cls:
                raise SyntaxError(text)
            open_moves(position)
        except InvalidText:
            raise
        except (SyntaxError, RecursionError, MemoryError):
            raise InvalidText("invalid.position", text=shown, game=cls.__name__) from None
        except Exception as error:  # the game's own code has met values that it cannot work with
            cause = excerpt(str(error).partition("\n")[0], 200)
            raise InvalidText("invalid.impossible", text=shown, cause=cause) from error
        return position

    def view(self, player: int) -> View[Move]:
        """What that player may know."""
        return self

    def sample(self, rng: Random) -> "Position[Move]":
        """The position itself, unless it may be a view with its secrets blanked out."""
        check_rng(rng)
        if type(self).view is Position.view:
            return self
        views = map(self.view, range(self.players))
        return super().sample(rng) if all(isinstance(v, Position) for v in views) else self

    def chances(self) -> Sequence[tuple[Move, Fraction]]:
        """When chance is to move: its moves, each with its probability."""
        return ()

    def _chance_move(self, luck: float) -> Move:
        """The move of chance that a number from 0 up to 1 stands for.

        Saved games hold a seed in place of their future dice, so this mapping must not change.
        """
        chances = odds(self)
        for move, probability in chances:
            luck -= probability
            if luck < 0:
                return move
        return chances[-1][0]


AnyView: TypeAlias = View[Any]
AnyPosition: TypeAlias = Position[Any]
P = TypeVar("P", bound=AnyPosition)


def full_name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}"


def _hold_to_its_list(variant: Any) -> None:
    """A parent's own `play` knows only the parent's rules. Now it merely words the refusals."""
    play, read_move = variant.play, variant.read_move

    def read_listed(self: AnyPosition, text: str) -> Any:
        found = spelling.meant(text, open_moves(self))
        return found[0] if len(found) == 1 else read_move(self, text)

    def play_listed(self: AnyPosition, move: Any) -> AnyPosition:
        try:
            return Position.play(self, move)
        except (IllegalMove, InvalidText):
            after: AnyPosition = play(self, move)
            if self.outcome() or read_move(self, str(move)) in super(variant, self).legal_moves():
                raise
            return after  # a move out of turn, which the parent does not list either

    if read_move is not Position.read_move:
        variant.read_move = read_listed
    if play is not Position.play:
        variant.play = play_listed


# Each of these names the mistake if a game answers with something that makes no sense.


def check_frozen(position: AnyView) -> None:
    kind = type(position)
    settings = getattr(kind, "__dataclass_params__", None)
    if kind.__eq__ is object.__eq__ or (settings and not settings.frozen):
        raise BrokenGame(
            f"Positions never change: put @dataclass(frozen=True) above {kind.__name__}."
        )
    try:
        hash(position)
    except TypeError as error:
        names = [name for name, value in literals.field_values(position).items() if _changes(value)]
        raise BrokenGame.at(
            position,
            f"A position must be hashable, but {' and '.join(names) or 'this one'} is not "
            f"({error}). Use a tuple for a list or a dict, and a frozenset for a set.",
        ) from None


def check_start(position: object) -> None:
    """Before a game that would meet these mistakes only later, or somewhere out of sight."""
    if isinstance(position, type) and issubclass(position, Position):
        raise TypeError(f"Expected a position, not its class. Write {position.__name__}().")
    if not isinstance(position, Position):
        raise TypeError(
            f"Expected a position, such as Solitaire(), but got {position!r:.80}. "
            "A game of your own is a subclass of Position."
        )
    check_frozen(position)
    for move in open_moves(position)[:1]:
        check_frozen(step(position, move))


def check_rng(rng: object) -> None:
    if not isinstance(rng, Random):
        raise TypeError(f"rng is a random.Random, such as Random(1), not {rng!r:.80}.")


def _changes(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return True
    return False


def ending(view: AnyView) -> Outcome | None:
    """The outcome."""
    outcome: object = view.outcome()
    if outcome is None:
        return None
    if not isinstance(outcome, Outcome):
        promise = f"outcome() returns None or, say, Outcome(winners=(0,)), not {outcome!r:.80}."
        raise BrokenGame.at(view, promise)
    if not all(seat in range(view.players) for seat in outcome.winners):
        promise = f"Winners are seats from 0 to {view.players - 1}, not {outcome.winners}."
        raise BrokenGame.at(view, promise)
    return outcome


def open_moves(view: View[Move]) -> Sequence[Move]:
    """The moves of whoever is to move, chance included. There are none exactly at the end."""
    if ending(view):
        return ()
    turn = getattr(view, "turn", None)
    if turn == CHANCE and isinstance(view, Position):
        return [move for move, _ in odds(view)]
    if turn not in range(CHANCE, view.players):
        promise = f"turn is CHANCE or a seat from 0 to {view.players - 1}, not {turn!r:.80}."
        raise BrokenGame.at(view, promise)
    moves: Any = view.legal_moves()
    if not isinstance(moves, tuple | list):
        if not isinstance(moves, Iterable):
            raise BrokenGame.at(view, f"legal_moves() returns a list of moves, not {moves!r:.80}.")
        moves = sorted(moves, key=str) if isinstance(moves, set | frozenset) else list(moves)
    if not moves and isinstance(view, Position):
        promise = "legal_moves() is empty, but outcome() is None. End the game, or add a pass."
        raise BrokenGame.at(view, promise)
    return cast("Sequence[Move]", moves)


def odds(position: Position[Move]) -> list[tuple[Move, float]]:
    """What chance may do, each move with its probability."""
    given = position.chances()
    try:
        pairs = [(m, float(p)) for m, p in (given.items() if isinstance(given, Mapping) else given)]
    except (TypeError, ValueError) as error:
        promise = f"chances() returns pairs of a move and its probability, not {given!r:.80}."
        raise BrokenGame.at(position, promise) from error
    if not abs((total := sum(p for _, p in pairs)) - 1) < 1e-9:
        promise = f"When turn is CHANCE, chances() must sum to 1, not to {total:.10g}."
        raise BrokenGame.at(position, promise)
    if any(p < 0 for _, p in pairs):
        raise BrokenGame.at(position, "chances() must not give a negative probability.")
    return [pair for pair in pairs if pair[1]]


def step(position: P, move: Any) -> P:
    """The position after a legal move, by `after` unless a subclass has put its rule in `play`."""
    for kind in type(position).__mro__:
        if "after" in kind.__dict__:
            break
        if "play" in kind.__dict__:
            return position.play(move)
    return _after(position, move)


def _after(position: P, move: object) -> P:
    try:
        after: object = position.after(move)
    except FrozenInstanceError as error:
        promise = "after() must not change self. Return dataclasses.replace(self, field=value)."
        raise BrokenGame.at(position, promise) from error
    if (kind := type(after)) is not type(position):
        if not issubclass(kind, Position):
            promise = f"after({move!r:.80}) must return the next position, not {after!r:.80}."
            raise BrokenGame.at(position, promise)
        if isinstance(position, kind) and kind.outcome is not type(position).outcome:
            promise = (
                f"after() returns a {kind.__name__}, and so loses this variant's outcome(). "
                "Return dataclasses.replace(self, field=value)."
            )
            raise BrokenGame.at(position, promise)
    return cast(P, after)
