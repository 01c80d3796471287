"""How far each pupil is with each task, and what went wrong."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from boxgames_core.cards import Card, Exercise, Quiz
from boxgames_core.cards.amounts import amounts, tidied
from boxgames_core.cards.answers import MOST_LETTERS
from boxgames_core.cards.arithmetic import TooLarge
from boxgames_core.cards.card import Event, Row, typed
from boxgames_core.classroom.answering import replayed
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import Work

Status = Literal["", "working", "done", "wrong", "stuck"]
"""Empty until a task is begun."""

STUCK_AFTER = 3
"""Wrong tries, with no right one after them."""
_TRIES_READ = 12


class Miss(NamedTuple):
    meaning: Hashable
    """The same for 0,5 and 1/2."""
    text: str


@dataclass(frozen=True)
class Standing:
    """One pupil's, on one task."""

    status: Status = ""
    rows: tuple[Row, ...] = ()
    """As in `results`. A quiz has those of its first round, each with "right"."""
    misses: tuple[Miss, ...] = ()
    """Also those that were corrected."""


class Answer(NamedTuple):
    text: str
    """As most of them spelled it."""
    pupils: tuple[int, ...]


_UNTOUCHED = Standing()


def standing(room: Classroom, who: int, block: Block) -> Standing:
    if not (work := room.work.get((who, block.id))):
        return _UNTOUCHED
    known = room.companion(_Standings).known
    if not (last := known.get((who, block.id))) or last[0] is not work or last[1] is not block:
        last = known[who, block.id] = work, block, _judged(block, work.state)
    return last[2]


def status(room: Classroom, who: int, block: Block) -> Status:
    return standing(room, who, block).status


def counts(room: Classroom, block: Block) -> Counter[Status]:
    """How many pupils have each status."""
    return Counter(status(room, who, block) for who in room.pupils)


def wrong_answers(room: Classroom, block: Block) -> list[Answer]:
    """The commonest first. A pupil counts once for each answer that they have tried."""
    groups: dict[Hashable, dict[int, str]] = {}
    for who in room.pupils:
        for miss in standing(room, who, block).misses:
            groups.setdefault(miss.meaning, {}).setdefault(who, miss.text)
    found = (Answer(Counter(g.values()).most_common(1)[0][0], (*g,)) for g in groups.values())
    return sorted(found, key=lambda answer: -len(answer.pupils))


class _Standings:
    """An answer is judged once, however often a grid is drawn."""

    def __init__(self, _room: Classroom) -> None:
        self.known: dict[tuple[int, str], tuple[Work, Block, Standing]] = {}


def _judged(block: Block, state: Mapping[str, Any]) -> Standing:
    if block.kind != "card":
        rows, said = tuple(state.get("results", ())), state.get("status")
        return Standing(said if said in get_args(Status) else "done" if rows else "working", rows)
    card = replayed(block, state)
    if isinstance(card, Exercise):
        return _of_exercise(card)
    if isinstance(card, Quiz):
        return _of_quiz(card)
    return Standing("done" if (rows := tuple(card.results)) else "working", rows)


def _of_exercise(card: Exercise) -> Standing:
    if not (rows := tuple(card.results)):
        return Standing("working")
    tries = [e for e in card.events if e["do"] == "choose" or _is_check(e)][-_TRIES_READ:]
    tried = [row for event in tries for row in _results_of(card, [event])]
    wrong = [row["value"].strip() for row in tried if not row["right"]]
    misses = tuple(Miss(text if card.choices else _meaning(text, card), text) for text in wrong)
    if rows[0]["right"]:
        return Standing("done", rows, misses)
    latest = [row["right"] for row in tried[-STUCK_AFTER:]]
    return Standing("stuck" if latest == [False] * STUCK_AFTER else "wrong", rows, misses)


def _is_check(event: Event) -> bool:
    return event["do"] == "check" and bool(typed(event, "answer").strip())


def _meaning(text: str, card: Card) -> Hashable:
    tidy = tidied(text)
    if len(text) <= MOST_LETTERS:
        with suppress(TooLarge):
            for amount in amounts(tidy.rpartition("=")[2].strip(), card.language):
                return amount.value
    return "".join(tidy.split())


def _of_quiz(card: Quiz) -> Standing:
    """Only the first round counts: in a second, the answers are known."""
    first = (e for e in card.events if isinstance(at := e.get("at"), list) and at[:1] == [0])
    last = [0, len(card.wagers) - 1]
    events = [event for event in first if event["do"] != "next" or event["at"] != last]
    rows = tuple(_marked(card, _results_of(card, events)))
    texts = (f"{row['question']}. {row['choice']}" for row in rows if not row["right"])
    misses = tuple(Miss(text, text) for text in texts)
    return Standing("done" if len(rows) == len(card.wagers) else "working", rows, misses)


def _marked(card: Quiz, rows: Iterable[Row]) -> Iterator[Row]:
    for row, wager in zip(rows, card.wagers, strict=False):
        best = max(sum(paid) / len(paid) for paid in wager["points"])
        yield {**row, "right": best - row["expected"] < 1e-7}


def _results_of(card: Card, events: list[Event]) -> list[Row]:
    card.handle({"do": "replay", "seed": card.seed, "events": events, "mark": ""})
    return card.results
