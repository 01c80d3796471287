"""The rules of Upturn: what each move does. Which moves a player has is in position/view.py."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from boxgames_core.core.position import CHANCE, Position
from boxgames_core.games.upturn import notation
from boxgames_core.games.upturn.position import checks, refusals
from boxgames_core.games.upturn.position.checks import MAX_TURNS, PENALTY_TILES, RACK_SIZE
from boxgames_core.games.upturn.position.moves import DEAL, PENALTY, Move
from boxgames_core.games.upturn.position.view import (
    DRAWN,
    EXTRA,
    GIFTS,
    OVER,
    START,
    TURN,
    InPlainSight,
    UpturnView,
)
from boxgames_core.games.upturn.tiles import (
    ASCENDING,
    DESCENDING,
    DOUBLESKIP,
    JOKER,
    NUMBERS,
    ORDINARY,
    REVERSING,
    SKIP,
    UNDECIDED,
    Tile,
    Tiles,
    full_box,
    in_order,
    with_tile,
    without,
)


@dataclass(frozen=True, init=False, repr=False)
class Upturn(InPlainSight, Position[Move]):
    """A position of Upturn, with every rack. A new game begins with chance dealing.

    The two house rules: `numbers` gives another set of number tiles, and with `row_goes_on` a
    closed row goes on from its twin.

    >>> position = Upturn.arrange(row="54 63 71 updown", racks=["4 22 36 40 48 64", "9 20"])
    >>> position.play("close 22").racks[0], position.play("close 22").gifts
    ((4,), 5)
    """

    racks: tuple[Tiles, ...]
    pool: Tiles
    """In order: it is chance that picks from it."""

    def __init__(
        self, players: int = 2, *, numbers: Iterable[int] | str = NUMBERS, row_goes_on: bool = False
    ) -> None:
        numbers = NUMBERS if numbers is NUMBERS else notation.read_numbers(numbers)
        checks.check_box(players, numbers)
        vars(self).update(
            notation.USUAL,
            numbers=numbers,
            row_goes_on=bool(row_goes_on),
            pool=full_box(numbers),
            racks=((),) * players,
            rack_sizes=(0,) * players,
            phase=START,
            _owed=tuple(seat for seat in range(players) for _ in range(RACK_SIZE)),
        )

    def _with(self, **changes: Any) -> Self:
        """Like `dataclasses.replace`, but several times as fast, which the arena needs."""
        changed = object.__new__(type(self))
        object.__setattr__(changed, "__dict__", self.__dict__ | changes)
        return changed

    def view(self, player: int) -> UpturnView:
        if not 0 <= player < len(self.racks):
            raise ValueError(f"There is no seat {player}. The seats are 0 to {self.players - 1}.")
        view = object.__new__(UpturnView)
        known = self.__dict__ | {"seat": player, "rack": self.racks[player], "_rules": type(self)}
        del known["racks"], known["pool"]
        object.__setattr__(view, "__dict__", known)
        return view

    # Which moves there are

    def legal_moves(self) -> tuple[Move, ...]:
        if self.turn == CHANCE:
            return tuple(DEAL[tile] for tile in dict.fromkeys(self._dealable()))
        return self._moves_with(self.racks[self.mover])

    def chances(self) -> tuple[tuple[Move, Fraction], ...]:
        tiles = self._dealable() if self.turn == CHANCE else ()
        return tuple((DEAL[tile], Fraction(n, len(tiles))) for tile, n in Counter(tiles).items())

    def _chance_move(self, luck: float) -> Move:
        tiles = self._dealable()
        return DEAL[tiles[min(int(luck * len(tiles)), len(tiles) - 1)]]

    def _dealable(self) -> Sequence[Tile]:
        """A player may get any tile of the pool, but a start tile is an ordinary number."""
        return self.pool if self._owed else [tile for tile in self.pool if tile in ORDINARY]

    def _may_be_penalised(self, seat: int) -> bool:
        """The seat's time to call is running, and the next tile may come from somebody else."""
        return seat in self._callers and self.phase in (TURN, DRAWN) and seat != self.turn != CHANCE

    def _allows(self, move: Move) -> bool:
        """Whether a move is listed, or a fair penalty. The common ones need no list."""
        if self.turn == CHANCE:
            return move.kind == "deal" and move.tiles[0] in self._dealable()
        if move.kind == "penalty":
            return self._may_be_penalised(PENALTY.index(move))
        if move.kind in ("close", "give") or self.phase in (GIFTS, OVER):
            return move in self.legal_moves()
        if move.kind == "lay":
            tile, rack = move.tiles[0], self.racks[self.mover]
            return tile in rack and self._may_lay(tile, rack)
        return move == self._way_out()

    # What they do

    def play(self, move: Move | str | int) -> Self:
        move = move if notation.is_move(move) else self.read_move(str(move))
        if not self._allows(move):
            raise refusals.why_not(self.view(self.mover), move)
        return self.after(move)

    def after(self, move: Move) -> Self:
        match move.kind:
            case "deal":
                return self._deal(move.tiles[0])
            case "lay":
                return self._lay(move.tiles[0])
            case "close":
                return self._close(move.tiles)
            case "draw":
                return self._with(phase=DRAWN, _owed=(self.mover,))._go_on()
            case "keep":
                return self._keep()
            case "give":
                return self._with(gifts=self.gifts - 1, _owed=(move.seat,))._go_on()
            case "penalty":
                return self._penalise(PENALTY.index(move))

    def _lay(self, tile: Tile) -> Self:
        after = self._put_down((tile,))
        if after.phase == OVER:
            return after
        if tile in REVERSING:
            after = after._with(direction=-self.direction, order=-self.direction)
        if tile == JOKER:
            return after._with(phase=EXTRA)
        if tile == DOUBLESKIP and self.players > 2:
            return after._end_turn(skipped=2)
        return after._end_turn(skipped=1 if tile in (SKIP, DOUBLESKIP) else 0)

    def _close(self, run: Tiles) -> Self:
        """One gift for each number laid, unless they were the last and win at once."""
        after = self._put_down(run)
        return after if after.phase == OVER else after._with(phase=GIFTS, gifts=len(run))

    def _put_down(self, tiles: Tiles) -> Self:
        """Tiles go from the mover's rack to the row. The first number opens an undecided row."""
        rack = self.racks[self.mover]
        for tile in tiles:
            rack = without(rack, tile)
        direction = self.direction or (
            ASCENDING if int(tiles[0]) > self.last_number else DESCENDING
        )
        return self._with_rack(
            self.mover,
            rack,
            row=self.row + tiles,
            direction=direction,
            order=direction,
            phase=self.phase if rack else OVER,
            _callers=(self.mover,) if len(rack) == 1 else (),
            _passes=0,
        )

    def _keep(self) -> Self:
        """Keeping without having drawn or laid anything is a pass with nothing to draw."""
        return (self._with(_passes=self._passes + 1) if self.phase == TURN else self)._end_turn()

    def _penalise(self, seat: int) -> Self:
        return self._with(_owed=(seat,) * PENALTY_TILES)._without_caller(seat)._go_on()

    def _end_turn(self, skipped: int = 0) -> Self:
        players, turns = self.players, self._turns + 1
        stalled = self._passes >= players or turns >= MAX_TURNS
        mover = (self.mover + self.order * (1 + skipped)) % players
        return self._with(mover=mover, phase=OVER if stalled else TURN, _turns=turns)

    # Dealing

    def _deal(self, tile: Tile) -> Self:
        pool = without(self.pool, tile)
        if not self._owed:
            return self._with(pool=pool)._start_row(tile, closed=self.row)
        seat = self._owed[0]
        rack = with_tile(self.racks[seat], tile)
        after = self._with_rack(seat, rack, pool=pool, _owed=self._owed[1:])
        return after._without_caller(seat)._go_on()

    def _go_on(self) -> Self:
        """Do what takes no decision, until chance or a player has a move again."""
        if not self.pool and self.turn == CHANCE:
            return self._refill()._go_on() if self._can_draw() else self._nothing_to_deal()
        if self._owed:
            return self
        if self.phase == GIFTS and not self.gifts:
            return self._after_gifts()
        if self.phase == START and ORDINARY.isdisjoint(self.pool):
            return self._nothing_to_deal()
        return self

    def _refill(self) -> Self:
        """All table tiles but the row's last number become the pool. The direction stays."""
        last = self.last_number
        pool = in_order(self.closed + without(self.row, last))
        return self._with(pool=pool, row=(last,), closed=())

    def _nothing_to_deal(self) -> Self:
        """Tiles that are owed lapse. For want of a start tile, the twin starts the new row."""
        if self._owed:
            return self._with(_owed=())._go_on()
        return self._start_row(self.row[-1], closed=self.row[:-1])

    def _after_gifts(self) -> Self:
        after = self._end_turn()
        return after if self.row_goes_on or after.outcome() else after._with(phase=START)._go_on()

    def _start_row(self, tile: Tile, closed: Tiles) -> Self:
        closed = in_order(self.closed + closed)
        return self._with(row=(tile,), closed=closed, direction=UNDECIDED, phase=TURN)

    def _with_rack(self, seat: int, rack: Tiles, **changes: Any) -> Self:
        racks, sizes = list(self.racks), list(self.rack_sizes)
        racks[seat], sizes[seat] = rack, len(rack)
        return self._with(racks=tuple(racks), rack_sizes=tuple(sizes), **changes)

    def _without_caller(self, seat: int) -> Self:
        if seat not in self._callers:
            return self
        return self._with(_callers=tuple(other for other in self._callers if other != seat))

    # Text

    def read_move(self, text: str) -> Move:
        return notation.read_move(text, self.racks[self.mover], self.last_number)

    def to_text(self) -> str:
        return notation.write_position(vars(self))

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls._checked(notation.read_position(text))

    @classmethod
    def arrange(
        cls,
        row: str | Iterable[Tile],
        racks: Sequence[str | Iterable[Tile]],
        turn: int = 0,
        *,
        direction: int | None = None,
        numbers: Iterable[int] | str = NUMBERS,
        row_goes_on: bool = False,
    ) -> Self:
        """A position at the beginning of a turn. The pool holds all the other tiles.

        The row shows its direction, so give one only for a row whose beginning is left out.
        A waiting player with one tile has yet to call.
        """
        fields = notation.read_arrangement(row, racks, turn, direction, numbers)
        return cls._checked(fields | {"row_goes_on": bool(row_goes_on)})

    @classmethod
    def _checked(cls, fields: dict[str, Any]) -> Self:
        position = cls()._with(**checks.completed(fields, notation.USUAL))
        checks.check_position(position)
        return position._go_on()

    def __repr__(self) -> str:
        return f"Upturn.from_text({self.to_text()!r})"
