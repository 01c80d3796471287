"""The counts of an experiment that the pupil makes with real things, such as 60 rolls of a die."""

import re
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from boxgames_core.cards.amounts import amounts, tidied
from boxgames_core.cards.answers import MOST_LETTERS
from boxgames_core.cards.arithmetic import TooLarge
from boxgames_core.cards.card import (
    Card,
    Event,
    Row,
    View,
    authored,
    button,
    heading,
    quoted,
    typed,
)
from boxgames_core.cards.wagers import table
from boxgames_core.scene.markup import Markup, join, tag

_MOST_LABELS = 20
_MOST_TOTAL = 10_000
_STROKES = re.compile(r"[|il/\\ ]+")
_TIMES = re.compile(r"(?<=\w) ?(\*|-?mal|times)$|(?<=[\d ])x$")


@dataclass
class _Sheet:
    counts: list[int] | None = None
    is_real: bool = True
    trouble: str = ""


@dataclass(kw_only=True)
class Tally(Card):
    """For a reader who has nothing to roll, the card rolls, with all labels equally likely."""

    kind = "tally"

    question: str
    labels: list[str]
    total: int
    """What the counts must add up to."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 < len(self.labels) <= _MOST_LABELS:
            raise ValueError(f"A tally has 2 to {_MOST_LABELS} labels, not {len(self.labels)}.")
        if type(self.total) is not int or not 0 < self.total <= _MOST_TOTAL:
            raise ValueError(f"A tally's total is from 1 to {_MOST_TOTAL}, not {self.total!r}.")

    def _sheet(self) -> _Sheet:
        """Counts that were taken stay until others are, and real ones never give way to rolled."""
        sheet = _Sheet()
        for event in self.events:
            if event["do"] == "check":
                read = self._read(event)
                sheet = read if read.counts else _Sheet(sheet.counts, sheet.is_real, read.trouble)
            elif event["do"] == "roll" and not sheet.counts:
                sheet = _Sheet(self._rolled(), is_real=False)
        return sheet

    def _read(self, event: Event) -> _Sheet:
        counts = []
        for index, label in enumerate(self.labels):
            count = _count(typed(event, str(index)), self.language)
            if count is None or count > self.total:
                return _Sheet(trouble=self._say("tally.no_count", label=label, total=self.total))
            counts.append(count)
        if (given := sum(counts)) == self.total:
            return _Sheet(counts)
        key = "tally.too_many" if given > self.total else "tally.too_few"
        gap = abs(given - self.total)
        return _Sheet(trouble=self._say(key, given=given, total=self.total, count=gap))

    def _rolled(self) -> list[int]:
        """By `random()`, which gives the same numbers in every version of Python."""
        rng, counts = Random(ascii(self.seed)), [0] * len(self.labels)
        for _ in range(self.total):
            counts[int(rng.random() * len(counts))] += 1
        return counts

    @property
    def is_pending(self) -> bool:
        """Whether the fields hold something that has not been taken."""
        return bool(self.events) and (
            self.events[-1]["do"] == "type" or bool(self._sheet().trouble)
        )

    @property
    def results(self) -> list[Row]:
        """One row, whose value is the list of counts."""
        sheet = self._sheet()
        return [self._row(sheet.counts, real=sheet.is_real)] if sheet.counts else []

    def counted(self, counts: list[int]) -> Markup:
        return tag("div", table(list(map(authored, self.labels)), [counts]), class_="bxl-counted")

    def view(self) -> View:
        sheet, taken = self._sheet(), None
        if sheet.counts:
            words = self._say("tally.taken" if sheet.is_real else "tally.rolled", total=self.total)
            look = "bxl-right" + " bxl-reply" * (not sheet.trouble)
            taken = join(tag("p", words, class_=look), self.counted(sheet.counts))
        send = button({"do": "check"}, self._say("tally.send"), kind="main")
        roll = button({"do": "roll"}, self._say("tally.roll"), kind="quiet")
        content = join(
            heading(self._say("tally.kicker"), self.question),
            tag("div", map(self._field, range(len(self.labels))), class_="bxl-counts"),
            tag("div", send, None if taken else roll, class_="bxl-row"),
            sheet.trouble and tag("p", authored(sheet.trouble), class_="bxl-wrong bxl-reply"),
            taken,
        )
        return View(content, "bxl-box" + " bxl-solved" * bool(taken), summary=taken)

    def _field(self, index: int) -> Markup:
        text = self._typed(str(index))
        entry = tag("input", name=index, value=text, inputmode="numeric", autocomplete="off")
        return tag("label", tag("span", authored(self.labels[index])), entry)

    def still(self) -> str:
        return quoted(f"**{self._say('tally.kicker')}:** {self.question}", items=self.labels)


def _count(text: str, language: str) -> int | None:
    """A number, a sum or strokes. An empty field or a dash is 0.

    >>> [_count(text, "de") for text in ("12 mal", "5+5+2", "||||| ||", "–", "2,5")]
    [12, 12, 7, 0, None]
    """
    if len(text) > MOST_LETTERS:
        return None
    if (text := _TIMES.sub("", tidied(text)).strip()) in ("", "-"):
        return 0
    if _STROKES.fullmatch(text):
        return len(text.replace(" ", ""))
    with suppress(TooLarge):
        for amount in amounts(text, language)[:1]:
            if amount.value >= 0 and amount.value.denominator == 1:
                return int(amount.value)
    return None
