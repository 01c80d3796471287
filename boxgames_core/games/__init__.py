"""The games: our four, those of installed packages, and any class that somebody has just written.

An entry point names a game's class of positions. Its other parts are the files beside that class.
"""

import json
import logging
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import import_module
from importlib.util import find_spec
from inspect import isabstract
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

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
    from boxgames_core.core.transcript import Interchange
    from boxgames_core.scene.board import Board

GROUP = "boxgames.games"
_PLAIN_COACH = "boxgames_core.plain.coach:COACH"

OURS = {
    name.lower(): f"{__name__}.{name.lower()}.rules:{name}"
    for name in ("Upturn", "Backgammon", "Solitaire", "TicTacToe")
}
"""Our own entry points, in the front page's order. They hold even where nothing is installed."""
BUNDLED = Path(__file__).with_name("bundled.json")
"""The static site has no installed packages, so the export lists their entry points here."""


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

    def _part(self, module: str, name: str) -> Any:
        if not (self.package and find_spec(f"{self.package}.{module.partition('.')[0]}")):
            return None
        return getattr(import_module(f"{self.package}.{module}"), name)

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
        if parent.board.secrets:
            return parent._part(module, name)
        from boxgames_core.plain.board import plain_board

        return plain_board(self.kind, parent.board) if module == "board" else None


def _changes_rules(kind: type, parent: type) -> bool:
    return any(
        (callable(value) or isinstance(value, property) or name == "players")
        and hasattr(parent, name)
        for layer in kind.__mro__
        if layer not in parent.__mro__
        for name, value in vars(layer).items()
        if not name.endswith("_")
    )


def _leave_out(name: str, target: str, cause: str) -> None:
    logging.getLogger("boxgames").warning("The game %s (%s) is left out: %s", name, target, cause)


def _entry_points() -> list[tuple[str, str]]:
    if BUNDLED.exists():
        return list(json.loads(BUNDLED.read_bytes()).items())
    from importlib.metadata import entry_points

    try:
        return sorted((point.name, point.value) for point in entry_points(group=GROUP))
    except Exception as error:  # any package's damaged metadata
        _leave_out("of any other package", GROUP, repr(error))
        return []


_OUR_GAMES = {name: Game(name, target) for name, target in OURS.items()}


@cache
def _declared() -> dict[str, Game]:
    """What the entry points say, with nothing imported yet."""
    games = dict(_OUR_GAMES)
    for name, target in _entry_points():
        if not re.fullmatch("[a-z][a-z0-9_]*", name):
            _leave_out(name, target, "a name has only small letters, digits and underscores")
        elif games.setdefault(name, Game(name, target)).target != target:
            _leave_out(name, target, f"{games[name].target} has that name already")
    return games


@cache
def _works(game: Game) -> bool:
    try:
        if game.name not in OURS:
            game.load()
    except (Exception, SystemExit) as error:
        _leave_out(game.name, game.target, f"{type(error).__name__}: {error}")
        return False
    return True


class _Games(Mapping[str, Game]):
    """The games that work, by name. To ask for one of ours is not to search for the others."""

    def __getitem__(self, name: str) -> Game:
        if _works(game := _OUR_GAMES.get(name) or _declared()[name]):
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
    listed = _OUR_GAMES.get(name) or _declared().get(name)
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
