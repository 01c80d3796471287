"""What holds for every notebook that we ship."""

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
from boxgames_core.site.notebook_index import SHIPPED
from boxgames_core.sources import source

LANGUAGES = ["en", "de"]
TEMPLATE = "my-lesson"
NAMES = sorted({path.stem for path in SHIPPED.glob("*/teachers/*.ipynb")} - {TEMPLATE})
LESSONS = [name for name in NAMES if not name.endswith("-rules")]
ALL = sorted(path for path in SHIPPED.rglob("*.ipynb") if not path.parent.name.startswith("."))
NOT_PUBLIC = {"app", "browser", "cli", "export", "handouts", "server", "site", "table"}
CARDS = {"guess", "ask", "note", "bet", "quiz"}

each_language = pytest.mark.parametrize("language", LANGUAGES)


@cache
def source_of(name, language):
    return source.read(SHIPPED / language / "teachers" / f"{name}.ipynb")


@cache
def copy_of(name, language):
    return source.read(SHIPPED / language / f"{name}.ipynb")


def nodes(cells, kind):
    """A line that starts with ! is the shell's."""
    trees = (ast.parse(re.sub("(?m)^!.*", "", cell.text)) for cell in cells if cell.is_code)
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


def calls(cells, *methods):
    names = {f"lesson.{method}" for method in methods}
    return [call for call in nodes(cells, ast.Call) if ast.unparse(call.func) in names]


def argument(call, name):
    return next((each.value for each in call.keywords if each.arg == name), None)


class Wordless(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        """A language may put an f-string's values in another order."""
        values = (part.value for part in node.values if isinstance(part, ast.FormattedValue))
        return ast.Constant(" ".join(sorted(ast.dump(self.visit(value)) for value in values)))

    def visit_keyword(self, node):
        return node if node.arg == "id" else self.generic_visit(node)

    def visit_Call(self, node):
        node.keywords.sort(key=lambda keyword: keyword.arg or "")
        return self.generic_visit(node)


def wordless(code):
    return ast.unparse(Wordless().visit(ast.parse(code)))


def test_wordless_code_ignores_only_words():
    assert wordless('f("a", f"{x} b {y}", m=1, n=2)  # c') == wordless(
        'f("ä", f"{y}{x}", n=2, m=1)'
    )
    assert wordless('f("a", 1)') != wordless('f("a", 2)')
    assert wordless('f"{x}"') != wordless('f"{y}"')
    assert wordless('f(id="a")') != wordless('f(id="ä")')


@each_language
def test_there_are_thirteen_lessons_and_each_games_rules(language):
    assert sorted(book.name for book in notebook_index.notebooks(language)) == NAMES
    assert [book.number for book in notebook_index.lessons(language)] == [*range(1, 14)]
    assert all(notebook_index.rules_of(game, language) for game in GAMES)
    assert not (SHIPPED / language / "teachers" / "kept").exists()


@pytest.mark.parametrize("name", [*NAMES, TEMPLATE])
def test_both_languages_have_the_same_cells_code_and_card_ids(name):
    def outline(language):
        book = source_of(name, language)
        cells = [
            (cell.kind, cell.tags, cell.is_code and wordless(cell.text)) for cell in book.cells
        ]
        worded = dict.fromkeys(["question", "subject", "topics", "needs", "common_core"])
        return [*cells, book.about | worded]

    assert outline("en") == outline("de")
    assert all(argument(card, "id") for card in calls(source_of(name, "en").cells, *CARDS))


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.relative_to(SHIPPED).as_posix())
def test_a_notebook_uses_only_public_names(path):
    cells = source.read(path).cells
    imports = nodes(cells, ast.Import | ast.ImportFrom)
    names = [f"{getattr(it, 'module', '')}.{a.name}".strip(".") for it in imports for a in it.names]
    assert [n for n in names if n.removeprefix("boxgames_core.").split(".")[0] in NOT_PUBLIC] == []
    names += [node.attr for node in nodes(cells, ast.Attribute)]
    assert [name for name in names if re.search(r"\b_[^\W_]", name)] == []


