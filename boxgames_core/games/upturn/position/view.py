"""What everybody at the table sees, what one player sees, and which moves follow from that."""

from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Final, Literal, NoReturn, TypeAlias

from boxgames_core.core.position import CHANCE, Outcome, Position, View, check_rng
from boxgames_core.games.upturn.position.moves import DRAW, GIVE, KEEP, LAY, Move
from boxgames_core.games.upturn.tiles import (
    ORDINARY,
    TWINS,
    Tile,
    Tiles,
    action_fits,
    actions_on,
    all_but,
    closing_run,
    full_box,
    in_order,
    is_beyond,
    numbers_beyond,
)

Phase: TypeAlias = Literal["start", "turn", "drawn", "extra", "gifts", "over"]
START: Final = "start"  # a start tile is to be turned up
TURN: Final = "turn"  # lay a tile, or draw
DRAWN: Final = "drawn"  # lay a tile, or keep them all
EXTRA: Final = "extra"  # after a Joker: lay one more number, or not
GIFTS: Final = "gifts"  # after closing: say who gets the next gift
OVER: Final = "over"


@dataclass(frozen=True, repr=False)
class InPlainSight(View[Move]):
    """The part of a game that is no secret. Positions and views both build on it."""

    game = "upturn"
    last_resorts = ("draw", "keep")

    row: Tiles
    """From the start tile on."""
    direction: int
    """1 for an ascending row, -1 for a descending one, 0 until it has been opened."""
    order: int
    """The step to the next seat: the direction, or the last one while there is none."""
    closed: Tiles
    """The tiles of earlier rows, which stay on the table."""
    rack_sizes: tuple[int, ...]
    mover: int
    """Whose turn it is, also while chance deals."""
    phase: Phase
    gifts: int
    """How many gifts the mover has still to give."""
    numbers: tuple[int, ...]
    """The number tiles in this game."""
    row_goes_on: bool
    """The house rule that a closed row goes on from its twin."""
    _owed: tuple[int, ...]  # the seats that chance deals to next
    _callers: tuple[int, ...]  # the seats whose time to call "Last tile!" is running
    _passes: int  # in a row, with nothing to draw
    _turns: int

    @property
    def players(self) -> int:
        return len(self.rack_sizes)

    @property
    def turn(self) -> int:
        return CHANCE if self._owed or self.phase == START else self.mover

    @property
    def last_number(self) -> int:
        """The number that the next one must go beyond; 0 before the first start tile."""
        for tile in reversed(self.row):
            if isinstance(tile, int):
                return tile
        return 0

    @property
    def pool_size(self) -> int:
        on_table = len(self.row) + len(self.closed)
        return len(full_box(self.numbers)) - on_table - sum(self.rack_sizes)

    def outcome(self) -> Outcome | None:
        if self.phase != OVER:
            return None
        fewest = min(self.rack_sizes)
        winners = tuple(seat for seat, size in enumerate(self.rack_sizes) if size == fewest)
        return Outcome(winners, points=1, rule="up.stalled" if fewest else "up.win")

    def _has_room(self, direction: int) -> bool:
        """Whether the box holds a number beyond the last one, that way."""
        return bool(numbers_beyond(self.numbers, self.last_number, direction))

    def _can_draw(self) -> bool:
        """An empty pool is refilled from the table, which keeps only the row's last number."""
        return len(self.row) > 1 or bool(self.closed) or self.pool_size > 0

    def _moves_with(self, rack: Tiles) -> tuple[Move, ...]:
        """The moves of a mover who holds this rack. Any twin that may be laid may also close."""
        if self.phase == OVER:
            return ()
        if self.phase == GIFTS:
            return tuple(GIVE[seat] for seat in range(self.players) if seat != self.mover)
        last, moves = self.last_number, []
        for number in numbers_beyond(rack, last, self.direction):
            moves.append(LAY[number])
            if number in TWINS:
                moves.append(Move("close", closing_run(rack, last, int(number))))
        if self._may_lay_an_action(rack):
            moves += _action_moves(actions_on(rack), self.direction)
        return (*moves, self._way_out())

    def _may_lay(self, tile: Tile, rack: Tiles) -> bool:
        if isinstance(tile, int):
            return is_beyond(tile, self.last_number, self.direction)
        return self._may_lay_an_action(rack) and action_fits(tile, self.direction)

    def _may_lay_an_action(self, rack: Tiles) -> bool:
        """Neither the Joker's extra tile nor your last tile may be an action tile."""
        return self.phase != EXTRA and len(rack) > 1

    def _way_out(self) -> Move:
        """What is left to a mover who cannot or will not lay a tile."""
        return DRAW if self.phase == TURN and self._can_draw() else KEEP


@lru_cache(maxsize=1024)
def _action_moves(actions: Tiles, direction: int) -> tuple[Move, ...]:
    """One move for each kind of action tile that fits."""
    return tuple(LAY[action] for action in dict.fromkeys(actions) if action_fits(action, direction))


@dataclass(frozen=True, repr=False)
class UpturnView(InPlainSight):
    """What one player knows: all that is in plain sight, and their own rack."""

    seat: int
    rack: Tiles
    _rules: type[Position[Move]] = field(compare=False)  # Upturn, or somebody's variant of it

    @property
    def unseen(self) -> Tiles:
        """The tiles in the pool and on the others' racks, in order."""
        return all_but(self.numbers, self.rack + self.row + self.closed)

    def legal_moves(self) -> tuple[Move, ...]:
        """The owner's moves; none while somebody else is to move."""
        return self._moves_with(self.rack) if self.turn == self.seat else ()

    @property
    def play(self) -> NoReturn:
        raise AttributeError("A view lacks the secrets. Use view.sample(rng).play(move).")

    after = play

    def sample(self, rng: Random) -> Position[Move]:
        """A position in which the unseen tiles have been shuffled, and dealt to the others."""
        check_rng(rng)
        while True:
            tiles = list(self.unseen)
            racks = tuple(
                self.rack if seat == self.seat else _take(tiles, size, rng)
                for seat, size in enumerate(self.rack_sizes)
            )
            if self.phase != START or not ORDINARY.isdisjoint(tiles):  # a start tile is there
                break
        position = object.__new__(self._rules)
        whole = self.__dict__ | {"racks": racks, "pool": tuple(tiles)}
        del whole["seat"], whole["rack"], whole["_rules"]
        object.__setattr__(position, "__dict__", whole)
        return position

    def __repr__(self) -> str:
        row, rack = (" ".join(map(str, tiles)) for tiles in (self.row, self.rack))
        return (
            f"<Upturn for seat {self.seat}: row {row!r}, direction {self.direction}, "
            f"rack {rack!r}, rack sizes {self.rack_sizes}, turn {self.turn}>"
        )


def _take(tiles: list[Tile], number: int, rng: Random) -> Tiles:
    """A rack of tiles taken blindly. The rest stay in order."""
    return in_order(tiles.pop(rng.randrange(len(tiles))) for _ in range(number))
