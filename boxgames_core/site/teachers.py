"""The teachers' page: each lesson with its worksheet and, if the host allows, its solutions."""

import re
from pathlib import Path

from boxgames_core.games import GAMES
from boxgames_core.scene import icons
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.site import emblem, notebook_index
from boxgames_core.site.frame import Frame
from boxgames_core.site.front import lesson_picture, live_class, teach_button
from boxgames_core.site.lesson_map import lesson_map
from boxgames_core.site.settings import Document, Settings
from boxgames_core.text import Text

_BACK = Markup(
    ".back { display: flex; flex-wrap: wrap; gap: 0 1.5em; margin-bottom: 0.5em }"
    ".back a { padding-block: 12px; color: #0a7049; font-weight: 600 }"
    "@media screen { table { display: block; overflow-x: auto } }"
    ".back a:first-child::before { content: '← ' }"
    "@media print { .back { display: none } }"
)


def handouts(settings: Settings, book: notebook_index.Notebook) -> dict[str, Path]:
    """A lesson's published sheets, by the word for each in its address."""
    sheets = {"worksheet": book.worksheet}
    if settings.teachers:
        sheets |= {"answers": book.answers, "notes": book.notes}
    return {kind: path for kind, path in sheets.items() if path}


def handout_button(frame: Frame, book: notebook_index.Notebook, kind: str) -> Markup:
    return frame.button(Text(f"site.handout.{kind}"), frame.link(kind, book.name), emblem.PRINT)


def handout_page(frame: Frame, book: notebook_index.Notebook, sheet: Path) -> Document:
    """The sheet as it is printed, and above it the ways back."""
    ways = {
        frame.link("lesson", book.name): book.title,
        frame.link("teachers"): frame.say(Text("site.teachers")),
        frame.link(): frame.say(Text("site.home")),
    }
    links = tag("nav", (tag("a", label, href=link) for link, label in ways.items()), class_="back")
    bar = join(tag("style", _BACK), links).encode()
    return Document(
        re.sub(rb"<body[^>]*>", lambda body: body[0] + bar, sheet.read_bytes(), count=1)
    )


def teachers_page(frame: Frame) -> Document:
    shown = frame.settings.teachers
    solutions = [Text("site.teachers.shown") if shown else Text("site.teachers.withheld")]
    if frame.settings.has_classes and not shown:
        solutions.append(Text("site.class.sheets"))
    books = notebook_index.lessons(frame.language, frame.settings.notebooks)
    rules = (
        frame.button(game.title, frame.link("rules", game.name), emblem.PRINT)
        for game in GAMES.values()
        if "rules" in game.pages
    )
    opening = tag(
        "div",
        tag("h1", frame.say(Text("site.teachers"))),
        tag("p", frame.say(Text("site.teachers.lead")), class_="lead"),
        tag("p", " ".join(map(frame.say, solutions)), class_="ours"),
        class_="opening",
    )
    return frame.page(
        Text("site.teachers"),
        "sheet teachers",
        opening,
        live_class(frame),
        lesson_map(frame, books),
        tag("div", (_lesson(frame, book) for book in books), class_="steps"),
        tag("h2", frame.say(Text("site.teachers.rules"))),
        tag("p", rules, class_="row"),
    )


def _lesson(frame: Frame, book: notebook_index.Notebook) -> Markup:
    buttons = [
        frame.button(Text("site.teachers.open"), frame.link("lesson", book.name), icons.NEXT, "go"),
        teach_button(frame, book),
        *(handout_button(frame, book, kind) for kind in handouts(frame.settings, book)),
    ]
    words = tag(
        "div",
        tag("div", tag("h2", book.title), class_="heading"),
        tag("p", book.question) if book.question != book.title else None,
        tag("p", buttons, class_="row"),
    )
    figure = tag("figure", lesson_picture(frame, book))
    return tag("section", words, figure, class_="card step", id=book.name)
