"""The board's ES module and style sheet, each put together from the files in static/."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"

_IMPORT = re.compile(r'^import .* from "\./(\w+\.js)";\n', re.MULTILINE)


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def module(name: str) -> str:
    """A module with all that it imports in place: a widget is handed over as one text, and a
    tablet on bad Wi-Fi should ask only once."""
    included: set[str] = set()

    def include(name: str) -> str:
        if name in included:
            return ""
        included.add(name)
        return _IMPORT.sub(lambda match: include(match[1]), _read(name))

    return include(name)


@cache
def stylesheet(*more: str) -> str:
    """The board's styles, and perhaps those of the page round it."""
    sheets = ("theme.css", "layout.css", "parts.css", "window.css", "dialogs.css", "taken.css")
    return "\n".join(map(_read, (*sheets, "shared.css", "set_up.css", *more)))
