"""Where a link leads whose table has expired, never was, or cannot be read just now."""

from collections.abc import Callable
from functools import partial

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens.screen import Navigation, Screen
from boxgames_core.games import Game
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.page import Control, Page
from boxgames_core.table.table import Table
from boxgames_core.text import Text

RETRY_TIME = 10.0


class Gone(Screen):
    def __init__(self, navigation: Navigation, game: Game, own_game: Callable[[], None]) -> None:
        super().__init__(navigation, game, game.board(game.board.usual_start().view(0)))
        self._own_game = own_game

    def page(self) -> Page:
        table = Table.usual(Record(self.game.board.usual_start()))
        begin = partial(self.navigation.play, table, keep=True)
        buttons = [Control("start", Text("table.new"), begin, icons.NEW, "primary")]
        if self.visitor.current_game(self.game.name):
            buttons.append(Control("own-game", Text("shared.own_game"), self._own_game, icons.PLAY))
        return Page(
            self.game.title,
            "paused",
            headline=Text("shared.gone"),
            prompt=Text("shared.gone.why"),
            note=self.note,
            buttons=buttons,
        )


class Unread(Screen):
    """It keeps the link, so a reload tries again too."""

    def __init__(
        self, navigation: Navigation, game: Game, bookmark: str, retry: Callable[[], None]
    ) -> None:
        super().__init__(navigation, game, game.board(game.board.usual_start().view(0)))
        self._bookmark, self._retry = bookmark, retry

    def bookmark(self) -> str:
        return f"#table={self._bookmark}"

    def job(self) -> Job:
        return Job("retry", lambda _: self._retry(), delay=RETRY_TIME)

    def page(self) -> Page:
        retry = Control("retry", Text("shared.unread.retry"), self._retry, icons.AGAIN, "primary")
        headline, prompt = Text("shared.unread"), Text("shared.unread.why")
        return Page(self.game.title, "paused", headline=headline, prompt=prompt, buttons=[retry])
