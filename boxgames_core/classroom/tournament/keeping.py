"""How a tournament lies in the class's file: as the teacher's work, and pupils' summaries."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from boxgames_core.classroom.activities.standing import games_in_words
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.tournament.schedule import Schedule

Works: TypeAlias = dict[tuple[int, str], Mapping[str, Any]]

OUTCOMES = {1.0: "won", 0.5: "drawn", 0.0: "lost"}


def blocks(room: Classroom) -> list[Block]:
    return [block for block in room.tasks if block.kind == "tournament"]


def part(id: str, number: int) -> str:
    """In place of a block's ID: one of a tournament's games."""
    return f"{id}/{number}"


def stored(room: Classroom, id: str) -> Schedule:
    return Schedule.from_data(state) if (state := room.state(TEACHER, id)) else Schedule()


def work(room: Classroom, id: str, schedule: Schedule, pupils: Iterable[int]) -> Works:
    summaries = {(who, id): _summary(schedule, who, room.plan.language) for who in pupils}
    return {(TEACHER, id): schedule.data(), **summaries}


def _summary(schedule: Schedule, who: int, language: str) -> dict[str, Any]:
    """For the teacher's grid and the printed sheet."""
    rows = [{"value": OUTCOMES[p.share(who)]} for p in schedule.of(who) if p.counts]
    summary = games_in_words(Counter(row["value"] for row in rows), language)
    return {"results": rows, "status": "done" if rows else "working", "summary": summary}


def merged(room: Classroom, newer: int, older: int) -> Works:
    """All tournaments, once the games of two pupils are one's."""
    found: Works = {}
    for block in blocks(room):
        schedule = stored(room, block.id).merged(newer, older)
        found |= work(room, block.id, schedule, [older] if schedule.of(older) else [])
    return found
