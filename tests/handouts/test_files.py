import json
from pathlib import Path

import pytest

from boxgames_core.handouts import files, pupils
from boxgames_core.handouts.build import Handouts
from boxgames_core.handouts.sheets import Sheets
from boxgames_core.sources import source
from boxgames_core.sources.places import Places, relinked
from tests.handouts.notebooks import markdown, save

RELEASED = Path(__file__).parents[1] / "released/frozen/notebooks/de/tictactoe-tree.ipynb"


@pytest.fixture
def made(tmp_path):
    def make(words, *more):
        book = source.read(save(tmp_path / "teachers" / "a.ipynb", markdown(words), *more))
        places = Places.of(book.path)
        pages = Sheets(book, {}, "en").pages([])
        return Handouts(places, {places.copy: pupils.notebook(book, {1: words}, {})} | pages, [])

    return make


def changed(path, change):
    content = json.loads(path.read_bytes())
    change(content)
    path.write_text(json.dumps(content))


def test_a_copy_that_was_only_saved_is_replaced(made):
    files.write(old := made("old"))
    changed(old.places.copy, lambda book: book["cells"][0]["metadata"].update(collapsed=True))
    assert files.write(new := made("new")) == {} and files.stale(new) == []


def test_each_edited_copy_is_kept(made):
    files.write(handouts := made("ours"))
    kept = []
    for words in ("first", "second"):
        changed(
            handouts.places.copy, lambda book, words=words: book["cells"][0].update(source=words)
        )
        kept += files.write(handouts).values()
    assert [json.loads(path.read_bytes())["cells"][0]["source"] for path in kept] == [
        "first",
        "second",
    ]
    assert files.stale(handouts) == []


def test_a_page_that_was_edited_by_hand_is_kept(made):
    files.write(made("a", markdown("b", "worksheet")))
    handouts = made("a", markdown("c", "worksheet"))
    sheet = handouts.places.worksheet
    sheet.write_bytes(mine := sheet.read_bytes().replace(b">b<", b">mine<"))
    kept = files.write(handouts)
    assert list(kept) == [sheet] and kept[sheet].read_bytes() == mine


def test_a_released_copy_is_replaced(made):
    handouts = made("new")
    handouts.places.copy.write_bytes(RELEASED.read_bytes())
    assert files.write(handouts) == {}


def test_a_page_without_cells_goes_if_it_is_ours(made):
    files.write(made("a", markdown("b", "worksheet")))
    handouts = made("a")
    handouts.places.answers.write_text("mine")
    assert files.stale(handouts) == [handouts.places.worksheet]
    files.write(handouts)
    assert not handouts.places.worksheet.exists() and handouts.places.answers.exists()


def test_if_one_file_cannot_be_written_none_is(made, tmp_path):
    (tmp_path / "worksheets").write_text("in the way")
    with pytest.raises(OSError):
        files.write(made("a", markdown("b", "worksheet")))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["teachers", "worksheets"]


def test_pixels_and_line_breaks_make_nothing_stale(made):
    files.write(handouts := made("a", markdown("![](data:image/png;base64,AAAA) 12", "notes")))
    notes = handouts.places.notes
    notes.write_bytes(notes.read_bytes().replace(b"AAAA", b"BB+B").replace(b"\n", b"\r\n"))
    assert files.stale(handouts) == []
    notes.write_bytes(notes.read_bytes().replace(b" 12<", b" 13<"))
    assert files.stale(handouts) == [notes]


@pytest.mark.parametrize(
    ("written", "in_copy"),
    [
        ("[a](../b%20c.html#d) [e](a-notes.html)", "[a](b%20c.html#d) [e](teachers/a-notes.html)"),
        ('[a](<../b c.html> "d")', '[a](<b%20c.html> "d")'),
        ("<a class='b' href='../c(1).pdf'>", "<a class='b' href='c%281%29.pdf'>"),
        ("[a]: ../../b.md", "[a]: ../b.md"),
        ("[a](b.ipynb) [c](worksheets/b.html) [d](#e) [f](https://g/../h) [i](/j)", None),
        ("`[a](../b)`\n```\n[a](../b)\n```", None),
    ],
)
def test_links_are_written_as_seen_from_the_source(tmp_path, written, in_copy):
    places = Places.of(tmp_path / "teachers" / "a.ipynb")
    assert relinked(written, lambda it: places.link(it, places.copy)) == (in_copy or written)
