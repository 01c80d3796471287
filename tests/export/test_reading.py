import json
import re

import pytest

from boxgames_core.export import reading
from boxgames_core.export.files import ExportError
from boxgames_core.site import Site, notebook_index
from boxgames_core.text import LANGUAGES
from tests.export.trial_lesson import write_trial
from tests.webpages import Parsed, code, markdown, png, write_lesson


def test_a_lesson_has_its_maths_figure_worksheet_and_download(tmp_path):
    files = reading.lessons(Site(base=None, notebooks=write_lesson(tmp_path)), {})
    html = files["en/lesson/dice/index.html"]
    page = Parsed(html)
    [figure] = [path for path, content in files.items() if content == png()]
    wanted = {figure, "en/worksheet/dice/", "en/lesson/dice/dice.ipynb", "de/", "de/lesson/other/"}
    assert {f"../../../{path}" for path in wanted} <= set(page.links)
    assert page.links.count(f"../../../{figure}") == 2, "as an output, and from the Markdown"
    assert b"<mfrac>" in html
    assert "guess = 1 < 2" in page.text
    assert "def exercise" not in page.text
    before, after = html.split(b'<details class="answer">')
    assert b"Your guess?" in before
    assert b"It is a sixth." in after
    assert b"lesson.js" not in html, "nothing here needs Python"


def test_cards_and_boards_wait_as_stills_and_the_rest_says_what_it_lacks(tmp_path):
    files = reading.lessons(Site(base=None, notebooks=write_trial(tmp_path)), {})
    html = files["en/lesson/trial/index.html"].decode()
    setup = json.loads(re.search(r'id="setup">(.*?)</script>', html)[1])
    names = [(part.get("card") or part["kept"])["id"] for part in setup["parts"]]
    assert names[:3] + names[4:] == ["work", "game", "who", "sum", "why", "level"]
    page = Parsed(html.partition("<article>")[2].encode())
    assert page.values("data-part") == [*"01213456"], "a board that is shown twice is one"
    assert page.values("class").count("gate") == 1
    for words in "follows the board", "answers to what you do", "A bot from", "cannot run this":
        assert page.text.count(words) == 1, words
    assert "There are 9 fields." in page.text and "secret_source" not in html


@pytest.mark.parametrize("tag", ["notes", "Lehrer"])
def test_a_source_among_the_pupils_copies_gives_no_solution_away(tmp_path, tag):
    solved = "### BEGIN SOLUTION\nSECRET = 1\n### END SOLUTION"
    cells = [
        markdown("# Own\nFor everybody"),
        markdown("SECRET", tag),
        code(solved, shows={"text/plain": "SECRET"}),
    ]
    notebook = {"nbformat": 4, "cells": cells, "metadata": {}}
    (write_lesson(tmp_path) / "en" / "own.ipynb").write_text(json.dumps(notebook))
    files = reading.lessons(Site(base=None, notebooks=tmp_path), {})
    assert b"For everybody" in files["en/lesson/own/index.html"]
    assert not [path for path, content in files.items() if b"SECRET" in content]


def test_a_damaged_notebook_is_named(tmp_path):
    (write_lesson(tmp_path) / "en" / "dice.ipynb").write_text("{")
    with pytest.raises(ExportError, match=r"dice\.ipynb is not a readable notebook"):
        reading.lessons(Site(base=None, notebooks=tmp_path), {})


def test_our_lessons_keep_their_figures_and_leave_no_latex():
    files = reading.lessons(Site(base=None), {})
    for book in (book for language in LANGUAGES for book in notebook_index.lessons(language)):
        html = files[f"{book.language}/lesson/{book.name}/index.html"]
        page = Parsed(re.sub(rb"(?s)<pre.*?</pre>", b"", html.partition(b"<body")[2]))
        assert f"{book.language}/lesson/{book.name}/{book.path.name}" in files
        assert any(name == "img" for name, _ in page.elements), book.path
        assert "Figure" not in page.values("alt"), book.path
        assert "$" not in page.text, book.path
        assert "\\frac" not in page.text, book.path
        assert page.values("data-part") and "cannot run this" not in page.text, book.path
