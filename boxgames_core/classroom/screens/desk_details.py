"""What the desk opens over its page: one pupil's work, or all answers to one task."""

import json

from boxgames_core.classroom import pacing, printout, progress, seats
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.screens import desk_step
from boxgames_core.classroom.screens.desk_controls import command, confirmed, entry_form, switch
from boxgames_core.classroom.screens.desk_grid import presence
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.text import Text


def details(room: Classroom, at: int | str | None, language: str) -> Markup:
    if at is None:
        return join()
    if isinstance(at, int) and at in room.pupils:
        return tag("div", _pupil(room, at, language), data_key=f"pupil-{at}")
    if task := next((task for task in room.tasks if task.id == at), None):
        return tag("div", _task(room, task, language), data_key=f"task-{at}")
    return tag(
        "h2", Text("class.no_pupil" if isinstance(at, int) else "desk.no_task").say(language)
    )


def _pupil(room: Classroom, who: int, language: str) -> Markup:
    is_here, label = room.present[who] > 0, seats.labels(room)[who]
    where = Text("desk.status.away")
    if is_here:
        where = Text("desk.pupil.at", step=pacing.step_of(room, who))
    manage = tag("summary", Text("desk.pupil.manage").say(language))
    return join(
        tag("h2", label),
        tag("p", presence(is_here, language), where.say(language), class_="soft"),
        tag("details", manage, _managing(room, who, language), class_="manage"),
        printout.work_list(room, who, language),
    )


def _managing(room: Classroom, who: int, language: str) -> Markup:
    pupil, labels = room.pupils[who], seats.labels(room)

    def say(key: str, name: str = labels[who]) -> str:
        return Text(f"desk.{key}", name=name).say(language)

    rename = {"do": "rename", "pupil": who}
    others = [tag("option", name, value=n, data_key=n) for n, name in labels.items() if n != who]
    choice = tag("select", tag("option", "…", value=""), others, name="into", required=True)
    merge = tag(
        "form",
        tag("label", say("pupil.same"), choice),
        tag("button", say("pupil.merge"), class_="button"),
        data_submit=json.dumps({"do": "merge", "pupil": who}),
        data_close=True,
    )
    remove = {"do": "remove", "pupil": who}
    removal = command(remove, say("pupil.remove.yes"), kind="button danger", data_close=True)
    sheet = {"href": f"print#pupil-{who}", "target": "_blank", "class_": "button"}
    return join(
        entry_form(rename, say("column.name"), say("pupil.rename"), value=pupil.name),
        switch({"do": "free", "pupil": who}, pupil.is_free, say("pupil.free")),
        tag("p", say("pupil.free.how", pupil.name), class_="soft"),
        (merge, tag("p", say("pupil.merge.how"), class_="soft")) if others else None,
        tag("a", say("pupil.print"), **sheet),
        confirmed(say("pupil.remove"), say("pupil.remove.sure"), removal),
    )


def _task(room: Classroom, task: Block, language: str) -> Markup:
    labels = seats.labels(room)

    def wrong(answer: progress.Answer) -> Markup:
        head = tag("b", f"{len(answer.pupils)}×"), tag("span", printout.shown(task, answer.text))
        names = ", ".join(labels[who] for who in answer.pupils)
        return tag("li", tag("div", head), tag("p", names, class_="tries"))

    def given(who: int) -> Markup:
        state = printout.badge(progress.status(room, who, task), language)
        head = tag("div", tag("span", labels[who]), state)
        return tag("li", head, printout.answer(room, who, task, language), data_key=who)

    misses = [wrong(answer) for answer in progress.wrong_answers(room, task)]
    title = tag("h4", Text("desk.wrong").say(language))
    return join(
        tag("h2", task.title),
        desk_step.tally(room, task, language),
        desk_step.solution(room, task, language),
        desk_step.votes(room, task) if task.is_card("guess") else None,
        tag("div", (title, tag("ol", misses, class_="work")) if misses else None, data_key="wrong"),
        tag("h4", Text("desk.answers").say(language)),
        tag("ol", map(given, labels), class_="work"),
    )
