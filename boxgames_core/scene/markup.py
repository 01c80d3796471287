"""Builds SVG and HTML in a way that keeps text as text."""

import json
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import TypeAlias


class Markup(str):
    """A string that is markup already. `tag` escapes every other string."""

    __slots__ = ()


Child: TypeAlias = str | int | Iterable["Child"] | None

_VOID = frozenset({"br", "hr", "img", "input", "link", "meta"})


def join(*children: Child) -> Markup:
    """Markup, text and lists of them, one after another. None is left out."""
    return Markup(_written(children))


def _written(children: Iterable[Child]) -> str:
    parts: list[str] = []
    for child in children:
        if isinstance(child, Markup):
            parts.append(child)
        elif isinstance(child, (str, int)):
            parts.append(escape(str(child)))
        elif child is not None:
            parts.append(_written(child))
    return "".join(parts)


def tag(name: str, /, *children: Child, **attributes: object) -> Markup:
    """One element. Write `stroke_width` for `stroke-width` and `class_` for `class`.

    An attribute that is None or False is left out.

    >>> print(tag("text", "1 < 2", font_size=12.0))
    <text font-size="12">1 &lt; 2</text>
    """
    written = "".join(map(_attribute, attributes, attributes.values()))
    if name in _VOID:
        return Markup(f"<{name}{written}/>")
    return Markup(f"<{name}{written}>{_written(children)}</{name}>")


def json_script(value: object, **attributes: object) -> Markup:
    """JSON inside a page. With no `<` left in it, nothing can end the element early."""
    written = Markup(json.dumps(value).replace("<", "\\u003c"))
    return tag("script", written, **{"type": "application/json", **attributes})


def _attribute(key: str, value: object) -> str:
    if value is None or value is False:
        return ""
    if value is True:
        text = "true"
    elif isinstance(value, float):
        text = f"{round(value, 2):g}"
    else:
        text = escape(str(value))
    return f' {_spelled(key)}="{text}"'


@cache
def _spelled(key: str) -> str:
    return key.rstrip("_").replace("_", "-")
