"""The two small pages with which the server stands in for one of a class."""

from boxgames_core.scene.markup import Child, tag
from boxgames_core.site import Document
from boxgames_core.site.frame import Frame
from boxgames_core.text import Text


def notice(frame: Frame, words: Text) -> Document:
    return _page(
        frame,
        Text("class.notice"),
        tag("p", frame.say(words), role="alert", class_="lead"),
        tag("p", frame.button(Text("site.home"), frame.link()), class_="row"),
    )


def password_page(frame: Frame, trouble: Text | None = None) -> Document:
    field = tag(
        "input",
        type="password",
        name="password",
        autocomplete="current-password",
        aria_label=frame.say(Text("class.password")),
        required=True,
        autofocus=True,
        style="font: inherit; padding: 0.6em; min-width: 0; max-width: 100%",
    )
    button = tag("button", frame.say(Text("class.password.go")), class_="button go")
    return _page(
        frame,
        Text("class.password"),
        tag("p", frame.say(trouble or Text("class.password.why")), role="status", class_="lead"),
        tag("form", field, button, method="post", class_="row"),
    )


def _page(frame: Frame, title: Text, *content: Child) -> Document:
    home = Frame(frame.settings, frame.language, frame.language)
    opening = tag("div", tag("h1", frame.say(title)), content, class_="opening")
    return home.page(title, "sheet", opening)
