"""Refuses a position that no game could reach, and names the cause."""

from collections import Counter
from numbers import Integral
from typing import Any

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.typed import excerpt
from boxgames_core.games.upturn.position.moves import MAX_PLAYERS
from boxgames_core.games.upturn.position.view import (
    DRAWN,
    EXTRA,
    GIFTS,
    OVER,
    START,
    TURN,
    InPlainSight,
)
from boxgames_core.games.upturn.tiles import (
    ASCENDING,
    DESCENDING,
    JOKER,
    ORDINARY,
    REVERSING,
    TWINS,
    UNDECIDED,
    Tiles,
    action_fits,
    all_but,
    full_box,
    is_beyond,
    tile_name,
)

RACK_SIZE = 7
PENALTY_TILES = 3
MAX_TURNS = 1_000


def check_box(players: int, numbers: tuple[int, ...]) -> None:
    """However the tiles are dealt, an ordinary number must be left for the start tile."""
    if not isinstance(players, int | Integral) or not 2 <= players <= MAX_PLAYERS:
        raise InvalidText("up.invalid.players", found=excerpt(repr(players)))
    if len(ORDINARY.intersection(numbers)) <= players * RACK_SIZE:
        raise InvalidText("up.invalid.few_numbers", players=players, least=players * RACK_SIZE + 1)


def completed(given: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
    """All the fields of a position, from those that were given."""
    fields = usual | given
    racks, numbers = fields["racks"], fields["numbers"]
    check_box(len(racks), numbers)
    tiles = sum(racks, fields["row"] + fields["closed"])
    _check_tiles(tiles, numbers)
    direction = given["direction"] if "direction" in given else _direction_of(fields["row"])
    if direction and given.get("order", direction) != direction:
        raise InvalidText("up.invalid.part", part="order")
    return fields | {
        "direction": direction,
        "order": direction or fields["order"],
        "rack_sizes": tuple(map(len, racks)),
        "pool": all_but(numbers, tiles),
    }


def _check_tiles(tiles: Tiles, numbers: tuple[int, ...]) -> None:
    box = Counter(full_box(numbers))
    for tile, used in Counter(tiles).items():
        if not box[tile]:
            raise InvalidText("up.invalid.left_out", tile=tile)
        if used > box[tile]:
            raise InvalidText("up.invalid.too_many", tile=tile_name(tile), used=used, has=box[tile])


def _direction_of(row: Tiles) -> int:
    """The second number set the direction, and each reversing tile has turned it round."""
    match row:
        case (int(start), int(second), *rest):
            turns = sum(tile in REVERSING for tile in rest)
            return (ASCENDING if second > start else DESCENDING) * (-1 if turns % 2 else 1)
    return UNDECIDED


def check_position(position: InPlainSight) -> None:
    if position.row or position.phase != START:
        _check_row(position.row, position.direction)
    if position.row and 0 in position.rack_sizes and position.phase != OVER:
        raise InvalidText("up.invalid.empty_rack")
    for seat in (position.mover, *position._owed, *position._callers):
        if seat >= position.players:
            raise InvalidText("up.invalid.seat", seat=seat, last=position.players - 1)
    for part, fits in _parts_that_must_fit(position).items():
        if not fits:
            raise InvalidText("up.invalid.part", part=part)


def _check_row(row: Tiles, final_direction: int) -> None:
    """Lay the row again, tile by tile."""
    if not row or not isinstance(row[0], int):
        raise InvalidText("up.invalid.start")
    last = row[0]
    direction = final_direction * (-1) ** sum(tile in REVERSING for tile in row)
    for tile in row[1:]:
        if isinstance(tile, int) and direction and is_beyond(tile, last, direction):
            last = tile
        elif isinstance(tile, str) and action_fits(tile, direction):
            direction = -direction if tile in REVERSING else direction
        else:
            raise InvalidText("up.invalid.row", tile=tile_name(tile), last=last)


def _parts_that_must_fit(position: InPlainSight) -> dict[str, bool]:
    """Whether each part of the position's text agrees with the others."""
    phase, sizes, owed, callers = (
        position.phase,
        position.rack_sizes,
        position._owed,
        position._callers,
    )
    if not position.row:
        waiting = [seat for seat, size in enumerate(sizes) for _ in range(size, RACK_SIZE)]
        played = position.closed or position.direction or position.mover or position._turns
        return {
            "deal to": list(owed) == waiting and max(sizes) <= RACK_SIZE,
            "row": not (played or position.gifts or callers or position._passes),
        }
    spare = position.pool_size + len(position.closed) + len(position.row) - 1
    stalled = position._passes == position.players or position._turns == MAX_TURNS
    just_closed = position.row[-1] in TWINS and position.direction != UNDECIDED
    won = sizes.count(0) == 1 and not sizes[position.mover] and isinstance(position.row[-1], int)
    phase_fits = {
        START: just_closed and not position.row_goes_on,
        EXTRA: position.row[-1] == JOKER,
        GIFTS: just_closed,
        OVER: won if 0 in sizes else stalled,
    }
    most_owed = {TURN: PENALTY_TILES, DRAWN: PENALTY_TILES, GIFTS: 1}.get(phase, 0)
    return {
        "phase": phase_fits.get(phase, True) and (phase == OVER or not stalled),
        "deal to": len(owed) <= most_owed and len(set(owed)) <= 1,
        "gifts": 0 < position.gifts + len(owed) <= spare if phase == GIFTS else not position.gifts,
        "to call": all(sizes[seat] == 1 for seat in callers) and len(set(callers)) == len(callers),
        "passes": position._passes <= (0 if spare else position.players),
        "turns played": position._turns <= MAX_TURNS,
    }
