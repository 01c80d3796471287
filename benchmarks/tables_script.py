"""Seeded games between two people, worked out beforehand so that the clients need not think."""

import secrets
from dataclasses import dataclass
from itertools import count, islice
from random import Random

from boxgames_core import bots
from boxgames_core.classroom.codes import digest
from boxgames_core.games import GAMES
from boxgames_core.records.record import Record
from boxgames_core.table.shared import moving
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import Place, State
from boxgames_core.table.shared.tables import new_id
from boxgames_core.table.table import PERSON, Table
from tests.guests import put, stored
from tests.player import gesture

MOST_BEFORE = {"upturn": 30, "backgammon": 60, "solitaire": 10, "tictactoe": 4}
"""Tables are met in the middle of their games, after up to so many moves."""


@dataclass(frozen=True)
class Move:
    seat: int
    """The one that the mover began on. A rematch of tic-tac-toe swaps them."""
    taps: list[dict[str, str]]
    """The last one makes the move."""
    at: int
    """The position that it is made in, as the mover's page counts them."""
    calls: list[int]
    """The seats that then have to call their last tile."""
    after: State
    """Once the dealer has done what needs no decision."""


@dataclass(frozen=True)
class Script:
    id: str
    devices: list[str]
    start: State
    moves: list[Move]

    @classmethod
    def of(cls, game, length, seed):
        devices = [secrets.token_hex(16) for _ in range(2)]
        for attempt in count():
            rng = Random(f"{seed} {attempt}")
            table = Table(
                Record(GAMES[game].board.usual_start()), (PERSON,) * 2, rng.getrandbits(48)
            )
            table.let_chance_move()
            start = State.seated(table, [Place(digest(each)) for each in devices], table.seats)
            moves = _moves(start, rng)
            for move in islice(moves, rng.randrange(MOST_BEFORE[game])):
                start = move.after
            if len(rest := list(islice(moves, length))) == length:
                return cls(new_id(), devices, start, rest)
        raise AssertionError

    @property
    def game(self):
        return self.start.game.name

    def set_up(self, server):
        put(server, self.id, self.game, SharedTable(self.id, self.start).to_text())

    def is_stored(self, server):
        """Whether the file has every move. The dealer's last may be missing."""
        state, last = stored(server, self.id), self.moves[-1]
        ours, theirs = (each.record(last.seat).moves for each in (state, last.after))
        return state.changes_of(last.seat) > last.at and ours == theirs[: len(ours)]


def _moves(state, rng):
    """A game without chance is followed by a rematch. Any other ends the script."""
    board, members = state.game.board, [place.member for place in state.places]
    while not (state.outcome() and state.tables[0].record.chance_moves):
        seat, calls = rng.choice(state.awaited() or [0]), []
        at, first_seat = state.changes_of(seat), members.index(state.places[seat].member)
        if state.outcome():
            taps, state = [_press("again")], moving.begin(state, state.places[0].member)
        else:
            view = state.table_of(seat).movers_view()
            move = bots.eager(view, [m for m in view.legal_moves() if str(m) != "double"], rng)
            taps, state = (
                [*map(gesture, board(view).gestures(move))],
                moving.play(state, seat, move),
            )
            for silent in (calls := state.tables[0].silent()):
                state = moving.call(state, state.places[silent].member)
            while state.awaited() and (move := board(state.tables[0].movers_view()).routine()):
                state = moving.play(state, state.awaited()[0], move)
        yield Move(first_seat, taps, at, calls, state)


def _press(name):
    return {"do": "press", "name": name}
