"""A notebook's page, and the cells that Voilà makes for it. test_stills.py has stored outputs."""

import json
import re

from nbformat import v4, writes

from boxgames_core.server.notebooks.page import Page, waiting_page
from boxgames_core.server.settings import Settings
from tests.serving import fetch, write_notebook
from tests.visitor import Visitor, ask_for_run


def waiting(folder, *cells):
    write_notebook(folder / "en/a.ipynb", *cells)
    return waiting_page(Page.at("en/lesson/a", Settings(base="/b/", notebooks=folder)))[0].decode()


def main_of(html):
    return re.search("<main.*</main>", html, re.DOTALL)[0]


def test_pictures_are_inlined_and_links_lead_to_lessons(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en/my board.png").write_bytes(b"PNG")
    (tmp_path / "en/marks.txt").write_bytes(b"marks")
    text = "# Top\n![](my%20board.png) ![](marks.txt) [a](next.ipynb#top) [b](../de/next.ipynb)"
    assert re.findall(r'(?:src|href)="(.*?)"', main_of(waiting(tmp_path, text))) == [
        *("data:image/png;base64,UE5H", "marks.txt", "/b/en/lesson/next#top", "/b/de/lesson/next"),
    ]


def test_the_waiting_page_ends_at_the_first_guess_and_a_title_stays_text(tmp_path):
    html = waiting(tmp_path, '# 1 < 2 & "3"', "lesson.guess('?', 'ab')", "# Giveaway")
    assert "<title>1 &lt; 2 &amp; &#34;3&#34; · Boxgames</title>" in html
    assert "Giveaway" not in html


def test_the_box_is_a_teachers_own_or_else_ours(tmp_path):
    host = Settings(notebooks=tmp_path)
    assert "app()" in Page.at("box", host).cells()[0]["source"]
    write_notebook(tmp_path / "box.ipynb", "mine()")
    assert Page.at("box", host).cells()[0]["source"] == "mine()"


def test_outputs_stay_text_and_neither_code_nor_warnings_show(school, own_notebooks):
    hostile = "</script><img src=x onerror=alert(1)>"
    code = f"import sys; print({hostile!r}); print('a warning', file=sys.stderr); {hostile!r}"
    write_notebook(own_notebooks / "en/hostile.ipynb", code)
    with Visitor(school.url, "en/lesson/hostile") as visitor:
        html = main_of(visitor.html)
    assert not re.search("<img|import sys|a warning", html)
    assert "<pre>&lt;/script&gt;" in html
    output = json.loads(re.search(r'boxgames.output\+json">(.*)</script>', html)[1])
    assert output["data"]["text/plain"] == repr(hostile)


def test_a_file_gives_only_its_cells_for_pupils_however_it_was_saved(school, own_notebooks):
    old = v4.new_code_cell("print('fresh')", outputs=[v4.new_output("stream", text="stale")])
    exercise = v4.new_code_cell("print('for the lab')", metadata={"tags": ["lab-only"]})
    kernel = {"name": "elsewhere", "display_name": "R", "language": "R"}
    about = {"kernelspec": kernel, "voila": {"template": "lab"}}
    saved = writes(v4.new_notebook(cells=[old, exercise], metadata=about))
    (own_notebooks / "en/würfel 2.ipynb").write_text(saved, "utf-8-sig", newline="\r\n")
    with Visitor(school.url, "en/lesson/würfel 2") as visitor:
        assert re.findall(r"<pre>(.*)\s</pre>", visitor.html) == ["fresh"]


def test_a_guess_needs_no_tag_to_hold_back_what_follows(school, own_notebooks):
    start = "from boxgames_core.lessons import Lesson; lesson = Lesson()"
    write_notebook(own_notebooks / "en/guess.ipynb", start, "lesson.guess('?', ['a', 'b'])")
    with Visitor(school.url, "en/lesson/guess") as visitor:
        assert re.findall('class="bx-outputs(.*?)"', visitor.html) == ["", " bx-guess"]


def test_a_damaged_notebook_is_named_in_the_terminal(school, own_notebooks):
    (own_notebooks / "en/damaged.ipynb").write_text("{")
    assert fetch(school.url + "en/lesson/damaged").status == 200
    assert ask_for_run(school.url, "en/lesson/damaged").status == 500
    assert "damaged.ipynb could not be run: JSONDecodeError" in school.output


def test_the_cells_can_be_fetched_again_while_their_kernel_lives(school):
    with Visitor(school.url, "en/lesson/slider") as visitor:
        address = f"{school.url}en/lesson/slider/{visitor.ticket}"
        assert fetch(address).body.decode() == visitor.html
    assert fetch(address).status == 410
