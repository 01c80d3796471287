"""The document round every page of a class."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from boxgames_core import browser
from boxgames_core.scene.markup import Child, Markup, json_script, tag
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text, Words

_PACKAGE = Path(__file__).parents[2]
_SHARED = ("browser/static/theme.css", "site/static/base.css", "browser/static/class.css")


def shell(
    frame: Frame,
    title: Words,
    kind: str,
    *content: Child,
    script: str | None = None,
    styles: Sequence[str] = (),
    setup: Mapping[str, object] | None = None,
) -> Document:
    """`kind` is the body's class, and `script` a module in browser/static, which finds `setup` in
    the element of that name. A style sheet is named from there too, or by its path in the package.
    """
    words = {
        "reconnecting": frame.say(Text("browser.reconnecting")),
        "full": frame.say(Text("class.line.full")),
    }
    head = frame.head(
        frame.say(title),
        tag("meta", name="robots", content="noindex"),
        tag("style", Markup(_styles(*_SHARED, *styles))),
    )
    body = tag(
        "body",
        content,
        tag("noscript", tag("p", frame.say(Text("server.needs_script")), class_="class-notice")),
        json_script({"base": frame.file(""), "line": words, **(setup or {})}, id="setup"),
        script and tag("script", Markup(browser.module(script)), type="module"),
        class_=kind,
    )
    return frame.document(head, body)


def step_styles() -> tuple[str, ...]:
    """For a page that shows a lesson's steps, with their cards, figures and boards."""
    boards = ("layout.css", "parts.css", "window.css", "dialogs.css", "taken.css", "set_up.css")
    cards = ("lessons/static/card.css", "lessons/static/controls.css")
    ours = sorted(
        p.name for k in ("board", "figure") for p in browser.STATIC.glob(f"class_{k}*.css")
    )
    return (*boards, *cards, *ours, "class_steps.css", "class_tournament.css")


@cache
def _styles(*names: str) -> str:
    paths = (_PACKAGE / name if "/" in name else browser.STATIC / name for name in names)
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
