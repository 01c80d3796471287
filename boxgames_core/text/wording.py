"""Fills a catalogue's wording with values, written the way the language writes them."""

from collections.abc import Sequence
from functools import cache
from numbers import Real
from string import Formatter
from typing import TypeAlias

from boxgames_core.text.catalogue import LANGUAGES, catalogues_with, known_language


class Text:
    """A sentence, or part of one, that can be said in any language.

    Values may be numbers, strings, other texts, or lists of them. The value named `count`
    chooses the plural form.

    >>> Text("list.and", first="d2", last="d4").say("de")
    'd2 und d4'
    """

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def say(self, language: str = "en") -> str:
        """In English, if that language lacks the sentence or has spoilt its placeholders."""
        language = language if language in LANGUAGES else known_language(language)
        count = self.values.get("count")
        trouble: Exception = KeyError(f"No catalogue has the sentence {self.key!r}.")
        for book in catalogues_with(self.key, language):
            forms = book.forms[self.key]
            form = book.plural(count) if len(forms) > 1 and isinstance(count, int) else -1
            if "{" not in (sentence := forms[min(form, len(forms) - 1)]) and "}" not in sentence:
                return sentence
            wording = _Wording(language, book.language if book.language in LANGUAGES else "en")
            try:
                return wording.vformat(sentence, (), self.values)
            except (LookupError, ValueError) as error:
                error.add_note(f"in the sentence {self.key!r} ({book.language})")
                trouble = error
        raise trouble

    def exists(self) -> bool:
        """Whether there is wording for this key, for the few texts that are optional."""
        return any(catalogues_with(self.key, "en"))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        values = "".join(f", {name}={value!r}" for name, value in self.values.items())
        return f"Text({self.key!r}{values})"


Words: TypeAlias = Text | str
"""A text from the catalogue, or one that is the same in every language, such as a name."""


def say(words: Words, language: str) -> str:
    return words.say(language) if isinstance(words, Text) else words


def number(value: float, language: str, spec: str = "") -> str:
    """A number with the language's decimal mark; `spec` is as in `format`.

    >>> number(0.25, "de", ".1%"), number(255168, "de"), number(255168, "en")
    ('25,0\\xa0%', '255.168', '255,168')
    """
    if not spec and isinstance(value, int) and abs(value) >= 10_000:
        spec = ","
    return format(value, spec).translate(_marks(language))


@cache
def _marks(language: str) -> dict[int, str]:
    keys = {".": "number.decimal", ",": "number.thousands", "%": "number.percent"}
    return {ord(mark): Text(key).say(language) for mark, key in keys.items()}


class _Wording(Formatter):
    """Numbers and lists follow the sentence's `language`; inner texts try the one `wanted`."""

    def __init__(self, wanted: str, language: str) -> None:
        self.wanted, self.language = wanted, language

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Text):
            return value.say(self.wanted)
        if type(value) in (list, tuple) and isinstance(value, Sequence):
            return self._listed([self.format_field(item, format_spec) for item in value])
        if isinstance(value, int | float):
            return number(value, self.language, format_spec)
        if isinstance(value, Real) and format_spec:
            return number(float(value), self.language, format_spec)
        return str(value)

    def _listed(self, items: list[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return Text("list.and", first=", ".join(items[:-1]), last=items[-1]).say(self.language)
