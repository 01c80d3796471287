"""The worksheet, its answers and the teacher's notes, each as one HTML file that prints well."""

import re
from pathlib import Path

from boxgames_core.scene.markdown import document
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.text import Text

_STYLE = Markup((Path(__file__).parent / "handout.css").read_text(encoding="utf-8"))
_ANSWER = re.compile(r"^>>(\d*) ?(.*(?:\n>> .*)*)", re.MULTILINE)


def worksheet(text: str, title: str, language: str) -> str:
    """In place of each answer stand lines to write on."""

    def lines(answer: re.Match[str]) -> str:
        return "\n" + '<div class="line"></div>' * int(answer[1] or 2) + "\n"

    return _page("worksheet", title, _ANSWER.sub(lines, text), language)


def answers(text: str, title: str, language: str) -> str:
    def shown(answer: re.Match[str]) -> str:
        words = answer[2].replace("\n>> ", "\n")
        return f'\n<div class="answer">\n\n{words}\n\n</div>\n'

    return _page("answers", title, _ANSWER.sub(shown, text), language)


def notes(text: str, solutions: list[str], code: list[str], title: str, language: str) -> str:
    parts = [text]
    if solutions:
        parts += ["## " + Text("lesson.sheet.solutions").say(language), *solutions]
    if code:
        parts += ["## " + Text("lesson.sheet.code").say(language)]
        parts += [f"```python\n{solution}\n```" for solution in code]
    return _page("notes", title, "\n\n".join(parts), language)


def _page(kind: str, title: str, markdown: str, language: str) -> str:
    def say(key: str) -> str:
        return Text(f"lesson.sheet.{key}").say(language)

    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{say(kind)}: {title}"),
        tag("style", _STYLE),
    )
    blanks = [tag("span", say(key), class_="blank") for key in ("name", "date")]
    header = tag("header", tag("b", f"Boxgames · {say(kind)}"), blanks * (kind == "worksheet"))
    # Each heading keeps its task together on a printed page.
    parts = re.split("(?=<h2)", document(markdown, anchors=False))
    main = tag("main", tag("h1", title), (tag("section", Markup(part)) for part in parts if part))
    page = tag("html", head, tag("body", header, main, class_=kind), lang=language)
    return f"<!doctype html>\n{page}\n"
