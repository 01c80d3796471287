"""The examples in the manual and in docstrings run, and the manual's links lead somewhere."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

from boxgames_core.lessons.teaching import live_class
from boxgames_core.text.catalogue import catalogue

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCES = [p for p in sorted(ROOT.glob("boxgames_core/**/*.py")) if ">>> " in p.read_text("utf-8")]


def python_blocks(page):
    """Those of hosting.md configure a hub, and tests/browser/test_hosting.py runs them there."""
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [block for block in blocks if "c.JupyterHub" not in block]


@pytest.mark.parametrize("page", [*filter(python_blocks, PAGES)], ids=lambda page: page.name)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A real class would leave a server running. tests/lessons/test_leading.py starts one.
    monkeypatch.setattr(live_class, "opened", lambda *_: live_class.LiveClass())
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for block in python_blocks(page):
        if not block.startswith(">>>"):
            exec(block, names)
            continue
        example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
        assert runner.run(example, clear_globs=False).failed == 0
        names = example.globs


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_modules_examples_run(source):
    name = ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    result = doctest.testmod(import_module(name), optionflags=doctest.NORMALIZE_WHITESPACE)
    assert result.attempted and not result.failed


def test_links_within_the_manual_lead_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page in PAGES:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_teachers_page_has_the_same_parts_in_both_languages():
    def shape(name):
        text = (ROOT / "docs" / name).read_text("utf-8")
        return re.findall(r"^(?:#+|\||\*\*|```\w*)", text, re.MULTILINE), re.findall(
            r" --\w+", text
        )

    assert shape("teachers.md") == shape("teachers.de.md")


@pytest.mark.parametrize(("name", "language"), [("teachers.md", "en"), ("teachers.de.md", "de")])
def test_the_teachers_page_calls_buttons_by_their_labels(name, language):
    text = (ROOT / "docs" / name).read_text("utf-8")
    in_italics = set(re.findall(r"(?<!\*)\*(\w[^*\n]*)\*(?!\*)", text))
    labels = {form for forms in catalogue(language).forms.values() for form in forms}
    assert in_italics and in_italics - labels == set()
