"""Numbers and sentences as a lesson writes them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from numbers import Integral, Rational, Real
from string import Formatter
from textwrap import dedent
from typing import Any, TypeAlias

from boxgames_core.text import Text, number

Choices: TypeAlias = Mapping[str, Any] | Iterable[Any]
"""Values to choose from, or a dict from each one's label to the value."""


class Prose(str):
    """A string that shows as a paragraph when it ends a cell."""

    template = ""
    """The words before their blanks were filled."""

    def _repr_markdown_(self) -> str:
        return str(self)


def written(value: object, language: str, spec: str = "") -> str:
    """A value in a language's own way. Without a `spec`, fractions stay exact."""
    if isinstance(value, Text):
        return value.say(language)
    if type(value) in (list, tuple) and isinstance(value, list | tuple) and value:
        *first, last = (written(item, language, spec) for item in value)
        return Text("list.and", first=", ".join(first), last=last).say(language) if first else last
    if isinstance(value, bool) or not isinstance(value, Real):
        return format(value, spec)
    if isinstance(value, Integral):
        digits = number(int(value), language, spec)
    elif isinstance(value, Rational) and not spec:
        digits = str(value)
    else:
        digits = number(
            float(value), language, spec or (",.0f" if abs(float(value)) >= 1e4 else ".4g")
        )
    return digits.replace("-", "−")


def labelled(values: Choices, language: str, spec: str = "") -> dict[str, Any]:
    """Each value under a label of its own. Numbers get as many digits as it takes.

    >>> list(labelled([0.5, 0.501, 1], "en", ".0%")), list(labelled("aa", "en"))
    (['50.0%', '50.1%', '100.0%'], ['a', 'a (2)'])
    """
    if isinstance(values, Mapping):
        return dict(zip(labelled(list(values), language), values.values(), strict=True))
    values = list(values)
    different = len({value if isinstance(value, Real) else id(value) for value in values})
    labels: list[str] = []
    for finer in _finer_specs(spec):
        tried = [_label(value, language, finer) for value in values]
        labels = max(labels, tried, key=lambda each: len(set(each)))
        if len(set(labels)) >= different:
            break
    options: dict[str, Any] = {}
    for label, value in zip(labels, values, strict=True):
        numbered = (f"{label} ({n})" if n > 1 else label for n in count(1))
        options[next(each for each in numbered if each not in options)] = value
    return options


def _label(value: object, language: str, spec: str) -> str:
    return value if isinstance(value, str) else written(value, language, spec)


def _finer_specs(spec: str) -> Iterator[str]:
    yield spec
    if found := re.fullmatch(r"(.*)\.(\d+)([eEfFgG%]?)", spec or ",.4g"):
        for digits in range(int(found[2]) + 1, 13):
            yield f"{found[1]}.{digits}{found[3]}"


def filled(language: str, template: str, /, *values: object, **named: object) -> Prose:
    """A template that begins with a line break may be indented like the code round it."""
    if template.startswith("\n"):
        template = dedent(template).strip()
    prose = Prose(Filler(language).format(template, *values, **named))
    prose.template = template
    return prose


class Filler(Formatter):
    """Like `str.format`, but with a language's numbers."""

    def __init__(self, language: str) -> None:
        self.language = language

    def format_field(self, value: object, format_spec: str) -> str:
        return written(value, self.language, format_spec)
