"""One teacher's lesson with all its habits, run in real kernels. Each secret has SECRET in it."""

import io
import json
import re
import subprocess
import sys
from contextlib import redirect_stderr
from pathlib import Path

import nbformat
import pytest
from PIL import Image

from boxgames_core.cli import main
from tests.handouts.notebooks import code, markdown, save

PIXEL = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="
NAME = "Brüche & Co. 1"
CELLS = [
    markdown("# Hälften\n\n![](tree.png) [Blatt](../worksheets/next.html) [weiter](next.ipynb#A)"),
    code(
        """
        from fractions import Fraction

        from boxgames_core import TicTacToe
        from boxgames_core.lessons import Lesson

        stunde = Lesson("de")
        stake = 2
        %env HABIT=magic
        """
    ),
    code('rare = 4711\nprint("SECRET output")', "Hidden"),
    code(
        """
        follows = stunde.ask(
            stunde.say("Ein Drittel von {stake}?", stake=stake),  # öffentlich
            Fraction(stake, 3),  # SECRET comment
            why=f"SECRET {stake}",
            hint=("Teile, " "dann kürze."),
        )
        """
    ),
    code('fixed = stunde.ask(answer=rare, question="Größe?", why="SECRET why")\nfixed'),
    code(
        """
        rows = [("Eins?", "SECRET 1"), ("Zwei?", "SECRET 2")]
        looped = [stunde.ask(words, right) for words, right in rows]
        squares = [stunde.ask(f"{n} mal {n}?", n * n) for n in range(stake, 4)]
        table = {"Drei?": "SECRET 3"}
        for words, right in table.items():
            looped.append(stunde.ask(words, right))
        """
    ),
    code(
        'word = "SECRET name"\nask = stunde.ask\nnamed = ask("Wort?", word)\n'
        'longer = stunde.ask("Mehr?", word + "s")'
    ),
    code(
        """
        def double(n):
            ### BEGIN SOLUTION
            return 2 * n  # SECRET solution
            ### END SOLUTION


        cases = [1, 2]
        stunde.check(double, cases, [double(n) for n in cases], why="SECRET check")
        """,
        "SOLUTION",
        "lab-only",
    ),
    code('waits = stunde.ask("Das Doppelte von 4?", double(4))'),
    code('print("SECRET whole")', nbgrader={"solution": True, "grade_id": "a"}),
    code("assert stake\n### BEGIN HIDDEN TESTS\nassert 'SECRET test'\n### END HIDDEN TESTS"),
    markdown("Warum?\n\n### BEGIN SOLUTION\nSECRET words ![](attachment:a.gif)\n### END SOLUTION")
    | {"attachments": {"a.gif": {"image/gif": PIXEL}}},
    markdown("SECRET tagged", "solution"),
    code('print(object())\nprint("und", flush=True)\nprint("mehr")\nstunde.say("[a](../a.html)")'),
    markdown(
        "## Ziele\n\nSECRET note, $x^2$ ![](tree.png) [Blatt](../worksheets/next.html)", "notes"
    ),
    markdown("## 1. Rechne", "worksheet"),
    code("stunde.boards(TicTacToe(), TicTacToe())", "worksheet"),
    code("import matplotlib.pyplot as plt\nplt.bar([1], [2])", "worksheet"),
    code('stunde.say("Leere Achsen")', "worksheet", "worksheet-only"),
    code('stunde.say("SECRET {}", rare)', "answer", "lines-3"),
    markdown("SECRET too", "answer"),
    code('stunde.ask("Was ist $2^3$?", 8, why="SECRET paper")', "worksheet", "lines-1"),
    code("stunde.figure(lambda ax: ax.plot([1, 2]), size=(6.4, 4))", "picture"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own") / "meine Stunden"
    cells = [cell | {"source": cell["source"].replace("\n", "\r\n")} for cell in CELLS]
    state = {"widgets": {"state": "SECRET state"}, "kernelspec": {"name": "unheard-of"}}
    source = save(folder / "teachers" / f"{NAME}.ipynb", *cells, boxgames={"number": 9}, **state)
    source.write_bytes(b"\xef\xbb\xbf" + source.read_bytes())
    Image.new("RGB", (2, 2)).save(folder / "teachers" / "tree.png")
    with redirect_stderr(io.StringIO()) as remarks:
        status = main(["handouts", str(source)])
    assert (status, remarks.getvalue()) == (0, "")
    return folder


@pytest.fixture(scope="module")
def copy(folder):
    return nbformat.read(folder / f"{NAME}.ipynb", as_version=4)


def run(copy, old="", new=""):
    """The names that the pupils' copy ends with, after a change to its code."""
    names = {}
    for cell in copy.cells:
        if cell.cell_type == "code":
            text = re.sub("(?m)^%.*", "", cell.source.replace(old, new))
            exec(text, names)
    return names


def test_pupils_can_read_no_secret(folder, copy):
    nbformat.validate(copy)
    for path in (folder / f"{NAME}.ipynb", folder / "worksheets" / f"{NAME}.html"):
        assert not re.search(rf"SECRET|\b4711\b|{PIXEL}", path.read_text(encoding="utf-8"))


def test_a_sheet_shows_a_plot_without_what_matplotlib_returned(folder):
    html = (folder / "worksheets" / f"{NAME}.html").read_text(encoding="utf-8")
    assert 'class="drawn"' in html and "BarContainer" not in html


def test_the_copy_keeps_what_is_not_secret(copy):
    text = "\n".join(cell.source for cell in copy.cells)
    assert "stake=stake),  # öffentlich\n" in text and 'hint=("Teile, " "dann kürze."),' in text
    assert "def double(n):\n    return ...  # dein Code\n" in text
    assert "\n...  # dein Code\nassert stake\nWarum?\n\n*Deine Antwort:*\n" in text
    assert "%env HABIT=magic" in text and copy.metadata.boxgames.number == 9


def test_each_sealed_answer_is_accepted(copy):
    names = run(copy)
    cards = [*map(names.get, ("follows", "fixed", "named", "longer", "waits")), *names["looped"]]
    answers = [
        "2/3",
        "4711",
        "SECRET name",
        "SECRET names",
        "8",
        "SECRET 1",
        "SECRET 2",
        "SECRET 3",
        "4",
        "9",
    ]
    for card, right in zip([*cards, *names["squares"]], answers, strict=True):
        assert [answer for answer in answers if card.accepts(answer)] == [right]


def test_an_answer_follows_a_change_above(copy):
    names = run(copy, "stake = 2", "stake = 1")
    assert names["follows"].accepts("1/3") and "SECRET 1" in names["follows"].solution()
    assert names["squares"][0].accepts("1")


@pytest.mark.parametrize(
    ("card", "answer", "old", "new"),
    [("fixed", "4711", "Größe?", "Gewicht?"), ("follows", "2/3", "Drittel", "Viertel")],
)
def test_a_rewritten_question_loses_its_answer(copy, card, answer, old, new):
    assert not run(copy, old, new)[card].accepts(answer)


def test_a_sealed_check_knows_the_solution(copy):
    cell = next(cell for cell in copy.cells if "def double" in cell.source)
    assert cell.metadata.tags == ["lab-only"] and "✓" not in str(cell.outputs)
    solved = cell.source.replace("return ...", "return n + n")
    names = run(copy)
    exec(solved.replace("stunde.check", "verdict = stunde.check"), names)
    assert names["verdict"].startswith("✓") and "SECRET check" in names["verdict"]


def test_stored_outputs_are_steady_and_need_no_kernel(copy):
    printed, said = copy.cells[-1].outputs
    assert printed.text == "<object object>\nund\nmehr\n"
    assert said.data["text/markdown"] == "[a](a.html)"
    assert "Größe?" in str(copy.cells[3].outputs) and "widget-view" not in json.dumps(copy)


def test_links_and_pictures_work_from_the_copy(copy):
    first = copy.cells[0]
    assert "[Blatt](worksheets/next.html) [weiter](next.ipynb#A)" in first.source
    assert f"![](attachment:{next(iter(first.attachments))})" in first.source


def test_the_sheets(folder):
    sheet, answers, notes = (
        (folder / path).read_text(encoding="utf-8")
        for path in (
            f"worksheets/{NAME}.html",
            f"teachers/{NAME}-answers.html",
            f"teachers/{NAME}-notes.html",
        )
    )
    assert "<title>Arbeitsblatt: Hälften</title>" in sheet and "Leere Achsen" in sheet
    assert (sheet.count('class="line"'), sheet.count("<figure")) == (3 + 1, 2)
    assert "SECRET 4711" in answers and "Leere Achsen" not in answers
    assert answers.count('class="answer"') == 2 and "SECRET paper" in answers
    assert "<math" in sheet
    for secret in ("note", "why", "solution", "whole", "words", "tagged", "3"):
        assert f"SECRET {secret}" in notes
    assert "<math" in notes and PIXEL in notes and 'href="../worksheets/next.html"' in notes
    assert not re.search('src="(?!data:)|BEGIN|SECRET output', sheet + answers + notes)
    assert Image.open(folder / "pictures" / f"{NAME}.png").width >= 640


def test_seals_and_gaps_leave_ruff_content(copy, tmp_path):
    copy = nbformat.from_dict(copy | {"cells": [*copy.cells[1:4], copy.cells[6]]})
    copy.cells[1].source = copy.cells[1].source.replace('("Teile, " "dann kürze.")', '"Teile."')
    nbformat.write(copy, path := tmp_path / "copy.ipynb")
    assert "noqa" not in path.read_text("utf-8")
    for command in (["check", "--ignore=F401"], ["format", "--diff"]):  # Seals use imports unseen.
        arguments = [sys.executable, "-m", "ruff", *command, "--config=pyproject.toml", path]
        ruff = subprocess.run(arguments, cwd=Path(__file__).parents[2], capture_output=True)
        assert ruff.returncode == 0, ruff.stdout.decode()


def test_check_names_what_is_stale_and_writes_nothing(folder, capsys):
    notes = folder / "teachers" / f"{NAME}-notes.html"
    fresh = notes.read_bytes()
    notes.write_bytes(stale := fresh.replace(b"Ziele", b"Zeile"))
    status = main(["handouts", "--check", "--language=de", str(notes.with_name(f"{NAME}.ipynb"))])
    left = notes.read_bytes()
    notes.write_bytes(fresh)
    assert (status, left) == (1, stale)
    assert capsys.readouterr().out == f"Nicht aktuell: {notes}\n"
