"""Buttons whose press is a message to the screen. class_stage.js sends it."""

import json
from collections.abc import Mapping

from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Child, Markup, tag


def _drawn(path: str) -> Markup:
    line = {"stroke_width": 2.2, "stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("path", d=path, fill="none", stroke="currentColor", **line)


PAUSE = _drawn("M-6-8h3V8h-3zM3-8h3V8H3z")
LOCK = _drawn("M-7-1H7V9H-7zM-4-1v-4a4 4 0 0 1 8 0v4")
FULL_SCREEN = _drawn("M-9-3v-6h6M3-9h6v6M9 3v6H3M-3 9h-6V3")
DESK = _drawn("M-9-8H9V8H-9zM-9-2H9M-3-8V8")


def written(message: Mapping[str, object]) -> str:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":"))


def command(message: Mapping[str, object], *label: Child, **attributes: object) -> Markup:
    return tag("button", label, type="button", data_command=written(message), **attributes)


def round_button(drawing: Markup, label: str, **attributes: object) -> Markup:
    look = {"class_": "round", "aria_label": label, "title": label}
    return tag("button", icon(drawing), type="button", **look, **attributes)


def dialog(name: str, title: str, close: str, *content: Child) -> Markup:
    """A button with `data-open` and this name opens it."""
    head = tag("header", tag("h2", title), round_button(icons.CLOSE, close, data_close=True))
    inner = tag("div", head, content)
    return tag("dialog", inner, data_key=name, class_=f"class-{name}", aria_label=title)
