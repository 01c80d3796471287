"""What a browser without the teacher's key gets: a number to type into one that has it."""

from boxgames_core.scene.markup import tag
from boxgames_core.site import emblem
from boxgames_core.site.classes.shell import shell
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text


def lead_page(frame: Frame, code: str) -> Document:
    title = frame.say(Text("desk.lead.title", code=code))
    main = tag(
        "main",
        emblem.logo(),
        tag("h1", title),
        tag("output", "····", id="pin"),
        tag("p", frame.say(Text("desk.lead.how"))),
        tag("p", role="alert", class_="bad"),
        frame.button(Text("desk.lead.pupil"), frame.file(f"join/{code}")),
    )
    setup = {"code": code, "unreachable": frame.say(Text("class.unreachable"))}
    looks = ("desk_forms.css",)
    return shell(
        frame, title, "notice leading", main, script="desk_lead.js", styles=looks, setup=setup
    )
