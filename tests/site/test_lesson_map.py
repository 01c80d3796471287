import re
from pathlib import Path

import pytest

from boxgames_core.site import Site, notebook_index
from boxgames_core.text import LANGUAGES
from tests.site.test_notebook_index import write

DOCS = Path(__file__).parents[2] / "docs"


def the_map(site, language):
    page = site.get(f"{language}/teachers").body.decode()
    return re.search('<section class="card map">.*?</section>', page, re.DOTALL)[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_of_our_lessons_is_on_the_map_and_in_the_manual(language):
    books, shown = notebook_index.lessons(language), the_map(Site(), language)
    manual = (DOCS / f"teachers.{language}.md".replace(".en", "")).read_text("utf-8")
    for book in books:
        english = notebook_index.find(book.name, "en")
        assert book.ages and book.subject and book.topics and book.needs
        assert (book.ages, book.after) == (english.ages, english.after)
        assert all(notebook_index.find(name, language) for name in book.after)
        assert f'<th scope="row"><a href="#{book.name}">' in shown
        ages = f"{book.ages.youngest}" + (f"–{book.ages.oldest}" if book.ages.oldest else "+")
        link = f"[{book.title}](../notebooks/{language}/{book.name}.ipynb)"
        assert f"| {link} | {ages} | {book.topics} | {book.needs}" in manual


def test_a_teachers_own_lessons_go_by_age_however_that_is_typed(tmp_path):
    write(tmp_path / "en/a.ipynb", "# Old", ages="16+", after="b, gone", topics="<b>")
    write(tmp_path / "en/b.ipynb", "# Young", ages="8 - 10")
    write(tmp_path / "en/c.ipynb", "# Unplaced", ages="any")
    write(tmp_path / "en/d.ipynb", "# Middle", ages=[14, 12])
    write(tmp_path / "en/e.ipynb", "# Open", ages=12)
    shown = the_map(Site(notebooks=tmp_path), "en")
    assert re.findall("Ages ([^<]+)", shown) == ["8 to 10", "12 to 14", "12 and up", "16 and up"]
    assert "Best after “Young”" in shown and "&lt;b&gt;" in shown
    assert not re.search("gone|Unplaced|Common Core", shown)
