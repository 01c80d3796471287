"""Step 0 on the projector: how to join, and who has."""

from boxgames_core.classroom import seats
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.screens.context import Context
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.qr import qr_code
from boxgames_core.text import Text

_NAMES_SHOWN = 36


def invitation(room: Classroom, context: Context, *, has_hook: bool) -> Markup:
    """One element of a page has `data-class-code`."""
    code, language = room.plan.code, context.language
    address = context.join_url.removeprefix("http://").removeprefix("https://").rpartition("/")[0]
    steps = tag(
        "div",
        tag("p", Text("class.lobby.open").say(language)),
        tag("p", address, class_="class-address", style=f"--letters:{len(address)}"),
        tag("p", Text("class.lobby.type").say(language)),
        tag("p", code, class_="class-code", data_class_code=has_hook and code),
    )
    scan = qr_code(context.join_url, Text("class.lobby.scan").say(language))
    return tag("div", steps, scan, class_="class-invitation")


def lobby(room: Classroom, context: Context) -> Markup:
    language, labels = context.language, list(seats.labels(room).items())
    title = room.deck.title or room.plan.name or Text("class.join.title").say(language)
    names = [tag("li", name, data_key=number) for number, name in labels[-_NAMES_SHOWN:]]
    joined = Text("class.lobby.joined", count=len(labels)) if labels else Text("class.lobby.nobody")
    count = tag("li", joined.say(language), class_="class-joined", data_key="count")
    return join(
        tag("h1", title),
        invitation(room, context, has_hook=True),
        _obstacle(room, context),
        tag("ul", count, names, class_="class-names", data_crowded=len(labels) > 16),
    )


def _obstacle(room: Classroom, context: Context) -> Markup | None:
    if room.plan.locked:
        words, remedy = Text("class.lobby.locked"), None
    elif context.is_open_to_room:
        return None
    elif "origin" in room.parts:
        words, remedy = Text("class.lobby.only_here.python"), "lesson.classroom(open_to_room=True)"
    else:
        words, remedy = Text("class.lobby.only_here"), "--host 0.0.0.0"
    code = remedy and tag("code", remedy)
    return tag("p", words.say(context.language), " ", code, class_="class-obstacle")
