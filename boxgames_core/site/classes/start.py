"""The page that starts a class. Its script does that, so a crawler or a preview starts none."""

from boxgames_core.scene.markup import tag
from boxgames_core.site import emblem
from boxgames_core.site.classes.shell import shell
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text


def start_page(frame: Frame, lesson: str = "") -> Document:
    title = frame.say(Text("class.start.title"))
    ways_on = tag(
        "div",
        tag("button", frame.say(Text("class.start.again")), type="button", class_="button go"),
        frame.button(Text("site.home"), frame.link()),
        class_="row",
        hidden=True,
    )
    main = tag("main", emblem.logo(), tag("h1", title), tag("p", role="alert"), ways_on)
    setup = {
        "wanted": {"language": frame.language, "lesson": lesson},
        "title": title,
        "failed": frame.say(Text("class.start.failed")),
        "unreachable": frame.say(Text("class.unreachable")),
    }
    return shell(frame, title, "notice class-start", main, script="class_start.js", setup=setup)
