"""The teacher's commands. Each names the state that it wants, so a repeat does no harm."""

from dataclasses import replace

from boxgames_core.classroom import pacing, seats
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.codes import read_name
from boxgames_core.classroom.state import Plan, Pupil
from boxgames_core.classroom.trouble import Refused, malformed
from boxgames_core.text import Text


def lead(room: Classroom, command: object) -> None:
    match command:
        case {"do": "rename", "pupil": int(number), "name": str(name)}:
            room.save(pupils=[replace(_pupil(room, number), name=read_name(name))])
        case {"do": "free", "pupil": int(number), "on": bool(on)}:
            room.save(pupils=[replace(_pupil(room, number), is_free=on)])
        case {"do": "remove" | "merge", "pupil": int(number)} if number not in room.pupils:
            pass
        case {"do": "remove", "pupil": int(number)}:
            room.save(dropped=number)
        case {"do": "merge", "pupil": int(number), "into": int(older)} if number != older:
            seats.merge(room, _pupil(room, number), _pupil(room, older))
        case _:
            plan = _planned(room, command)
            room.save(replace(plan, reached=max(plan.reached, pacing.last_open(room, plan))))


def _planned(room: Classroom, command: object) -> Plan:
    plan = room.plan
    match command:
        case {"do": "step", "to": int(step)}:
            return pacing.showing(room, plan, step)
        case {"do": "follow"}:
            return pacing.gathering(replace(plan, pace="follow"))
        case {"do": "own", "limit": int() | None as limit}:
            limit = None if limit is None else min(max(limit, 1), len(room.steps) - 1)
            return replace(plan, pace="own", limit=limit, gathered_at=_past_lobby(room))
        case {"do": "homework"}:
            plan = replace(plan, pace="own", limit=None, paused=False, locked=False)
            return replace(plan, gathered_at=_past_lobby(room))
        case {"do": "pause", "on": bool(on)}:
            return replace(plan, paused=on)
        case {"do": "lock", "on": bool(on)}:
            return replace(plan, locked=on)
        case {"do": "names", "on": bool(on)}:
            return replace(plan, shows_names=on)
        case {"do": "reveal", "block": str(block), "on": bool(on)} if block in room.blocks:
            others = tuple(each for each in plan.revealed if each != block)
            if on or block not in plan.revealed:
                return replace(plan, revealed=(*others, block) if on else others)
            hidden = tuple(dict.fromkeys([*plan.hidden_again, block]))
            return replace(plan, revealed=others, hidden_again=hidden)
        case {"do": "name", "name": str(name)}:
            return replace(plan, name=read_name(name) if name.strip() else "")
    raise malformed()


def _past_lobby(room: Classroom) -> int:
    return max(room.plan.gathered_at, min(1, len(room.steps) - 1))


def _pupil(room: Classroom, number: int) -> Pupil:
    if number not in room.pupils:
        raise Refused(Text("class.no_pupil"))
    return room.pupils[number]