@each_language
@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_opens_anywhere_with_its_pictures(name, language):
    path = copy_of(name, language).path
    book, text = nbformat.read(path, as_version=4), path.read_text(encoding="utf-8")
    nbformat.validate(book)
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    assert all(output.output_type != "error" for output in outputs)
    assert any({"image/png", "image/svg+xml"} & output.get("data", {}).keys() for output in outputs)
    assert "widget-view" not in text and "widgets" not in book.metadata
    assert not re.search(r"\W/(home|root|tmp|work|Users)/\w+[/.]| at 0x", text)
    assert len(text) < 1_000_000
    prose = "\n".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\(([^:)#]+)[#)]", prose):
        assert (path.parent / link).exists()


@each_language
@pytest.mark.parametrize("name", [*LESSONS, TEMPLATE])
def test_a_lesson_teaches_its_tools_and_ends_with_something_to_try(name, language):
    cells = [cell for cell in source_of(name, language).cells if cell.is_for_pupils]
    assert all(calls(cells, part) for part in ("guess", "figure", "ask", "note"))
    called = [ast.unparse(call.func) for call in nodes(cells, ast.Call)]
    drawing = r"ax\w*\.(plot|barh?|scatter|hist|stairs|step|imshow|errorbar|fill_between)"
    assert any(re.fullmatch(drawing, each) for each in called)
    imports = [it for it in nodes(cells, ast.ImportFrom) if it.module == "ipywidgets"]
    controls = {alias.name for it in imports for alias in it.names} | {"widgets", "ipywidgets"}
    assert any(each.split(".")[0] in controls for each in called)
    prose = "\n".join(cell.text for cell in cells if cell.kind == "markdown")
    assert re.search("Change|[Ää]nder", re.findall("(?m)^## .*", prose)[-1])


@each_language
@pytest.mark.parametrize("name", LESSONS)
def test_no_solution_shows_in_the_pupils_copy(name, language):
    ours, theirs = source_of(name, language).cells, copy_of(name, language).cells
    for call in calls(theirs, "ask", "check"):
        assert "'sealed:" in ast.unparse(call) and not argument(call, "why")
    texts = {cell.text for cell in theirs}
    assert not any(cell.regions for cell in theirs)
    assert [cell.text for cell in ours if not cell.is_for_pupils and cell.text in texts] == []
    for cell in (cell for cell in ours if cell.is_for_pupils):
        for _, first, last in cell.regions:
            solution = "\n".join(cell.text.split("\n")[first + 1 : last])
            [gapped] = (each for each in theirs if each.id == cell.id)
            assert solution not in gapped.text
    stored = json.loads(copy_of(name, language).path.read_bytes())["cells"]
    checks = [cell for cell in stored if "lesson.check(" in "".join(cell["source"])]
    assert not any("✓" in str(cell["outputs"]) for cell in checks if cell["cell_type"] == "code")


@each_language
@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_sheets_that_print_on_their_own(name, language):
    book = notebook_index.find(name, language)
    assert book.question and book.picture and book.notes
    sheet, answers = (page.read_text(encoding="utf-8") for page in (book.worksheet, book.answers))
    assert "<img" in sheet
    assert 'class="answer"' in answers and 'class="answer"' not in sheet
    assert not re.search(r'(src|href)="(?!data:|#)', sheet + answers)


@each_language
@pytest.mark.parametrize("name", NAMES)
def test_the_handouts_are_fresh(name, language):
    """This also runs the hidden asserts and the solutions. To mend it, leave out --check."""
    command = [sys.executable, "-m", "boxgames_core", "handouts", "--check", "--language=en"]
    run = subprocess.run([*command, source_of(name, language).path], capture_output=True)
    assert run.returncode == 0, (run.stdout + run.stderr).decode(errors="replace")
    assert not re.search(rb": Cell \d+ ", run.stderr), run.stderr.decode(errors="replace")
