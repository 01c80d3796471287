"""What a lesson's address shows before there is a kernel, and what no address ever shows."""

import json
import re
from base64 import b64encode
from html import unescape
from urllib.parse import quote

import pytest
from nbformat import v4, writes

from boxgames_core.server.notebooks.page import Page, waiting_page
from boxgames_core.server.settings import Settings
from boxgames_core.site import notebook_index
from boxgames_core.text import LANGUAGES
from tests.serving import Server, fetch
from tests.visitor import Visitor, ask_for_run

MARKUP = "</main></script><img src=x onerror=alert(1)>"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\3\x20\0\0\1\x90" + bytes(1000)
CARD = "application/vnd.boxgames.card+json"
WIDGET = "application/vnd.jupyter.widget-view+json"


def code(source="", *outputs, tags=()):
    made = [v4.new_output("display_data", o) if "output_type" not in o else o for o in outputs]
    return v4.new_code_cell(source, outputs=made, execution_count=1, metadata={"tags": [*tags]})


def text(source, tags=()):
    return v4.new_markdown_cell(source, metadata={"tags": [*tags]})


def printed(words, name="stdout"):
    return v4.new_output("stream", name=name, text=words)


def card(kind, **more):
    return {CARD: {"version": 1, "card": {"kind": kind}, "page": {"html": "<p>?</p>"}, **more}}


def save(file, *cells):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(writes(v4.new_notebook(cells=list(cells))), "utf-8")


def cells_of(page):
    return re.search("<main.*?</main>", waiting_page(page)[0].decode(), re.DOTALL)[0]


@pytest.fixture
def stills(tmp_path):
    def show(*cells):
        save(tmp_path / "en/a.ipynb", *cells)
        return cells_of(Page.at("en/lesson/a", Settings(notebooks=tmp_path)))

    return show


@pytest.mark.parametrize(
    "output",
    [
        printed(MARKUP),
        {"text/plain": MARKUP},
        {"text/markdown": f"`{MARKUP}`"},
        {"image/png": b64encode(PNG[:30]).decode(), "text/plain": f'"{MARKUP}'},
        {WIDGET: {}, "application/vnd.boxgames.controls+json": {"controls": [MARKUP]}},
        card("note", words=f"'\"{MARKUP}"),
    ],
    ids=["printed", "result", "prose", "title", "control", "card"],
)
def test_text_stays_text(stills, output):
    html = stills(code("", output))
    assert "<img src=x" not in html
    assert MARKUP in unescape(html)


def test_neither_code_nor_scripts_warnings_or_errors_show(stills):
    error = v4.new_output("error", ename="E", evalue="secret", traceback=["secret"])
    script = {"text/html": "<SCRIPT>secret()</SCRIPT>"}
    html = stills(code("secret = 1", printed("secret", "stderr"), error, script, printed("open")))
    assert "secret" not in html
    assert "open" in html


@pytest.mark.parametrize(
    "tag", ["lab-only", "solution", "hidden", "notes", "worksheet-only", "answer", "picture"]
)
def test_cells_for_the_lab_or_the_teacher_do_not_show(stills, tag):
    html = stills(text("secret", [tag]), code("", printed("secret"), tags=[tag]), text("open"))
    assert "secret" not in html
    assert "open" in html


def test_a_source_hides_what_its_handouts_would_and_a_slip_hides_its_cell(stills):
    graded = code("", printed("secret"))
    graded.metadata["nbgrader"] = {"solution": True}
    html = stills(
        *(text("secret", [tag]) for tag in ("Solution", "NOTES", "soluton", "Lab only")),
        code("", printed("secret"), tags=["hiden"]),
        graded,
        text("One?\n=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ==="),
        text("Two?\n<!-- BEGIN SOLUTION -->\nsecret\n<!-- END SOLUTION -->"),
        text("Three?\n### BEGIN SOLUTION\nsecret\n### END SOLUTION"),
        text("Unclosed?\n### BEGIN SOLUTION\nsecret"),
    )
    assert "secret" not in html
    assert re.findall(r"(\w+)\?", html) == ["One", "Two", "Three"]


