"""How a teacher brings their phone in. Nothing here is secret, so the projector may show it."""

from boxgames_core.classroom.screens.context import Context
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.qr import qr_code
from boxgames_core.text import Text


def pairing(code: str, context: Context, form: Markup) -> Markup:
    """The form sends the four digits, in the way of its screen."""
    language = context.language
    if not context.is_open_to_room:
        return tag("p", Text("desk.closed").say(language))
    link = f"{context.join_url.rpartition('join/')[0]}{language}/classes/{code}/lead"
    scan = tag("p", Text("desk.phone.scan").say(language))
    return join(scan, qr_code(link, link), tag("p", link, class_="address"), form)
