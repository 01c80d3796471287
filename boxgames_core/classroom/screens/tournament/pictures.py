"""Still pictures of a tournament's games, which show what everybody may see and no more."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.tournament.tournament import Tournament
from boxgames_core.core.position import CHANCE
from boxgames_core.games import game_of
from boxgames_core.records.record import Record
from boxgames_core.scene.board import Look
from boxgames_core.scene.markup import Markup, join
from boxgames_core.scene.svg import render

SMALL, LARGE = (420, 320), (800, 520)
"""The room by which a game lays out its board."""
_MOST_KEPT = 200


def picture(
    cup: Tournament, number: int, names: Sequence[str], room: tuple[int, int], seat: int = 0
) -> Markup:
    """Both boards of a race. One move among fifteen games costs one drawing."""
    known, state = cup.room.companion(_pictures), cup.contest(number).state
    key, moment = (cup.id, number, room, seat), (state.changes, *names)
    if not (found := known.pop(key, None)) or found[0] != moment:
        side = 0 if state.is_race or state.game.board.secrets else seat
        look = Look[Any](cup.room.plan.language, side, names, room=room, onlooker=True)
        found = moment, join(_drawn(table.record, look) for table in state.tables)
    known[key] = found
    if len(known) > _MOST_KEPT:
        del known[next(iter(known))]
    return found[1]


def _drawn(record: Record, look: Look[Any]) -> Markup | None:
    board = game_of(record.position).board
    if (view := board.public(record.position)) is None:
        return None
    steps = () if board.secrets else record.backwards()
    last = next(((board.public(at), move) for at, move in steps if at.turn != CHANCE), None)
    return render(board(view).scene(replace(look, last=last)), look.language)


def _pictures(_room: Classroom) -> dict[object, tuple[object, Markup]]:
    return {}
