"""Tells a school what a class or a shared table stores, where, and for how long."""

from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.site import emblem
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text

_TOPICS = ("what", "where", "time", "who", "cookies", "delete", "tables")


def data_page(frame: Frame) -> Document:
    span = frame.settings.keep_span

    def topic(name: str) -> Markup:
        words = frame.say(Text(f"class.data.{name}.text", span=span))
        return tag("section", tag("h2", frame.say(Text(f"class.data.{name}"))), tag("p", words))

    label = frame.say(Text("work.print"))
    button = tag(
        "button", icon(emblem.PRINT), label, type="button", class_="button", data_print=True
    )
    opening = (
        tag("h1", frame.say(Text("class.data.title"))),
        tag("p", frame.say(Text("class.data.lead")), class_="lead"),
    )
    return frame.page(
        Text("class.data.title"),
        "sheet stored",
        tag("div", opening, class_="opening"),
        map(topic, _TOPICS),
        tag("p", button, class_="row"),
    )
