"""From a notebook's cells to a class's steps."""

import json
from base64 import b64encode
from unittest.mock import Mock

import pytest
from IPython.display import HTML

from boxgames_core import TicTacToe
from boxgames_core.lessons import Lesson
from boxgames_core.lessons.teaching import attending, cells
from boxgames_core.lessons.teaching.blocks import Exhibits
from boxgames_core.lessons.teaching.editing import Follower
from boxgames_core.lessons.teaching.notebook import Reading
from boxgames_core.lessons.teaching.outputs import Writer, shown_of
from boxgames_core.lessons.teaching.plotting_cells import redrawing
from boxgames_core.lessons.teaching.recording import PRINTED, Run, Shown
from boxgames_core.sources.source import Source, read_cell
from tests.classroom.drawing import Taught
from tests.classroom.teaching import write

SENTENCE = "Each of these sentences says as little as the one before it. "
lesson = Lesson("en", "steps")


def text(words, *tags, slide=None, **more):
    metadata = {"tags": tags} | ({"slideshow": {"slide_type": slide}} if slide else {})
    return {"cell_type": "markdown", "source": words, "metadata": metadata, **more}


def code(*things, source="pass", tags=(), **more):
    shown = [it if isinstance(it, Shown) else shown_of(it) for it in things]
    return text(source, *tags, **more) | {"cell_type": "code", "shown": shown}


def read(stored):
    return tuple(read_cell(number, cell) for number, cell in enumerate(stored, 1))


@pytest.fixture
def deck(tmp_path):
    def make(*stored):
        path = tmp_path / "en" / "teachers" / "lesson.ipynb"
        runs = {n: Run("", cell.get("shown", [])) for n, cell in enumerate(stored, 1)}
        exhibits, writer = Exhibits("en", lambda _: None), Writer(path, "en", "/base/")
        return Reading(Source(path, read(stored), {}), runs, writer, exhibits.blocks).deck()

    return make


def outline(deck):
    return [[b.id if b.kind == "card" else b.kind for b in step.blocks] for step in deck.steps]


def html(step):
    return "".join(block.data["html"] for block in step.blocks if block.kind == "html")


def test_headings_and_cards_begin_steps_and_a_lead_in_stays_with_its_card(deck):
    made = deck(
        text("# Dice & *luck*\n\nHello.\n\n## Guess\n\nThink."),
        code(lesson.guess("Which?", "ab", id="guess"), "It is a."),
        text("## Empty\n\n### Tasks"),
        code(lesson.ask("1 + 1?", 2, id="one"), lesson.ask("2 + 2?", 4, id="two")),
        text("Four, of course.\n\n## The end"),
    )
    assert outline(made) == [
        ["html"],
        ["html", "guess"],
        ["html"],
        ["html", "one"],
        ["two"],
        ["html"],
    ]
    assert [step.heading for step in made.steps] == ["Dice & luck", *["Guess"] * 2, *["Tasks"] * 3]
    assert made.title == "Dice & luck"


def test_a_board_keeps_its_lead_in_and_the_figure_that_follows_it(deck):
    board = lesson.play(TicTacToe())
    made = deck(
        text(f"## Long\n\n{SENTENCE * 12}\n\nLook at this:"),
        code(TicTacToe()),
        code(lesson.live(lambda position: str(position), position=board)),
    )
    assert outline(made) == [["html"], ["html", "html"], ["board", "live"]]
    assert html(made.steps[1]).startswith("<p>Look at this:</p>")


def test_a_figure_stays_beside_the_remarks_that_follow_it(deck):
    made = deck(
        text(f"## Look\n\n{SENTENCE * 4}"),
        code(lesson.figure(lambda ax: ax.plot([1, 2]))),
        text(f"{SENTENCE * 5}\n\n## Another section\n\n{SENTENCE}"),
    )
    assert outline(made) == [["html", "live"], ["live", "html"], ["html"]]


