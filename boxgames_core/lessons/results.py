"""Whatever a live function returns, prints or displays, as HTML and as Markdown."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any, NamedTuple

from IPython.core.formatters import DisplayFormatter

from boxgames_core.core.course import Diagram
from boxgames_core.core.position import Position
from boxgames_core.lessons.stills import Boards, table
from boxgames_core.lessons.words import Prose, written
from boxgames_core.scene.markdown import paragraphs, prose
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.text import Text


class Part(NamedTuple):
    html: Markup
    markdown: str


def parts(result: Any, language: str) -> Iterator[Part]:
    if result is None:
        return
    if isinstance(result, Position | Diagram):
        result = Boards(language, [result])
    if isinstance(result, Boards):
        yield Part(result.html(), result.markdown())
    elif isinstance(result, Prose):
        yield Part(tag("div", prose(result)), result)
    elif isinstance(result, str):
        yield Part(tag("div", paragraphs(result)), result)
    elif isinstance(result, Real | Text) or _are_numbers(result):
        yield from parts(_cell(result, language), language)
    elif isinstance(result, Mapping) and result:
        rows = [[_cell(each, language) for each in item] for item in result.items()]
        lines = (tag("tr", tag("th", key, scope="row"), tag("td", value)) for key, value in rows)
        yield Part(tag("table", lines), table(language, ["", ""], rows, ()))
    elif type(result) in (list, tuple) and result and all(type(row) is dict for row in result):
        head = list(dict.fromkeys(key for row in result for key in row))
        rows = [[_cell(row.get(key, ""), language) for key in head] for row in result]
        yield from parts(str(table(language, list(map(str, head)), rows, ())), language)
    elif type(result) in (list, tuple):
        for each in result:
            yield from parts(each, language)
    else:
        yield displayed(_bundle(result))


def displayed(bundle: Mapping[str, Any]) -> Part:
    """The richest form in a MIME bundle. As in any notebook, an object's HTML is trusted."""
    if html := bundle.get("text/html"):
        return Part(tag("div", Markup(html)), html)
    if words := bundle.get("text/markdown") or bundle.get("text/latex"):
        return Part(tag("div", prose(words)), words)
    plain = bundle.get("text/plain", "")
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if data := bundle.get(kind):
            data = data.encode() if kind == "image/svg+xml" else data
            address = f"data:{kind};base64,{data if isinstance(data, str) else _base64(data)}"
            return Part(tag("img", src=address, alt=plain), f"![]({address})")
    return printed(plain)


def printed(text: str) -> Part:
    return Part(tag("pre", text.rstrip()), f"```\n{text.rstrip()}\n```")


def _base64(data: bytes) -> str:
    return b64encode(data).decode()


def _bundle(result: object) -> Mapping[str, Any]:
    formatter: Any = DisplayFormatter()
    formatter.ipython_display_formatter.enabled = False
    bundle: Mapping[str, Any] = formatter.format(result)[0]
    return bundle


def _are_numbers(result: Any) -> bool:
    is_row = type(result) in (list, tuple, range) or getattr(result, "ndim", 0) == 1
    is_row &= not hasattr(result, "to_frame")  # A pandas series has labels too.
    return is_row and len(result) > 0 and all(isinstance(each, Real) for each in result)


def _cell(value: Any, language: str) -> str:
    if _are_numbers(value):
        between = "; " if Text("number.decimal").say(language) == "," else ", "
        return between.join(written(each, language) for each in value)
    return " ".join(written(value, language).split("\n"))
