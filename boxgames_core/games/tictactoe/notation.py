"""Tic-tac-toe as text: `XO./.X./...` for a position, `1` to `9` for a move."""

import re

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.typed import drawing, excerpt, tidy

_SIGNS = {"X": "x×✕✖❌", "O": "o0○◯⭕", ".": "-_·*□⬜", "|": "│┃¦\t,;"}
_SPELLINGS = str.maketrans(
    {other: sign for sign, others in _SIGNS.items() for other in others} | {"\ufe0f": None}
)
_RULER = re.compile(r"[-_=+|\s\u2500-\u257f]+")


def read_field(text: str) -> int:
    text = tidy(text)
    if not re.fullmatch("[1-9]", text):
        raise InvalidText("ttt.invalid.move", text=excerpt(text))
    return int(text)


def read_fields(text: str) -> str:
    """Nine signs in a row, or a grid, whose free fields may be blank or show their numbers."""
    lines = drawing(text)
    cells = _cells(lines) or list(re.sub(r"[\s/|\[\]]", "", "".join(lines).translate(_SPELLINGS)))
    fields = "".join("." if cell == str(n) else cell for n, cell in enumerate(cells, 1))
    if re.fullmatch("[XO.]{6,8}|[XO.]{10,12}", fields):
        raise InvalidText("ttt.invalid.length", count=len(fields))
    if not re.fullmatch("[XO.]{9}", fields):
        raise InvalidText("ttt.invalid.position", text=excerpt(tidy(text)))
    return fields


def _cells(lines: list[str]) -> list[str]:
    """The nine cells of a grid or a list, or none."""
    if (whole := "".join(lines).strip()).startswith("[") and "," in whole:
        lines = [re.sub(r"[\[\]]", "", whole)]
    rows = lines[0].split("/") if len(lines) == 1 else _without_rulers(lines)
    cells: list[str] = []
    for row in (row.translate(_SPELLINGS) for row in rows):
        parts = row.split("|") if "|" in row else re.findall(r"\[(.?)\]", row) or list(row)
        if len(parts) == 5 and not (parts[0] + parts[4]).strip():  # a frame
            parts = parts[1:4]
        if len(parts) * len(rows) != 9:
            return []
        cells += [part.strip(" .") or "." for part in parts]
    return cells if all(re.fullmatch("[XO.1-9]", cell) for cell in cells) else []


def _without_rulers(lines: list[str]) -> list[str]:
    """`---` may be a line of the grid or three free fields. Its place tells which."""
    places = {4: (0, 2, 3), 5: (0, 2, 4), 7: (1, 3, 5), 9: (1, 4, 7)}.get(len(lines), ())
    rulers = (line for index, line in enumerate(lines) if index not in places)
    return [lines[i] for i in places] if places and all(map(_RULER.fullmatch, rulers)) else lines


def write_fields(fields: str) -> str:
    return "/".join((fields[:3], fields[3:6], fields[6:]))
