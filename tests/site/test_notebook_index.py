import json

from boxgames_core.site import notebook_index


def write(path, source, **about):
    path.parent.mkdir(exist_ok=True)
    cells = [
        {"cell_type": "code", "source": "# a comment"},
        {"cell_type": "markdown", "source": source},
    ]
    content = {"cells": cells, "metadata": {"boxgames": about}}
    path.write_text(json.dumps(content), encoding="utf-8-sig")


def test_a_teachers_own_notebooks_follow_ours(tmp_path):
    write(tmp_path / "de/aaa.ipynb", ["Hallo\n", "# Würfel \n"])
    write(tmp_path / "de/second.ipynb", "# Two", number=2, question="Why?")
    write(tmp_path / "de/tenth.ipynb", "# Ten", number=10)
    write(tmp_path / "de/upturn-rules.ipynb", "# Regeln")
    write(tmp_path / "de/.hidden.ipynb", "# No")
    (tmp_path / "de/broken.ipynb").write_bytes(b"{\xff")
    lessons = notebook_index.lessons("de", tmp_path)
    assert [book.title for book in lessons] == ["Two", "Ten", "Würfel", "broken"]
    assert (lessons[0].question, lessons[0].picture, lessons[0].answers) == ("Why?", None, None)
    assert notebook_index.rules_of("upturn", "de", tmp_path).title == "Regeln"
    assert notebook_index.lessons("en", tmp_path) == []


def test_a_source_gives_way_to_the_copy_that_was_made_beside_it(tmp_path):
    for name in ("dice", "coins", "coins-pupils"):
        write(tmp_path / f"en/{name}.ipynb", "# Title")
    write(tmp_path / "en/dice-pupils.ipynb", "# Title", copy={"version": 1})
    names = [book.name for book in notebook_index.lessons("en", tmp_path)]
    assert names == ["coins", "coins-pupils", "dice-pupils"]


def test_a_name_is_never_taken_as_a_path():
    assert notebook_index.find("tictactoe-tree", "en").worksheet.is_file()
    assert notebook_index.find("../de/tictactoe-tree", "en") is None
