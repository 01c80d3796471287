import re
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from boxgames_core.server.lab import copy_notebooks, start_page, trust_ours
from boxgames_core.server.saving import keep_stills
from boxgames_core.site import notebook_index
from tests.serving import write_notebook


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source/en").mkdir(parents=True)
    for name in "abc":
        (tmp_path / f"source/en/{name}.ipynb").write_text("first")
    return tmp_path / "source"


def contents(folder):
    return {path.stem: path.read_text() for path in folder.glob("en/*")}


def test_changes_are_kept_while_the_rest_is_renewed(source, tmp_path):
    mine = tmp_path / "meine Übungen"
    assert copy_notebooks(mine, source) == []
    (mine / "en/a.ipynb").write_text("changed")
    (mine / "en/b.ipynb").unlink()
    (mine / "en/own.ipynb").write_text("own")
    for path in source.glob("en/*"):
        path.write_text("second")
    for _ in range(2):
        assert copy_notebooks(mine, source) == [Path("en/a.ipynb")]
        assert contents(mine) == {"a": "changed", "b": "second", "c": "second", "own": "own"}


@pytest.mark.parametrize("ledger", [None, "{", "7"])
def test_a_file_of_unknown_origin_is_never_overwritten(source, tmp_path, ledger):
    mine = tmp_path / "mine"
    (mine / "en").mkdir(parents=True)
    (mine / "en/a.ipynb").write_text("older")
    if ledger:
        (mine / ".boxgames-copies.json").write_text(ledger)
    copy_notebooks(mine, source)
    assert contents(mine) == {"a": "older", "b": "first", "c": "first"}


def test_the_originals_are_not_copied_onto_themselves(source):
    before = sorted(source.rglob("*"))
    copy_notebooks(source, source)
    assert sorted(source.rglob("*")) == before


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_start_notebook_leads_to_every_lesson_and_to_the_template(language, tmp_path):
    copy_notebooks(tmp_path)
    name = start_page(tmp_path, language).removeprefix("/lab/tree/")
    text = "\n".join(cell.source for cell in nbformat.read(tmp_path / name, 4).cells)
    links = re.findall(r"\]\((.*?)\)", text)
    assert [link for link in links if not (tmp_path / link).is_file()] == []
    assert f"{language}/teachers/my-lesson.ipynb" in links
    for book in notebook_index.lessons(language):
        assert f"[{book.title}]({language}/{book.name}.ipynb)" in text


def test_without_a_start_notebook_in_the_language_lab_opens_on_what_there_is(tmp_path):
    assert start_page(tmp_path, "fr") == "/lab"
    (tmp_path / "start-en.ipynb").touch()
    assert start_page(tmp_path, "fr") == "/lab/tree/start-en.ipynb"


def test_only_unchanged_copies_are_trusted(source, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    for name in "abc":
        write_notebook(source / f"en/{name}.ipynb", repr(name))
    copy_notebooks(mine := tmp_path / "mine", source)
    write_notebook(mine / "en/a.ipynb", "'from somebody else'")
    (mine / "en/c.ipynb").unlink()
    trust_ours(mine, source)
    notary = NotebookNotary(data_dir=str(tmp_path))
    books = [nbformat.read(mine / f"en/{name}.ipynb", 4) for name in "ab"]
    assert list(map(notary.check_signature, books)) == [False, True]


@pytest.mark.parametrize(
    ("source", "metadata", "stays"),
    [
        ("import boxgames_core", {}, False),
        ("import ipympl", {}, True),
        ("import boxgames_core", {"widgets": {}}, True),
    ],
)
def test_saving_drops_the_widgets_of_our_notebooks_alone(source, metadata, stays):
    data = {"application/vnd.jupyter.widget-view+json": {}, "image/png": "still"}
    cell = {"cell_type": "code", "source": source, "outputs": [{"data": data}, {"text": "a"}]}
    keep_stills(model={"type": "notebook", "content": {"cells": [cell], "metadata": metadata}})
    assert data["image/png"] == "still" and len(data) == 1 + stays
