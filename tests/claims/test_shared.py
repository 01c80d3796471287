"""What a shared table says of its players, on every device."""

from boxgames_core.app.screens.shared.telling import names
from tests.claims.claims import Claims
from tests.screens import shared_states

CLAIMS = Claims("shared")
LABELS = """invite* server* name* take* resign* leave* middle* hints* again gone* own_game* to_table
unfinished elsewhere.go rematch.go
table racer.* seat you here computer release undo.agree undo.decline undo.withdraw"""
REFUSALS = """full unsaved not_your_turn only_watching seat_in_use fixed over under_way no_undo
no_resigning moved_on still_seated guest away free out unread* elsewhere no_tutor"""
"""tests/table brings these about, where a page can."""
CLAIMS.labels(*(f"shared.{key}" for key in f"{LABELS} {REFUSALS}".split()))


def state(device):
    return device.box.shared.state


def seats(device, name):
    """Several players may bear one name."""
    wanted = name if isinstance(name, list) else [name]
    return {seat for seat, each in enumerate(names(state(device))) if each in wanted}


def turn(device):
    return state(device).tables[0].position.turn


def is_there(device, seat):
    member = state(device).places[seat].member
    return member in {presence.member for presence in device.box.shared.present.values()}


def is_free(device, seat):
    return state(device).seats[seat] == "person" and not state(device).places[seat].member


def pegs(device):
    return [table.position.pegs for table in state(device).tables]


def is_stuck(table):
    return not table.position.legal_moves()


def any_named(holds):
    return lambda device, name, **_: any(holds(device, seat) for seat in seats(device, name))


def awaited_and(holds):
    return any_named(lambda device, seat: seat == turn(device) and holds(device, seat))


def lost_to_computer(device):
    """Said of a seat that the computer has, or has just given back."""
    places, seats = state(device).places, state(device).seats
    return any(
        place.left_by == device.member
        and (place.member == device.member or (place.owner == device.member and who != "person"))
        for place, who in zip(places, seats, strict=True)
    )


def is_displaced(device):
    lost = [place for place in state(device).places if place.left_by == device.member]
    return device.seat is None and any(place.member and not place.owner for place in lost)


def is_racing(device, seat):
    return not (is_stuck(state(device).tables[seat]) or state(device).places[seat].resigned)


def has_swapped(device):
    before = {game.member: game.table.own for game in state(device).previous}
    return before == {place.member: 1 - seat for seat, place in enumerate(state(device).places)}


def is_away(device, seat):
    return state(device).places[seat].member and not is_there(device, seat)


PREDICATES = {
    "watching": lambda device: state(device).seat_of(device.member) is None,
    "lost": lambda device: any(place.owner == device.member for place in state(device).places),
    "lost.computer": lost_to_computer,
    "displaced": is_displaced,
    "alone": lambda device: state(device).people == [device.seat],
    "rematch": lambda device: state(device).previous and not state(device).outcome(),
    "turn.free": awaited_and(is_free),
    "empty.free": awaited_and(is_free),
    "turn.away": awaited_and(is_away),
    "empty.away": any_named(
        lambda device, seat: (
            is_away(device, seat)
            and seat in (*state(device).awaited(), *state(device).yet_to_agree())
        )
    ),
    "turn.call": lambda device: 1 in device.position.rack_sizes,
    "race": lambda device: all(len(left) > 1 for left in pegs(device)),
    "race.no_move": lambda device: is_stuck(state(device).tables[device.seat]),
    "race.gave_up": lambda device: state(device).places[device.seat].resigned,
    "race.out": lambda device, name, count: (
        count == len(name) > 0 and all(is_racing(device, seat) for seat in seats(device, name))
    ),
    "race.solved": any_named(lambda device, seat: len(pegs(device)[seat]) == 1),
    "race.stuck": lambda device: all(map(is_stuck, state(device).tables)),
    "undo.asks": any_named(lambda device, seat: state(device).request.seat == seat != device.seat),
    "undo.asked": lambda device, name: state(device).request.seat == device.seat,
    "undo.pending": lambda device, name: len(name) == len(state(device).yet_to_agree()) > 0,
    "undo.done": lambda device: device.seat == turn(device) and not state(device).request,
    "told.swapped": lambda device, **_: has_swapped(device),
    "told.joined": any_named(lambda device, seat: state(device).places[seat].member),
    "told.freed": any_named(is_free),
    "told.computer": any_named(lambda device, seat: state(device).seats[seat] != "person"),
    "told.called": any_named(lambda device, seat: device.position.rack_sizes[seat] == 1),
    "told.declined": lambda device, **_: not state(device).request,
    "told.undone": any_named(lambda device, seat: seat == turn(device)),
    "told.hints_on": lambda device, **_: state(device).hints,
    "told.hints_off": lambda device, **_: not state(device).hints,
    "told.resigned": any_named(lambda device, seat: state(device).places[seat].resigned),
    "told.begun": lambda device, **_: not state(device).outcome(),
}
CLAIMS.add({f"shared.{key}": predicate for key, predicate in PREDICATES.items()})


def test_every_sentence_is_true_on_every_device():
    for device in shared_states():
        page = device.page
        CLAIMS.hear([page.headline, page.prompt, page.story, page.note and page.note.lines], device)
    CLAIMS.check()
