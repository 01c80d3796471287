"""Figures and sentences that answer to sliders, boards and long work.

Redrawing happens inside the control's callback. ipywidgets sends a slider's next value only once
the last one is answered, and then only the newest, so stale values never queue up.
"""

import logging
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any

from ipywidgets import VBox, Widget

from boxgames_core.core.course import Diagram
from boxgames_core.core.position import Position
from boxgames_core.lessons.card import Card, Showing, Still
from boxgames_core.lessons.stills import Boards
from boxgames_core.scene.markdown import paragraphs
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.scene.plot import Easel

_log = logging.getLogger(__name__)


class Live(Card):
    """Calls a function with its controls' values, and again whenever one of them changes."""

    def __init__(
        self, language: str, function: Callable[..., Any], controls: Mapping[str, Any]
    ) -> None:
        super().__init__(language)
        self._function = function
        self._fixed = {"language": language} if "language" in signature(function).parameters else {}
        self._sources: dict[str, tuple[Any, str]] = {}
        for name, control in controls.items():
            if isinstance(control, Widget):
                trait = next(t for t in (name, "value", "position") if control.has_trait(t))
                self._sources[name] = control, trait
                control.observe(self._refresh, trait)
            else:
                self._fixed[name] = control
        self._draw(self._values())

    def _values(self) -> dict[str, Any]:
        return self._fixed | {name: getattr(*source) for name, source in self._sources.items()}

    def _refresh(self, _change: object) -> None:
        try:
            self._draw(self._values())
        except Exception as error:  # Jupyter would show it nowhere
            _log.debug("A live figure failed", exc_info=True)
            words = self._say("lesson.error", error=repr(error))
            self._show(tag("p", words, class_="bxl-wrong"), announce=words)

    def _draw(self, values: Mapping[str, Any]) -> None:
        result = self._function(**values)
        parts = result if type(result) in (list, tuple) else [result]
        self._parts = [
            Boards(self._language, [p]) if isinstance(p, Position | Diagram) else p for p in parts
        ]
        self._show(
            part.html() if isinstance(part, Boards) else tag("div", paragraphs(part))
            for part in self._parts
        )

    def _still(self) -> Still:
        parts = (part.markdown() if isinstance(part, Boards) else part for part in self._parts)
        return {"text/markdown": "\n\n".join(parts)}


class LiveFigure(Live):
    def __init__(
        self, language: str, draw: Callable[..., Any], controls: Mapping[str, Any], easel: Easel
    ) -> None:
        self._easel = easel
        super().__init__(language, draw, controls)

    def _draw(self, values: Mapping[str, Any]) -> None:
        self._picture = picture = self._easel.paint(lambda ax: self._function(ax, **values))
        width, height = picture.image.size
        source = Markup(f"data:image/png;base64,{b64encode(picture.png()).decode()}")
        image = tag("img", src=source, alt=picture.title, width=width, height=height)
        self._show(image, kind="bxl-figure", announce=picture.title)

    def _still(self) -> Still:
        """nbval compares text and not pixels, so the figure's words go along."""
        words = f"{self._picture.title}\n{'; '.join(filter(None, self._picture.labels)):.400}"
        png = b64encode(self._picture.png(small=True)).decode()
        return {"image/png": png, "text/plain": words.strip()}


class Stage(Showing, VBox):  # type: ignore[misc]
    """Something live with its controls: sliders above it, and a board beside it."""

    def __init__(self, live: Live) -> None:
        self._live = live
        controls = list(dict.fromkeys(control for control, _ in live._sources.values()))
        boards = [control for control in controls if _is_board(control)]
        rest = [*(control for control in controls if control not in boards), live]
        super().__init__([VBox(boards), VBox(rest)] if boards else rest)
        self.add_class("bxl-stage")
        if boards:
            self.add_class("bxl-beside")

    def _still(self) -> Still:
        return self._live._still()


class Panel(Showing, VBox):  # type: ignore[misc]
    """Controls, one below the other."""

    def __init__(self, controls: Sequence[Widget]) -> None:
        super().__init__(controls)
        self.add_class("bxl-stage")

    def _still(self) -> Still:
        named = (control for control in self.children if control.has_trait("label"))
        return {"text/markdown": "\n".join(f"- {c.description}: {c.label}" for c in named)}


def _is_board(control: Widget) -> bool:
    return bool(control.has_trait("position"))
