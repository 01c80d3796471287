"""The two small pages by which a pupil gets in: the code, and then the name."""

from boxgames_core.classroom.codes import CODE_LENGTH
from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Child, Markup, tag
from boxgames_core.site import emblem
from boxgames_core.site.classes.shell import shell
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text


def code_page(frame: Frame, typed: str = "", trouble: Text | None = None) -> Document:
    """With a code that was `typed`, it says that no class has it, unless `trouble` says more."""
    typed = typed[:40]
    if typed and not trouble:
        trouble = Text("class.join.unknown", code=typed)
    field = _field(
        "code",
        value=typed,
        placeholder="·" * CODE_LENGTH,
        autocapitalize="characters",
        data_empty=frame.say(Text("class.join.code.empty", letters=CODE_LENGTH)),
    )
    form = _form(frame, Text("class.join.code"), field, Text("class.join.next"), trouble)
    return _page(frame, tag("h1", frame.say(Text("class.join.title"))), form)


def name_page(frame: Frame, code: str, title: str = "", is_locked: bool = False) -> Document:
    """A locked class still asks for a name, as the teacher may have freed that pupil's seat."""
    field = _field("name", autocapitalize="words", data_empty=frame.say(Text("class.name.empty")))
    trouble = Text("class.locked") if is_locked else None
    return _page(
        frame,
        tag("p", code, class_="class-chip"),
        tag("h1", title or frame.say(Text("class.join.title"))),
        _form(frame, Text("class.join.name"), field, Text("class.join.go"), trouble),
        code=code,
    )


def _field(name: str, **more: object) -> Markup:
    plain = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}
    about = {"enterkeyhint": "go", "aria_describedby": "trouble"}
    return tag("input", name=name, id=name, **plain, **about, **more)


def _form(frame: Frame, label: Text, field: Markup, action: Text, trouble: Text | None) -> Markup:
    return tag(
        "form",
        tag("label", frame.say(label), field),
        tag("p", frame.say(trouble) if trouble else None, id="trouble", role="alert"),
        tag("button", frame.say(action), icon(icons.NEXT), class_="button go"),
        hidden=True,  # Until the script is there.
    )


def _page(frame: Frame, *content: Child, code: str = "") -> Document:
    stored = tag("a", frame.say(Text("class.data.link")), href=frame.link("class-data"))
    other = code and tag("a", frame.say(Text("class.join.other")), href=frame.file("join"))
    return shell(
        frame,
        Text("class.join.title"),
        "class-join",
        tag("main", emblem.logo(), content, class_="card"),
        tag("footer", tag("p", other, stored, class_="links")),
        script="class_join.js",
        setup={"code": code, "unreachable": frame.say(Text("class.unreachable"))},
    )
