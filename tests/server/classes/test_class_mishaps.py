"""A class outlasts a killed server, kernel or tab, and a disk that takes no more."""

import os
import shutil
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPException
from itertools import count
from random import Random

import psutil
from websockets.exceptions import WebSocketException

from boxgames_core.classroom.store import Store
from tests.classroom.teaching import GUESS, check, choose
from tests.pupil import Pupil, Teacher
from tests.serving import Server, alive, until, write_notebook

CUT = (OSError, HTTPException, WebSocketException)
PUPILS = 5


def leaders(server):
    """Not their children, which for a moment have the same command."""
    found = []
    for process in psutil.Process(server.process.pid).children():
        with suppress(psutil.Error):
            if process.cmdline()[-1:] == ["boxgames_core.lessons.teaching.leader"]:
                found.append(process)
    return found


def in_the_file(server, code, copy):
    """Read from a copy, so that the server finds its file as the kill has left it."""
    copy = shutil.copytree(server.data, copy)
    with closing(Store(copy)) as store:
        names, work = {p.number: p.name for p in store.pupils(code)}, store.work(code)
        [plan] = store.plans()
    events = [
        (name, work[n, "sum"].state["events"] if work.get((n, "sum")) else [])
        for n, name in names.items()
    ]
    return plan, events


def keep_trying(act, stop):
    """As a page does: again after each cut, and always to the end of what it has begun."""
    while not stop.is_set():
        with suppress(*CUT):
            return act()
        stop.wait(0.05)
    return None


class Busy:
    """Somebody who sends one numbered thing after another, for as long as `allowed` lets them."""

    def __init__(self, open_page, message, stop):
        self.open_page, self.message, self.stop = open_page, message, stop
        self.taken = self.allowed = 0
        self.page = None

    def run(self):
        keep_trying(self._work, self.stop)

    def _work(self):
        with self.open_page() as self.page:
            while not self.stop.is_set():
                if self.taken < self.allowed:
                    assert not self.page.tell(**self.message(self.taken + 1))["refused"]
                    self.taken += 1
                else:
                    with suppress(TimeoutError):
                        self.page.listen(0.05)


def sit_down(pupil, name):
    return pupil.join(name).open()


def tries(number):
    return [check(str(100 + n)) for n in range(number)]


def test_nothing_taken_is_lost_or_doubled_whatever_is_killed(class_notebooks, tmp_path):
    rng, stop, copies = Random(13), threading.Event(), (tmp_path / str(n) for n in count())
    with Server("--notebooks", class_notebooks) as server, ThreadPoolExecutor(9) as threads:
        teacher = Teacher(server.url).start("en", "sevens")
        with teacher.open() as projector:
            projector.until(lambda page: not page["preparing"])
            projector.tell(do="homework")
        leading = Busy(teacher.open, lambda n: {"do": "name", "name": str(n)}, stop)
        pupils = {
            f"Pupil {number}": Busy(
                partial(sit_down, Pupil(server.url, teacher.code), f"Pupil {number}"),
                lambda n: {"block": "sum", "events": tries(n)},
                stop,
            )
            for number in range(PUPILS)
        }
        everybody = [leading, *pupils.values()]
        running = [threads.submit(each.run) for each in everybody]

        def taken():
            for future in running:
                if future.done():
                    future.result()
            return sum(each.taken for each in everybody)

        def kill_server():
            family = server.family()
            server.kill()
            promised, named = {name: each.taken for name, each in pupils.items()}, leading.taken
            plan, stored = in_the_file(server, teacher.code, next(copies))
            assert int(plan.name or 0) >= named
            for name, number in promised.items():
                assert dict(stored).get(name, [])[:number] == tries(number)
            until(lambda: not alive(family))
            server.start()

        def kill_kernel():
            [leader] = until(lambda: leaders(server))
            leader.kill()
            until(lambda: set(leaders(server)) - {leader})

        def kill_tab():
            with suppress(OSError):  # The server's death may have closed it already.
                until(lambda: leading.page).socket.socket.shutdown(socket.SHUT_RDWR)

        mishaps = [*3 * [kill_server], *2 * [kill_kernel], *3 * [kill_tab]]
        try:
            for mishap in rng.sample(mishaps, len(mishaps)):
                moment = taken() + rng.randrange(1, 4 * len(everybody))
                for each in everybody:
                    each.allowed += 4
                until(lambda moment=moment: taken() >= moment, pause=0.001)
                mishap()
            until(lambda: taken() == 4 * len(mishaps) * len(everybody))
        finally:
            stop.set()
        server.stop()
        plan, stored = in_the_file(server, teacher.code, next(copies))
        assert sorted(stored) == [(name, tries(4 * len(mishaps))) for name in pupils]
        assert plan.name == str(4 * len(mishaps)) and "Uncaught" not in server.output


