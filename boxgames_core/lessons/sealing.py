"""Keeps an exercise's answer from a glance at the notebook's code. It is not a secret.

A seal is `sealed:` and JSON in base64, which is one of these:

    [answer, why]                                             from `sealed`
    {"version": 2, "values": {mark: [answer, why]}}           an answer for each question's mark
    {"version": 2, "formula": [answer, why], "marks": [...]}  Python, for `unseal`
    {"version": 2, "formula": [answer, why], "question": ...} the same, with the question's Python
"""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from numbers import Integral, Rational, Real
from typing import Any, NamedTuple, TypeGuard

_MARK = "sealed:"
_VERSION = 2


class Solution(NamedTuple):
    answer: Any
    why: str
    fits: bool
    """False if the answer was sealed for another question."""


@dataclass(frozen=True, repr=False)
class Computed:
    """What a sealed formula gives now, and the marks of the questions that it answers."""

    answer: object
    why: str
    marks: Sequence[str]


def sealed(answer: object, why: str = "") -> str:
    """An answer, and the explanation for those who find it, as unreadable text.

    Paste the result into `Lesson.ask` or `Lesson.check` in place of the answer.
    """
    return _seal([plain(answer), why])


def sealed_values(values: Mapping[str, Sequence[Any]]) -> str:
    """A seal that holds an answer and its explanation under the `mark` of each question."""
    return _seal({"version": _VERSION, "values": values})


def sealed_formula(answer: str, why: str, question: str | Sequence[str]) -> str:
    """A seal of Python expressions. The question is one too, or a list of marks."""
    known = {"question" if isinstance(question, str) else "marks": question}
    return _seal({"version": _VERSION, "formula": [answer, why], **known})


def unseal(text: str, names: Mapping[str, Any]) -> object:
    """Compute a sealed formula from a notebook's names. It is code, like the cell that holds it."""
    content = _content(text)
    if "formula" not in content:
        return text

    def computed(expression: str) -> Any:
        return eval(compile(f"({expression})", "<sealed>", "eval"), dict(names))

    answer, why = map(computed, content["formula"])
    marks = [mark(computed(content["question"]))] if "question" in content else content["marks"]
    return Computed(answer, why, marks)


def solution(
    answer: object, why: str = "", question: object = "", form: Callable[[Any], Any] | None = None
) -> Solution:
    """The `plain` answer, or another `form` of it, and its explanation. Neither need be sealed."""
    if is_sealed(why):
        why = solution(why).why
    if isinstance(answer, Computed):
        fits = not answer.marks or not {*answer.marks}.isdisjoint(marks(question))
        return solution(answer.answer, why or answer.why, question, form)._replace(fits=fits)
    if not is_sealed(answer):
        return Solution((form or plain)(answer), str(why), True)
    content = _content(answer)
    if isinstance(content, list):
        return Solution(content[0], str(why or content[1]), True)
    if "values" not in content:
        raise ValueError("This seal holds a formula. Write lesson.unseal(seal, globals()).")
    values, key = content["values"], mark(question)
    right, reason = values.get(key) or next(iter(values.values()))
    return Solution(right, str(why or reason), key in values)


def is_sealed(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and value.startswith(_MARK)


def is_bare(value: object) -> bool:
    """Whether this is a seal from `sealed`, which knows neither its question nor exact types."""
    value = value.answer if isinstance(value, Computed) else value
    return is_sealed(value) and isinstance(_content(value), list)


def mark(question: object) -> str:
    """What a seal knows a question by. Spaces and line breaks do not count."""
    words = "".join(str(question).split())
    return sha256(words.encode(errors="replace")).hexdigest()[:8]


def marks(question: object) -> tuple[str, str]:
    """The mark of the words, and of their template if they were filled from one."""
    return mark(question), mark(getattr(question, "template", "") or question)


def _seal(content: object) -> str:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return _MARK + urlsafe_b64encode(text.encode()).decode()


def _content(seal: str) -> Any:
    try:
        content = json.loads(urlsafe_b64decode(seal.removeprefix(_MARK)))
    except ValueError:
        content = None
    match content:
        case [_, _] | {"version": 2}:
            return content
        case {"version": _}:
            raise ValueError("This seal needs a newer version of Boxgames.")
    raise ValueError("This seal is damaged. Put the answer itself in its place.")


def plain(value: object) -> Any:
    """A value as JSON can hold it. Fractions, moves and positions become text."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return int(value.numerator) if value.denominator == 1 else str(value)
    if isinstance(value, Real):
        return float(f"{float(value):.10g}")
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return sorted(map(plain, value), key=str)
    if type(value) in (list, tuple) and isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return plain(value.tolist()) if hasattr(value, "tolist") else str(value)


def as_number(value: object) -> Fraction | None:
    """The number that a plain value stands for, if it is one."""
    try:
        return Fraction(str(value))
    except (ValueError, ZeroDivisionError):
        return None


def alike(one: Any, other: Any) -> bool:
    """Whether two plain values agree, but for the rounding of floats."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(alike, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(alike(one[key], other[key]) for key in one)
    a, b = as_number(one), as_number(other)
    if a is None or b is None:
        return bool(one == other)
    return abs(a - b) <= abs(b) / 10**6 if float in (type(one), type(other)) else a == b
