"""The board's ES module and style sheet, each put together from the files in static/."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"

_IMPORT = re.compile(r'^import .* from "\./(\w+\.js)";\n', re.MULTILINE)


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def module() -> str:
    """board.js with its imports in place, because a widget is handed over as one text."""
    return _IMPORT.sub(lambda match: _read(match[1]), _read("board.js"))


@cache
def stylesheet() -> str:
    return "\n".join(map(_read, ("theme.css", "layout.css", "parts.css", "dialogs.css")))
