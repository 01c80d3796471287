"""A forked kernel's life, on Linux.

It may be an original, which runs a notebook like any other kernel, but for the whole class. When
the server gives the word, it closes its sockets and threads, and keeps its shell and its widgets.
From then on it forks a copy of itself for each pupil, and the copy becomes a kernel again.
"""

import asyncio
import gc
import multiprocessing
import os
import random
import signal
import sys
import threading
import traceback
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection, wait
from typing import Any

import numpy.random
import psutil
from ipykernel.ipkernel import IPythonKernel
from tqdm import tqdm
from zmq.utils import garbage

from boxgames_core.server.notebooks import kernel

assert sys.platform == "linux"

_NO_POLLER = "--IPKernelApp.parent_handle=1"
"""A kernel ends with the server, not with its parent. Without any handle, it prints a greeting."""
_OPTIONS = _NO_POLLER, "--IPKernelApp.capture_fd_output=False"
"""For an original and its copies. The threads that watch for output from C cannot be ended."""


class Waiting(IPythonKernel):
    """Made once in the original, without sockets. Making a kernel touches every module, and each
    copy would then own 6 MB more."""

    @classmethod
    def instance(cls, *_: Any, **parts: Any) -> Any:
        """A copy's application asks for its kernel here, and brings the sockets."""
        waiting: Any = super().instance()
        for name, part in parts.items():
            if name != "user_ns":
                setattr(waiting, name, part)
        for outlet in (waiting.shell.displayhook, waiting.shell.display_pub):
            outlet.session, outlet.pub_socket = waiting.session, waiting.iopub_socket
        return waiting


def run(connection_file: str, folder: str, environment: dict[str, str]) -> None:
    """Become a kernel, after a fork from the process that imported `preload`."""
    _settle(folder, environment)
    threading.Thread(target=_end_with_server, daemon=True).start()
    kernel.prepared(connection_file, _NO_POLLER).start()


def run_original(
    connection_file: str, folder: str, environment: dict[str, str], server: Connection
) -> None:
    """The server sends whether the notebook sets a seed, and gets what stands in the way of copies,
    or None. After that it sends connection files, and gets process IDs."""
    _settle(folder, environment)
    app = kernel.prepared(connection_file, *_OPTIONS)
    loop, files, before = asyncio.get_event_loop(), _open_files(), cache(_chance)
    app.shell.events.register(
        "pre_execute", before
    )  # IPython has drawn its tip of the day by then.

    def stop_at_the_word() -> None:
        _end_with_server(server)
        loop.call_soon_threadsafe(loop.stop)

    (listener := threading.Thread(target=stop_at_the_word, daemon=True)).start()
    app.start()
    signal.alarm(60)  # Nothing watches the server while the sockets close.
    listener.join()
    app.close()
    app.heartbeat.join()
    garbage.gc.stop()  # ZeroMQ starts this thread for a large message, and will do so again.
    seeded, after = server.recv(), _chance()
    drawn = [repr(old) != repr(new) for old, new in zip(before(), after, strict=True)]
    if obstacle := "unseeded chance" if any(drawn) and not seeded else _left_running(loop, files):
        server.send(obstacle)
        os._exit(0)
    type(app.kernel).clear_instance()
    type(app).clear_instance()
    app.shell.kernel = Waiting.instance()
    for each in app.kernel.comm_manager.comms.values():
        each.kernel = app.shell.kernel
    gc.collect()
    gc.freeze()
    signal.alarm(0)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # An ended copy needs no waiting for.
    server.send(None)
    with suppress(EOFError, OSError):
        while True:
            connection_file = server.recv()
            if copy := os.fork():
                server.send(copy)
                continue
            try:
                server.close()
                _settle(".", {})
                for set_state, state, keep in zip(_SET_CHANCE, after, drawn, strict=True):
                    if keep:
                        set_state(state)
                _run_copy(connection_file)
            except Exception:
                traceback.print_exc(file=sys.__stderr__)
            finally:
                os._exit(0)
    os._exit(0)


def _run_copy(connection_file: str) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    # Such as fonts. All copies would share one position in each.
    for file in (file for file in _open_files() if file.mode == "r"):
        own = os.open(f"/proc/self/fd/{file.fd}", os.O_RDONLY)
        os.lseek(own, file.position, os.SEEK_SET)
        os.dup2(own, file.fd, inheritable=False)
        os.close(own)
    asyncio.set_event_loop(asyncio.new_event_loop())
    threading.Thread(target=_end_with_server, daemon=True).start()
    kind = f"--IPKernelApp.kernel_class={__name__}.Waiting"
    kernel.prepared(connection_file, kind, *_OPTIONS).start()


def _settle(folder: str, environment: dict[str, str]) -> None:
    os.setsid()  # Ctrl-C is for the server, which then ends its kernels.
    os.chdir(folder)
    os.environ.update(environment)
    tqdm.monitor_interval = 0  # Or a progress bar would leave a thread behind,
    tqdm.set_lock(threading.RLock())  # and a lock that all copies share.
    numpy.random.seed()  # Or the whole class would draw the same numbers. `random` sees to itself.


def _end_with_server(*unless: Connection) -> None:
    """Returns only when there is a message on one of these connections."""
    server = multiprocessing.parent_process()
    if not server or server.sentinel in wait([server.sentinel, *unless]):
        os._exit(0)


_SET_CHANCE: tuple[Any, Any] = random.setstate, numpy.random.set_state


def _chance() -> tuple[object, object]:
    return random.getstate(), numpy.random.get_state()


def _open_files() -> list[Any]:
    return list(psutil.Process().open_files())


def _left_running(loop: asyncio.AbstractEventLoop, files: list[Any]) -> str | None:
    """What a fork would lose, or all copies would share. `files` were open before the notebook."""
    process, known = psutil.Process(), {file.path for file in files}
    written = [file.path for file in _open_files() if file.mode != "r" and file.path not in known]
    others = set(threading.enumerate()) - {threading.main_thread()}
    threads = [type(each).__name__ for each in others]
    found = {
        f"a thread ({', '.join(threads)})": threads,
        "an asyncio task": asyncio.all_tasks(loop),
        "a process": process.children(),
        "a network connection": any(socket.raddr for socket in process.net_connections("inet")),
        f"a file open for writing ({', '.join(written)})": written,
    }
    return next((what for what, there in found.items() if there), None)
