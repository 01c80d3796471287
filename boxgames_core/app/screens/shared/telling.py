"""What a shared table says of its players: who they are, who is awaited, what they have done."""

from collections.abc import Collection
from typing import Any

from boxgames_core.app.screens.new_game import seat_words
from boxgames_core.core.position import Outcome
from boxgames_core.scene.board import Board
from boxgames_core.scene.page import Player
from boxgames_core.table.shared.state import Notice, State
from boxgames_core.table.table import PERSON
from boxgames_core.text import Text, Words


def seat_name(state: State, seat: int) -> Text:
    if state.is_race:
        return Text(f"shared.racer.{seat}")
    return state.game.board.seat_name(seat)


def names(state: State) -> list[Words]:
    return [place.name or seat_name(state, seat) for seat, place in enumerate(state.places)]


def status(state: State, seat: int, own: int | None, away: Collection[int]) -> Words | None:
    """Nothing, for somebody else who is there."""
    if seat == own:
        return Text("seat.you")
    if state.seats[seat] != PERSON:
        return seat_words(state.seats[seat])
    if state.is_free(seat):
        return Text("shared.free")
    return Text("shared.away") if seat in away else None


def players(
    state: State, own: int | None, away: Collection[int], board: Board[Any], shown: int
) -> list[Player]:
    """`board` is on the page, perhaps with a move under way. In a race, it is that of `shown`."""
    awaited, points, called = state.awaited(), state.points, names(state)

    def player(seat: int) -> Player:
        details = [status(state, seat, own, away), None if state.is_race else board.seat_note(seat)]
        name = called[seat]
        if state.is_race:
            if seat == own and not state.places[seat].name:
                name, details = Text("shared.you"), []
            progress = state.game.board(state.tables[seat].position.view(0)).seat_note(0)
            details.insert(0, Text("shared.out") if state.places[seat].resigned else progress)
        return Player(
            name,
            board.seat_icon(0 if state.is_race else seat),
            [*filter(None, details)],
            seat == shown if state.is_race else seat in awaited,
            points[seat] if any(points) else None,
            absent=seat in away or state.is_free(seat),
        )

    return [player(seat) for seat in range(len(state.places))]


def whose_turn(state: State, own: int | None, away: Collection[int]) -> Text:
    awaited = state.awaited()
    if state.is_race:
        if own is None or own in state.racing():
            return Text("shared.race")
        return Text("shared.race.gave_up" if state.places[own].resigned else "shared.race.no_move")
    if not awaited:
        return Text("table.rolling")
    seat, name = awaited[0], names(state)[awaited[0]]
    if seat == own:
        return Text("table.your_turn")
    if state.seats[seat] != PERSON:
        return Text("table.thinking", name=name)
    if state.is_free(seat):
        return Text("shared.turn.free", name=name)
    return Text("shared.turn.away", name=name) if seat in away else Text("table.turn", name=name)


def still_racing(state: State) -> Text:
    called = [names(state)[seat] for seat in state.racing() if not state.is_free(seat)]
    return Text("shared.race.out", name=called, count=len(called))


def watching(state: State, lost: int | None) -> Text:
    """`lost` is the seat that was passed on while this device was away."""
    if lost is None:
        return Text("shared.watching")
    return Text("shared.lost" if state.seats[lost] == PERSON else "shared.lost.computer")


def result(state: State, outcome: Outcome, own: int | None) -> Text:
    winners = [names(state)[seat] for seat in outcome.winners]
    if not winners:
        return Text("table.draw") if len(state.places) > 1 else Text("table.lost")
    if outcome.winners == (own,):
        return Text("table.you_win")
    return Text("table.wins", name=winners, count=len(winners))


def cause(state: State, outcome: Outcome, own: int | None) -> Text | None:
    """Why the game is over, where no board can say."""
    called = names(state)
    if state.is_race and len(called) > 1:
        for seat in outcome.winners:
            if (solved := state.tables[seat].position.outcome()) and solved.winners:
                return None if seat == own else Text("shared.race.solved", name=called[seat])
    gone = [called[seat] for seat, place in enumerate(state.places) if place.resigned]
    if gone and len(gone) >= len(called) - 1:
        return Text("shared.told.resigned", name=gone, count=len(gone))
    return Text("shared.race.stuck") if state.is_race and len(called) > 1 else None


def aside(state: State, notice: Notice, own: int | None) -> list[Text]:
    """A line for the story. Nobody needs to hear what they did, unless it had to be granted."""
    if notice.seats != (own,):
        return [told(state, notice)]
    return [Text("shared.undo.done")] if notice.kind == "undone" else []


def told(state: State, notice: Notice) -> Text:
    called = [names(state)[seat] for seat in notice.seats]
    label = call.label if (call := state.game.board.call) else ""
    return Text(f"shared.told.{notice.kind}", name=called, count=len(called), call=label)
