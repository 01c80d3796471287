"""Starts real servers on loopback, for tests and benchmarks."""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

BOXGAMES = (sys.executable, "-m", "boxgames_core")
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class _Staying(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_):
        return None


_UNREDIRECTED = urllib.request.build_opener(urllib.request.ProxyHandler({}), _Staying)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def awaited(coroutine):
    """On a thread, because Playwright keeps an event loop running on the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def until(condition, seconds=60, pause=0.1):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(pause)
    return value


def fetch(url, data=None, method=None, patience=90, follow=True, **headers):
    """The response, whatever its status, with its contents as `.body`."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    try:
        response = (_DIRECT if follow else _UNREDIRECTED).open(
            urllib.request.Request(url, data, headers, method=method), timeout=patience
        )
    except urllib.error.HTTPError as error:
        response = error
    with response:
        response.body = response.read()
    return response


def alive(processes):
    def running(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(running, processes))


def missing(what):
    """Skip a test for want of a tool, except in CI, which installs them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def program(name):
    folders = [str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin", "/usr/games"]
    return shutil.which(name, path=os.pathsep.join(folders)) or missing(name)


def launch_chromium(playwright, *flags):
    """The Chromium that `run.py test` found or installed."""
    from run import find_chromium

    return playwright.chromium.launch(
        executable_path=find_chromium(), args=[*CHROMIUM_FLAGS, *flags]
    )


class Process:
    """A command that serves `url`. It can be stopped and started again.

    It has a data folder of its own, `data`, unless `env` or a flag names one.
    """

    def __init__(self, command, url, *, env=None, cwd=None, probe=""):
        self.command, self.url, self.probe = [str(part) for part in command], url, probe
        self.cwd = cwd
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._folder.name, "output")
        ours = {"LC_ALL": "C.UTF-8", "PYTHONUTF8": "1", "BOXGAMES_DATA": f"{self._log}-data"}
        self.env = {**os.environ, **ours, **(env or {})}
        self.data = Path(self.env["BOXGAMES_DATA"])
        self.start()

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self.env,
                cwd=self.cwd,
                start_new_session=True,
            )
        try:
            until(self._answers, 120)
        except BaseException:
            self.stop()
            raise

    def _answers(self):
        assert self.process.poll() is None, self.output
        with suppress(OSError):
            return fetch(self.url + self.probe).status < 500

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def family(self):
        """The server's process and all below it."""
        with suppress(psutil.NoSuchProcess):
            server = psutil.Process(self.process.pid)
            return [server, *server.children(recursive=True)]
        return []

    def kernels(self):
        """The kernels' processes: of all below the server, only they have several threads."""
        found = []
        for process in self.family()[1:]:
            with suppress(psutil.Error):
                if process.num_threads() > 3:
                    found.append(process)
        return found

    def kill(self):
        """The process alone, with no time to tidy up."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        if self.process.poll() is not None:
            return
        family = self.family()
        self.process.send_signal(signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        if "PYTEST_CURRENT_TEST" in os.environ:
            print(self.output[-8000:])  # pytest shows it if the test failed.


class Server(Process):
    """`boxgames serve` with these flags."""

    def __init__(self, *flags, base="/", boxgames=BOXGAMES, **options):
        self.port = free_port()
        command = [*boxgames, "serve", "--no-browser", "--port", self.port, "--base-url", base]
        url = f"http://127.0.0.1:{self.port}{base}"
        super().__init__([*command, *flags], url, probe="api/health", **options)

    def health(self):
        return json.loads(fetch(self.url + "api/health").body)

    def warmed(self):
        until(lambda: self.health()["ready"], 300)
        return self


class Lab(Process):
    """`boxgames lab` on this folder, with settings of its own."""

    TOKEN = "test"

    def __init__(self, folder, *, boxgames=BOXGAMES, env=None, **options):
        self.folder, port = Path(folder), free_port()
        self._home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        own = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
        super().__init__(
            [*boxgames, "lab", folder, "--port", port, *flags],
            f"http://127.0.0.1:{port}/",
            env={"JUPYTER_TOKEN": self.TOKEN, **dict.fromkeys(own, self._home.name), **(env or {})},
            probe="api",
            **options,
        )

    def address(self, notebook):
        return f"{self.url}lab/tree/{notebook}?token={self.TOKEN}&reset"


def write_notebook(path, *cells, **about):
    """A notebook of code cells. One that begins with `#` is text. `about` is our metadata."""
    from nbformat import v4, writes

    made = [(v4.new_markdown_cell if c.startswith("#") else v4.new_code_cell)(c) for c in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    metadata = {"kernelspec": kernel} | ({"boxgames": about} if about else {})
    path.write_text(writes(v4.new_notebook(cells=made, metadata=metadata)), "utf-8")
    return path
