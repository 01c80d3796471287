"""Why a class does not do what it is asked."""

from boxgames_core.text import Text


class Refused(Exception):
    """Nothing has changed. `text` tells the sender why."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.say("en"))
        self.text = text


class NotNow(Refused):
    """The same request may pass later, so its sender keeps it."""


class NotStored(NotNow):
    """The class's file cannot be read or written."""


def malformed() -> Refused:
    return Refused(Text("class.malformed"))
