"""A board that is no game: the referee for the kitchen table."""

from typing import Any

from boxgames_core.app.screens.screen import Navigation, Screen
from boxgames_core.games import game_of
from boxgames_core.scene.board import Board
from boxgames_core.scene.page import Page
from boxgames_core.text import Text


class Tool(Screen):
    kind = "referee"

    def __init__(self, navigation: Navigation, board: Board[Any]) -> None:
        super().__init__(navigation, game_of(board.view), board)

    def page(self) -> Page:
        look = self.look(active=True)
        return Page(
            self.game.title,
            "active",
            self.scene(look),
            headline=Text("tool.referee"),
            prompt=self.board.prompt(look),
            note=self.note,
            buttons=self.buttons(look),
            tools=self.back_to_game(),
        )
