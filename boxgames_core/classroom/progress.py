"""How far each pupil is with each task, and what went wrong."""

import json
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from boxgames_core import cards
from boxgames_core.cards import Card, Exercise, Quiz
from boxgames_core.cards.amounts import amounts, tidied
from boxgames_core.cards.answers import MOST_LETTERS
from boxgames_core.cards.arithmetic import TooLarge
from boxgames_core.cards.card import Event, Row, typed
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
    is_late: bool = False
    """An exercise that was solved only after the teacher had revealed it."""


class Answer(NamedTuple):
    text: str
    """As most of them spelled it, or else the shortest."""
    pupils: tuple[int, ...]
    is_shared: bool = False
    """Whether several have spelled it just so."""


_UNTOUCHED = Standing()


def standing(room: Classroom, who: int, block: Block) -> Standing:
    if not (work := room.work.get((who, block.id))):
        return _UNTOUCHED
    judges = room.companion(_judges)
    if not (judge := judges.get(block.id)) or judge.block is not block:
        judge = judges[block.id] = _Judge(block)
    return judge.standing(who, work)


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
    return sorted(map(_spelled, groups.values()), key=lambda answer: -len(answer.pupils))


def _spelled(texts: Mapping[int, str]) -> Answer:
    counts = Counter(texts.values())
    text = max(counts, key=lambda text: (counts[text], -len(text)))
    return Answer(text, (*texts,), counts[text] > 1)


class _Judge:
    """One for each task. Reading a typed answer is slow, and many pupils type the same."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self._card = cards.from_data(block.data) if block.kind == "card" else None
        self._known: dict[int, tuple[Work, Standing]] = {}
        self._read = lru_cache(maxsize=512)(self._reading)

    def standing(self, who: int, work: Work) -> Standing:
        if not (last := self._known.get(who)) or last[0] is not work:
            last = self._known[who] = work, self._judged(work.state)
        return last[1]

    def _judged(self, state: Mapping[str, Any]) -> Standing:
        if not (card := self._card):
            rows = tuple(state.get("results", ()))
            return Standing(state.get("status", "done" if rows else "working"), rows)
        card.seed, events = state.get("seed", ""), state.get("events", [])
        if isinstance(card, Exercise):
            return self._of_exercise(events, is_late=state.get("is_late", False))
        if isinstance(card, Quiz):
            return _of_quiz(card, events)
        return Standing("done" if (rows := tuple(_results_of(card, events))) else "working", rows)

    def _of_exercise(self, events: list[Event], *, is_late: bool) -> Standing:
        tries = [event for event in events if event["do"] == "choose" or _is_check(event)]
        read = [self._read(json.dumps(event)) for event in tries[-_TRIES_READ:]]
        if not read or not read[-1]:
            return Standing("working")
        rows = ({**read[-1][0], "tries": len(tries)},)
        missed = [each[1] for each in read if each]
        misses = tuple(filter(None, missed))
        if not missed[-1]:
            return Standing("done", rows, misses, is_late)
        is_stuck = len(missed) >= STUCK_AFTER and all(missed[-STUCK_AFTER:])
        return Standing("stuck" if is_stuck else "wrong", rows, misses)

    def _reading(self, event: str) -> tuple[Row, Miss | None] | None:
        """None for a choice that is gone."""
        card = self._card
        assert isinstance(card, Exercise)
        for row in _results_of(card, [json.loads(event)]):
            if row["right"]:
                return row, None
            text = row["value"].strip()
            return row, Miss(text if card.choices else _meaning(text, card), text)
        return None


def _judges(_room: Classroom) -> dict[str, _Judge]:
    return {}


def _is_check(event: Event) -> bool:
    return event["do"] == "check" and bool(typed(event, "answer").strip())


def _meaning(text: str, card: Card) -> Hashable:
    tidy = tidied(text)
    if len(text) <= MOST_LETTERS:
        with suppress(TooLarge):
            for amount in amounts(tidy.rpartition("=")[2].strip(), card.language):
                return amount.value
    return "".join(tidy.split())


def _of_quiz(card: Quiz, events: list[Event]) -> Standing:
    """Only the first round counts: in a second, the answers are known."""
    first = (e for e in events if isinstance(at := e.get("at"), list) and at[:1] == [0])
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
