"""What the command says about a source that is not in order."""

import json

import pytest

from boxgames_core.cli import main
from boxgames_core.handouts.build import build
from tests.handouts.notebooks import START, code, markdown, save


@pytest.fixture
def refusal(tmp_path, capsys):
    def run(*cells, options=(), **metadata):
        source = save(tmp_path / "teachers" / "a.ipynb", *cells, **metadata)
        assert main(["handouts", "--language=en", *options, str(source)]) == 1
        assert [path for path in tmp_path.rglob("*") if path.is_file()] == [source]
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (code("x = 1", "Solutions"), "Write “solution”"),
        (markdown("x", "answer", "lines-many"), "a number from 0 to 40"),
        (code("### BEGIN SOLUTION\nx = 1"), "is not closed"),
        (markdown("x", "Lösungen"), "Write “solution”"),
        (markdown("x", "teachers"), "Write “notes”"),
        (code("x = 1\n### END SOLUTION"), "has no BEGIN"),
        (code("x = 1  ### BEGIN SOLUTION\ny = 2  ### END SOLUTION"), "a line of its own, and"),
        (markdown("### BEGIN SOLUTION 42 ### END SOLUTION"), "a line of its own, and"),
        (code("### BEGIN SOLUTION\n### END HIDDEN TESTS"), "is not closed"),
    ],
)
def test_a_slip_is_named_with_its_cell(refusal, cell, cause):
    said = refusal(markdown("# A"), cell)
    assert "Cell 2 (" in said and cause in said


def test_another_language_than_python_is_refused(refusal):
    assert "written in R" in refusal(kernelspec={"language": "R"})


@pytest.mark.parametrize("content", [None, "", "[]", '{"nbformat": 4, "cells": [1]}'])
def test_what_is_no_notebook_is_named(tmp_path, capsys, content):
    path = tmp_path / "a.ipynb"
    if content is not None:
        path.write_text(content)
    assert main(["handouts", "--language=de", str(path)]) == 1
    said = capsys.readouterr().err
    assert (
        said.startswith(str(path)) and ("nicht lesen" if content is None else "kein Note") in said
    )


def test_a_pupils_copy_points_to_its_source(tmp_path, capsys):
    source = save(tmp_path / "teachers" / "a.ipynb")
    copy = save(tmp_path / "a.ipynb", boxgames={"copy": {}})
    assert main(["handouts", str(copy)]) == 1
    assert str(source) in capsys.readouterr().err


def test_an_error_is_shown_with_the_lines_that_led_to_it(refusal):
    cells = code("def half(n):\n    return n / 0"), code("x = 1\nhalf(x)")
    said = refusal(*cells, options=["--language=de"])
    assert "Zelle 2 (" in said and "\n    half(x)\n    return n / 0\n    ZeroDivisionError" in said


def test_a_pupils_cell_that_needs_hidden_code_is_named(refusal):
    said = refusal(code("rare = 1", "hidden"), code("def f():\n    return rare"), code("f()"))
    assert "Cell 3 (“f()”): It needs “rare” from cell 1" in said


def test_what_cannot_be_kept_secret_or_steady_is_remarked_on(tmp_path):
    cells = [
        code(START + "\nstake, seen = 1, [1]"),
        code("def quiz(words, right):\n    return lesson.ask(words, right)\nquiz('A?', 4)"),
        code("lesson.ask(*('B?', 5))"),
        code("stake = 2\nseen.append(2)", "hidden"),
        code("print(stake)"),
        code("lesson.ask('C?', len(seen))"),
        code("def f(n):\n    ### BEGIN SOLUTION\n    return n\n    ### END SOLUTION"),
        code("assert f(1) == 1"),
        code("lesson.check(abs, [-1], [1], why='SECRET')"),
        code("total = [0]\nfor n in (1, 2):\n    total[0] += n\nlesson.ask('D?', total[0])"),
    ]
    handouts = build(save(tmp_path / "a.ipynb", *cells))
    remarks = sorted(text.say("en") for text in handouts.remarks)
    expected = {2: "“right”", 3: "not be sealed", 5: "“stake”", 6: "not the same", 8: "fails until"}
    for remark, (number, words) in zip(remarks, [*expected.items(), (9, "passes")], strict=True):
        assert remark.startswith(f"Cell {number} ") and words in remark
    assert b"SECRET" not in handouts.files[tmp_path / "a-pupils.ipynb"]


def test_a_notebook_without_a_lesson_gets_its_files_beside_it(tmp_path, capsys):
    gap = code("x = 0\n# begin solution\nx = int(open('data').read())\n# end solution")
    source = save(tmp_path / "de" / "a.ipynb", gap, markdown("Rechne!", "worksheet"))
    before = source.read_bytes()
    source.with_name("data").write_text("3")
    source.with_name("a-pupils.ipynb").write_text("mine")
    assert main(["handouts", "--language=en", str(source)]) == 0
    copy = json.loads(source.with_name("a-pupils.ipynb").read_bytes())
    assert copy["cells"][0]["source"] == ["x = 0\n", "...  # dein Code"]
    assert "Arbeitsblatt" in source.with_name("a-worksheet.html").read_text(encoding="utf-8")
    kept = source.parent / "kept" / "a-pupils-1.ipynb"
    assert kept.read_text() == "mine" and str(kept) in capsys.readouterr().out
    assert source.read_bytes() == before


def test_a_quoted_marker_is_no_slip_and_a_solution_stays_off_the_worksheet(tmp_path):
    cells = [
        markdown("Write `### BEGIN SOLUTION` above it."),
        markdown("## How many?", "worksheet"),
        markdown("Forty-two", "worksheet", "solution"),
    ]
    made = build(save(tmp_path / "teachers" / "a.ipynb", *cells))
    telling = {path for path, content in made.files.items() if b"Forty-two" in content}
    assert telling == {made.places.answers, made.places.notes}
