"""Gives a class its lesson, a changed one, or one more step."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from boxgames_core.classroom import pacing
from boxgames_core.classroom.classroom import LOBBY, PREPARING, Classroom
from boxgames_core.classroom.deck import Deck, Picture, Step, without_pictures
from boxgames_core.classroom.trouble import Refused
from boxgames_core.text import Text

MOST_SENT = 200


def set_deck(room: Classroom, data: Mapping[str, Any]) -> None:
    """Everybody stays on their step, and work on a task that is gone stays in the results."""
    pictures: dict[str, Picture] = {}
    data = without_pictures(data, pictures)
    if data == room.parts.get("deck"):
        return
    deck, sent = Deck.from_data(data), map(Step.from_data, room.parts.get("sent", ()))
    places = _new_places(room.steps, [LOBBY, *deck.steps, *sent])
    worked_on, kept = {block for _, block in room.work}, {block.id for block in deck.blocks()}
    retired = [asdict(task) for task in room.tasks if task.id in worked_on - kept]
    plan = room.plan
    plan = replace(
        plan,
        step=places[plan.step],
        reached=places[plan.reached],
        gathered_at=places[plan.gathered_at],
        limit=None if plan.limit is None else places[plan.limit],
    )
    pupils = (
        replace(pupil, step=places[pupil.step], furthest=places[pupil.furthest])
        for pupil in room.pupils.values()
    )
    room.save(plan, pupils=pupils, parts={"deck": data, "retired": retired}, pictures=pictures)


def _new_places(old: Sequence[Step], new: Sequence[Step]) -> list[int]:
    """A step that is gone gives way to the one before it."""
    numbers, places = {step.id: number for number, step in enumerate(new)}, [0]
    for step in old[1:]:
        places.append(
            min(1, len(new) - 1) if step is PREPARING else numbers.get(step.id, places[-1])
        )
    return places


def send(room: Classroom, data: Mapping[str, Any]) -> None:
    """Add a step after the lesson's, or renew the one with its ID, and bring everybody there."""
    pictures: dict[str, Picture] = {}
    data = without_pictures(data, pictures)
    step = Step.from_data(data)
    sent = {each["id"]: each for each in room.parts.get("sent", ())} | {step.id: data}
    if len(sent) > MOST_SENT:
        raise Refused(Text("class.too_many_steps", most=MOST_SENT))
    room.save(parts={"sent": list(sent.values())}, pictures=pictures)
    show(room, len(room.steps) - len(sent) + list(sent).index(step.id))


def show(room: Classroom, step: int) -> None:
    """Bring the projector and all tablets to a step, whatever the pace."""
    plan = pacing.showing(room, room.plan, step)
    limit = None if plan.limit is None else max(plan.limit, plan.step)
    room.save(pacing.gathering(replace(plan, limit=limit)))