def test_an_answer_that_the_disk_refuses_is_not_shown_as_taken(give_deck):
    with Server() as server:
        teacher = Teacher(server.url).start()
        give_deck(server, teacher.code)
        process, answer = psutil.Process(server.process.pid), [choose(GUESS, 0)]
        with teacher.open() as projector, Pupil(server.url, teacher.code).join("Mia").open() as mia:
            projector.tell(do="step", to=1)
            usual = process.rlimit(psutil.RLIMIT_FSIZE)
            process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
            page = mia.tell(block="guess", events=answer)
            assert page["refused"]["guess"]["keep"] and "choose" not in str(
                page["blocks"]["guess"]["data"]["events"]
            )
            projector.until(lambda page: str(server.data) in page["html"])
            late = Pupil(server.url, teacher.code)
            late.get("join")
            assert "cannot save" in late.ask("join", name="Ben").data["error"]
            assert str(server.data).encode() not in b"".join(late.received + mia.browser.received)

            process.rlimit(psutil.RLIMIT_FSIZE, usual)
            assert not mia.tell(block="guess", events=answer)["refused"]
            projector.until(lambda page: str(server.data) not in page["html"])


def test_a_kernel_outlasts_an_error_follows_a_saved_change_and_ends_quietly(tmp_path):
    notebook = write_notebook(tmp_path / "en/broken.ipynb", "# Broken", "1 / 0")
    os.utime(notebook, (0, 0))
    with Server("--notebooks", tmp_path) as server:
        teacher = Teacher(server.url).start("en", "broken")
        with teacher.open() as projector:
            [leader] = until(lambda: leaders(server))
            projector.until(lambda page: "ZeroDivisionError" in page["html"])
            assert leaders(server) == [leader] and leader.nice() == max(os.nice(0), 10)
            assert os.getsid(leader.pid) == os.getsid(server.process.pid)  # Or that is in vain.
            maps = [each.path for each in psutil.Process(server.process.pid).memory_maps()]
            assert not [path for path in maps if "numpy" in path or "zmq" in path]
        write_notebook(notebook, "# Mended")
        with teacher.open() as projector:
            projector.until(lambda page: "Mended" in page["html"])
            family, before = server.family(), server.output
            os.killpg(server.process.pid, signal.SIGINT)
            assert server.process.wait(60) == 0
        until(lambda: not alive(family))
        assert server.output == before and not (server.data / "server.json").exists()


def test_a_kernel_that_hears_nothing_still_ends_with_a_killed_server(tmp_path):
    deaf = "import ctypes; libc = ctypes.PyDLL(None); libc.mkdir(b'begun', 0o700); libc.sleep(100)"
    write_notebook(tmp_path / "en/deaf.ipynb", deaf)  # PyDLL keeps the interpreter's lock.
    with Server("--notebooks", tmp_path) as server, Teacher(server.url).start("en", "deaf").open():
        until((tmp_path / "en/begun").exists)
        family = server.family()
        server.kill()
        until(lambda: not alive(family))


def test_ctrl_c_is_quiet_while_messages_wait_their_turn():
    with Server("--pupils=0") as server, Teacher(server.url).start().open() as projector:
        for _ in range(5):
            projector.transmit(" " * 1_000_000)
        before = server.output
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(60) == 0 and server.output == before
