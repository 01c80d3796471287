import ast
import re
from fractions import Fraction
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po as babel_read_po

import boxgames_core
from boxgames_core.text import LANGUAGES, Text, known_language, number
from boxgames_core.text.catalogue import FOLDER, catalogue, read_po

FILES = sorted(FOLDER.glob("*/*.po"))
SOURCES = sorted(Path(boxgames_core.__file__).parent.rglob("*.py"))


def placeholders(forms):
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def literals(node):
    """The strings that an argument can be, as far as the source spells them out."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def uses():
    """Each key that the source names, with the names of the values that it hands over."""
    for path in SOURCES:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", "")
            if name not in ("Text", "InvalidText", "IllegalMove") or not call.args:
                continue
            keys = literals(call.args[0])
            if name == "IllegalMove":
                cases = literals(call.args[1]) if call.args[1:] else [""]
                keys = [f"{key}.refusal.{case}".rstrip(".") for key in keys for case in cases]
            for key in keys:
                yield f"{path.name}:{call.lineno}", key, {keyword.arg for keyword in call.keywords}


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_our_reader_agrees_with_babel(path):
    with path.open("rb") as file:
        messages = [message for message in babel_read_po(file, abort_invalid=True) if message.id]
    expected = {
        m.id[0] if m.pluralizable else m.id: list(m.string) if m.pluralizable else [m.string]
        for m in messages
    }
    ours = read_po(path.read_text(encoding="utf-8"))
    ours.pop("", None)
    assert ours == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_stands_in_two_files(language):
    keys = [k for p in FOLDER.glob(f"{language}/*.po") for k in read_po(p.read_text("utf-8")) if k]
    assert len(keys) == len(set(keys))


def test_english_and_german_are_complete():
    assert catalogue("de").forms.keys() == catalogue("en").forms.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_translated_has_the_english_placeholders(language):
    english, forms = catalogue("en").forms, catalogue(language).forms
    assert not forms.keys() - english.keys()
    assert all(form.strip() for entry in forms.values() for form in entry)
    assert [
        k for k in forms if (placeholders(forms[k]) ^ placeholders(english[k])) - {"count"}
    ] == []


def test_every_key_in_the_source_is_worded_with_the_values_given():
    forms, found = catalogue("en").forms, list(uses())
    assert len(found) > 300
    assert [(where, key) for where, key, _ in found if key not in forms] == []
    lacking = [
        (where, key)
        for where, key, given in found
        if None not in given and placeholders(forms[key]) - given
    ]
    assert lacking == []


def test_the_german_says_du():
    formal = re.compile(r"[a-zäöüß,] (Sie|Ihnen|Ihre?[mnrs]?)\b")
    texts = catalogue("de").forms.items()
    assert [key for key, forms in texts if formal.search(" ".join(forms))] == []


@pytest.mark.parametrize(("tag", "language"), [("de", "de"), (" DE-at ", "de"), ("en_GB", "en")])
def test_language_tags(tag, language):
    assert known_language(tag) == language


def test_an_unknown_language_names_the_known_ones():
    with pytest.raises(ValueError, match=", ".join(LANGUAGES)):
        Text("answer.yes").say("xx")


def test_numbers_plurals_and_lists():
    assert (number(1234567, "de"), number(0.5, "de", ".2f")) == ("1.234.567", "0,50")
    assert [Text("table.points", count=n).say("de") for n in (1, 2)] == ["1 Punkt", "2 Punkte"]
    assert Text("table.wins", name=["A", "B", "C"], count=3).say("en") == "A, B and C win"
    assert "25%" in Text("review.busy", done=Fraction(1, 4)).say("en")


def test_braces_in_a_value_are_not_a_placeholder():
    assert Text("table.turn", name="{name.__class__}").say("de") == "{name.__class__} ist dran"
