"""Kernels are warmed, limited and taken back."""

import os
import secrets
import signal
import subprocess
import sys
import sysconfig
import venv
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import boxgames_core
from tests.serving import Server, alive, fetch, until, write_notebook
from tests.visitor import Visitor, ask_for_run


@pytest.fixture
def today(own_notebooks):
    return "--notebooks", own_notebooks, "--lesson", "en/slider"


def test_without_a_lesson_no_kernel_is_warmed():
    with Server("--pupils", 30) as server:
        assert not server.warmed().kernels()
        assert server.health().keys() >= {"seated", "warm", "limit", "ready"}


def test_the_server_starts_without_voila():
    check = "import sys, boxgames_core.server.app; sys.exit('jupyter_server' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_pupil_who_leaves_while_the_notebook_runs_leaves_nothing_behind(school, own_notebooks):
    begun, ticket = own_notebooks / "en/begun", secrets.token_hex(16)
    slow = "import time; open('begun', 'w'); time.sleep(600)"
    write_notebook(own_notebooks / "en/endless.ipynb", slow, slow)
    with ThreadPoolExecutor(1) as thread:
        before, output = school.kernels(), school.output
        thread.submit(ask_for_run, school.url, "en/lesson/endless", ticket)
        until(begun.exists)
        [kernel] = set(school.kernels()) - set(before)
        fetch(f"{school.url}voila/api/shutdown/{ticket}", b"")
        until(lambda: not alive([kernel]))
    assert school.output == output


@pytest.mark.parametrize("fork", "10")
def test_kernels_find_the_package_where_python_ignores_the_pth_file(fork, tmp_path):
    """This Python has our libraries, but only its first process is told where the package is."""
    venv.create(tmp_path / "python")
    [packages] = (tmp_path / "python").rglob("site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = next((tmp_path / "python").glob("*/python" + sysconfig.get_config_var("EXE")))
    plain = {"env": {"PYTHONPATH": "", "BOXGAMES_FORK": fork}, "cwd": tmp_path}
    lost = subprocess.run([python, "-c", "import boxgames_core"], capture_output=True, **plain)
    assert b"ModuleNotFoundError" in lost.stderr
    start = f"import sys; sys.path.append({str(Path(boxgames_core.__file__).parents[1])!r}); "
    start += f"sys.prefix = {sys.prefix!r}; from boxgames_core.cli import main; main()"
    write_notebook(tmp_path / "en/where.ipynb", "import boxgames_core as b; print(b.__file__)")
    with (
        Server("--notebooks", tmp_path, boxgames=[python, "-c", start], **plain) as server,
        Visitor(server.url, "en/lesson/where") as visitor,
    ):
        assert boxgames_core.__file__ in visitor.html


def test_a_burst_stops_at_the_limit_and_a_freed_place_is_given_out(today):
    with Server(*today, "--pupils", 2, "--limit", 3) as server:
        warm = server.warmed().kernels()
        assert len(warm) == 2
        tickets = [secrets.token_hex(16) for _ in range(20)]
        with ThreadPoolExecutor(20) as pool:
            replies = pool.map(lambda t: ask_for_run(server.url, "en/lesson/slider", t), tickets)
            statuses = [reply.status for reply in replies]
        assert Counter(statuses) == {200: 3, 429: 17}
        assert set(warm) < set(server.kernels())
        assert len(server.kernels()) <= 4  # One is kept to spare.
        fetch(f"{server.url}voila/api/shutdown/{tickets[statuses.index(200)]}", b"")
        assert ask_for_run(server.url, "en/lesson/slider").status == 200


def test_todays_lesson_is_warm_and_follows_the_teachers_changes(tmp_path):
    def lesson(word):
        code = f"import os, numpy; print({word!r}, os.getpid(), numpy.random.random())"
        write_notebook(tmp_path / "de/heute.ipynb", code)

    def visit():
        return (
            Visitor(server.url, "de/lesson/heute").arrive().html.partition("<pre>")[2].split()[:3]
        )

    lesson("erst")
    with Server("--notebooks", tmp_path, "--pupils", 3, "--lesson", "de/heute") as server:
        warm = {str(kernel.pid) for kernel in server.warmed().kernels()}
        assert len(warm) == 3
        words, kernels, numbers = map(set, zip(visit(), visit(), strict=True))
        assert words == {"erst"}
        assert kernels < warm
        assert len(kernels) == len(numbers) == 2
        lesson("dann")
        assert visit()[0] == "dann"


def test_a_silent_page_loses_its_kernel_and_one_that_calls_keeps_it():
    with Server("--pupils", 0, "--idle", 4) as server:
        silent = Visitor(server.url, "box").arrive().connect()
        kernels = server.kernels()
        calling = Visitor(server.url, "box").arrive()

        def gone():
            assert fetch(f"{server.url}api/kernels/{calling.ticket}").status == 200
            return not alive(kernels)

        until(gone)
        assert fetch(f"{server.url}api/kernels/{silent.ticket}").status == 404
        assert len(kernels) == len(server.kernels()) == 1
        silent.leave()


def test_a_warm_kernel_that_dies_is_replaced(today):
    with Server(*today, "--pupils", 1) as server:
        [first] = server.warmed().kernels()
        first.kill()
        until(lambda: any(kernel.pid != first.pid for kernel in server.kernels()))
        with Visitor(server.url, "en/lesson/slider") as visitor:
            assert visitor.widgets


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals to a process group")
@pytest.mark.parametrize(("name", "fork"), [("SIGINT", "1"), ("SIGINT", "0"), ("SIGKILL", "1")])
def test_no_kernel_outlives_the_server(fork, name, today):
    """Ctrl-C reaches the whole group. It comes here while kernels are still starting."""
    with Server(*today, "--pupils", 6, env={"BOXGAMES_FORK": fork}) as server:
        until(lambda: server.health()["warm"])
        family = server.family()
        assert len(family) > 2
        (os.killpg if name == "SIGINT" else os.kill)(server.process.pid, getattr(signal, name))
        status = server.process.wait(60)
        until(lambda: not alive(family))
        if name == "SIGINT":
            assert status == 0
            assert "Traceback" not in server.output
