"""How far somebody is with a board, for the teacher's grid and the results."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from boxgames_core.app.notebook.opening import CourseOpening, GameOpening, Opening
from boxgames_core.classroom.activities.kinds import opening_of
from boxgames_core.classroom.deck import Block
from boxgames_core.core.course import Level
from boxgames_core.core.position import AnyPosition
from boxgames_core.players import bots
from boxgames_core.players.playout import playout
from boxgames_core.table.table import PERSON, Table
from boxgames_core.text import Text

STUCK_AFTER = 3
"""Misses in a level, or lost tries at a puzzle."""
OUTCOMES = ("won", "drawn", "lost")


def levels_of(opening: CourseOpening) -> Sequence[Level]:
    return [opening.level] if opening.level else opening.game.course.levels


def wins_matter(opening: GameOpening) -> bool:
    """Not where two people share the board, nor where the pupil can hardly lose."""
    seats = opening.seats or Table.usual(opening.record).seats
    people = [seat for seat, who in enumerate(seats) if who == PERSON] or [0]
    return len(people) == 1 and not _is_one_sided(opening.record.position, people[0])


@lru_cache(maxsize=64)
def _is_one_sided(start: AnyPosition, seat: int) -> bool:
    rng = Random(0)
    return all(seat in playout(start, rng, bots.random).winners for _ in range(100))


def games_in_words(games: Counter[str], language: str) -> str:
    """How many were won, drawn and lost."""
    parts = (Text(f"class.board.{o}.count", count=games[o]) for o in OUTCOMES if games[o])
    return ", ".join(part.say(language) for part in parts)


def judged(opening: Opening, state: Mapping[str, Any], language: str) -> dict[str, Any]:
    """The "status" and the "summary", and for a course its "results" too."""
    if isinstance(opening, CourseOpening):
        return _of_course(opening, state, language)
    games = Counter(row["value"] for row in state["results"])
    if opening.record.position.players > 1:
        summary = games_in_words(games, language)
        if games and not wins_matter(opening):
            summary = Text("class.board.games", count=games.total()).say(language)
        return {"status": "done" if games else "working", "summary": summary}
    is_solved, lost = state["has_won"] or games["won"], games["lost"]
    words = Text("class.board.solved") if is_solved else Text("class.board.tries", count=lost)
    summary = words.say(language) if is_solved or lost else ""
    return {"status": "done" if is_solved else _after(lost), "summary": summary}


def _of_course(opening: CourseOpening, state: Mapping[str, Any], language: str) -> dict[str, Any]:
    levels, misses = levels_of(opening), state["misses"]
    done = [each for each in levels if f"done.{opening.game.name}.{each.name}" in state["stored"]]
    rows = [
        {
            "value": "solved",
            "level": level.name,
            "title": level.text("title").say(language),
            "misses": misses.get(level.name, 0),
        }
        for level in done
    ]
    open_misses = [misses.get(level.name, 0) for level in levels if level not in done]
    if levels[1:]:
        words = Text("class.board.levels", done=len(done), total=len(levels))
    else:
        key = "class.board.solved_after" if done else "class.board.tries"
        count = misses.get(levels[0].name, 0)
        words = Text(key, count=count) if count else Text("class.board.solved")
    summary = words.say(language) if levels[1:] or done or any(open_misses) else ""
    status = _after(max(open_misses)) if open_misses else "done"
    return {"results": rows, "status": status, "summary": summary}


def _after(misses: int) -> str:
    return "stuck" if misses >= STUCK_AFTER else "wrong" if misses else "working"


def in_words(row: Mapping[str, Any], language: str) -> str:
    """A row of any board's results."""
    if "level" in row:
        return f"{row['title']}: {Text('class.board.solved').say(language)}"
    if "record" in row:
        return Text(f"class.board.{row['value']}").say(language)
    return str(row.get("words", row["value"]))


def merged(
    block: Block, earlier: Mapping[str, Any], later: Mapping[str, Any], language: str
) -> dict[str, Any]:
    """One pupil's work on two tablets. A mere look counts for nothing, and no result is lost."""
    if not later.get("status"):
        return dict(earlier)
    if "kept" not in later:
        return dict(later)
    levels = {row["level"] for row in later["results"] if "level" in row}
    rows = [row for row in earlier.get("results", ()) if row.get("level") not in levels]
    both = {
        **later,
        "results": [*rows, *later["results"]],
        "stored": {**earlier.get("stored", {}), **later["stored"]},
        "has_won": bool(earlier.get("has_won") or later["has_won"]),
    }
    return both | judged(opening_of(block, language), both, language)
