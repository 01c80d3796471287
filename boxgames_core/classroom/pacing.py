"""Which step each screen is on, and how far a pupil may go."""

from dataclasses import replace

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import TEACHER, Plan
from boxgames_core.classroom.trouble import NotNow, Refused
from boxgames_core.text import Text


def last_open(room: Classroom, plan: Plan | None = None) -> int:
    """Those who follow the teacher may look back, but not ahead."""
    plan, last = plan or room.plan, len(room.steps) - 1
    if plan.pace == "follow":
        return plan.step
    return last if plan.limit is None else min(plan.limit, last)


def step_of(room: Classroom, who: int) -> int:
    plan = room.plan
    if who == TEACHER:
        return plan.step
    pupil = room.pupils[who]
    return min(pupil.step if pupil.gathered == plan.gathered else plan.gathered_at, last_open(room))


def go(room: Classroom, who: int, step: int) -> None:
    """A pupil's own move. One past the last open step ends there."""
    check_unpaused(room)
    pupil, step = room.pupils[who], min(max(step, 1), last_open(room))
    furthest = max(step, pupil.furthest)
    moved = replace(pupil, step=step, gathered=room.plan.gathered, furthest=furthest)
    if moved != pupil:
        room.save(pupils=[moved])


def open_block(room: Classroom, who: int, id: object) -> Block:
    """The block, if they may work on it now. A late answer to an earlier step still counts."""
    block = room.blocks.get(id) if isinstance(id, str) else None
    reached = max(room.plan.reached, last_open(room))
    if not block or (who != TEACHER and room.places[block.id] > reached):
        raise Refused(Text("class.not_open"))
    if who != TEACHER:
        check_unpaused(room)
    return block


def check_unpaused(room: Classroom) -> None:
    if room.plan.paused:
        raise NotNow(Text("class.paused"))


def showing(room: Classroom, plan: Plan, step: int) -> Plan:
    """The plan with the projector on this step. A verdict there reveals its guess."""
    step = min(max(step, 0), len(room.steps) - 1)
    guesses = (block.work_id for block in room.steps[step].blocks if block.is_card("verdict"))
    plan = replace(plan, step=step, revealed=tuple(dict.fromkeys([*plan.revealed, *guesses])))
    return gathering(plan) if plan.pace == "follow" else plan


def gathering(plan: Plan) -> Plan:
    """The plan with all tablets on the projector's step."""
    reached = max(plan.reached, plan.step)
    return replace(plan, gathered=plan.gathered + 1, gathered_at=plan.step, reached=reached)