@pytest.mark.parametrize(
    "words",
    [
        "\n\n".join(f"N{n}n {SENTENCE * 3}" for n in range(40)),
        "\n".join(f"{n + 1}. N{n}n {SENTENCE}" for n in range(40)),
        " ".join(f"N{n}n {SENTENCE}" for n in range(40)),
        "| A | B |\n|--|--|\n" + "\n".join(f"| N{n}n | x |" for n in range(40)),
        "```\n" + "\n".join(f"N{n}n" for n in range(40)) + "\n```",
        "\n>\n".join(f"> N{n}n {SENTENCE}" for n in range(40)),
    ],
    ids=["paragraphs", "list", "sentences", "table", "code", "quote"],
)
def test_what_is_long_is_cut_and_nothing_is_lost(deck, words):
    steps = [html(step) for step in deck(text(f"## Long\n\n{words}")).steps]
    assert 3 <= len(steps) <= 14 and "N0n" in steps[0]
    found = [n for step in steps for n in range(40) if f"N{n}n" in step]
    assert found == list(range(40))
    if "<ol" in steps[0]:
        first = next(n for n in range(40) if f"N{n}n" in steps[1])
        assert steps[1].startswith(f'<ol start="{first + 1}">') and steps[1].count("<ol") == 1
    assert all("<thead>" in step for step in steps) == ("<table>" in steps[0])


def test_slide_metadata_rules_where_there_is_any(deck):
    made = deck(
        text("# One\n\nFirst.\n\n## Still one\n\nMore.", slide="slide"),
        text("Then this.", slide="fragment"),
        text("Whisper.", slide="notes"),
        text("Never.", slide="skip"),
        code(slide="subslide"),
        text("Two."),
        code(lesson.guess("Which?", "ab", id="guess")),
        text("It is a.", slide="fragment"),
    )
    one, more, two, last = map(html, made.steps)
    assert "More." in one and more == f"{one}<p>Then this.</p>"
    assert (two, last) == ("<p>Two.</p>", "<p>It is a.</p>")
    assert "Whisper." in made.steps[1].notes and "Never." not in json.dumps(made.data())


def test_nothing_of_the_teachers_reaches_a_tablet(deck):
    kept_back = ["lab-only", "hidden", "solution", "worksheet", "answer", "picture", "notes"]
    made = deck(
        text("# Title\n\nAsk.\n\n### BEGIN SOLUTION\nsecret words\n### END SOLUTION"),
        *(text(f"secret {tag}", tag) for tag in kept_back),
        *(code(f"secret {tag} output", tags=[tag]) for tag in kept_back),
        code("secret gap", source="### BEGIN SOLUTION\nx = 1\n### END SOLUTION"),
        code(Shown({PRINTED: "secret of Mia"}), source="print(guess.results)"),
        code(HTML("<table><tr><td>secret of Ben</table>"), source="DataFrame(guess.results)"),
        code(lesson, "Open.", source="secret = 1"),
        text("secret aims", "notes"),
    )
    (step,) = made.steps
    assert html(step) == "<h1>Title</h1><p>Ask.</p><p>Open.</p>"
    assert all(f"secret {it}" in step.notes for it in ("words", "solution", "notes output"))
    assert "secret aims" in made.notes and "secret aims" not in step.notes


def test_ids_survive_an_edit_elsewhere(deck):
    def ids(*first):
        live = lesson.live(lambda n: str(n), n=lesson.slider("n", [1, 2]))
        rest = text("## Two\n\nWords."), text("## Three", id="x"), code(live, source="live")
        return [(s.id, *(b.id for b in s.blocks)) for s in deck(*first, *rest).steps]

    assert ids(text("# One\n\nNew."), code(lesson.note("Why?")))[-2:] == ids()


def test_pictures_and_links_need_no_file(deck, tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "a die.png").write_bytes(b"a picture")
    links = "[on](next.ipynb#Two) [de](../../de/x.ipynb) [pdf](a.pdf) [web](https://example.org)"
    made = deck(
        text(f"{links}\n\n![die](../a%20die.png)\n\n## Two\n\n![gone](none.png)"),
        text("![](attachment:b.png)", attachments={"b.png": {"image/png": "AAAA"}}),
    )
    first, second = map(html, made.steps)
    assert 'href="/base/en/lesson/next#Two"' in first and 'href="/base/de/lesson/x"' in first
    assert "<span>pdf</span>" in first and 'href="https://example.org" target="_blank"' in first
    assert f'src="data:image/png;base64,{b64encode(b"a picture").decode()}"' in first
    assert "<em>gone</em>" in second and 'src="data:image/png;base64,AAAA"' in second


def test_a_name_stays_text_and_no_output_brings_a_script(deck):
    name = "<img src=x onerror=alert(1)>"
    loud = HTML('<style>p{}</style><script>a()</script><a href=" javascript:a()" onclick=a()>b</a>')
    (step,) = deck(code(lesson.say("By {}", name), lesson.table(["Who"], [[name]]), loud)).steps
    assert html(step).count("&lt;img") == 2 and html(step).endswith("<p><span>b</span></p>")


