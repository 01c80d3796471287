"""Who may have which seat. Each function gives the next state, or refuses."""

from collections.abc import Collection
from dataclasses import replace

from boxgames_core.core.errors import InvalidText
from boxgames_core.table.shared.state import Place, State
from boxgames_core.table.table import PERSON, Seat, Table


def own_seat(state: State, member: str) -> int:
    if (seat := state.seat_of(member)) is None:
        raise InvalidText("shared.only_watching")
    return seat


def lost_seat(state: State, member: str) -> int | None:
    """The seat that went to somebody else while this member was away."""
    return next((s for s, place in enumerate(state.places) if place.owner == member), None)


def is_alone(state: State, member: str) -> bool:
    """This member has a seat, and nobody else has one or may come back to one."""
    members = {each for place in state.places for each in (place.member, place.owner) if each}
    return members == {member} and state.seat_of(member) is not None


def join(state: State, member: str, name: str = "") -> State:
    """A newcomer sits down if there is a vacancy. Whoever comes back gets their own seat."""
    if state.seat_of(member) is not None:
        return state
    if (seat := lost_seat(state, member)) is not None:
        is_back = not (state.places[seat].member or state.is_closed)
        return _seat(state, member, seat, name) if is_back else state
    return state if (seat := state.vacancy()) is None else _seat(state, member, seat, name)


def may_take(state: State, member: str, seat: int, away: Collection[int]) -> bool:
    """Secret tiles go to another device only if the players who are there have freed the seat."""
    if state.is_closed or state.seat_of(member) is not None:
        return False
    if seat == state.vacancy():
        return True
    if not 0 <= seat < len(state.places):
        return False
    if not (place := state.places[seat]).member or place.owner == member:
        return True
    is_guarded = state.table_of(seat).keeps_secrets and set(state.people) - set(away)
    return seat in away and not is_guarded


def take(state: State, member: str, seat: int, away: Collection[int], name: str = "") -> State:
    if not may_take(state, member, seat, away):
        raise InvalidText("shared.seat_in_use")
    is_new = seat == len(state.places)  # Otherwise the button has said "Play as" that name.
    return _seat(state, member, seat, name or ("" if is_new else state.places[seat].name))


def _seat(state: State, member: str, seat: int, name: str) -> State:
    if seat == len(state.places):
        assert state.origin
        table = Table(state.origin, (PERSON,))
        table.let_chance_move()
        tables, places = (*state.tables, table), (*state.places, Place())
        state = replace(state, tables=tables, places=places, changes=(*state.changes, 0))
    if _is_secret_shared(state, member, seat) and (table := state.table_of(seat)).keeps_secrets:
        state = state.with_table(seat, replace(table, exposed=True))
    if (lost := lost_seat(state, member)) is not None:
        state = state.with_place(lost, owner=None)
    place = state.places[seat]
    owner = None if lost == seat else place.owner or place.member
    name = name or (place.name if lost == seat else "")
    state = _vacate(state, seat, PERSON).with_place(seat, member=member, owner=owner, name=name)
    return state.telling("joined", seat)


def _is_secret_shared(state: State, member: str, seat: int) -> bool:
    """This member has sat elsewhere, or somebody else has sat on their seat in their absence."""
    before = {s for s, place in enumerate(state.places) if member in (place.owner, place.left_by)}
    place = state.places[seat]
    is_lent = place.owner == member and (place.member or place.left_by) not in (None, member)
    return is_lent or bool(before - {seat})


def rename(state: State, member: str, name: str) -> State:
    if state.fixed:
        raise InvalidText("shared.fixed")
    return state.with_place(own_seat(state, member), name=name)


def leave(state: State, member: str) -> State:
    if state.fixed:
        raise InvalidText("shared.fixed")
    seat = own_seat(state, member)
    return _vacate(state, seat, PERSON).with_place(seat, name="").telling("freed", seat)


def hand_over(state: State, member: str, seat: int, who: Seat, away: Collection[int]) -> State:
    """A player frees a seat that nobody is using, or gives it to the computer."""
    own_seat(state, member)
    if state.fixed or (state.places[seat].member and seat not in away):
        raise InvalidText("shared.seat_in_use")
    place = state.places[seat]
    state = _vacate(state, seat, who).with_place(seat, owner=place.owner or place.member)
    return state.telling("freed" if who == PERSON else "computer", seat)


def _vacate(state: State, seat: int, who: Seat) -> State:
    """A request is dropped, as it was put to other people than are there now."""
    place = state.places[seat]
    state = state.with_place(seat, member=None, left_by=place.member or place.left_by)
    return replace(state.with_player(seat, who), request=None)
