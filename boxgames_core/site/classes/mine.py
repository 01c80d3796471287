"""A teacher's classes, to reopen, and the way from handed-in files to a new one."""

from collections.abc import Sequence

from boxgames_core import browser
from boxgames_core.classroom.printout import day
from boxgames_core.classroom.state import Plan
from boxgames_core.scene import icons
from boxgames_core.scene.markup import Markup, json_script, tag
from boxgames_core.site import notebook_index
from boxgames_core.site.classes.hand_in import file_chooser, file_words
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import LANGUAGES, Text


def classes_page(frame: Frame, classes: Sequence[tuple[Plan, float]]) -> Document:
    """Each class comes with the time at which it expires."""

    def say(key: str) -> str:
        return frame.say(Text(f"desk.{key}"))

    ways = (
        frame.button(Text("site.class.choose"), frame.link("teachers"), icons.BOOK, "go"),
        frame.button(Text("site.class.free"), frame.link("class"), icons.NEW),
    )
    opening = (
        tag("h1", say("mine")),
        tag("p", say("mine.lead" if classes else "mine.none"), class_="lead"),
        tag("p", ways, class_="row"),
    )
    field = tag(
        "input", name="code", required=True, autocapitalize="characters", autocomplete="off"
    )
    other = tag("label", say("mine.code"), field), tag("button", say("next"), class_="button")
    setup = {"base": frame.file(""), "files": file_words(frame), "lessons": _lessons(frame)}
    styles = (browser.STATIC / "desk_forms.css").read_text(encoding="utf-8")
    return frame.page(
        Text("desk.mine"),
        "sheet mine",
        tag("div", opening, class_="opening"),
        tag("ul", (_entry(frame, *each) for each in classes), class_="classes"),
        tag("section", tag("h2", say("files")), tag("p", say("files.new")), file_chooser(frame)),
        tag("section", tag("h2", say("mine.other")), tag("form", other, id="other")),
        json_script(setup, id="setup"),
        tag("script", Markup(browser.module("desk_mine.js")), type="module"),
        head=tag("style", Markup(styles)),
    )


def _lessons(frame: Frame) -> dict[str, str]:
    """The language of a class for each lesson: the page's, where the lesson has it."""
    languages = sorted(LANGUAGES, key=lambda language: language == frame.language)
    shelves = (notebook_index.notebooks(each, frame.settings.notebooks) for each in languages)
    return {book.name: book.language for books in shelves for book in books}


def _entry(frame: Frame, plan: Plan, expires: float) -> Markup:
    book = notebook_index.find(plan.lesson, plan.language, frame.settings.notebooks)
    lesson = book.title if book else plan.lesson or frame.say(Text("site.class.free"))
    days = {"day": day(plan.created, frame.language), "until": day(expires, frame.language)}
    projector = frame.link("classes", plan.code, language=plan.language)
    ways = (
        frame.button(Text("desk.projector"), projector, icons.EYE, "go"),
        frame.button(Text("desk.view"), frame.link("classes", plan.code, "desk"), icons.GRAPH),
    )
    about = (
        tag("h2", " · ".join(filter(None, (plan.name, lesson)))),
        tag("p", tag("b", plan.code), " · ", frame.say(Text("desk.mine.dates", **days))),
    )
    return tag("li", tag("div", about), tag("p", ways, class_="row"), class_="card")
