"""The desk's view of the lesson: the step on the projector, and the ways to the others."""

import html
import re
from collections import Counter
from functools import lru_cache
from textwrap import shorten

from boxgames_core.classroom import activities, progress
from boxgames_core.classroom.classroom import LOBBY, PREPARING, Classroom
from boxgames_core.classroom.deck import Block, Step
from boxgames_core.classroom.printout import SIGNS, badge, shown
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.screens.desk_controls import command, switch
from boxgames_core.classroom.screens.tournament.desk import desk_part
from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.text import Text

_COMMONEST = 3
_UNSPOKEN = re.compile(r"<(style|h[12]|annotation)\b.*?</\1>|</(?:p|li|t[dh]|div|h\d)>", re.DOTALL)


def present_step(room: Classroom, context: Context) -> Markup:
    language, step = context.language, room.steps[room.plan.step]
    has_task = any(block.title for block in step.blocks)
    notes = _trusted(room, step.notes, Text("desk.notes").say(language), "notes")
    coming = [
        tag("p", Text("desk.coming", step=_gist(each, language)).say(language), class_="soft")
        for each in room.steps[room.plan.step + 1 :][:1]
    ]
    return tag(
        "div",
        tag("h2", step.heading or _gist(step, language)),
        _lobby(context) if step is LOBBY else None,
        tag("p", _gist(step, language), class_="soft") if step.heading and not has_task else None,
        (_block(room, block, context) for block in step.blocks),
        notes,
        coming,
        data_key=step.id,
    )


def _lobby(context: Context) -> Markup:
    words = Text("desk.lobby.how" if context.is_open_to_room else "desk.closed")
    return join(tag("p", words.say(context.language)), tag("p", context.join_url, class_="address"))


def _block(room: Classroom, block: Block, context: Context) -> Markup:
    if block.kind == "tournament":
        return desk_part(room, block, context.base)
    language = context.language
    own = _task(room, block, language) if block.title else solution(room, block, language)
    if block.is_card("verdict") and block.work_id in room.blocks:
        return join(own, votes(room, room.blocks[block.work_id]))
    return join(own, activities.pooled(room, block) if block.kind == "board" else None)


def _task(room: Classroom, block: Block, language: str) -> Markup:
    """Its height does not depend on the answers, so nothing below it moves as they come in."""
    is_revealed = block.id in room.plan.revealed
    reveal = switch(
        {"do": "reveal", "block": block.id}, is_revealed, Text("class.bar.reveal").say(language)
    )
    every = Text("desk.answers").say(language)
    return tag(
        "section",
        tag("h3", block.title) if block.title != room.steps[room.plan.step].heading else None,
        tally(room, block, language),
        votes(room, block) if block.is_card("guess") else None,
        _commonest(room, block, language) if is_judged(block) else None,
        tag(
            "div",
            reveal if block.kind == "card" else None,
            tag("button", every, type="button", class_="button", data_task=block.id),
            class_="row",
        ),
        solution(room, block, language),
        class_="card task",
    )


def is_judged(block: Block) -> bool:
    return block.is_card("exercise") or block.is_card("quiz")


def solution(room: Classroom, block: Block, language: str) -> Markup | None:
    """That of a guess is its verdict's."""
    verdicts = (b.solution for b in room.blocks.values() if b.work_id == block.id and b.solution)
    content = block.solution or next(verdicts, "")
    return _trusted(room, content, Text("desk.solution").say(language), "solution")


def _trusted(room: Classroom, content: str, label: str, kind: str) -> Markup | None:
    if not content:
        return None
    return tag("div", tag("h4", label), Markup(room.placed(content)), class_=f"prose {kind}")


def tally(room: Classroom, block: Block, language: str) -> Markup:
    counts = progress.counts(room, block)
    states = [s for s in SIGNS if s in ("working", "done") or not _is_never_wrong(block)]
    states.append("")
    return tag("p", (badge(s, language, counts[s]) for s in states), class_="tally")


def _is_never_wrong(block: Block) -> bool:
    return block.kind == "card" and not block.is_card("exercise")


def votes(room: Classroom, block: Block) -> Markup:
    rows = (row for who in room.pupils for row in progress.standing(room, who, block).rows)
    counts = Counter(row["value"] for row in rows)
    return _bars(room, block, [(choice, counts[choice]) for choice in block.data["choices"]])


