"""Peg solitaire as text: 33 of `o` and `.` for a position, `d2-d4` for a jump.

Columns are a to g, rows 1 to 7 from the top.
"""

import re
from collections.abc import Collection

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.typed import drawing, excerpt, tidy

ROWS = tuple(
    tuple(f"{column}{row}" for column in ("abcdefg" if 3 <= row <= 5 else "cde"))
    for row in range(1, 8)
)
HOLES = tuple(hole for row in ROWS for hole in row)

_JUMP = re.compile(r"([a-z]) ?([0-9]) ?(?:-+>?|[>→x:,/])? ?([a-z]) ?([0-9])")
_SPELLINGS = str.maketrans(dict.fromkeys("·-_", ".") | dict.fromkeys("/|,;[]\ufe0f"))
_SOLID, _HOLLOW = "x1*#●•⚫", "o0○◯⚪"
_SQUARE = tuple(f"{column}{row}" for row in range(1, 8) for column in "abcdefg")


def read_jump(text: str) -> tuple[str, str]:
    """Where a jump starts and where it lands. The rules decide whether those are holes."""
    text = tidy(text)
    if not (found := _JUMP.fullmatch(text.lower())):
        raise InvalidText("sol.invalid.move", text=excerpt(text))
    return found[1] + found[2], found[3] + found[4]


def read_pegs(text: str) -> frozenset[str]:
    signs = _signs(text)
    peg = _peg(signs)
    if len(signs) != len(HOLES):
        raise InvalidText("sol.invalid.length", count=len(signs))
    return frozenset(hole for hole, sign in zip(HOLES, signs, strict=True) if sign == peg)


def _signs(text: str) -> str:
    """A sign for each hole, without the names of rows and columns, and without filled corners."""
    rows = ["".join(line.translate(_SPELLINGS).split()) for line in drawing(text)]
    rows = [row for row in rows if row not in ("", "abcdefg")]
    if "".join(row[0] for row in rows) in ("1234567", "7654321"):
        rows = [row[1:] for row in rows]
    signs = "".join(rows)
    if len(signs) == len(_SQUARE):
        square = dict(zip(_SQUARE, signs, strict=True))
        if len({sign for place, sign in square.items() if place not in HOLES}) == 1:
            return "".join(square[hole] for hole in HOLES)
    return signs


def _peg(signs: str) -> str:
    """The sign for a peg: the one beside the dots, or the solid one beside a hollow one."""
    used = list(dict.fromkeys(signs.replace(".", "")))
    if stranger := next((sign for sign in used if sign not in _SOLID + _HOLLOW), None):
        raise InvalidText("sol.invalid.sign", sign=stranger)
    if len(used) < 2:
        return "".join(used)
    solid = [sign for sign in used if sign in _SOLID]
    if len(used) > 2 or "." in signs or len(solid) != 1:
        raise InvalidText("sol.invalid.sign", sign=min(used, key=signs.count))
    if "o" in used and signs.count("o") > signs.count(solid[0]):  # our own sign for a peg
        raise InvalidText("sol.invalid.which", sign=solid[0])
    return solid[0]


def read_holes(text: str) -> frozenset[str]:
    holes = re.findall("[^ ,;/]+", tidy(text).lower())
    for hole in holes:
        if hole not in HOLES:
            raise InvalidText("sol.invalid.hole", text=excerpt(hole))
    return frozenset(holes)


def write_pegs(pegs: Collection[str]) -> str:
    return "".join("o" if hole in pegs else "." for hole in HOLES)
