"""The ipywidget that carries a card's events and pages over the kernel's comm."""

from collections.abc import Sequence
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, List

from boxgames_core import browser
from boxgames_core.cards import MEDIA_TYPE, Card
from boxgames_core.cards.card import Row
from boxgames_core.lessons.card import Showing, Still, card_style, in_voila
from boxgames_core.lessons.naming import notebook_name


class CardWidget(Showing, AnyWidget):
    """`results` and `value` are the card's results, and follow what the reader does."""

    _esm = browser.module("card_widget.js")

    _described = Dict().tag(sync=True)
    _page = Dict().tag(sync=True)

    results: Any = List(read_only=True)
    value: Any = List(read_only=True)

    def __init__(self, card: Card, lesson: str | None = None) -> None:
        if not in_voila():
            self._css = card_style()
        self.card, self.id = card, card.id
        self._saved = card.described(lesson or notebook_name())
        self._answers = 0
        self._pooled: list[Row] | None = None
        names = {key: self._saved["card"].get(key) for key in ("kind", "id", "language", "guess")}
        super().__init__(_described=self._saved | {"card": names})
        self.on_msg(lambda _widget, message, _buffers: self.handle(message))
        self._follow()

    def handle(self, message: object) -> None:
        """Even a repeat is answered, as the first answer may have been lost."""
        self.card.handle(message)
        self._answers += 1
        self._page = self.card.page() | {"serial": self._answers}
        self._follow()

    def pool(self, rows: Sequence[Row]) -> None:
        """From now on, `results` are a class's, and no longer the reader's own."""
        self._pooled = list(rows)
        self._follow()

    def _follow(self) -> None:
        results = self.card.results if self._pooled is None else self._pooled
        with self.hold_trait_notifications():
            self.set_trait("results", results)
            self.set_trait("value", results)

    def set_state(self, sync_data: object) -> None:
        """The browser sends messages, and may never set a trait."""

    def _still(self) -> Still:
        return {"text/markdown": self.card.still(), MEDIA_TYPE: self._saved}
