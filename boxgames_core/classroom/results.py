"""Everybody's results on a block, as plain data."""

from boxgames_core.cards.card import Row
from boxgames_core.classroom.answering import replayed
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import Work


def results(room: Classroom, block: Block) -> list[Row]:
    """A card's own rows, with each pupil's "name" and, as names may repeat, their number."""
    return [
        {**row, "name": pupil.name, "pupil": pupil.number}
        for pupil in room.pupils.values()
        for row in rows_of(room, pupil.number, block)
    ]


def rows_of(room: Classroom, who: int, block: Block) -> list[Row]:
    """One pupil's. Their "name" means nothing."""
    if not (work := room.work.get((who, block.id))):
        return []
    if block.kind != "card":
        return list(work.state.get("results", ()))
    known = room.companion(_Replays).known
    if not (last := known.get((who, block.id))) or last[0] is not work or last[1] is not block:
        last = known[who, block.id] = work, block, replayed(block, work.state).results
    return last[2]


class _Replays:
    """One answer should cost one replay, and not thirty."""

    def __init__(self, _room: Classroom) -> None:
        self.known: dict[tuple[int, str], tuple[Work, Block, list[Row]]] = {}
