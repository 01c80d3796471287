"""Who is in a class, and on which browser."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from boxgames_core.classroom.activities.standing import merged
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.codes import digest, read_name, same_name
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.progress import standing
from boxgames_core.classroom.results import rows_of
from boxgames_core.classroom.state import Pupil, Work
from boxgames_core.classroom.tournament import keeping
from boxgames_core.classroom.trouble import Refused
from boxgames_core.text import Text

MOST_PUPILS = 200


def seat_of(room: Classroom, secret: str) -> Pupil | None:
    ticket = digest(secret)
    return next((pupil for pupil in room.pupils.values() if pupil.ticket == ticket), None)


def join(room: Classroom, secret: str, typed_name: str) -> Pupil:
    """A browser that has a seat keeps it, so a second tap on "Join" makes no second pupil."""
    if seated := seat_of(room, secret):
        return seated
    name, plan = read_name(typed_name), room.plan
    for pupil in room.pupils.values():
        if pupil.is_free and same_name(pupil.name, name):
            room.save(pupils=[pupil := replace(pupil, ticket=digest(secret), is_free=False)])
            return pupil
    if plan.locked:
        raise Refused(Text("class.locked"))
    check_room_for(room, 1)
    pupil = Pupil(plan.joined + 1, name, digest(secret))
    if plan.pace == "own":
        pupil = replace(pupil, step=min(1, len(room.steps) - 1), gathered=plan.gathered)
    room.save(replace(plan, joined=pupil.number), pupils=[pupil])
    return pupil


def check_room_for(room: Classroom, more: int) -> None:
    if len(room.pupils) + more > MOST_PUPILS:
        raise Refused(Text("class.full", most=MOST_PUPILS))


def leave(room: Classroom, who: int) -> None:
    """The browser is somebody else's now. The work stays, and the teacher can hand it back."""
    room.save(pupils=[replace(room.pupils[who], ticket="")])


def merge(room: Classroom, newer: Pupil, older: Pupil) -> None:
    """Both are one pupil, who has changed tablets.

    Where both have answered a card, the later counts, but a draft or a skip is no answer,
    and a wrong one replaces no right one. A board keeps the results of both.
    """
    blocks = [block for number, block in room.work if number == newer.number]
    work = {(older.number, block): _together(room, block, newer, older) for block in blocks}
    work |= keeping.merged(room, newer.number, older.number)
    ticket, furthest = newer.ticket or older.ticket, max(newer.furthest, older.furthest)
    moved = replace(older, ticket=ticket, furthest=furthest, is_free=False)
    room.save(pupils=[moved], work=work, dropped=newer.number)


def _together(room: Classroom, id: str, *pupils: Pupil) -> Mapping[str, Any]:
    found = {p.number: work for p in pupils if (work := room.work.get((p.number, id)))}
    *earlier, later = sorted(found, key=lambda who: _when(found[who]))
    block = next((each for each in (*room.blocks.values(), *room.tasks) if each.id == id), None)
    if earlier and block and block.kind == "board":
        states = found[earlier[0]].state, found[later].state
        return merged(block, *states, room.plan.language) | {"in_class": True}
    if earlier and block and _worth(room, earlier[0], block) > _worth(room, later, block):
        return found[earlier[0]].state
    return found[later].state


def _worth(room: Classroom, who: int, block: Block) -> tuple[bool, ...]:
    own = standing(room, who, block)
    is_done = own.status == "done"
    return bool(rows_of(room, who, block)), is_done, is_done and not own.is_late


def _when(work: Work) -> float:
    """A file's work was done before its download, however late it is loaded."""
    if (origin := work.state.get("handed_in")) and not work.state.get("in_class"):
        with suppress(ValueError, OverflowError, OSError):
            return min(datetime.fromisoformat(origin["date"]).timestamp(), work.at)
    return work.at


def labels(room: Classroom) -> dict[int, str]:
    """Names by which a teacher can tell namesakes apart: Mia, and Mia (2)."""
    found, taken = {}, set()
    for pupil in room.pupils.values():
        label, count = pupil.name, 1
        while label.casefold() in taken:
            label = f"{pupil.name} ({(count := count + 1)})"
        taken.add(label.casefold())
        found[pupil.number] = label
    return found
