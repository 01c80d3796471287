"""Tries a pupil's function on some cases."""

import json
import math
import re
from collections.abc import Callable, Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

from boxgames_core.lessons import sealing
from boxgames_core.lessons.words import Prose
from boxgames_core.text import Text

_ABSOLUTE, _RELATIVE = Fraction(1, 10**9), Fraction(1, 10**6)
_FRACTION = re.compile(r"-?\d+/[1-9]\d*")


def check(
    language: str,
    function: Callable[..., object],
    cases: Iterable[Any],
    expected: object,
    *,
    why: str = "",
    tolerance: float | None = None,
) -> Prose:
    """Try a pupil's function on each case. Name the first that fails, but not what is right.

    A number may be off by `tolerance`. Without one, a float may be off by a millionth of what is
    right, or by 1e-9, and other numbers must be exact.
    """

    def verdict(key: str, **values: object) -> Prose:
        return Prose(Text(key, **values).say(language))

    if tolerance is not None and not 0 <= tolerance < math.inf:
        raise ValueError(f"The tolerance must be a number from 0 up, not {tolerance!r}.")
    cases = list(cases)
    results, why, fits = sealing.solution(expected, why, question(cases), exact_results)
    if not fits:
        return verdict("handouts.check.other_cases")
    if not isinstance(results, list) or len(results) != len(cases):
        raise ValueError(f"There are {len(cases)} cases, so give a list of as many results.")
    is_bare = sealing.is_bare(expected)
    for case, right in zip(cases, results, strict=True):
        arguments = case if type(case) is tuple else (case,)
        call = f"{getattr(function, '__name__', 'f')}({', '.join(map(repr, arguments))})"
        try:
            result = function(*arguments)
        except Exception as error:
            return verdict("lesson.check.error", call=call, error=repr(error))
        if result is Ellipsis or (result is None and right is not None):
            return verdict("lesson.check.empty", call=call)
        if not _agree(result, right, tolerance, is_bare):
            return verdict("lesson.check.wrong", call=call, result=repr(result)[:200])
    return verdict("lesson.check.right", count=len(cases), why=why)


def question(cases: Iterable[Any]) -> str:
    """The cases as the words that a seal knows them by."""
    return re.sub(r" at 0x\w+", "", json.dumps(sealing.plain(list(cases))))


def exact_results(results: Any) -> Any:
    is_many = isinstance(results, Iterable) and not isinstance(results, str | Mapping)
    return _exact(list(results) if is_many else results)


def _exact(value: Any) -> Any:
    """Like `sealing.plain`, but text cannot be mistaken for a fraction or a dict's other key."""
    value = _simple(value)
    if isinstance(value, Fraction) and value.denominator != 1:
        return {"fraction": str(value)}
    if isinstance(value, Mapping):
        return {"dict": dict(sorted((_key(key), _exact(item)) for key, item in value.items()))}
    if isinstance(value, list):
        return [_exact(item) for item in value]
    return float(f"{value:.12g}") if isinstance(value, float) else sealing.plain(value)


def _key(key: object) -> str:
    return json.dumps(_exact(int(key) if isinstance(key, float) and key.is_integer() else key))


def _simple(value: Any) -> Any:
    """The outermost layer of a value, as one of a few built-in types."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Set):
        return sorted(value, key=lambda item: str(sealing.plain(item)))
    if type(value) in (list, tuple):
        return list(value)
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, float | Decimal):
        return float(value)
    return value if isinstance(value, Mapping) else sealing.plain(value)


def _agree(result: Any, right: Any, tolerance: float | None, is_bare: bool) -> bool:
    """In a bare seal, a fraction and a dict's keys have become text."""
    result = _simple(result)
    if isinstance(right, dict) and not is_bare:
        right = right["dict"] if "dict" in right else Fraction(right["fraction"])
    if isinstance(result, Mapping) and isinstance(right, dict):
        items = {(str if is_bare else _key)(key): item for key, item in result.items()}
        if items.keys() != right.keys():
            return False
        result, right = [items[key] for key in right], list(right.values())
    if isinstance(result, list) and isinstance(right, list):
        return len(result) == len(right) and all(
            _agree(one, other, tolerance, is_bare) for one, other in zip(result, right, strict=True)
        )
    if is_bare and _is_number(result) and isinstance(right, str) and _FRACTION.fullmatch(right):
        right = Fraction(right)
    if _is_number(result) and _is_number(right):
        return _is_near(result, right, tolerance)
    return bool(result == right)


def _is_number(value: object) -> bool:
    return type(value) in (int, float, Fraction)


def _is_near(result: float | Fraction, right: float | Fraction, tolerance: float | None) -> bool:
    floats = [number for number in (result, right) if isinstance(number, float)]
    if not all(map(math.isfinite, floats)):
        return str(result) == str(right)
    size = abs(Fraction(right))
    if tolerance is None:
        allowed = max(_ABSOLUTE, size * _RELATIVE) if floats else Fraction(0)
    else:  # A seal rounds floats to ten digits or more.
        allowed = Fraction(str(tolerance)) + (size / 10**9 if floats else 0)
    return abs(Fraction(result) - Fraction(right)) <= allowed
