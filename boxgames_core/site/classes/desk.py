"""The document of the teacher's own view. The server's `Desk` fills its parts."""

from collections.abc import Iterator

from boxgames_core.classroom.printout import SIGNS, badge
from boxgames_core.classroom.progress import STUCK_AFTER
from boxgames_core.classroom.screens.desk_controls import command, confirmed
from boxgames_core.classroom.screens.desk_grid import presence
from boxgames_core.classroom.state import Plan
from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.site import emblem, notebook_index
from boxgames_core.site.classes.hand_in import file_chooser, file_words
from boxgames_core.site.classes.shell import shell
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text

_TABS = ("step", "class", "more")


def desk_page(frame: Frame, plan: Plan) -> Document:
    def say(key: str) -> str:
        return frame.say(Text(f"desk.{key}"))

    phone = tag("button", say("phone"), type="button", class_="button", data_open="phone")
    tabs = (tag("button", say(f"tab.{name}"), type="button", data_tab=name) for name in _TABS)
    step = (
        _part("step"),
        tag("details", tag("summary", say("lesson_notes")), _part("notes", "prose")),
        tag("details", tag("summary", say("chooser")), _part("chooser"), open=not plan.lesson),
        tag("p", _sheets(frame, plan), class_="row"),
    )
    panels = step, (_part("pace"), _legend(frame), _part("grid")), _more(frame, plan, phone)
    return shell(
        frame,
        Text("desk.title", code=plan.code),
        "desk",
        tag("header", _part("head"), phone, tag("nav", tabs)),
        tag("div", data_part="trouble", role="status"),
        tag(
            "main", (tag("div", p, data_panel=name) for name, p in zip(_TABS, panels, strict=True))
        ),
        tag("footer", data_part="bar"),
        _dialog(frame, "steps", tag("h2", say("steps"))),
        _dialog(frame, "phone", tag("h2", say("phone"))),
        _dialog(frame, "details"),
        tag("p", id="said", role="alert"),
        script="desk.js",
        styles=(
            "class_board.css",
            "desk_work.css",
            "desk_forms.css",
            "desk.css",
            "class_tournament.css",
        ),
        setup={"code": plan.code, "files": file_words(frame)},
    )


def _part(name: str, kind: str | None = None) -> Markup:
    return tag("div", data_part=name, class_=kind)


def _dialog(frame: Frame, name: str, title: Child = None) -> Markup:
    label = frame.say(Text("site.close"))
    close = tag("button", icon(icons.CLOSE), class_="round", aria_label=label, data_close=True)
    return tag("dialog", close, tag("div", title, _part(name), class_="inside"), data_dialog=name)


def _link(frame: Frame, plan: Plan, label: Text, drawing: Markup, *to: str) -> Markup:
    href = frame.link("classes", plan.code, *to)
    return tag("a", icon(drawing), frame.say(label), href=href, target="_blank", class_="button")


def _sheets(frame: Frame, plan: Plan) -> Iterator[Markup]:
    book = notebook_index.find(plan.lesson, plan.language, frame.settings.notebooks)
    for kind in ("notes", "answers"):
        if book and getattr(book, kind):
            yield _link(frame, plan, Text(f"site.handout.{kind}"), icons.BOOK, kind)


def _legend(frame: Frame) -> Markup:
    def attendance(is_here: bool, word: Text) -> Markup:
        return tag("span", presence(is_here, frame.language), frame.say(word), class_="badge")

    signs = (
        attendance(True, Text("desk.status.here")),
        attendance(False, Text("desk.status.away")),
        (badge(status, frame.language) for status in SIGNS),
    )
    meaning = frame.say(Text("desk.legend", tries=STUCK_AFTER))
    return tag("div", tag("p", signs, class_="tally"), tag("p", meaning), class_="legend")


def _more(frame: Frame, plan: Plan, phone: Markup) -> Markup:
    def say(key: str) -> str:
        return frame.say(Text(f"desk.{key}"))

    def section(title: str, *content: Child) -> Markup:
        return tag("section", tag("h2", say(title)), content, class_="card")

    results = frame.link("classes", plan.code, "results.csv")
    excel = {"href": results, "download": "", "data_results": True, "class_": "button go"}
    outputs = (
        tag("a", icon(icons.DOWNLOAD), say("results.excel"), **excel),
        _link(frame, plan, Text("desk.results.print"), emblem.PRINT, "print"),
    )
    plain = tag("a", say("results.plain"), href=f"{results}?plain", download="")
    screens = phone, _link(frame, plan, Text("desk.projector"), icons.EYE)
    ways = (
        tag("a", say("mine"), href=frame.link("classes")),
        tag("a", frame.say(Text("class.data.link")), href=frame.link("class-data")),
    )
    delete = command({"do": "delete"}, say("delete.yes"), kind="button danger")
    return join(
        section("results", tag("p", outputs, class_="row"), tag("p", plain, class_="links")),
        section("screens", tag("p", screens, class_="row")),
        section("homework", _part("homework")),
        section(
            "keeping",
            _part("keeping"),
            tag("p", ways, class_="links"),
            confirmed(say("delete"), say("delete.sure"), delete),
        ),
        section("files", tag("p", say("files.here")), file_chooser(frame)),
    )
