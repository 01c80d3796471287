"""Upturn as text.

Moves: `40`, `skip`, `close 22`, `give 1`, `draw`, `keep`, `deal 40`, `penalty 1`.

A position is named parts with semicolons between them. The pool holds the tiles not named, and
parts that have their usual value are left out:

    row: 54 63 71 updown; direction: down; racks: 4 22 36 / 9 20; turn: 0
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeGuard, get_args

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.typed import excerpt, tidy
from boxgames_core.games.upturn.position.moves import DEAL, DRAW, GIVE, KEEP, LAY, PENALTY, Move
from boxgames_core.games.upturn.position.view import TURN, Phase
from boxgames_core.games.upturn.tiles import (
    ALL_NUMBERS,
    ASCENDING,
    DESCENDING,
    EVERY_TILE,
    NUMBERS,
    UNDECIDED,
    Tile,
    Tiles,
    closing_run,
    in_order,
)

_TILES = {str(tile): tile for tile in EVERY_TILE}
_PLAIN_MOVES = (DRAW, KEEP, *LAY.values(), *DEAL.values(), *GIVE, *PENALTY)
_BY_NOTATION = {str(move): move for move in _PLAIN_MOVES}
_KNOWN = frozenset(_PLAIN_MOVES)


def _words(text: str) -> list[str]:
    """Lower-case words, with "Up & Down" and "Double Skip" as one each."""
    text = re.sub(r"up ?(?:&|-|_|and) ?down", "updown", tidy(text).lower())
    return re.sub(r"double[ _-]skip", "doubleskip", text).replace(",", " ").split()


def _tile(word: str) -> Tile:
    if (tile := _TILES.get(word.lstrip("0"))) is None:
        raise InvalidText("up.invalid.tile", text=excerpt(word))
    return tile


def _as_text(tiles: str | Iterable[Tile]) -> str:
    if isinstance(tiles, str) or not isinstance(tiles, Iterable):
        return str(tiles)
    # One more than any box holds is enough to be refused, and ends an endless iterable.
    return " ".join(str(tile) for tile, _ in zip(tiles, range(200), strict=False))


def read_tiles(tiles: str | Iterable[Tile]) -> Tiles:
    return tuple(_tile(word) for word in _words(_as_text(tiles)) if word != "-")


def write_tiles(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles)) or "-"


def read_numbers(numbers: str | Iterable[int]) -> tuple[int, ...]:
    """A set of number tiles. In text, `1-50` stands for a whole stretch."""
    found: list[int] = []
    for word in _words(re.sub(" ?- ?", "-", tidy(_as_text(numbers)))):
        stretch = re.fullmatch("([0-9]{1,2})(?:-([0-9]{1,2}))?", word)
        if not stretch or not 0 < int(stretch[1]) <= int(stretch[2] or stretch[1]):
            raise InvalidText("up.invalid.numbers", text=excerpt(word))
        found += range(int(stretch[1]), int(stretch[2] or stretch[1]) + 1)
    if twice := [number for number in ALL_NUMBERS if found.count(number) > 1]:
        raise InvalidText("up.invalid.numbers", text=twice[0])
    return tuple(sorted(found))


def write_numbers(numbers: Sequence[int]) -> str:
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return " ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


# Moves


def is_move(move: object) -> TypeGuard[Move]:
    """Whether this is a move that some position might allow."""
    if not isinstance(move, Move):
        return False
    try:
        return move in _KNOWN or (move.kind == "close" and move.tiles[-1] in LAY)
    except (TypeError, IndexError):
        raise InvalidText("up.invalid.move", text=excerpt(repr(tuple(move)))) from None


def read_move(text: str, rack: Tiles, last: int) -> Move:
    """The rack and the row's last number say which tiles `close 22` lays."""
    if move := _BY_NOTATION.get(text):
        return move
    words = _words(re.sub("(?<=[a-zA-Z])(?=[0-9])|(?<![0-9])0+(?=[0-9])", " ", tidy(text)))
    match words:
        case ["close", word]:
            tile = _tile(word)
            return Move(
                "close", closing_run(rack, last, tile) if isinstance(tile, int) else (tile,)
            )
        case ["lay", word]:
            return LAY[_tile(word)]
    if move := _BY_NOTATION.get(" ".join(words).replace("up down", "updown")):
        return move
    raise InvalidText("up.invalid.move", text=excerpt(tidy(text)))


