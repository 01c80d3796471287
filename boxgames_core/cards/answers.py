"""Says whether what a pupil typed is right, and how it was read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from boxgames_core.cards.amounts import Amount, amounts, tidied, words
from boxgames_core.cards.arithmetic import MOST_DIGITS, TooLarge
from boxgames_core.text import Text, number

MOST_LETTERS = 100

_LABEL = re.compile(r"[^\W\d][^\d(=]*(?:\([^()]*\))? ?=|[^\W\d]{2}[^\d/]*/ |=")
"""What may stand before an answer: `p =`, `P(X = 2) =`, `jumps: `. So may "it is"."""


@dataclass(frozen=True)
class Verdict:
    is_right: bool
    reading: str = ""
    """How the text was read, unless that is just what it says."""
    trouble: Text | None = None
    """What to say in place of a mere "not right"."""


def judge(
    typed: str, right: Sequence[Any], language: str, tolerance: float | None = None
) -> Verdict:
    """Any of `right` is right: a number, a text, or a list whose items may come in any order.

    Without a `tolerance`, a whole number must be exact. Any other may be rounded, to two digits
    that count or to two decimal places.

    >>> judge("1 5/6", ["11/6"], "de")
    Verdict(is_right=True, reading='11/6 ≈ 1,833', trouble=None)
    """
    if len(typed) > MOST_LETTERS:
        return Verdict(False, trouble=Text("typed.too_long", most=MOST_LETTERS))
    text, judging = tidied(typed), _Judge(language, tolerance)
    verdict = judging.verdict(text, right)
    if verdict.is_right or not (calm := text.rstrip("! ")) or calm == text:
        return verdict
    cheered = judging.verdict(calm, right)  # `25!` need not be a factorial.
    if cheered.is_right:
        return Verdict(True, cheered.reading or calm)
    return cheered if verdict.trouble else verdict


@dataclass(frozen=True)
class _Judge:
    language: str
    tolerance: float | None

    def verdict(self, text: str, right: Sequence[Any]) -> Verdict:
        try:
            return self._verdict(text, right)
        except TooLarge:
            return Verdict(False, trouble=Text("typed.too_large", most=MOST_DIGITS))

    def _verdict(self, text: str, right: Sequence[Any]) -> Verdict:
        if not text:
            return Verdict(False, trouble=Text("typed.empty"))
        for answer in right:
            if reading := self._hit(text, answer):
                return Verdict(True, _unless_same(reading, text))
        for items in _lists(text):
            if readings := self._hits(items, right):
                return Verdict(True, "; ".join(readings))
        return self._miss(text, right)

    def _steps(self, text: str) -> list[tuple[Amount, ...]]:
        """The readings of each side in `p = 11/36 = 0.31`."""
        label = _LABEL.match(text) or re.match(rf"[^\d=]*{words('is')}", text)
        text = text[label.end() :] if label and not re.search(words("vague"), label[0]) else text
        return [amounts(side.strip(), self.language) for side in text.split("=")]

    def _hit(self, text: str, answer: Any) -> str:
        """How the text was read, if it is this one answer."""
        if isinstance(answer, list):
            return ""
        if (exact := _exact(answer)) is None:
            return str(answer) if _squeezed(text) == _squeezed(tidied(str(answer))) else ""
        fits = [[a for a in side if self._fits(a, exact, answer)] for side in self._steps(text)]
        return self._written(fits[-1][0]) if all(fits) else ""

    def _hits(self, items: list[str], right: Sequence[Any]) -> list[str]:
        """The same for several items: a whole list, or some of the right answers."""
        for answer in right:
            if isinstance(answer, list):
                if len(answer) == len(items) and (readings := self._paired(items, answer)):
                    return readings
            elif items[1:] and _exact(answer) is None and items in _lists(tidied(str(answer))):
                return items
        return self._paired(items, right)

    def _paired(self, items: list[str], answers: Sequence[Any]) -> list[str]:
        """Each item's reading, if each is another of the answers."""
        left, readings = list(answers), []
        for item in items:
            if not (hits := [answer for answer in left if self._hit(item, answer)]):
                return []
            readings.append(self._hit(item, hits[0]))
            left.remove(hits[0])
        return readings

    def _fits(self, amount: Amount, exact: Fraction, answer: Any) -> bool:
        allowed = Fraction(0)
        if self.tolerance is not None:
            allowed = Fraction(str(self.tolerance))
        elif exact.denominator == 2 and amount.step == 1:
            return False  # 10 and 11 are what one gets for 10.5 by a mistake, not by rounding.
        elif exact.denominator != 1 and not amount.is_coarse:
            allowed = amount.step / 2
        if isinstance(answer, float):
            allowed += abs(exact) / 10**9 + Fraction(1, 10**15)
        return abs(amount.value - exact) <= allowed

    def _miss(self, text: str, right: Sequence[Any]) -> Verdict:
        numbers = [_exact(answer) for answer in right]
        if None in numbers:
            return Verdict(False)
        if not all(steps := self._steps(text)):
            if any(items[1:] and all(all(self._steps(i)) for i in items) for items in _lists(text)):
                return Verdict(False, trouble=None if right[1:] else Text("typed.only_one"))
            return Verdict(False, trouble=Text("typed.not_number"))
        amount, trouble = steps[-1][0], None
        if steps[1:] and any(self._hit(text.rpartition("=")[2], answer) for answer in right):
            return Verdict(False, trouble=Text("typed.not_equal"))
        shares = [answer for answer, n in zip(right, numbers, strict=True) if n and abs(n) <= 1]
        if amount.step and any(self._hit(f"{text}%", answer) for answer in shares):
            trouble = Text("typed.percent_missing")
        elif amount.is_coarse and amount.value.denominator != 1 and self.tolerance is None:
            near = (n for n in numbers if n and abs(amount.value - n) <= amount.step / 2)
            trouble = Text("typed.coarse") if any(near) else None
        elif amount.value.denominator != 1 and self.tolerance is None:
            near = (n for n in numbers if n and abs(amount.value - n) < amount.step)
            trouble = Text("typed.rounding") if any(near) else None
        return Verdict(False, _unless_same(self._written(amount), text), trouble)

    def _written(self, amount: Amount) -> str:
        value = amount.value
        if value.denominator == 1:
            return number(int(value), self.language).replace("-", "−")
        digits = f"{float(value):.{12 if amount.step or abs(value) > 1000 else 4}g}"
        decimal = digits.replace(".", Text("number.decimal").say(self.language))
        sign = "=" if Fraction(digits) == value else "≈"
        return (decimal if amount.step else f"{value} {sign} {decimal}").replace("-", "−")


def _exact(answer: Any) -> Fraction | None:
    """The number that an answer stands for, if it is one."""
    if isinstance(answer, str) and not re.fullmatch(r"[+-]?[\d./]+", answer.strip()):
        return None
    try:
        return Fraction(str(answer))
    except (ValueError, ZeroDivisionError):
        return None


def _lists(text: str) -> Iterator[list[str]]:
    """The ways to cut a text into items. A bare comma or a space may also be part of one."""
    text = text[1:-1] if re.fullmatch(r"\([^()]*\)", text) else text
    clear = rf";|&|, |{words('and')}|{words('or')}"
    for cuts in (clear, f"{clear}|,", f"{clear}|,| "):
        if items := [item.strip() for item in re.split(cuts, text) if item.strip()]:
            yield items


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold().rstrip("!")


def _unless_same(reading: str, text: str) -> str:
    return "" if _squeezed(tidied(reading)) == _squeezed(text) else reading
