"""What the author of a lesson must put right."""

from textwrap import shorten

from boxgames_core.text import Text


class HandoutError(Exception):
    def __init__(self, text: Text) -> None:
        super().__init__(text.say("en"))
        self.text = text


def in_cell(number: int, content: str, text: Text) -> Text:
    """Jupyter shows no cell's number, so its first words go along."""
    start = shorten(content, 50, placeholder=" …")
    return Text("handouts.in_cell", number=number, start=start, remark=text)
