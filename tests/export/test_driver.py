"""The worker's Python, run here as the browser runs it."""

import json
import subprocess
import sys

import pytest

from boxgames_core.export import bundle
from boxgames_core.export.driver import Driver, think


class Worker:
    """Stands in for worker.js. Nothing is answered until the test says so."""

    def __init__(self, game):
        self.asked, self.driver = [], Driver(self)
        self.send(do="hello", url=f"/x/en/play/{game}/", room=[600, 600], stored={"pace": "fast"})

    def send(self, **event):
        self.driver.receive(json.dumps(event))

    def show(self, page):
        self.html = json.loads(page)["html"]

    def wait(self, number, seconds):
        self.asked.append((number, None))

    def think(self, number, work):
        self.asked.append((number, think(work)))
        assert self.asked[-1][1], "the result travels back"


@pytest.mark.parametrize("game", ["upturn", "backgammon", "solitaire", "tictactoe"])
def test_thinking_travels_to_the_other_worker_and_back(game):
    worker, thoughts = Worker(game), 0
    for _ in range(2):
        while worker.asked:
            thoughts += bool(worker.asked[0][1])
            worker.driver.answer(*worker.asked.pop(0))
        worker.send(do="press", name="hint")
    assert thoughts
    assert 'data-tone="hint"' in worker.html


def test_a_reply_that_comes_after_an_undo_is_dropped():
    worker = Worker("tictactoe")
    worker.send(do="touch", spot="5")
    [reply] = worker.asked
    worker.send(do="press", name="undo")
    undone = worker.html
    worker.driver.answer(*reply)
    assert worker.html == undone


def test_without_a_result_the_job_is_done_on_the_spot():
    worker = Worker("tictactoe")
    worker.send(do="touch", spot="5")
    [(number, _)] = worker.asked
    assert 'data-state="waiting"' in worker.html
    worker.driver.answer(number, None)
    assert 'data-state="active"' in worker.html


def test_the_bundle_advises_with_no_other_package_and_fetches_tables_on_demand(tmp_path):
    code, _ = bundle._our_files()
    for name, content in code.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    script = f"""
import shutil
from boxgames_core.export import driver
from boxgames_core import Backgammon, Solitaire, advise
def download(name, target):
    print(name.rpartition("/")[2])
    shutil.copy({str(bundle._PACKAGE.parent)!r} + "/" + name, target)
driver.fetch_with(download)
for position in Solitaire(), Backgammon().play("3-1"), Backgammon.arrange({{6: 1}}, {{1: 1}}):
    print("advice for", position.game)
    advise(position)
"""
    command = [sys.executable, "-S", "-E", "-c", script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    at_start, solitaire, opening, bear_off = done.stdout.split("advice for")
    assert not at_start
    assert "winnable.bin" in solitaire
    assert "judge.bin" in opening
    assert "sided.bin" not in opening
    assert "two-sided.bin" in bear_off
