"""The pupils' copies of the cards. They run here, so no tablet holds an answer or rolls a die."""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from boxgames_core import cards
from boxgames_core.cards.card import MOST_EVENTS, Card, Event
from boxgames_core.classroom import pacing, progress
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import Refused, malformed
from boxgames_core.text import Text

MOST_WORK = 250_000
"""Characters of one pupil's events on one card."""

_MOST_DEPTH = 20
_NOT_IN_CLASS = ("tally", "count", "alone", "replay")
"""A show of hands would let one pupil vote for many."""


def replayed(block: Block, state: Mapping[str, Any], mark: str = "") -> Card:
    card, events = cards.from_data(block.data), list(state.get("events", ()))
    card.handle({"do": "replay", "seed": state.get("seed", ""), "events": events, "mark": mark})
    return card


def answer(room: Classroom, who: int, id: object, events: object) -> None:
    """Take all that a browser has of a card's events, so that a repeat doubles nothing.

    They must continue the stored ones: a first guess or a wrong try cannot be taken back.
    """
    block = pacing.open_block(room, who, id)
    if block.kind not in ("card", "live") or block.work_id != block.id:
        raise malformed()
    given, state = _checked(events), room.state(who, block.id)
    stored = state.get("events", [])
    settled = stored[:-1] if stored and stored[-1]["do"] == "type" else stored
    if given == stored[: len(given)]:
        return
    if given[: len(settled)] != settled:
        raise Refused(Text("class.work.elsewhere"))
    if is_closed(room, who, block):
        raise Refused(Text("class.guess.closed"))
    was_shown = block.id in (*room.plan.revealed, *room.plan.hidden_again)
    if was_shown and block.is_card("exercise") and progress.status(room, who, block) != "done":
        state = {**state, "is_late": True}
    seed = state.get("seed") or secrets.token_hex(8)
    room.save(work={(who, block.id): {**state, "seed": seed, "events": given, "in_class": True}})


def is_closed(room: Classroom, who: int, block: Block) -> bool:
    """A guess that is made stays once its pupil can have seen the others', or the answer."""
    if who == TEACHER or not block.is_card("guess") or not room.state(who, block.id):
        return False
    furthest = room.pupils[who].furthest
    passed = (b for step in room.steps[: furthest + 1] for b in step.blocks if b is not block)
    return block.id in room.plan.revealed or any(b.work_id == block.id for b in passed)


def _checked(events: object) -> Sequence[Event]:
    if not isinstance(events, list) or not all(map(is_event, events)) or not is_flat(events):
        raise malformed()
    if len(events) > MOST_EVENTS + 1 or len(json.dumps(events, ensure_ascii=False)) > MOST_WORK:
        raise Refused(Text("class.work.full"))
    return events


def is_event(event: object) -> bool:
    what = event.get("do") if isinstance(event, dict) else None
    return isinstance(what, str) and what not in _NOT_IN_CLASS


def is_flat(data: object, depth: int = _MOST_DEPTH) -> bool:
    """What is nested without end could be stored, and then not be read again."""
    if not isinstance(data, dict | list):
        return True
    parts = data.values() if isinstance(data, dict) else data
    return depth > 0 and all(is_flat(part, depth - 1) for part in parts)
