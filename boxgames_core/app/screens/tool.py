"""A board that is no game: one for setting up a position, or the referee for the kitchen table."""

from typing import Any

from boxgames_core.app.screens.screen import Navigation, Screen
from boxgames_core.core.position import AnyPosition, Position
from boxgames_core.games import game_of
from boxgames_core.records import links
from boxgames_core.records.record import Record
from boxgames_core.scene.board import Board
from boxgames_core.scene.page import Page
from boxgames_core.text import Text


class Tool(Screen):
    def __init__(self, navigation: Navigation, board: Board[Any], kind: str = "play") -> None:
        super().__init__(navigation, game_of(board.view), board)
        self.kind = kind

    def start(self, position: AnyPosition) -> None:
        self.navigation.play(self.navigation.table_for(Record(position)), keep=True)

    def bookmark(self) -> str:
        view = self.board.view
        if self.kind != "play" or not isinstance(view, Position):
            return ""
        return "#edit=" + links.position_link(view).partition("=")[2]

    def page(self) -> Page:
        look = self.look(active=True)
        return Page(
            self.game.title,
            "active",
            self.scene(look),
            headline=Text("tool.referee") if self.kind == "referee" else Text("new.edit"),
            prompt=self.board.prompt(look),
            note=self.note,
            buttons=self.buttons(look),
            tools=self.back_to_game(),
        )
