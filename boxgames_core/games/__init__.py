"""The games: our four, those of installed packages, and any class that somebody has just written.

An entry point names a game's class of positions. Its other parts are the files beside that class.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import import_module
from inspect import isabstract
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from boxgames_core.core.entry_points import entry_points, log
from boxgames_core.core.position import (
    DEFINED,
    AnyPosition,
    AnyView,
    Position,
    View,
    check_frozen,
    full_name,
)
from boxgames_core.text import LANGUAGES, Text

if TYPE_CHECKING:
    from boxgames_core.core.advice import Coach
    from boxgames_core.core.course import Course
    from boxgames_core.core.encoding import Encoding
    from boxgames_core.core.transcript import Interchange
    from boxgames_core.scene.board import Board
    from boxgames_core.scene.editor import Editor

_PLAIN_COACH = "boxgames_core.plain.coach:COACH"

FIRST = ("upturn", "backgammon", "solitaire", "tictactoe")
"""Entry points have no order. The front page begins with these, and goes on by the alphabet."""


@dataclass(frozen=True)
class Game:
    """A game's parts. Each loads when first needed, and a plain one stands in for what it lacks."""

    name: str
    target: str
    """Where its class is, as in an entry point: `package.rules:Class`."""

    @cached_property
    def position(self) -> type[AnyPosition]:
        position: type[AnyPosition] = resolve_name(self.target)
        return position

    @property
    def package(self) -> str:
        """The folder that holds its parts; empty for a game that is one file."""
        return sys.modules[self.position.__module__].__package__ or ""

    @property
    def is_ours(self) -> bool:
        return self.target.startswith(f"{__name__}.")

    def _part(self, module: str, name: str) -> Any:
        path = f"{self.package}.{module}"
        try:
            return getattr(import_module(path), name) if self.package else None
        except ModuleNotFoundError as error:
            if f"{path}.".startswith(f"{error.name}."):
                return None
            raise  # the part is there, but not what it imports

    @property
    def title(self) -> Text:
        title = Text(f"{self.name}.name")
        return title if title.exists() else Text("text.as_given", text=self.position.__name__)

    @cached_property
    def board(self) -> "type[Board[Any]]":
        from boxgames_core.plain.board import plain_board

        return self._part("board", "BOARD") or plain_board(self.position)

    @cached_property
    def coach(self) -> "Coach[Any]":
        coach: Coach[Any] = self._part("advice", "COACH") or resolve_name(_PLAIN_COACH)
        return coach

    @cached_property
    def course(self) -> "Course":
        from boxgames_core.core.course import Course

        return self._part("levels", "COURSE") or Course()

    @cached_property
    def interchange(self) -> "Interchange | None":
        """The file format of other programs, for a game that has one."""
        interchange: Interchange | None = self._part("formats.interchange", "INTERCHANGE")
        return interchange

    @cached_property
    def encoding(self) -> "type[Encoding[Any]]":
        """Its views and moves as numbers, for reinforcement learning."""
        from boxgames_core.plain.encoding import PlainEncoding

        return self._part("engine.encoding", "ENCODING") or PlainEncoding

    @cached_property
    def editor(self) -> "type[Editor[Any]] | None":
        """For setting up a position by touch. Only our own games have one."""
        return self._part("editing.editor", "EDITOR") if self.is_ours else None

    @property
    def pages(self) -> list[str]:
        """The kinds of address that it has something to show at."""
        course = self.course
        parts = {"learn": course.levels, "rules": course.rules, "guide": course.guide}
        having = [kind for kind, part in parts.items() if part]
        return ["play", *having, *(["referee"] if self.board.referee() else [])]

    def load(self) -> None:
        """Load every part, and try all that the front page and the rule pages will ask of it."""
        if not (isinstance(self.position, type) and issubclass(self.position, Position)):
            raise TypeError("an entry point must name a subclass of Position")
        if self.position.game != self.name:
            raise ValueError(f'its class must say game = "{self.name}", like the entry point')
        check_frozen(self.board.usual_start())
        _ = self.coach, self.interchange, self.pages, self.board.picture(self.board.sample())
        for diagram in self.course.diagrams():
            move = diagram.move and diagram.position.read_move(diagram.move)
            self.board.picture(diagram.position, move=move, marks=diagram.marks)
        blurbs = (Text(f"site.game.{self.name}.{part}") for part in ("facts", "blurb"))
        for text in (self.title, *filter(Text.exists, blurbs), *self.course.texts(self.name)):
            for language in LANGUAGES:
                text.say(language)


