"""A pupil's page in a class. The server's `Tablet` fills it."""

from functools import lru_cache

from boxgames_core.cards.card import MOST_EVENTS, MOST_LETTERS
from boxgames_core.scene.markup import tag
from boxgames_core.site.classes.shell import shell, step_styles
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text

_CARDS = {
    "sending": Text("class.card.sending"),
    "waiting": Text("class.card.unsent"),
    "full": Text("card.full", most=MOST_EVENTS),
    "long": Text("card.long", most=MOST_LETTERS),
}


@lru_cache(maxsize=32)
def tablet_page(frame: Frame, code: str) -> Document:
    """The same for all pupils of the class."""
    return shell(
        frame,
        Text("class.tablet.title", code=code),
        "class-tablet",
        tag("div", id="screen"),
        script="class_tablet.js",
        styles=(*step_styles(), "class_tablet.css"),
        setup={"code": code, "cards": {key: frame.say(text) for key, text in _CARDS.items()}},
    )
