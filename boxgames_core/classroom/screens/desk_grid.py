"""The desk's grid of pupils by tasks."""

from functools import cache

from boxgames_core.classroom import pacing, seats
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.printout import SIGNS, task_numbers
from boxgames_core.classroom.progress import Status, status
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.text import Text


def grid(room: Classroom, language: str) -> Markup:
    """Pupils stay in the order of their joining, so a newcomer moves nobody's row."""
    if not room.pupils:
        return tag("p", Text("desk.nobody").say(language), class_="empty")
    places = [room.places.get(task.id) for task in room.tasks]
    numbers = task_numbers(room)
    tasks = (
        tag(
            "th",
            tag("button", numbers[task.id], type="button", data_task=task.id, title=task.title),
            scope="col",
            aria_current=place == room.plan.step and "step",
        )
        for task, place in zip(room.tasks, places, strict=True)
    )
    corner = (tag("th", Text(k).say(language)) for k in ("desk.column.name", "desk.step.column"))

    def row(who: int, label: str) -> Markup:
        is_here = room.present[who] > 0
        step = pacing.step_of(room, who) if room.pupils[who].ticket else -1
        cells = "".join(
            _cell(status(room, who, task), is_here and place == step, language)
            for task, place in zip(room.tasks, places, strict=True)
        )
        name = tag("button", presence(is_here, language), label, type="button", data_pupil=who)
        at = tag("td", step if step > 0 else "–")
        return tag("tr", tag("th", name, scope="row"), at, Markup(cells), data_key=who)

    rows = (row(who, label) for who, label in seats.labels(room).items())
    table = tag("table", tag("thead", tag("tr", corner, tasks)), tag("tbody", rows))
    # With an emoji in it, the server would have to send the whole grid for each change.
    return Markup(table.encode("ascii", "xmlcharrefreplace").decode())


@cache
def presence(is_here: bool, language: str) -> Markup:
    state = "here" if is_here else "away"
    return tag("i", class_=f"dot {state}", role="img", aria_label=_word(state, language))


@cache
def _cell(state: Status, is_at: bool, language: str) -> Markup:
    classes = f"{state} at".strip() if is_at else state
    word = _word(state, language) if state else None
    return tag("td", SIGNS.get(state), class_=classes or None, aria_label=word)


def _word(state: str, language: str) -> str:
    return Text(f"desk.status.{state}").say(language)