def _commonest(room: Classroom, block: Block, language: str) -> Markup:
    wrong = progress.wrong_answers(room, block)[:_COMMONEST]
    bars = _bars(room, block, [(answer.text, len(answer.pupils)) for answer in wrong])
    none = tag("p", Text("desk.wrong.none").say(language), class_="soft")
    title = tag("h4", Text("desk.wrong").say(language))
    return tag("div", title, bars if wrong else none, class_="commonest")


def _bars(room: Classroom, block: Block, counted: list[tuple[str, int]]) -> Markup:
    def bar(text: str, count: int) -> Markup:
        share = f"--share:{count / max(len(room.pupils), 1):.0%}"
        return tag("li", tag("span", shown(block, text)), tag("b", count), style=share)

    return tag("ul", (bar(*each) for each in counted), class_="bars")


def bar(room: Classroom, language: str) -> Markup:
    plan, last = room.plan, len(room.steps) - 1

    def move(by: int, label: Text, drawing: Markup, kind: str) -> Markup:
        to = plan.step + by
        about = {"disabled": not 0 <= to <= last, "data_by": by, "aria_label": label.say(language)}
        return command({"do": "step", "to": to}, icon(drawing), kind=kind, **about)

    place = Text("desk.place", step=plan.step, last=last).say(language)
    pause = Text("desk.resume" if plan.paused else "desk.pause").say(language)
    return join(
        move(-1, Text("desk.back"), icons.PREVIOUS, "button"),
        tag("button", icon(icons.MENU), place, type="button", class_="button", data_open="steps"),
        command(
            {"do": "pause", "on": not plan.paused}, pause, kind="button" + " gold" * plan.paused
        ),
        move(1, Text("desk.next"), icons.NEXT, "button go"),
    )


def step_list(room: Classroom, language: str) -> Markup:
    entries, heading = [], ""
    for number, (step, entry) in enumerate(zip(room.steps, _entries(room, language), strict=True)):
        if step.heading not in ("", heading):
            entries.append(tag("h3", heading := step.heading))
        entries.append(tag("div", entry, aria_current=number == room.plan.step and "step"))
    return join(entries)


def _entries(room: Classroom, language: str) -> list[Markup]:
    return [_entry(number, _gist(step, language)) for number, step in enumerate(room.steps)]


@lru_cache(maxsize=1024)
def _entry(number: int, gist: str) -> Markup:
    label = tag("b", number), tag("span", gist)
    return command({"do": "step", "to": number}, label, kind="entry", data_close=True)


def section_end(room: Classroom) -> int:
    """The last step under the projector's heading."""
    end = max(room.plan.step, 1)
    while end + 1 < len(room.steps) and room.steps[end + 1].heading == room.steps[end].heading:
        end += 1
    return end


def limit_choice(room: Classroom, language: str) -> Markup:
    limit = room.plan.limit
    options = [
        tag("option", Text("desk.limit.none").say(language), value=""),
        *(
            tag("option", f"{number} · {_gist(step, language)[:50]}", value=number)
            for number, step in enumerate(room.steps[1:], 1)
        ),
    ]
    choice = tag("select", options, data_limit="" if limit is None else limit)
    return tag("label", Text("desk.limit").say(language), choice, class_="limit")


def _gist(step: Step, language: str) -> str:
    """A few words by which to know a step."""
    if step is LOBBY or step is PREPARING:
        return Text(f"desk.{step.id}").say(language)
    titles = (block.title for block in step.blocks)
    words = (_opening(block.data["html"]) for block in step.blocks if block.kind == "html")
    verdicts = (Text("lesson.verdict").say(language) for b in step.blocks if b.is_card("verdict"))
    found = next(filter(None, (*titles, *verdicts, *words, step.heading)), "…")
    return found if len(found) <= 120 else f"{found[:119]}…"


@lru_cache(maxsize=1024)
def _opening(content: str) -> str:
    words = html.unescape(re.sub(r"<[^<>]*>", "", _UNSPOKEN.sub(" ", content)))
    return shorten(words[:400], 110, placeholder=" …")
