"""Reads the gettext catalogues: one folder a language, one .po file a part of the box.

The standard library reads only compiled catalogues. Reading the .po files themselves means that a
translator's change shows at once, with no build step; a test holds this reader against Babel's.
"""

import gettext
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/common.po")))

_FIELD = re.compile(r'^(msgid|msgstr)(?:\[\d\])? ((?:".*"\s*)+)', re.MULTILINE)
_PLURAL = re.compile(r"\bplural *=(?! *EXPRESSION)([^;\n]+)")  # a template has that word for a rule
_ADDED: dict[Path, list["Catalogue"]] = {}


@dataclass(frozen=True)
class Catalogue:
    """One language: each key's wording, in as many plural forms as it needs."""

    language: str
    forms: dict[str, list[str]]
    plural: Callable[[int], int]


def known_language(tag: str) -> str:
    """The box's name for a language tag such as `de`, `DE` or `de-AT`."""
    language = str(tag).strip().lower().replace("_", "-")
    if language not in LANGUAGES:
        language = language.partition("-")[0]
    if language not in LANGUAGES:
        raise ValueError(f"No texts in language {tag!r}. Choose from: {', '.join(LANGUAGES)}.")
    return language


def language_name(language: str) -> str:
    """What a language calls itself, or else its tag."""
    return catalogue(language).forms.get("language.name", [language])[0]


def read_po(source: str) -> dict[str, list[str]]:
    """The entries of a .po file. The key of its header is the empty string."""
    entries: dict[str, list[str]] = {}
    forms: list[str] = []
    for field, quoted in _FIELD.findall(source):
        value = "".join(json.loads(line) for line in quoted.split("\n") if line.strip())
        if field == "msgid":
            forms = entries[value] = []
        else:
            forms.append(value)
    return entries


@cache
def catalogue(language: str, folder: Path = FOLDER) -> Catalogue:
    """What one folder has in a language. An entry that is left empty counts as missing."""
    forms: dict[str, list[str]] = {}
    plural = gettext.c2py("n != 1")
    # common.po comes last, so that its header gives the plural rule.
    for path in sorted(folder.glob(f"{language}/*.po"), key=lambda path: path.stem == "common"):
        try:
            entries = read_po(path.read_text(encoding="utf-8-sig"))
            if rule := _PLURAL.search("".join(entries.pop("", ()))):
                plural = gettext.c2py(rule[1])
        except ValueError as error:
            raise ValueError(f"{path} is not a catalogue in UTF-8: {error}") from error
        forms |= {key: entry for key, entry in entries.items() if entry and all(entry)}
    return Catalogue(language, forms, plural)


def add_folder(folder: Path) -> None:
    """Take in a game's own words. They cannot replace ours. A damaged file raises ValueError."""
    languages = sorted({path.parent.name for path in folder.glob("*/*.po")})
    if books := [catalogue(language, folder) for language in languages]:
        _ADDED[folder] = books


def catalogues_with(key: str, language: str) -> Iterator[Catalogue]:
    """Those that word a key: first in the language asked for, then in English, then in any."""
    for wanted in (language, "en"):
        if key in (book := catalogue(wanted)).forms:
            yield book
    added = [book for books in list(_ADDED.values()) for book in books if key in book.forms]
    yield from sorted(added, key=lambda book: (book.language != language, book.language != "en"))
