"""A notebook that is the same for all is run once, and each reader gets a copy of that kernel."""

import json
import os
import re
import sys
from pathlib import Path

import psutil
import pytest

from boxgames_core.site import notebook_index
from tests.serving import Server, alive, until, write_notebook
from tests.visitor import Visitor

forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks kernels")

COUNT_RUN = """
import json, os, random, numpy, ipywidgets
with open("{name}.runs", "a") as runs:
    runs.write("x")
"""
REPORTER = """
moves, slider, label = [], ipywidgets.IntSlider(), ipywidgets.Label()
def report(change):
    moves.append(change.new)
    chance = [random.random(), numpy.random.random()]
    facts = {"pid": os.getpid(), "moves": moves, "chance": chance, "more": more()}
    label.value = json.dumps(facts)
slider.observe(report, "value")
ipywidgets.VBox([slider, label])
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("same")
    (folder / "en").mkdir()
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with Server("--notebooks", folder, "--pupils", 0, env={"BOXGAMES_FORK": "1"}) as running:
        yield running


class Book:
    """A lesson that counts its runs, and tells facts about its kernel when its slider moves."""

    def __init__(self, folder, name):
        self.name, self.path, self.file = name, f"en/lesson/{name}", folder / f"en/{name}.ipynb"

    def save(self, code="", more="None", same_for_all=True):
        cells = COUNT_RUN.format(name=self.name), f"more = lambda: {more}\n{code}", REPORTER
        write_notebook(self.file, *cells, same_for_all=same_for_all)

    @property
    def runs(self):
        return len(self.file.with_suffix(".runs").read_text())


@pytest.fixture
def book(folder, request):
    return Book(folder, re.sub(r"\W+", "-", request.node.name))


def slide(visitor, to=1):
    visitor.change(visitor.find("step"), value=to)
    return json.loads(visitor.widgets[visitor.find("placeholder")]["value"])


def two_readers(server, book):
    with Visitor(server.url, book.path) as ann, Visitor(server.url, book.path) as ben:
        return slide(ann), slide(ben)


def is_gone(pid):
    return not psutil.pid_exists(pid)


@forks
def test_copies_share_one_run_and_nothing_after_it(server, book):
    book.save()
    with Visitor(server.url, book.path) as ann, Visitor(server.url, book.path) as ben:
        hers, his = slide(ann, 1), slide(ben, 2)
        assert (slide(ann, 3)["moves"], his["moves"]) == ([1, 3], [2])
        assert len({*hers["chance"], *his["chance"]}) == 4
        psutil.Process(hers["pid"]).kill()
        assert slide(ben, 4)["moves"] == [2, 4]
    until(lambda: is_gone(his["pid"]))
    with Visitor(server.url, book.path) as latecomer:
        assert slide(latecomer, 5)["moves"] == [5]
    assert book.runs == 1
    assert "Traceback" not in server.output


@forks
def test_a_seed_gives_each_copy_what_a_run_of_its_own_would(server, book):
    book.save("random.seed(1); numpy.random.seed(1)")
    copies = two_readers(server, book)
    assert book.runs == 1
    book.save("random.seed(1); numpy.random.seed(1)", same_for_all=False)
    with Visitor(server.url, book.path) as alone:
        assert copies[0]["chance"] == copies[1]["chance"] == slide(alone)["chance"]


@forks
def test_each_copy_has_its_own_place_in_an_open_file(server, book):
    book.save("file = open(os.__file__, 'rb', 0); file.read(3)", more="list(file.read(9))")
    hers, his = two_readers(server, book)
    assert book.runs == 1
    assert hers["more"] == his["more"] == list(Path(os.__file__).read_bytes()[3:12])


OBSTACLES = {
    "random": ("unseeded chance", "random.random()"),
    "numpy": ("unseeded chance", "numpy.random.random()"),
    "thread": ("a thread", "import threading\nthreading.Timer(600, print).start()"),
    "task": ("an asyncio task", "import asyncio\nlater = asyncio.create_task(asyncio.sleep(600))"),
    "process": ("a process", "import subprocess\nchild = subprocess.Popen(['sleep', '600'])"),
    "socket": (
        "a network connection",
        "import socket\nown = socket.create_server(('127.0.0.1', 0))\n"
        "line = socket.create_connection(own.getsockname())",
    ),
    "file": ("a file open for writing", "diary = open('diary.txt', 'w')"),
}


@forks
@pytest.mark.parametrize(("reason", "code"), OBSTACLES.values(), ids=OBSTACLES)
def test_what_a_copy_would_lose_or_share_gives_each_a_run(server, book, reason, code):
    book.save(code)
    hers, his = two_readers(server, book)
    assert hers["moves"] == his["moves"] == [1]
    assert book.runs == 3
    assert server.output.count(f"{book.file} is run for each reader, because it has {reason}") == 1


@forks
def test_a_generator_without_a_seed_is_seen_before_any_run(server, book):
    book.save("rng = random.Random()", more="rng.random()")
    hers, his = two_readers(server, book)
    assert hers["more"] != his["more"]
    assert book.runs == 2


@forks
def test_an_error_that_passes_is_not_kept_for_all(server, book):
    book.save(f"1 / (os.path.getsize('{book.name}.runs') - 1)")
    assert [facts["moves"] for facts in two_readers(server, book)] == [[1], [1]]
    assert f"{book.file} is run for each reader, because it has an error" in server.output


@forks
def test_a_large_message_is_no_obstacle_and_copies_can_send_one(server, book):
    book.save("large = ipywidgets.Image(value=bytes(10**6))", more="'?' * 10**6")
    assert [len(facts["more"]) for facts in two_readers(server, book)] == [10**6] * 2
    assert book.runs == 1


@forks
def test_a_progress_bar_leaves_neither_an_obstacle_nor_a_trace(server, book):
    bar = "tqdm(range(3), file=sys.stdout, leave=False, mininterval=0)"
    book.save(f"import sys; from tqdm import tqdm\nfor _ in {bar}: pass")
    with Visitor(server.url, book.path) as visitor:
        assert "<pre" not in visitor.html
    assert book.runs == 1


@forks
def test_nothing_in_our_lessons_stands_in_the_way():
    """Or a class would wait for minutes. Both languages have the same code."""
    with Server("--pupils", 0, env={"BOXGAMES_FORK": "1"}) as server:
        for lesson in notebook_index.lessons("en"):
            with Visitor(server.url, f"en/lesson/{lesson.name}") as visitor:
                assert visitor.widgets
    assert "run for each reader" not in server.output


def test_a_notebook_is_copied_only_if_it_says_so(server, book):
    book.save(same_for_all=False)
    two_readers(server, book)
    assert book.runs == 2


@forks
def test_a_saved_change_reaches_the_next_reader_and_disturbs_no_other(server, book):
    book.save(more="['old', os.environ['BOXGAMES_SHARED']]")
    with Visitor(server.url, book.path) as early:
        book.save(more="['new', os.environ['BOXGAMES_SHARED']]")
        hers, his = two_readers(server, book)
        word, shared = slide(early)["more"]
    assert (word, hers["more"][0], book.runs) == ("old", "new", 2)
    assert hers["more"] == his["more"]
    assert hers["more"][1] != shared


@forks
def test_an_original_that_dies_takes_no_copy_along_and_is_replaced(server, book):
    book.save(more="os.getppid()")
    with Visitor(server.url, book.path) as early:
        psutil.Process(original := slide(early)["more"]).kill()
        until(lambda: is_gone(original))
        assert slide(early, 2)["moves"] == [1, 2]
        two_readers(server, book)
    assert book.runs == 2


@forks
def test_neither_original_nor_copy_outlives_a_killed_server(book, folder):
    book.save(more="os.getppid()")
    with Server("--notebooks", folder, "--pupils", 0, env={"BOXGAMES_FORK": "1"}) as server:
        facts = slide(Visitor(server.url, book.path).arrive().connect())
        kernels = [psutil.Process(facts[key]) for key in ("pid", "more")]
        server.process.kill()
        until(lambda: not alive(kernels))


def test_without_forks_each_has_a_run_and_all_have_one_folder(book, folder):
    """As on Windows and macOS."""
    book.save(more="os.environ['BOXGAMES_SHARED']")
    with Server("--notebooks", folder, "--pupils", 0, env={"BOXGAMES_FORK": "0"}) as server:
        hers, his = two_readers(server, book)
        assert hers["more"] == his["more"]
        assert Path(hers["more"]).is_dir()
    assert (book.runs, server.output.count("Traceback")) == (2, 0)
    assert not Path(hers["more"]).exists()
