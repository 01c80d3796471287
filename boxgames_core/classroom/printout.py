"""A pupil's work in words: for the teacher's view, and for one printed sheet a pupil."""

import time
import unicodedata
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from boxgames_core.cards.card import Row, authored
from boxgames_core.classroom import seats
from boxgames_core.classroom.activities import in_words
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.progress import Status, standing
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.text import Text

SIGNS: dict[Status, str] = {"working": "…", "done": "✓", "wrong": "✗", "stuck": "!"}

_MOST_VALUES = 12


def day(moment: float, language: str) -> str:
    when = time.localtime(moment)
    month = Text("desk.months").say(language).split(", ")[when.tm_mon - 1]
    return Text("desk.day", day=when.tm_mday, month=month, year=when.tm_year).say(language)


def title_of(room: Classroom, language: str) -> str:
    parts = filter(None, (room.plan.name, room.deck.title or room.plan.lesson))
    return " · ".join(parts) or Text("desk.class", code=room.plan.code).say(language)


def task_numbers(room: Classroom) -> dict[str, str]:
    """A task goes by its step: 7, or 7a and 7b. One that has left the lesson has a dash."""
    places = [room.places.get(task.id) for task in room.tasks]
    total, seen, numbers = Counter(places), Counter[int | None](), {}
    for task, place in zip(room.tasks, places, strict=True):
        rounds, letter = divmod(seen[place], len(ascii_lowercase))
        seen[place] += 1
        ending = ascii_lowercase[letter] * (rounds + 1) if total[place] > 1 else ""
        numbers[task.id] = f"{place or '–'}{ending}"
    return numbers


def by_name(room: Classroom) -> list[tuple[int, str]]:
    """Each pupil's number and label, as in a register: Ömer comes before Paul."""
    labels = seats.labels(room).items()
    return sorted(labels, key=lambda pair: unicodedata.normalize("NFD", pair[1].casefold()))


def has_choices(block: Block) -> bool:
    """Then its answers are the author's words, and not typed ones."""
    return block.kind == "card" and bool(block.data.get("choices") or block.is_card("quiz"))


def answer_text(room: Classroom, who: int, block: Block, language: str) -> str:
    rows = standing(room, who, block).rows
    if block.is_card("quiz"):
        marks = ((row, SIGNS["done" if row["right"] else "wrong"]) for row in rows)
        return "\n".join(f"{row['question']}. {row['choice']} {mark}" for row, mark in marks)
    if block.is_card("bet"):
        return _account(rows, language)
    if block.kind == "card":
        return "\n".join(str(row["value"]) for row in rows)
    if summary := room.state(who, block.id).get("summary"):
        return str(summary)
    written = [in_words(row, language) for row in rows]
    return "; ".join(written[:_MOST_VALUES]) + " …" * (len(written) > _MOST_VALUES)


def _account(games: Sequence[Row], language: str) -> str:
    paid: dict[str, list[float]] = {}
    for game in games:
        paid.setdefault(game["choice"], []).append(game["value"])
    lines = (Text("desk.bets", choice=c, count=len(p), points=sum(p)) for c, p in paid.items())
    return "\n".join(line.say(language) for line in lines)


def shown(block: Block, text: str) -> Markup:
    return authored(text) if has_choices(block) else join(text)


def badge(status: Status, language: str, count: int | None = None) -> Markup:
    words = Text(f"desk.status.{status or 'open'}").say(language)
    sign = tag("i", SIGNS.get(status, ""), class_=f"sign {status}", aria_hidden=True)
    return tag("span", sign, None if count is None else tag("b", count), words, class_="badge")


def answer(room: Classroom, who: int, block: Block, language: str) -> Markup:
    """With the wrong tries that came before it."""
    text, own = answer_text(room, who, block, language), standing(room, who, block)
    before = dict.fromkeys(miss.text for miss in own.misses if miss.text != text.strip())
    tries = None
    if before and block.is_card("exercise"):
        wrong = (tag("s", shown(block, each)) for each in before)
        tries = tag("p", Text("desk.before").say(language), wrong, class_="tries")
    late = tag("p", Text("desk.late").say(language), class_="tries") if own.is_late else None
    return join(text and tag("p", shown(block, text), class_="given"), tries, late)


def work_list(room: Classroom, who: int, language: str) -> Markup:
    numbers = task_numbers(room)

    def entry(task: Block) -> Markup:
        state = standing(room, who, task).status
        head: Child = tag("b", numbers[task.id]), tag("span", task.title), badge(state, language)
        return tag("li", tag("div", head), answer(room, who, task, language), data_key=task.id)

    return tag("ol", map(entry, room.tasks), class_="work")


def sheets(room: Classroom, language: str) -> Markup:
    about = f"{title_of(room, language)} · {day(room.plan.created, language)}"

    def sheet(who: int, label: str) -> Markup:
        done = sum(standing(room, who, task).status == "done" for task in room.tasks)
        score = Text("desk.score", done=done, total=len(room.tasks)).say(language)
        head = tag("header", tag("p", about), tag("h2", label), tag("p", score))
        return tag("article", head, work_list(room, who, language), id=f"pupil-{who}")

    return join(sheet(who, label) for who, label in by_name(room))
