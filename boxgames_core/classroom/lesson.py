"""Gives a class its lesson, a changed one, or one more step."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from boxgames_core.classroom import pacing
from boxgames_core.classroom.classroom import LOBBY, PREPARING, Classroom, with_sent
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
    deck = Deck.from_data(data)
    old, new = room.lesson_steps, (LOBBY, *deck.steps)
    heirs = {step.id: new[at].id for step, at in zip(old, _new_places(old, new), strict=True)}
    after = {id: heirs[step] for id, step in room.parts.get("sent_after", {}).items()}
    worked_on, kept = {block for _, block in room.work}, {block.id for block in deck.blocks()}
    retired = [asdict(task) for task in room.tasks if task.id in worked_on - kept]
    parts = {"deck": data, "retired": retired, "sent_after": after}
    _rearrange(room, new, parts, pictures)


def send(room: Classroom, data: Mapping[str, Any]) -> None:
    """Add a step where the teacher is, or renew the one with its ID, and bring everybody there."""
    pictures: dict[str, Picture] = {}
    data = without_pictures(data, pictures)
    step = Step.from_data(data)
    sent = {each["id"]: each for each in room.parts.get("sent", ())} | {step.id: data}
    if len(sent) > MOST_SENT:
        raise Refused(Text("class.too_many_steps", most=MOST_SENT))
    here = next(s for s in room.steps[room.plan.step :: -1] if s in room.lesson_steps)
    after = {step.id: here.id} | room.parts.get("sent_after", {})
    _rearrange(room, room.lesson_steps, {"sent": [*sent.values()], "sent_after": after}, pictures)
    show(room, room.steps.index(step))


def _rearrange(
    room: Classroom,
    lesson_steps: Sequence[Step],
    parts: dict[str, Any],
    pictures: Mapping[str, Picture],
) -> None:
    """Save parts that change the steps' numbers, and all such numbers with them."""
    plan = room.plan
    places = _new_places(room.steps, list(with_sent(lesson_steps, room.parts | parts)))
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
    room.save(plan, pupils=pupils, parts=parts, pictures=pictures)


def _new_places(old: Sequence[Step], new: Sequence[Step]) -> list[int]:
    """A step that is gone gives way to the one before it, and the wait to the lesson's first."""
    numbers, places = {step.id: number for number, step in enumerate(new)}, [0]
    for step in old[1:]:
        otherwise = min(places[-1] + (step is PREPARING), len(new) - 1)
        places.append(numbers.get(step.id, otherwise))
    return places


def show(room: Classroom, step: int) -> None:
    """Bring the projector and all tablets to a step, whatever the pace."""
    plan = pacing.showing(room, room.plan, step)
    limit = None if plan.limit is None else max(plan.limit, plan.step)
    room.save(pacing.gathering(replace(plan, limit=limit)))
