"""The button that loads handed-in files, and the words for its report. desk_files.js does it."""

from boxgames_core.classroom.hand_ins import MOST_MEGABYTES
from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.site.frame import Frame
from boxgames_core.text import Text

_SAID = (
    *("new", "updated", "known", "left_out", "progress", "total", "open"),
    *("large", "unreadable", "foreign", "no_lesson"),
)


def file_chooser(frame: Frame) -> Markup:
    label = frame.say(Text("desk.files.choose"))
    return tag(
        "div",
        tag("button", icon(icons.SHARE), label, type="button", class_="button"),
        tag("input", type="file", multiple=True, hidden=True),
        tag("p", role="status"),
        tag("ul"),
        id="files",
    )


def file_words(frame: Frame) -> dict[str, object]:
    """The browser fills in what begins with #."""
    gaps = {name: f"#{name}" for name in ("name", "cause", "done", "total")}
    words = {key: frame.say(Text(f"desk.file.{key}", most=MOST_MEGABYTES, **gaps)) for key in _SAID}
    unreachable = frame.say(Text("class.unreachable"))
    return {"words": {**words, "unreachable": unreachable}, "most": MOST_MEGABYTES * 10**6}
