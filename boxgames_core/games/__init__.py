"""The one list of games. Each has a folder with the same file names."""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from boxgames_core.core.position import AnyPosition, AnyView
from boxgames_core.text import Text

if TYPE_CHECKING:
    from boxgames_core.core.advice import Coach
    from boxgames_core.core.course import Course
    from boxgames_core.core.transcript import Interchange
    from boxgames_core.scene.board import Board


@dataclass(frozen=True)
class Game:
    """A game's parts. Each loads when first needed, which keeps a pupil's kernel small."""

    name: str
    class_name: str

    def _part(self, module: str, name: str) -> Any:
        return getattr(import_module(f"{__name__}.{self.name}.{module}"), name)

    @property
    def title(self) -> Text:
        return Text(f"{self.name}.name")

    @property
    def position(self) -> type[AnyPosition]:
        position: type[AnyPosition] = self._part("rules", self.class_name)
        return position

    @property
    def board(self) -> "type[Board[Any]]":
        board: type[Board[Any]] = self._part("board", "BOARD")
        return board

    @property
    def coach(self) -> "Coach[Any]":
        coach: Coach[Any] = self._part("advice", "COACH")
        return coach

    @property
    def course(self) -> "Course":
        course: Course = self._part("levels", "COURSE")
        return course

    @property
    def interchange(self) -> "Interchange | None":
        """The file format of other programs, for a game that has one."""
        if not find_spec(f"{__name__}.{self.name}.formats"):
            return None
        interchange: Interchange = self._part("formats.interchange", "INTERCHANGE")
        return interchange


GAMES = {
    game.name: game
    for game in (
        Game("upturn", "Upturn"),
        Game("backgammon", "Backgammon"),
        Game("solitaire", "Solitaire"),
        Game("tictactoe", "TicTacToe"),
    )
}


def game_of(view: AnyView) -> Game:
    """The game that a position or a view belongs to."""
    if isinstance(view, type) or getattr(view, "game", None) not in GAMES:
        raise TypeError(f"Expected a position, such as Solitaire(), but got {view!r:.80}.")
    return GAMES[view.game]
