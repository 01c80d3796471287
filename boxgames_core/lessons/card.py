"""The widget under figures and tasks: HTML written by Python, which hears its buttons.

What must outlast the kernel is a card of `boxgames_core.cards`, in a `CardWidget`.
"""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.display import publish_display_data
from traitlets import Unicode

from boxgames_core import browser
from boxgames_core.scene.markup import Child, Markup, tag
from boxgames_core.text import Text

_STATIC = Path(__file__).parent / "static"
_THEME = Path(__file__).parents[1] / "browser" / "static" / "theme.css"

Still = dict[str, Any]
"""What a saved notebook shows in a widget's place, by MIME type."""


def in_voila() -> bool:
    return "VOILA_KERNEL_ID" in os.environ


def publish(html: str) -> None:
    """Put HTML on Voilà's page that takes effect before any widget is drawn."""
    publish_display_data({"text/html": html})  # type: ignore[no-untyped-call]


@cache
def card_style() -> str:
    sheets = (_THEME, _STATIC / "card.css", _STATIC / "controls.css")
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def page_style() -> str:
    return f"<style>{card_style()}{(_STATIC / 'page.css').read_text(encoding='utf-8')}</style>"


class Showing:
    """A widget that leaves a still of itself in a saved notebook, for readers without a kernel."""

    model_id: str
    _was_shown = False

    def _still(self) -> Still:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> tuple[Still, Still]:
        self._was_shown = True
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        still = {"text/plain": type(self).__name__} | ({} if in_voila() else self._still())
        return still | {"application/vnd.jupyter.widget-view+json": view}, {}


class Card(Showing, AnyWidget):
    """Subclasses call `_show`, and get `_act` when a `button` of theirs is pressed."""

    _esm = browser.module("card.js")

    _html = Unicode().tag(sync=True)
    _announcement = Unicode().tag(sync=True)

    def __init__(self, language: str) -> None:
        if not in_voila():  # There, the page has the styles once for all cards.
            self._css = card_style()
        super().__init__()
        self._language = language
        self.on_msg(self._receive)

    def _say(self, key: str, /, **values: object) -> str:
        return Text(key, **values).say(self._language)

    def _show(self, *content: Child, kind: str = "", announce: str = "") -> None:
        """Replace the content. A screen reader reads `announce` aloud."""
        with self.hold_sync():
            self._html = str(tag("div", *content, class_=f"bxl {kind}", lang=self._language))
            self._announcement = announce

    def _act(self, action: str, fields: Mapping[str, str]) -> None:
        """A button was pressed. `fields` holds what stands in the card's inputs, by name."""

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        match message:
            case {"action": str(action), "fields": dict(fields)} if len(fields) <= 50:
                self._act(action, {name: str(typed)[:100] for name, typed in fields.items()})


def button(action: str, *label: Child, kind: str = "", **attributes: object) -> Markup:
    """A button for a card. Enter in one of the card's inputs presses the one of kind "main"."""
    return tag("button", *label, type="button", data_action=action, class_=kind, **attributes)