def test_what_needs_the_kernel_says_so(stills):
    def notes(*cells):
        return re.findall('bx-loading">Still loading: (.*?)<', stills(*cells))

    assert notes(code("", card("guess")), code("", card("note")), code("", printed("1"))) == []
    assert notes(code("", card("exercise")), code("", {WIDGET: {}}), v4.new_code_cell("1")) == [
        *("you can answer already", "this does not work yet", "this does not work yet")
    ]


def test_what_follows_a_guess_is_held_back(stills):
    """By the style sheet, if the guess works without a kernel. Or else it is not sent."""
    html = stills(code("lesson.guess()", card("guess")), text("Giveaway"))
    assert re.search('class="bx-outputs bx-guess".*data-described.*Giveaway', html, re.DOTALL)
    assert "Giveaway" not in stills(code("lesson.guess()", {WIDGET: {}}), text("Giveaway"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_of_our_lessons_has_a_first_card_that_needs_no_kernel(language):
    for book in notebook_index.lessons(language):
        page = Page.at(f"{language}/lesson/{book.name}", Settings())
        guess = cells_of(page).partition("bx-guess")[2].partition("data-cell")[2]
        assert "data-described" in guess.partition("data-cell")[0], book.name
        assert page.is_same_for_all(), book.name


def test_a_picture_has_an_address_and_keeps_its_room(school, own_notebooks):
    save(own_notebooks / "en/drawn.ipynb", code("", {"image/png": b64encode(PNG).decode()}))
    html = fetch(school.url + "en/lesson/drawn").body.decode()
    image = re.search('<img loading="lazy" src="/box/(.*?)"(.*?)>', html)
    assert 'width="800" height="400"' in image[2]
    assert fetch(school.url + image[1]).body == PNG
    assert fetch(school.url + image[1].replace("drawn", "slider")).status == 404


def test_a_source_among_the_lessons_runs_its_solution_unseen(school, own_notebooks):
    gap = "### BEGIN SOLUTION\nfound = 42; print('secret')\n### END SOLUTION"
    cells = code(gap, printed("secret")), code("print(found)"), text("secret", ["notes"])
    save(own_notebooks / "en/source.ipynb", *cells)
    with Visitor(school.url, "en/lesson/source") as visitor:
        assert re.findall(r"<pre>(\w+)", visitor.html) == ["42"]
        assert "secret" not in visitor.html
    assert b">secret" not in fetch(school.url + "en/lesson/source").body


def test_the_teachers_folder_is_served_only_on_request_and_its_sources_never(tmp_path):
    secret = "for-the-teacher"
    save(tmp_path / "en/a.ipynb", text("# A"))
    for name in ("a", "draft"):
        save(tmp_path / f"en/teachers/{name}.ipynb", text(f"# {secret}"), code("", printed(secret)))
    for sheet in ("notes", "answers"):
        (tmp_path / f"en/teachers/a-{sheet}.html").write_text(f"<main>{secret}</main>")
    names = ["draft", "teachers/a", "teachers/a.ipynb", "teachers/a-notes.html", "teachers\\a"]
    names += ["../teachers/a.ipynb", "../en/teachers/draft", "TEACHERS/A.IPYNB", "Teachers/a"]

    def leaks(server):
        static = json.loads(fetch(server.url + "api/front-end").body)["config"]["fullStaticUrl"]
        folders = ["en/", "files/en/", "voila/files/en/", "voila/render/en/", "assets/"]
        folders += [f"en/{kind}/" for kind in ("lesson", "rules", "worksheet", "notes", "answers")]
        folders += ["en/pictures/", "en/lesson/a/stills/", f"{static[1:]}/"]
        paths = {f + quote(name, safe) for f in folders for name in names for safe in ("/", "")}
        paths |= {f + name for f in folders for name in ("", "a", "A", "teachers")}
        for name in names:
            assert ask_for_run(server.url, f"en/lesson/{name}").status == 404, name
        return {path.lower() for path in paths if secret.encode() in fetch(server.url + path).body}

    with Server("--notebooks", tmp_path, "--pupils", 0) as server:
        assert not leaks(server)
    with Server("--notebooks", tmp_path, "--pupils", 0, "--solutions") as server:
        assert leaks(server) == {"en/notes/a", "en/answers/a"}
