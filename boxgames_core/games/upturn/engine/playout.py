"""A game of random moves, played quickly: rules.py again, on lists that change in place.

Here an action tile is a number too, from 100 on, so that lists of tiles sort by themselves.
"""

from bisect import bisect_left, insort
from functools import lru_cache
from random import Random

from boxgames_core.core.position import Outcome
from boxgames_core.games.upturn import tiles
from boxgames_core.games.upturn.position.checks import MAX_TURNS
from boxgames_core.games.upturn.position.view import DRAWN, EXTRA, GIFTS, OVER, START, TURN, Phase
from boxgames_core.games.upturn.rules import Upturn
from boxgames_core.games.upturn.tiles import ASCENDING, DESCENDING, ORDINARY, TWINS, UNDECIDED

_TILE = dict(enumerate(tiles.EVERY_TILE, start=1))
_CODE = {tile: code for code, tile in _TILE.items()}
_FIRST_ACTION = len(tiles.ALL_NUMBERS) + 1


def play_out(position: Upturn, rng: Random, eager: bool) -> Outcome:
    game = _Game(position, rng, eager)
    for seat in position._owed:
        game.deal(seat)
    phase = game.give(position.gifts) if position.phase == GIFTS else position.phase
    while phase != OVER:
        phase = game.start_row() if phase == START else game.move(phase)
    outcome = position._with(phase=OVER, rack_sizes=tuple(game.sizes)).outcome()
    assert outcome
    return outcome


@lru_cache(maxsize=4096)
def _fitting(actions: tuple[int, ...], direction: int) -> tuple[int, ...]:
    """Each kind of action tile that may be laid, once."""
    return tuple(code for code in sorted({*actions}) if tiles.action_fits(_TILE[code], direction))


class _Game:
    """A method that makes a move returns the phase after it."""

    def __init__(self, position: Upturn, rng: Random, eager: bool) -> None:
        self.rng, self.eager, self.row_goes_on = rng, eager, position.row_goes_on
        self.players, self.mover = position.players, position.mover
        self.last, self.direction = position.last_number, position.direction
        self.order, self.passes, self.turns = position.order, position._passes, position._turns
        self.pool = [_CODE[tile] for tile in position.pool]
        self.spare = [_CODE[tile] for tile in position.row + position.closed if tile != self.last]
        """The tiles on the table that would refill the pool."""
        self.sizes = [0] * self.players
        self.numbers: list[list[int]] = [[] for _ in position.racks]
        """Each rack's numbers in order. A twin stands twice: to be laid, and to close the row."""
        self.actions: list[list[int]] = [[] for _ in position.racks]
        for seat, rack in enumerate(position.racks):
            for tile in rack:
                self._take(seat, _CODE[tile])

    # Dealing

    def _take(self, seat: int, tile: int) -> None:
        insort(self.numbers[seat] if tile < _FIRST_ACTION else self.actions[seat], tile)
        if tile in TWINS:
            insort(self.numbers[seat], tile)
        self.sizes[seat] += 1

    def _refilled(self) -> list[int]:
        self.pool, self.spare = sorted(self.spare), []
        return self.pool

    def deal(self, seat: int) -> None:
        if pool := self.pool or self._refilled():
            self._take(seat, pool.pop(int(self.rng.random() * len(pool))))

    def start_row(self) -> Phase:
        if ordinary := [tile for tile in self.pool or self._refilled() if tile in ORDINARY]:
            if self.last:
                self.spare.append(self.last)
            self.last = ordinary[int(self.rng.random() * len(ordinary))]
            self.pool.remove(self.last)
        self.direction = UNDECIDED
        return TURN

    def give(self, gifts: int) -> Phase:
        others = [seat for seat in range(self.players) if seat != self.mover]
        for _ in range(gifts):
            self.deal(self.rng.choice(others))
        phase = self._end_turn()
        return phase if phase == OVER or self.row_goes_on else START

    # Moving

    def move(self, phase: Phase) -> Phase:
        """The moves count as in `legal_moves`: the numbers, the action tiles, the way out."""
        mover, direction = self.mover, self.direction
        numbers, held = self.numbers[mover], self.actions[mover]
        first = bisect_left(numbers, self.last) if direction == ASCENDING else 0
        end = bisect_left(numbers, self.last) if direction == DESCENDING else len(numbers)
        may_act = held and phase != EXTRA and self.sizes[mover] > 1
        actions = _fitting(tuple(held), direction) if may_act else ()
        lays = end - first + len(actions)
        index = first + self.rng.randrange(lays if lays and self.eager else lays + 1)
        if index < end:
            return self._lay_number(numbers, index)
        if index - end < len(actions):
            return self._lay_action(actions[index - end])
        if phase == TURN:
            if self.pool or self.spare:
                self.deal(mover)
                return DRAWN
            self.passes += 1
        return self._end_turn()

    def _lay_number(self, numbers: list[int], index: int) -> Phase:
        number, last = numbers[index], self.last
        closes = index > 0 and numbers[index - 1] == number
        if closes:
            gap = bisect_left(numbers, last)
            run = slice(gap, index + 1) if number > last else slice(index - 1, gap)
            others = {*numbers[run]} - {number}
            del numbers[run]
            self.spare += others
            laid = len(others) + 1
        else:
            del numbers[index : index + 1 + (number in TWINS)]
            laid = 1
        self.spare.append(last)
        self.last, self.passes = number, 0
        self.direction = self.order = ASCENDING if number > last else DESCENDING
        self.sizes[self.mover] -= laid
        if not self.sizes[self.mover]:
            return OVER
        return self.give(laid) if closes else self._end_turn()

    def _lay_action(self, code: int) -> Phase:
        self.actions[self.mover].remove(code)
        self.sizes[self.mover] -= 1
        self.spare.append(code)
        self.passes = 0
        if (action := _TILE[code]) in tiles.REVERSING:
            self.direction = self.order = -self.direction
            return EXTRA if action == tiles.JOKER else self._end_turn()
        return self._end_turn(2 if action == tiles.DOUBLESKIP and self.players > 2 else 1)

    def _end_turn(self, skipped: int = 0) -> Phase:
        self.mover = (self.mover + self.order * (1 + skipped)) % self.players
        self.turns += 1
        return OVER if self.passes >= self.players or self.turns >= MAX_TURNS else TURN
