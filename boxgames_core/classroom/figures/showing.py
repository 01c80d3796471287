"""A live block on one viewer's screen, and what they do with it."""

from collections.abc import Mapping
from typing import Any

from boxgames_core.classroom import answering, leading, pacing
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.figures import controls, settings
from boxgames_core.classroom.figures.controls import Control
from boxgames_core.classroom.figures.gallery import Gallery
from boxgames_core.classroom.figures.settings import Order
from boxgames_core.classroom.results import rows_of
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import Refused, malformed
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.text import Text, number


def shown(room: Classroom, who: int, block: Block, narrow: bool) -> dict[str, Any]:
    """What `mountFigure` takes."""
    language, data = room.plan.language, block.data
    page = {
        "block": block.id,
        "shape": data["shape"],
        "beside": data.get("beside"),
        "controls": "",
        "html": "",
        "setting": "",
        "note": "",
        "values": {},
        "is_awaited": False,
        "delay": Text("class.figure.busy").say(language),
        "events": room.state(who, block.id).get("events", []),
        "is_projected": who == TEACHER,
    }
    if settings.unrevealed(room, block):
        return page | {"html": str(_curtain(who, language))}
    owner = TEACHER if data.get("is_teachers") else who
    values = {each["id"]: settings.value_of(room, owner, each) for each in data["controls"]}
    row = (
        _task(each, room.companion(Gallery).tasks.get(each["id"]), who, language)
        if each["kind"] == "task"
        else controls.html(each, values[each["id"]], language, is_open=who == owner)
        for each in data["controls"]
    )
    page |= {"controls": str(join(row)), "values": values}
    notes = [data.get("remark", "")]
    if data.get("is_teachers") and who != TEACHER:
        notes += [Text("class.figure.teachers").say(language)]
    elif data["shape"] == "controls" and _is_kernel_missed(room, block):
        notes += [Text("class.figure.no_kernel.work").say(language)]
    if data["shape"] != "controls":
        page |= _drawing(room, who, block, narrow)
        notes += [page["note"]]
    return page | {"note": " ".join(filter(None, notes))}


def _drawing(room: Classroom, who: int, block: Block, narrow: bool) -> dict[str, Any]:
    gallery, order = room.companion(Gallery), Order.of(room, who, block, narrow)
    if gallery.note_width(who, narrow):
        room.tell(who, settings.KEPT_AS)
    place = who, block.id, order.narrow
    if drawing := gallery.take(order):
        gallery.last_shown[place] = drawing
    stand_in = drawing or gallery.last_shown.get(place)
    is_right = drawing or not (order.values or order.own or block.data["is_restless"])
    is_away = block.id not in gallery.drawable
    note = None
    if is_away and (block.data["is_restless"] or not is_right):
        note = Text("class.figure.no_kernel")
    elif _lacks_rows(room, block):
        note = Text("controls.no_results")
    return {
        "html": room.placed(stand_in.html if stand_in else block.data["html"]),
        "setting": order.key if is_right else "",
        "note": note.say(room.plan.language) if note else "",
        "is_awaited": not is_right,
    }


def _lacks_rows(room: Classroom, block: Block) -> bool:
    pooled = [room.blocks[id] for id in block.data["pooled"] if id in room.blocks]
    rows = (rows_of(room, who, each) for each in pooled for who in room.pupils)
    return bool(block.data["pooled"]) and not any(rows)


def _is_kernel_missed(room: Classroom, block: Block) -> bool:
    tasks = (each["id"] for each in block.data["controls"] if each["kind"] == "task")
    return any(id not in room.companion(Gallery).tasks for id in tasks)


def _curtain(who: int, language: str) -> Markup:
    if who != TEACHER:
        return tag("div", tag("p", Text("class.figure.hidden").say(language)), class_="bxf-curtain")
    words = tag("p", Text("class.figure.hidden.teacher").say(language))
    label = Text("class.figure.reveal").say(language)
    button = tag("button", label, type="button", class_="main", data_figure="reveal")
    return tag("div", words, button, class_="bxf-curtain")


def _task(task: Control, state: Mapping[str, Any] | None, who: int, language: str) -> Markup:
    done, is_running = (state["done"], state["is_running"]) if state else (0, False)
    words = number(done, language, ".0%") if is_running else state["note"] if state else ""
    if who == TEACHER:
        label = Text("lesson.task.stop").say(language) if is_running else f"▶ {task['label']}"
        action, kind = ("stop", None) if is_running else ("start", "main")
        lead = tag(
            "button", label, type="button", class_=kind, data_figure=action, disabled=not state
        )
    else:
        lead = tag("span", task["label"], class_="bxf-label")
        words = words or Text("class.figure.task.teachers").say(language)
    bar = tag("progress", value=f"{done:.3f}", aria_label=task["label"])
    id = task["id"]
    return tag("div", lead, bar, tag("span", words), class_="bxf-task", data_key=id, data_task=id)


def handle(room: Classroom, who: int, block: Block, message: object) -> None:
    """Raises `Refused`. A value is taken only if it is one that its control offers."""
    pacing.open_block(room, who, block.id)
    known = {control["id"]: control for control in block.data["controls"]}
    gallery = room.companion(Gallery)
    match message:
        case {"do": "set", "control": str(id), "value": value, "is_held": bool(is_held)}:
            if block.data.get("is_teachers") and who != TEACHER:
                raise Refused(Text("class.figure.teachers"))
            if id not in known or not controls.accepts(known[id], value):
                raise Refused(Text("class.figure.no_value"))
            settings.move(room, who, known[id], value, is_held=is_held)
            if block.data.get("is_teachers"):
                room.tell()
        case {"do": "events", "events": events} if block.data["shape"] == "bench":
            answering.answer(room, who, block.id, events)
        case {"do": "reveal"} if who == TEACHER:
            for id in settings.unrevealed(room, block):
                leading.lead(room, {"do": "reveal", "block": id, "on": True})
        case {"do": "start" | "stop" as action, "task": str(id)} if who == TEACHER and id in known:
            if id not in gallery.tasks:
                raise Refused(Text("class.figure.no_kernel.work"))
            gallery.presses.append((id, action))
            room.tell(who, settings.KEPT_AS)
        case _:
            raise malformed()
