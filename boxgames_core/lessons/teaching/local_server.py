"""Finds the server of this computer's data folder, or starts one, and asks things of it."""

import json
import os
import socket
import subprocess
import sys
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic, sleep
from typing import Any
from urllib.parse import urlsplit

import psutil

from boxgames_core.classroom.folder import Running, known_folders, read_server
from boxgames_core.lessons.teaching.link import ClassError
from boxgames_core.text import Text

USUAL_PORT = 8866
UNUSED = 2 * 3600
"""Seconds without a page or a kernel, after which a server that was started here ends."""

_STARTS_WITHIN = 90
_ROOT = Path(__file__).resolve().parents[3]
_GO_BETWEEN = """
import subprocess as s, sys
flags = getattr(s, "CREATE_NO_WINDOW", 0) | getattr(s, "CREATE_NEW_PROCESS_GROUP", 0)
print(s.Popen(sys.argv[1:], stdout=s.DEVNULL, start_new_session=True, creationflags=flags).pid)
"""


class LocalServer:
    def __init__(self, language: str) -> None:
        folders = known_folders()
        served = (each for each in folders if (it := read_server(each)) and _answers(it))
        self._language, self.folder = language, next(served, folders[0])
        self.started: int | None = None
        """The ID of the server's process, if it was started here."""
        self._is_open = False

    def running(self) -> Running:
        """The one that runs, or a new one."""
        if (running := read_server(self.folder)) and _answers(running):
            return running
        self._check_folder()
        return self._start(urlsplit(running.url).port if running else None)

    def socket_of(self, code: str) -> tuple[str, str]:
        """A server of ours that was killed has left its note, and is started again."""
        if not (running := read_server(self.folder)):
            raise self._error("class.kernel.no_answer")
        if running.pid == self.started and not _is_alive(running.pid):
            running = self.running()
        return f"ws{running.url.removeprefix('http')}api/classes/{code}/kernel", running.secret

    def post(self, path: str, content: dict[str, Any]) -> dict[str, Any]:
        self._is_open |= bool(content.get("open"))
        try:
            status, body = _request(self.running(), path, content)
            answer: dict[str, Any] = json.loads(body)
        except (OSError, HTTPException, ValueError) as error:
            raise self._error("class.kernel.no_answer") from error
        if status >= 400:
            raise ClassError(answer.get("error", status))
        return answer

    def _check_folder(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with TemporaryFile(dir=self.folder, buffering=0) as file:
                file.write(bytes(4096))
        except OSError as error:
            cause, folder = error.strerror, str(self.folder)
            raise self._error("class.kernel.folder", folder=folder, cause=cause) from None

    def _start(self, port: int | None) -> Running:
        """On the port of the last one, if that is free, since tablets may still look there."""
        port = next(filter(_is_free, (port or USUAL_PORT, USUAL_PORT)), 0)
        command = [sys.executable, "-m", "boxgames_core", "serve", "--no-browser", "--pupils=0"]
        command += [f"--port={port}", f"--data={self.folder}", f"--until-unused={UNUSED}"]
        command += [f"--language={self._language}", *["--host=0.0.0.0"] * self._is_open]
        before, log = read_server(self.folder), self.folder / "server.log"
        try:
            pid = _detached(command, log)
        except (OSError, subprocess.SubprocessError) as error:
            raise self._error("class.kernel.no_server", cause=str(error)) from error
        deadline = monotonic() + _STARTS_WITHIN
        while monotonic() < deadline:
            if (running := read_server(self.folder)) and running != before and _answers(running):
                self.started = running.pid
                return running
            if not _is_alive(pid):  # Another notebook may have started one at the same moment.
                deadline = min(deadline, monotonic() + 2)
            sleep(0.05)
        cause = log.read_text(encoding="utf-8", errors="replace").strip()[-1000:]
        raise self._error("class.kernel.no_server", cause=cause or Text("class.kernel.no_answer"))

    def _error(self, key: str, /, **values: object) -> ClassError:
        return ClassError(Text(key, **values).say(self._language))


def _detached(command: list[str], log: Path) -> int:
    """A kernel's children end with it, so a process in between starts the server, and ends."""
    kernels = ("JPY_", "VOILA_", "MPLBACKEND")
    environment = {name: it for name, it in os.environ.items() if not name.startswith(kernels)}
    with log.open("ab") as errors:
        errors.truncate(0)
        pid = subprocess.check_output(
            [sys.executable, "-c", _GO_BETWEEN, *command],
            stdin=subprocess.DEVNULL,
            stderr=errors,
            cwd=_ROOT if (_ROOT / "run.py").exists() else log.parent,  # to import this very package
            env=environment | {"PYTHONIOENCODING": "utf-8"},
        )
    return int(pid)


def _is_alive(pid: int) -> bool:
    try:
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def _answers(running: Running) -> bool:
    """The note of a killed server may name a port that another program has now."""
    try:
        return _is_alive(running.pid) and _request(running, "api/health")[0] == 200
    except (OSError, HTTPException):
        return False


def _request(running: Running, path: str, content: object = None) -> tuple[int, bytes]:
    """Never through a proxy that the environment names."""
    url = urlsplit(running.url)
    connection = HTTPConnection(url.netloc, timeout=20)
    try:
        if content is None:
            connection.request("GET", url.path + path)
        else:
            secret = f"Bearer {running.secret}"
            headers = {"Authorization": secret, "Content-Type": "application/json"}
            connection.request("POST", url.path + path, json.dumps(content), headers)
        with connection.getresponse() as response:
            return response.status, response.read()
    finally:
        connection.close()
