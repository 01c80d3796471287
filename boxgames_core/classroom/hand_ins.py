"""Takes the file of a lesson's "Download" into a class, as one pupil's work.

Only what the pupil did is read. The class's own cards and boards say what came of it.
"""

import json
import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from boxgames_core.cards.card import MOST_EVENTS, fingerprint
from boxgames_core.classroom import activities, seats
from boxgames_core.classroom.answering import MOST_WORK, is_event, is_flat
from boxgames_core.classroom.classroom import PREPARING, Classroom
from boxgames_core.classroom.codes import MOST_NAME_LETTERS, read_name, same_name
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import Pupil
from boxgames_core.classroom.trouble import NotNow, Refused, malformed
from boxgames_core.records.formats import decoded
from boxgames_core.text import LANGUAGES, Text

MOST_MEGABYTES = 10

_FORMAT, _VERSION = "Boxgames work", 1
_SCRIPT = re.compile(r"""<script\b[^<>]{0,80}\bid=["']?boxgames-work\b[^<>]{0,80}>""", re.I)

_State = dict[str, Any]


@dataclass(frozen=True)
class HandIn:
    name: str
    """Empty where the file has none."""
    lesson: str
    date: str
    entries: Mapping[str, Any]


def load(room: Classroom, request: object) -> dict[str, Any]:
    """Take `{"file": its name, "data": its bytes in Base64}`, and say what came of it."""
    match request:
        case {"file": str(file), "data": str(data), **more}:
            hand_in, asked_in = read(_bytes(data)), more.get("language")
        case _:
            raise malformed()
    if PREPARING in room.steps:
        raise NotNow(Text("desk.file.preparing"))
    states, skipped = _states(room, hand_in)
    who = _handed_in_before(room, hand_in, states)
    pupil = room.pupils[who] if who else _newcomer(room, hand_in.name or _name_in(file))
    later = {id: s for id, s in states.items() if _replaces(s, room.state(pupil.number, id))}
    work = {(pupil.number, id): state for id, state in later.items()}
    if not who:
        room.save(replace(room.plan, joined=pupil.number), pupils=[pupil], work=work)
    elif work:
        room.save(work=work)
    result = "new" if not who else "updated" if work else "known"
    remarks = [Text("desk.file.nameless")] if not (who or hand_in.name) else []
    remarks += [Text("desk.file.skipped", count=skipped)] if skipped else []
    if not who and sum(same_name(each.name, pupil.name) for each in room.pupils.values()) > 1:
        remarks.append(Text("class.namesake", name=pupil.name))
    name = seats.labels(room)[pupil.number]
    language = next((each for each in LANGUAGES if each == asked_in), room.plan.language)
    return {"result": result, "name": name, "remarks": [each.say(language) for each in remarks]}


def read(data: bytes) -> HandIn:
    """The downloaded page, or its JSON alone. The page's HTML is never parsed."""
    text = decoded(data).lstrip("\ufeff \t\r\n")
    script = _SCRIPT.search(text)
    if not script and not text.startswith("{"):
        cause = "damaged" if "bxl-report" in text else "foreign" if text else "empty"
        raise Refused(Text(f"desk.file.{cause}"))
    try:
        found, _ = json.JSONDecoder().raw_decode(text[script.end() if script else 0 :].lstrip())
    except (ValueError, RecursionError) as error:
        raise Refused(Text("desk.file.damaged")) from error
    if not isinstance(found, dict) or found.get("format") != _FORMAT:
        raise Refused(Text("desk.file.foreign"))
    match found:
        case {"version": int(version)} if version > _VERSION:
            raise Refused(Text("desk.file.newer"))
        case {"lesson": str(lesson), "date": str(date), "entries": dict(work)} if is_flat(work):
            return HandIn(_name(found.get("name")), lesson[:100], date[:40], work)
    raise Refused(Text("desk.file.damaged"))


def _bytes(data: str) -> bytes:
    if len(data) * 3 // 4 > MOST_MEGABYTES * 10**6 + 2:
        raise Refused(Text("desk.file.large", most=MOST_MEGABYTES))
    try:
        return b64decode(data, validate=True)
    except ValueError as error:
        raise malformed() from error


def _name(given: object) -> str:
    try:
        return read_name(given.strip()[:MOST_NAME_LETTERS]) if isinstance(given, str) else ""
    except Refused:
        return ""


def _name_in(file: str) -> str:
    """The end of a long name is what tells it from the others."""
    return _name(re.sub(r"\.\w+$", "", file[-200:])[-MOST_NAME_LETTERS:]) or "?"


def _states(room: Classroom, hand_in: HandIn) -> tuple[dict[str, _State], int]:
    """The work by block, and how many of the file's entries could not be taken."""
    states = dict(_taken(room, hand_in))
    skipped = sum(key.startswith(("card.", "board.")) for key in hand_in.entries) - len(states)
    names = {name.removesuffix("-pupils") for name in (hand_in.lesson, room.plan.lesson)}
    if len(names) > 1 and (skipped or not states):
        raise Refused(Text("desk.file.other_lesson", lesson=hand_in.lesson))
    if not states:
        raise Refused(Text("desk.file.no_match" if skipped else "desk.file.no_work"))
    return states, skipped


def _taken(room: Classroom, hand_in: HandIn) -> Iterator[tuple[str, _State]]:
    for block in room.tasks:
        entry = hand_in.entries.get(_key(block))
        if not isinstance(entry, dict) or entry.get("version") != 1:
            continue
        if block.kind == "board":
            state, table = activities.handed_in(block, entry), entry.get("table")
            seed = table.get("seed") if isinstance(table, dict) else None
        else:
            state, seed = _card_state(entry), entry.get("seed")
        if state is not None:
            mark = fingerprint(seed or hand_in.date)
            origin = {"name": hand_in.name.casefold(), "date": hand_in.date, "mark": mark}
            yield block.id, {**state, "handed_in": origin}


def _key(block: Block) -> str:
    if block.kind != "board":
        return f"card.{block.id}"
    return f"board.{(block.data.get('kept') or {}).get('id', block.id)}"


def _card_state(entry: Mapping[str, Any]) -> _State | None:
    match entry:
        case {"seed": str(seed), "events": list(events)} if len(events) <= MOST_EVENTS + 1:
            own = list(filter(is_event, events))
            if len(json.dumps([seed, own], ensure_ascii=False)) <= MOST_WORK:
                return {"seed": seed, "events": own}
    return None


def _handed_in_before(room: Classroom, hand_in: HandIn, states: Mapping[str, _State]) -> int | None:
    """A browser gives each card a random seed, by which namesakes differ.

    Partners at one tablet share their seeds, and differ by name. Whoever has started afresh
    cannot be told from a namesake, so the teacher is told, and decides.
    """
    name, found = hand_in.name.casefold(), {}
    for (who, id), work in room.work.items():
        origin = work.state.get("handed_in")
        if origin and id in states and origin["mark"] == states[id]["handed_in"]["mark"]:
            found[origin["name"]] = who
    return found.get(name) or (found.get("") if name else next(iter(found.values()), None))


def _replaces(new: _State, old: Mapping[str, Any]) -> bool:
    """An earlier file takes nothing back, and none replaces what was done in class."""
    if not (origin := old.get("handed_in")) or old.get("in_class"):
        return not old
    return new != old and bool(new["handed_in"]["date"] >= origin["date"])


def _newcomer(room: Classroom, name: str) -> Pupil:
    seats.check_room_for(room, 1)
    return Pupil(room.plan.joined + 1, name, ticket="")