def test_a_panel_stays_with_the_figure_that_reads_it(deck):
    panel = lesson.controls(lesson.slider("n", [1, 2]))
    made = deck(text(f"## Try\n\n{SENTENCE * 7}"), code(panel), code(lesson.live(lambda: "Done.")))
    assert outline(made) == [["html"], ["live", "live"]]


def test_in_lab_a_saved_output_stands_in_and_a_slip_hides_only_its_cell(tmp_path):
    note = lesson.note("Why?", id="why")._still()
    outputs = [{"data": note}, {"name": "stdout", "text": ["Saved ", "words."]}]
    stored = [text("Secret.", "solutoin"), text("x") | {"cell_type": "code", "outputs": outputs}]
    (file := tmp_path / "a.ipynb").write_text(json.dumps({"nbformat": 4, "cells": stored}))
    runs, exhibits = {}, Exhibits("en", lambda _: None)
    recording = Mock(count=0, with_the_running=lambda: runs)
    presenter = Mock(writer=Writer(file, "en", "/"), blocks_of=exhibits.blocks)
    follower = Follower(file, recording, presenter)
    follower.renew()
    made, (error,) = presenter.publish.call_args.args
    assert outline(made) == [["why"], ["html"]] and "Saved words." in html(made.steps[1])
    assert "Secret" not in json.dumps(made.data()) and "solutoin" in error.say("en")

    runs["x"], recording.count = Run("x", [shown_of("Fresh.")]), 1
    follower.renew()
    assert list(map(html, presenter.publish.call_args.args[0].steps)) == ["<p>Fresh.</p>"]


def test_only_what_the_class_needs_is_run():
    stored = [
        code(source="a = 1"),
        code(source="b = a", tags=["hidden"]),
        code(source="c = b", tags=["lab-only"]),
        code(source="a = slow()", tags=["hidden"]),
        code(source="d = slow()", tags=["worksheet"]),
        code(source="slow()", tags=["skip-execution"]),
        code(source="%time print(a)\na, c", tags=["notes"]),
    ]
    assert [cell.number for cell in cells.to_run(read(stored))] == [1, 2, 3, 7]


@pytest.fixture
def answered(tmp_path, monkeypatch):
    """A class with these widgets, in which Ada has written on the note "why"."""
    monkeypatch.setattr(attending, "REST", 0)
    made = []

    def teach(*widgets):
        made.append(taught := Taught(tmp_path, *widgets))
        taught.room.save(work={(1, "why"): {"events": [write("Because.")], "seed": "1"}})
        taught.go(2)
        taught.settle()
        return taught

    yield teach
    made[0].school.store.close()


def test_a_figure_goes_on_when_its_card_is_made_anew(answered):
    old, new = (lesson.note("Why?", id="why") for _ in range(2))
    taught = answered(old, lesson.live(lambda rows: f"Notes: {len(rows)}", rows=old), new)
    assert "Notes: 1" in taught.page()["html"]
    assert [row["value"] for row in old.results + new.results] == 2 * ["Because."]


PLOT = """%matplotlib inline
import matplotlib.pyplot as plt
print(note.results)
longest = max(len(row["value"]) for row in note.results)
plt.title(f"Letters: {longest}")"""


def test_a_plain_cell_that_plots_results_follows_them_and_prints_no_name(answered):
    names = {"note": lesson.note("Why?", id="why")}
    run = redrawing(Run(PLOT, error=ValueError(), names=names), "en")
    page = answered(names["note"], run.shown[0].thing).page()
    assert "Letters: 8" in page["html"] and "Ada" not in page["html"]
    assert not run.error and list(names) == ["note"]


@pytest.mark.parametrize(
    "source",
    [
        "save(note.results)",
        "plt.plot(other.results)",
        "def draw():\n    plt.plot(note.results)",
        "room.send(plt.plot(note.results))",
        "note = ask()\nplt.plot(note.results)",
    ],
)
def test_no_other_cell_is_run_again(source):
    names = dict.fromkeys(["save", "plt", "other", "room", "ask"], Mock())
    run = Run(source, names=names | {"note": lesson.note("Why?")})
    assert redrawing(run, "en") is run and not names["plt"].mock_calls
