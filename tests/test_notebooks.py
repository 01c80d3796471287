"""What holds for every notebook."""

import ast
import json
import re
import subprocess
import sys
from functools import cache

import nbformat
import pytest

from boxgames_core.games import GAMES
from boxgames_core.site import notebook_index
from press import manuscript
from press.build import WIDGET_VIEW, build

NAMES = manuscript.names()
LESSONS = [name for name in NAMES if not name.endswith("-rules")]
each_language = pytest.mark.parametrize("language", manuscript.LANGUAGES)


def path(name, language):
    return notebook_index.SHIPPED / language / f"{name}.ipynb"


@cache
def notebook(name, language):
    return nbformat.read(path(name, language), as_version=4)


def code(name, language):
    return [cell.source for cell in notebook(name, language).cells if cell.cell_type == "code"]


class Wordless(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        """A language may put an f-string's values in another order."""
        values = (part.value for part in node.values if isinstance(part, ast.FormattedValue))
        return ast.Constant(" ".join(sorted(ast.dump(self.visit(value)) for value in values)))


def wordless(source):
    return ast.unparse(Wordless().visit(ast.parse(source)))


def test_wordless_code_ignores_only_strings_and_comments():
    assert wordless('f("a", f"{x} b {y}")  # c') == wordless('f("ä", f"{y}{x}")')
    assert wordless('f("a", 1)') != wordless('f("a", 2)')
    assert wordless('f"{x}"') != wordless('f"{y}"')


@each_language
def test_there_are_seven_lessons_and_each_games_rules(language):
    assert sorted(book.name for book in notebook_index.notebooks(language)) == NAMES
    assert [book.number for book in notebook_index.lessons(language)] == [1, 2, 3, 4, 5, 6, 7]
    assert all(notebook_index.rules_of(game, language) for game in GAMES)


@pytest.mark.parametrize("name", NAMES)
def test_both_languages_have_the_same_cells_and_code(name):
    def outline(language):
        return [(cell.cell_type, cell.metadata) for cell in notebook(name, language).cells]

    assert outline("en") == outline("de")
    assert [*map(wordless, code(name, "en"))] == [*map(wordless, code(name, "de"))]


@each_language
@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_opens_anywhere_with_its_pictures(name, language):
    book, text = notebook(name, language), path(name, language).read_text(encoding="utf-8")
    nbformat.validate(book)
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    assert all(output.output_type != "error" for output in outputs)
    assert any({"image/png", "image/svg+xml"} & output.get("data", {}).keys() for output in outputs)
    assert WIDGET_VIEW not in text and "widgets" not in book.metadata
    assert not re.search(r"\W/(home|root|tmp|work|Users)/\w+[/.]| at 0x", text)
    assert len(text) < 1_000_000
    prose = "\n".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\(([^:)#]+)[#)]", prose):
        assert (path(name, language).parent / link).exists()


@each_language
@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_all_its_parts_and_keeps_its_solutions(name, language):
    book, source = notebook_index.find(name, language), "\n".join(code(name, language))
    assert book.question and book.picture and book.notes
    assert all(f"lesson.{part}(" in source for part in ("guess", "figure", "ask"))
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in calls:
        if ast.unparse(call.func) in ("lesson.ask", "lesson.check"):
            assert "'sealed:" in ast.unparse(call)
    sheet, answers = (page.read_text(encoding="utf-8") for page in (book.worksheet, book.answers))
    assert "<img" in sheet
    assert 'class="answer"' in answers and 'class="answer"' not in sheet
    assert not re.search(r'(src|href)="(?!data:|#)', sheet + answers)


def nbval(*paths):
    """Without other plugins and without jsonschema's grammar of IRIs, it starts seconds sooner."""
    start = "import sys, pytest; sys.modules['rfc3987_syntax'] = None; sys.exit(pytest.main())"
    plugins = ["--disable-plugin-autoload", "-p", "no:cacheprovider", "-p", "nbval.plugin"]
    command = [sys.executable, "-c", start, "-q", *plugins, "--nbval", "--nbval-current-env"]
    options = {"capture_output": True, "encoding": "utf-8", "errors": "replace"}
    return subprocess.run([*command, *paths], cwd=manuscript.ROOT, **options)


@pytest.mark.parametrize("name", NAMES)
def test_nbval_finds_the_stored_outputs(name):
    run = nbval(*(path(name, language) for language in manuscript.LANGUAGES))
    assert run.returncode == 0, run.stdout[-5000:]


def test_nbval_notices_a_figure_that_has_changed(tmp_path):
    book = nbformat.read(path("tictactoe-tree", "en"), as_version=4)
    place = next(i for i, cell in enumerate(book.cells) if "the tree has 12 paths" in str(cell))
    del book.cells[place + 1 :]
    text, copy = nbformat.writes(book), tmp_path / "changed.ipynb"
    copy.write_text(text.replace("the tree has 12 paths", "the tree has 13 paths"), "utf-8")
    assert "1 failed" in nbval(copy).stdout


def without_pixels(path, content):
    """Another machine's matplotlib may draw other pixels."""
    if path.endswith(".png"):
        return None
    text = content.decode().replace("\r\n", "\n")
    text = re.sub(r'("image/png": "|data:image/png;base64,)[\w+/=]+', r"\1", text)
    return json.loads(text) if path.endswith(".ipynb") else text


@each_language
@pytest.mark.parametrize("name", NAMES)
def test_the_built_files_match_their_manuscript(name, language):
    """This also runs the hidden asserts, and the solutions. To mend it: python -m press NAME"""
    for file, fresh in build(name, language).items():
        stored = (notebook_index.SHIPPED / language / file).read_bytes()
        assert without_pixels(file, fresh) == without_pixels(file, stored), file
