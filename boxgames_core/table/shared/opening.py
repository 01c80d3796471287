"""The first state of a shared table: from one device's game, or for players who are given."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from random import Random

from boxgames_core.core.position import AnyPosition
from boxgames_core.records.record import Record
from boxgames_core.table.shared.state import Place, State
from boxgames_core.table.table import PERSON, Seat, Table, new_seed


def invited(local: Table, member: str, seat: int, name: str = "") -> State:
    """The inviter's browser knows the seed and every tile, so neither is taken over.

    A game that is over is followed by the next.
    """
    if local.position.outcome() or local.record.result:
        local = local.again()
    record, exposed = replace(local.record, players=()), False
    if local.game.board.secrets:
        anew = _dealt_anew(local, record, seat)
        record, exposed = anew or record, anew is None
    table = Table(record, local.seats, called=local.called, exposed=exposed)
    table.let_chance_move()
    seats = [PERSON if other == seat else who for other, who in enumerate(local.seats)]
    points = local.earlier_points if len(local.people) > 1 else ()
    places = [Place(points=count) for count in points or [0] * len(seats)]
    places[seat] = replace(places[seat], member=member, name=name)
    return State.seated(table, places, seats)


def _dealt_anew(local: Table, record: Record, seat: int) -> Record | None:
    """None where that cannot be done, or where other people have played with their tiles."""
    others = set(local.people) - {seat}
    if any(position.turn in others for position, _ in record.backwards()):
        return None
    moves = local.game.board.dealt_anew(record.start, record.moves, seat, Random(new_seed()))
    return None if moves is None else reduce(Record.play, moves, Record(record.start))


def paired(start: AnyPosition, players: Sequence[tuple[str | int, str]]) -> State:
    """A table that nobody joins. Each player is a member or a computer's strength, and a name."""
    places = [Place(who if isinstance(who, str) else None, name) for who, name in players]
    seats: list[Seat] = [PERSON if isinstance(who, str) else who for who, _ in players]
    table = Table(Record(start), tuple(seats))
    table.let_chance_move()
    return replace(State.seated(table, places, seats), fixed=True)