# Positions


def _read_count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text):
        raise InvalidText("up.invalid.count", text=excerpt(text))
    return int(text)


def _read_seats(text: str) -> tuple[int, ...]:
    return tuple(map(_read_count, _words(text)))


def _read_racks(text: str) -> tuple[Tiles, ...]:
    return tuple(in_order(read_tiles(rack)) for rack in text.split("/"))


class _Part(NamedTuple):
    field: str
    usual: Any
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def _choice(field: str, values: Mapping[str, object]) -> _Part:
    """A part that is one of a few words. The first is the usual one."""

    def read(word: str) -> object:
        if word not in values:
            raise InvalidText("up.invalid.choice", text=excerpt(word), known=list(values))
        return values[word]

    words = {value: word for word, value in values.items()}
    return _Part(field, next(iter(words)), read, words.__getitem__)


_PARTS = {
    "row": _Part("row", (), read_tiles, write_tiles),
    "direction": _choice("direction", {"none": UNDECIDED, "up": ASCENDING, "down": DESCENDING}),
    "racks": _Part("racks", (), _read_racks, lambda racks: " / ".join(map(write_tiles, racks))),
    "turn": _Part("mover", 0, _read_count),
    "phase": _choice("phase", {phase: phase for phase in (TURN, *get_args(Phase))}),
    "order": _choice("order", {"clockwise": ASCENDING, "anticlockwise": DESCENDING}),
    "gifts": _Part("gifts", 0, _read_count),
    "deal to": _Part("_owed", (), _read_seats, write_tiles),
    "to call": _Part("_callers", (), _read_seats, write_tiles),
    "closed": _Part("closed", (), lambda text: in_order(read_tiles(text)), write_tiles),
    "passes": _Part("_passes", 0, _read_count),
    "turns played": _Part("_turns", 0, _read_count),
    "numbers": _Part("numbers", NUMBERS, read_numbers, write_numbers),
    "after closing": _choice("row_goes_on", {"new row": False, "go on": True}),
}
USUAL = {part.field: part.usual for part in _PARTS.values()}


def write_position(fields: Mapping[str, Any]) -> str:
    def is_written(name: str, part: _Part) -> bool:
        if name == "order" and fields["direction"]:
            return False  # it is the direction
        return name == "turn" or fields[part.field] != part.usual

    return "; ".join(
        f"{name}: {part.write(fields[part.field])}"
        for name, part in _PARTS.items()
        if is_written(name, part)
    )


def read_position(text: str) -> dict[str, Any]:
    """The fields that a position's text names."""
    fields: dict[str, Any] = {}
    for section in filter(str.strip, tidy(text).lower().split(";")):
        name, _, value = (side.strip() for side in section.partition(":"))
        if name not in _PARTS or _PARTS[name].field in fields:
            raise InvalidText("up.invalid.position", text=excerpt(section.strip()))
        fields[_PARTS[name].field] = _PARTS[name].read(value)
    if "racks" not in fields:
        raise InvalidText("up.invalid.position", text=excerpt(tidy(text)))
    return fields


def read_arrangement(
    row: str | Iterable[Tile],
    racks: Sequence[str | Iterable[Tile]],
    turn: int,
    direction: int | None,
    numbers: str | Iterable[int],
) -> dict[str, Any]:
    """The fields that the arguments of `Upturn.arrange` name."""
    if isinstance(racks, str) or not isinstance(racks, Iterable):
        held = _read_racks(str(racks))
    else:
        held = tuple(in_order(read_tiles(rack)) for rack in racks)
    mover = _read_count(str(turn))
    fields = {
        "row": read_tiles(row),
        "racks": held,
        "mover": mover,
        "numbers": read_numbers(numbers),
        "_callers": tuple(s for s, rack in enumerate(held) if len(rack) == 1 and s != mover),
    }
    if direction is not None:
        word = {"1": "up", "-1": "down", "0": "none"}.get(str(direction), str(direction))
        fields["direction"] = _PARTS["direction"].read(word)
    return fields
