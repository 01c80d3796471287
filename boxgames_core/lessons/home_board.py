"""A backgammon home board on which the reader sets up checkers."""

from collections.abc import Mapping
from typing import Any

from traitlets import Any as AnyTrait

from boxgames_core.classroom.figures import home_board
from boxgames_core.games.backgammon.homes import Home
from boxgames_core.lessons.card import Card, Still


class HomeBoard(Card):
    """A control for a figure. `position` is the checkers' points, from one checker to `most`."""

    position: Any = AnyTrait()
    _kept: Any = AnyTrait().tag(sync=True)  # the same as text, which the browser keeps

    def __init__(
        self, language: str, label: str, start: Home, most: int = 6, *, dark: bool = False
    ) -> None:
        if not 1 <= len(start) <= most or not set(start) <= set(home_board.POINTS):
            raise ValueError(f"Give 1 to {most} checkers on the points 1 to 6, not {start}.")
        super().__init__(language)
        self._label, self._most, self._dark = label, most, dark
        self.observe(self._draw, "position")
        self.position = tuple(sorted(start, reverse=True))
        self.observe(self._restore, "_kept")

    def _restore(self, _change: object) -> None:
        if isinstance(self._kept, str):
            self.position = home_board.read(self._kept, self._most) or self.position

    def _act(self, action: str, fields: Mapping[str, str]) -> None:
        self.position = home_board.changes(self.position, self._most).get(action, self.position)

    def _draw(self, _change: object) -> None:
        self._kept = home_board.written(self.position)
        html = home_board.html(self._language, self._label, self.position, self._most, self._dark)
        self._show(html, kind="bxl-home", announce=self._summary())

    def _summary(self) -> str:
        return home_board.summary(self._label, self.position)

    def _still(self) -> Still:
        return {"text/markdown": self._summary()}
