"""What players do to the game. Each function gives the next state, or refuses."""

from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile
from random import Random
from typing import Any

from boxgames_core.core.advice import GENTLE
from boxgames_core.core.errors import InvalidText
from boxgames_core.core.position import CHANCE, AnyPosition, open_moves
from boxgames_core.records.record import Record
from boxgames_core.table.shared.seating import own_seat
from boxgames_core.table.shared.state import Place, Request, State, new_stamp
from boxgames_core.table.table import PERSON, Table


def play(state: State, seat: int, move: Any, excused: Collection[int] = ()) -> State:
    """Seats that are `excused` are not punished for a missing call.

    The dice follow a person's move at once, and the computer's only after a look at it.
    """
    if seat not in state.awaited():
        raise InvalidText("shared.over" if state.outcome() else "shared.not_your_turn")
    table = replace(state.table_of(seat))
    table.called |= frozenset(excused)
    table.position.play(move)  # a move against the rules is refused in the game's own words
    move = table.position.read_move(move) if isinstance(move, str) else move
    if move not in open_moves(table.position) or table.foregone() not in (None, move):
        raise InvalidText("shared.not_your_turn")
    caught = table.play(move)
    if state.seats[seat] == PERSON or table.game.board.secrets:
        table.let_chance_move()
    state = state.with_table(seat, table)
    return state.telling("caught", *caught) if caught else state


def roll(state: State, seat: int) -> State:
    table = replace(state.table_of(seat))
    table.let_chance_move()
    return state.with_table(seat, table)


def call(state: State, member: str) -> State:
    """The game's out-of-turn call, which counts for the caller alone."""
    table = state.table_of(seat := own_seat(state, member))
    if seat not in table.silent():
        return state
    called = replace(table, called=table.called | {seat})
    return state.with_table(seat, called).telling("called", seat)


def ask_to_undo(state: State, member: str) -> State:
    seat = own_seat(state, member)
    if state.request or not state.taken_back(seat):
        raise InvalidText("shared.no_undo")
    return _settled(replace(state, request=Request(seat), notice=None))


def answer(state: State, member: str, agrees: bool) -> State:
    """To a request to undo. Whoever asked may withdraw it by saying no."""
    seat, request = own_seat(state, member), state.request
    if not request or (agrees and seat not in state.yet_to_agree()):
        return state
    if agrees:
        return _settled(replace(state, request=replace(request, agreed=(*request.agreed, seat))))
    state = replace(state, request=None)
    return state if seat == request.seat else state.telling("declined", seat)


def _settled(state: State) -> State:
    assert state.request
    if state.yet_to_agree():
        return state
    if not (table := state.taken_back(seat := state.request.seat)):
        return replace(state, request=None)
    return state.with_table(seat, table).telling("undone", seat)


def set_hints(state: State, member: str, allowed: bool) -> State:
    seat = own_seat(state, member)
    if state.fixed:
        raise InvalidText("shared.fixed")
    if allowed == state.hints:
        return state
    return replace(state, hints=allowed).telling("hints_on" if allowed else "hints_off", seat)


def may_resign(state: State) -> bool:
    """Of three or four at one board, one cannot end the game for the others."""
    return not state.outcome() and (state.is_race or len(state.places) == 2)


def resign(state: State, member: str) -> State:
    seat = own_seat(state, member)
    if not may_resign(state):
        raise InvalidText("shared.over" if state.outcome() else "shared.no_resigning")
    return replace(state.with_place(seat, resigned=True), request=None).telling("resigned", seat)


def may_begin(state: State, start: AnyPosition) -> bool:
    """A new game cuts short none that somebody has moved in, and leaves nobody without a seat."""
    has_room = state.is_race or all(seat < start.players for seat in state.people)
    return not state.fixed and has_room and bool(state.outcome() or not _is_begun(state))


def _is_begun(state: State) -> bool:
    return any(
        position.turn != CHANCE and table.seats[position.turn] == PERSON
        for table in state.tables
        for position, _ in table.record.backwards()
    )


def _is_starter_drawn(record: Record) -> bool:
    """Luck has said who moves first, unlike luck that only deals tiles or rolls for a player."""
    return any(
        len({position.play(move).turn for move in open_moves(position)} - {CHANCE}) > 1
        for position in takewhile(lambda it: it.turn == CHANCE, record.positions)
    )


def begin(state: State, member: str, start: AnyPosition | None = None) -> State:
    """The next game for everybody: a rematch, or one with other options.

    Where no luck says who starts, two people swap seats for a rematch, and keep their points.
    """
    seat, old = own_seat(state, member), state.tables[0]
    is_early = start is None and not state.outcome()
    is_pair = len(state.people) == len(state.places) == 2 and not state.is_race
    swaps = start is None and is_pair and not _is_starter_drawn(old.record)
    start = old.record.start if start is None else start
    if is_early or not may_begin(state, start):
        raise InvalidText("shared.under_way")
    count = len(state.places) if state.is_race else start.players
    places = [
        replace(place, points=points, left_by=None, resigned=False)
        for place, points in zip(state.places, state.points, strict=True)
    ]
    if swaps:
        places.reverse()
    seats = [*state.seats, *[GENTLE] * count][:count]
    board = state.game.board
    is_known = board.secrets and board.dealt_anew(start, (), seat, Random()) is None
    table = Table(Record(start), tuple(seats), exposed=is_known)
    table.let_chance_move()
    fresh = State.seated(table, [*places, *[Place()] * count][:count], seats)
    fresh = fresh.telling("swapped") if swaps else fresh.telling("begun", seat)
    return replace(
        fresh,
        changes=tuple(changes + 1 for changes in state.changes),
        hints=state.hints,
        stamp=new_stamp(),
        previous=state.finished() or state.previous,
    )