@dataclass(frozen=True)
class _Unlisted(Game):
    """A class without an entry point. It has no address, and no files beside it count."""

    kind: type[AnyPosition]
    parent: Game | None
    """The listed game that it is a subclass of."""

    @cached_property
    def position(self) -> type[AnyPosition]:
        return self.kind

    def _part(self, module: str, name: str) -> Any:
        """A variant is drawn by its parent's board. Secret views are its parent's altogether."""
        if not (parent := self.parent):
            return None
        if parent.board.secrets or (name == "ENCODING" and _looks_like(self.kind, parent.position)):
            return parent._part(module, name)
        from boxgames_core.plain.board import plain_board

        return plain_board(self.kind, parent.board) if module == "board" else None


def _looks_like(kind: Any, parent: Any) -> bool:
    """Whether a variant has its parent's fields, views and moves, whatever it makes of them."""
    same = ("legal_moves", "view", "players")
    own, usual = (
        [*getattr(each, "__dataclass_fields__", ()), *(getattr(each, name, None) for name in same)]
        for each in (kind, parent)
    )
    return own == usual


def _changes_rules(kind: type, parent: type) -> bool:
    return any(
        (callable(value) or isinstance(value, property) or name == "players")
        and hasattr(parent, name)
        for layer in kind.__mro__
        if layer not in parent.__mro__
        for name, value in vars(layer).items()
        if not name.endswith("_")
    )


@cache
def _declared() -> dict[str, Game]:
    """What the entry points say, with nothing imported yet."""

    def place(game: Game) -> tuple[int, bool, str]:
        return [*FIRST, game.name].index(game.name), not game.is_ours, game.name

    games: dict[str, Game] = {}
    for game in sorted((Game(*point) for point in entry_points()), key=place):
        if not re.fullmatch("[a-z][a-z0-9_]*", game.name):
            leave_out(game, "a name has only small letters, digits and underscores")
        elif games.setdefault(game.name, game) != game:
            leave_out(game, f"{games[game.name].target} has that name already")
    if not games.keys() >= {*FIRST}:
        raise ImportError("Boxgames must be installed, or have its pyproject.toml beside it.")
    return games


_working: dict[Game, bool] = {}


def leave_out(game: Game, cause: str) -> None:
    log.warning("The game %s (%s) is left out: %s", game.name, game.target, cause)
    _working[game] = False


def _works(game: Game) -> bool:
    """Our own are tested before they ship, so their parts can wait until they are needed."""
    if game not in _working and not game.is_ours:
        _working[game] = True  # for a game that asks for the list while it loads
        try:
            game.load()
        except (Exception, SystemExit) as error:
            notes = "".join(f", {note}" for note in getattr(error, "__notes__", ()))
            leave_out(game, f"{type(error).__name__}: {error}{notes}")
    return _working.get(game, True)


class _Games(Mapping[str, Game]):
    """The games that work, by name. To ask for one is not to import the others."""

    def __getitem__(self, name: str) -> Game:
        if _works(game := _declared()[name]):
            return game
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for name, game in _declared().items() if _works(game))

    def __len__(self) -> int:
        return sum(1 for _ in self)


GAMES: Mapping[str, Game] = _Games()


def game_of(view: AnyView) -> Game:
    """The game that a position or a view belongs to."""
    if not isinstance(view, View):
        raise TypeError(
            f"Expected a position, such as Solitaire(), but got {view!r:.80}. "
            "A game of your own is a subclass of Position."
        )
    game = _game_of(type(view))
    if isinstance(game, _Unlisted):
        check_frozen(view)
    return game


@lru_cache(maxsize=256)
def _game_of(kind: Any) -> Game:
    name = getattr(kind, "game", "")
    listed = _declared().get(name)
    try:
        if listed and (kind is listed.position or not issubclass(kind, Position)):
            return listed
        parent = listed if listed and issubclass(kind, listed.position) else None
    except (Exception, SystemExit):  # a broken package that has taken the same name
        parent = None
    if parent and not _changes_rules(kind, parent.position):
        return parent
    return _Unlisted(full_name(kind), "", kind, parent)


def game_named(name: str) -> Game | None:
    """A listed game, or by its full name a class that has been defined. Nothing is imported."""
    if "." not in name:
        return GAMES.get(re.sub(r"[\s-]", "", name.lower()))
    classes = {known.lower(): kind for known, kind in DEFINED.items() if not _is_listed(kind)}
    short = "." + name.lower().rpartition(".")[2]  # it may have moved from a notebook to a file
    for known in (name.lower(), *reversed(classes)):
        if known in classes and known.endswith(short):
            return _game_of(classes[known])
    return None


def every_game() -> list[Game]:
    """The listed games, and then the other classes that have been defined, the newest first."""
    others = [kind for kind in DEFINED.values() if not (_is_listed(kind) or isabstract(kind))]
    return [*GAMES.values(), *map(_game_of, reversed(others))]


def _is_listed(kind: type) -> bool:
    return not isinstance(_game_of(kind), _Unlisted)
