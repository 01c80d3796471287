"""A class's results as a table: one row a pupil, and a few columns a task."""

import csv
import io
import re
import time
import unicodedata
from collections.abc import Iterable
from functools import cache

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.printout import answer_text, by_name, task_numbers
from boxgames_core.classroom.progress import standing
from boxgames_core.text import LANGUAGES, Text, number

Cell = str | float
Rows = list[list[Cell]]

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,10}")
_FORMULA = ("=", "+", "-", "@")
_CONSTANT = re.compile(r"true|false|wahr|falsch|#.*", re.IGNORECASE)


def for_excel(room: Classroom, rows: Rows | None = None) -> bytes:
    """UTF-16 with tabs, which a double click opens alike wherever Excel is at home.

    A comma or a semicolon is right in only some countries, and a `sep=` line makes Excel
    overlook the mark of UTF-8. Decimals are those of the class's language.
    """

    def written(cell: Cell) -> str:
        if not isinstance(cell, str):
            return number(cell, room.plan.language, ".10g")
        text = " ".join(cell.replace("\n", " | ").split())
        return f"'{text}" if _is_formula(text) or _is_converted(text) else text

    return _csv((map(written, row) for row in rows or table(room)), "\t").encode("utf-16")


def plain(room: Classroom, rows: Rows | None = None) -> bytes:
    """UTF-8 with commas and decimal points, as `csv` and pandas read it by default."""

    def written(cell: Cell) -> str:
        if not isinstance(cell, str):
            return f"{cell:.10g}"
        return f"'{cell}" if _is_formula(cell) else cell

    return _csv((map(written, row) for row in rows or table(room)), ",").encode()


def file_name(room: Classroom) -> str:
    plan = room.plan
    started = time.strftime("%Y-%m-%d", time.localtime(plan.created))
    words = unicodedata.normalize("NFKD", f"{plan.name} {plan.lesson} {started} {plan.code}")
    return "-".join(re.findall("[A-Za-z0-9]+", words.encode("ascii", "ignore").decode())) + ".csv"


def table(room: Classroom) -> list[list[Cell]]:
    """The first row has the headings."""

    def heading(column: str, **values: str) -> str:
        return Text(f"desk.column.{column}", **values).say(room.plan.language)

    numbers = task_numbers(room)
    rows: list[list[Cell]] = [[heading("name"), heading("done")]]
    for task in room.tasks:
        rows[0] += (heading(c, step=numbers[task.id], title=task.title) for c in _columns(task))
    for who, label in by_name(room):
        rows.append([label, sum(standing(room, who, t).status == "done" for t in room.tasks)])
        for task in room.tasks:
            rows[-1] += (_cell(room, who, task, column) for column in _columns(task))
    return rows


def _columns(task: Block) -> tuple[str, ...]:
    if task.kind != "card":
        return "answer", "status"
    more = {
        "exercise": ("right", "tries", "late"),
        "bet": ("games", "points"),
        "quiz": ("right", "points"),
    }
    return "answer", *more.get(task.data["kind"], ())


def _cell(room: Classroom, who: int, task: Block, column: str) -> Cell:
    own = standing(room, who, task)
    match column:
        case "answer":
            return answer_text(room, who, task, room.plan.language).strip()
        case "status" if own.status:
            return Text(f"desk.status.{own.status}").say(room.plan.language)
        case "right" | "tries" if own.rows:
            return sum(int(row[column]) for row in own.rows)
        case "late" if own.rows:
            return int(own.is_late)
        case "points" if own.rows:
            return round(sum(float(row["value"]) for row in own.rows), 4) + 0
        case "games" if own.rows:
            return len(own.rows)
    return ""


def _csv(rows: Iterable[Iterable[str]], delimiter: str) -> str:
    """All is quoted, for programs that also cut at the other separators."""
    csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode(errors="replace").decode()


def _is_formula(text: str) -> bool:
    start = unicodedata.normalize("NFKC", text).lstrip()
    return start.startswith(_FORMULA) and not _WHOLE.fullmatch(text)


def _is_converted(text: str) -> bool:
    """Whether some Excel would read a date, a time or another number: 1/4, 3-1, 1.5, Jan 2."""
    if _CONSTANT.fullmatch(text):
        return True
    is_numeric = all(word in _words_of_dates() for word in re.findall(r"[^\W\d]+", text.lower()))
    return is_numeric and bool(re.search(r"\d", text)) and not _WHOLE.fullmatch(text)


@cache
def _words_of_dates() -> set[str]:
    months = (m.lower() for each in LANGUAGES for m in Text("desk.months").say(each).split(", "))
    short = {month[:end] for month in months for end in range(3, len(month) + 1)}
    return short | {"mrz", "a", "p", "am", "pm", "e"}
