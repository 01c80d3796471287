"""The tiles as somebody has laid them out: what is wrong with them, and the deal of the rest."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from boxgames_core.games.upturn import notation
from boxgames_core.games.upturn.position.checks import RACK_SIZE
from boxgames_core.games.upturn.rules import Upturn
from boxgames_core.games.upturn.tiles import (
    ASCENDING,
    DESCENDING,
    NUMBERS,
    ORDINARY,
    REVERSING,
    UNDECIDED,
    Tile,
    Tiles,
    action_fits,
    all_but,
    full_box,
    in_order,
    is_beyond,
    tile_name,
)
from boxgames_core.games.upturn.words.captions import SEATS
from boxgames_core.scene.editor import Impossible

ROW = "row"
RACKS = tuple(f"rack{seat}" for seat in range(len(SEATS)))
WAYS = {ASCENDING: "up", DESCENDING: "down", UNDECIDED: "none"}


@dataclass(frozen=True)
class Draft:
    row: Tiles = ()
    """Without a tile, the start tile is dealt at random."""
    racks: tuple[Tiles, ...] = ((), ())
    hidden: tuple[int, ...] = (RACK_SIZE, RACK_SIZE)
    """How many more tiles each rack is dealt at random."""
    turn: int = 0
    first_way: int = UNDECIDED
    """The direction at the row's first tile. A second number overrules it."""
    closed: Tiles = ()
    numbers: str = notation.write_numbers(NUMBERS)
    row_goes_on: bool = False
    seed: int = 0
    moment: str = ""
    """The parts of a position's text that say how far the turn has come. An edit drops them."""

    @property
    def box(self) -> Tiles:
        return full_box(notation.read_numbers(self.numbers))

    def shelves(self) -> dict[str, Tiles]:
        return {ROW: self.row} | dict(zip(RACKS, self.racks, strict=False))

    def directions(self) -> Iterator[int]:
        """The row's direction after each of its tiles."""
        direction = self.first_way
        match self.row:
            case (int(first), int(second), *_):
                direction = ASCENDING if second > first else DESCENDING
        for tile in self.row:
            direction = -direction if tile in REVERSING else direction
            yield direction

    def dealt(self) -> Upturn:
        """Raises Impossible."""
        self._check_box()
        self._check_row()
        row, racks = self._deal()
        direction = [UNDECIDED, *self.directions()][-1]
        callers = [s for s, rack in enumerate(racks) if len(rack) == 1 and s != self.turn]
        fields = notation.USUAL | {
            "row": row,
            "direction": direction,
            "racks": racks,
            "mover": self.turn,
            "closed": self.closed,
            "numbers": notation.read_numbers(self.numbers),
            "row_goes_on": self.row_goes_on,
            "_callers": () if self.moment else tuple(callers),
        }
        return Upturn.from_text(f"{notation.write_position(fields)}; {self.moment}")

    def _spots_of(self, tile: Tile) -> list[str]:
        shelves = self.shelves().items()
        return [f"{name} {n}" for name, tiles in shelves for n, t in enumerate(tiles) if t == tile]

    def _check_box(self) -> None:
        box = Counter(self.box)
        for tile, used in Counter(sum(self.racks, self.row + self.closed)).items():
            spots, name = self._spots_of(tile), tile_name(tile)
            if not box[tile]:
                raise Impossible("setup.up.left_out", spots, tile=name)
            if used > box[tile]:
                raise Impossible("setup.up.too_many", spots, tile=name, used=used, count=box[tile])

    def _check_row(self) -> None:
        if not self.row:
            return
        if not isinstance(last := self.row[0], int):
            raise Impossible("setup.up.start", [f"{ROW} 0"], tile=tile_name(last))
        for index, (tile, way) in enumerate(zip(self.row[1:], self.directions(), strict=False), 1):
            spots = [f"{ROW} {index}"]
            if isinstance(tile, str):
                if not action_fits(tile, way):
                    raise Impossible(f"setup.up.action.{WAYS[way]}", spots, tile=tile_name(tile))
            elif is_beyond(tile, last, way):
                last = tile
            else:
                raise Impossible(f"setup.up.number.{WAYS[way]}", spots, tile=tile, last=last)

    def _deal(self) -> tuple[Tiles, tuple[Tiles, ...]]:
        for seat, (rack, hidden) in enumerate(zip(self.racks, self.hidden, strict=True)):
            if not (rack or hidden or "phase: over" in self.moment):
                raise Impossible("setup.up.empty_rack", [RACKS[seat]], name=SEATS[seat])
        laid = sum(self.racks, self.row + self.closed)
        pool = [*all_but(notation.read_numbers(self.numbers), laid)]
        Random(self.seed).shuffle(pool)
        if not (row := self.row):
            if not (row := tuple(tile for tile in pool if tile in ORDINARY)[:1]):
                raise Impossible("setup.up.no_start", [ROW])
            pool.remove(row[0])
        if sum(self.hidden) > len(pool):
            stacks = (f"{RACKS[seat]} hidden" for seat, n in enumerate(self.hidden) if n)
            raise Impossible("setup.up.too_few", stacks, wanted=sum(self.hidden), left=len(pool))
        racks = (
            in_order([*rack, *(pool.pop() for _ in range(hidden))])
            for rack, hidden in zip(self.racks, self.hidden, strict=True)
        )
        return row, tuple(racks)
