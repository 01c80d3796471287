"""A class's results to print: each pupil begins a new sheet."""

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.printout import sheets, title_of
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import tag
from boxgames_core.site import emblem
from boxgames_core.site.classes.shell import shell
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text


def print_page(frame: Frame, room: Classroom) -> Document:
    """With `#pupil-<number>` after its address, it has only that pupil's sheet."""
    title, label = title_of(room, frame.language), frame.say(Text("work.print"))
    tools = (
        tag("button", icon(emblem.PRINT), label, type="button", class_="button go", id="print"),
        frame.button(Text("desk.view"), frame.link("classes", room.plan.code, "desk")),
    )
    nobody = tag("p", frame.say(Text("desk.nobody")))
    return shell(
        frame,
        title,
        "printed",
        tag("header", tag("h1", title), tag("p", tools, class_="row")),
        tag("main", sheets(room, frame.language) or nobody),
        script="desk_print.js",
        styles=("desk_work.css", "desk_print.css"),
    )
