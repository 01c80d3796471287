"""An event loop that takes a whole school's sockets, on every system.

Tornado and pyzmq need `select` on Windows, where Python lets it watch only 512 sockets. Windows'
default loop is no way out: both then call `select` in a thread of their own.
"""

import asyncio
import selectors
import socket
import sys
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import Any

HAS_ONLY_SELECT = sys.platform == "win32"
_MOST_IN_A_SELECT = 512
_LONGEST_WAIT = 0.5  # On Windows, Ctrl-C does not end a `select`.

_Ready = list[tuple[selectors.SelectorKey, int]]


def run(main: Coroutine[Any, Any, None]) -> None:
    """Like `asyncio.run`."""
    _allow_many_files()
    with asyncio.Runner(loop_factory=_spread_loop if HAS_ONLY_SELECT else None) as runner:
        runner.run(main)


def _spread_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(SpreadSelector())


class SpreadSelector(selectors.SelectSelector):
    """Spreads its sockets over groups that are small enough for `select`.

    To wait, each group gets a thread. All of them also watch a bell, which the first to wake
    rings. No thread is at work between two waits, so sockets may come and go without a lock.
    """

    def __init__(self) -> None:
        super().__init__()
        self._groups: list[selectors.SelectSelector] = []
        self._group_of: dict[int, selectors.SelectSelector] = {}
        self._threads = ThreadPoolExecutor(128, "select")  # Each starts only once it is needed.
        self._bell, self._rope = socket.socketpair()
        if self._rope.family == socket.AF_INET:  # Windows' pair is TCP, which holds bytes back.
            self._rope.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._add_group()

    def register(self, fileobj: Any, events: int, data: Any = None) -> selectors.SelectorKey:
        key = super().register(fileobj, events, data)
        with_room = (group for group in self._groups if len(group.get_map()) < _MOST_IN_A_SELECT)
        group = self._group_of[key.fd] = next(with_room, None) or self._add_group()
        group.register(key.fd, events)
        return key

    def unregister(self, fileobj: Any) -> selectors.SelectorKey:
        key = super().unregister(fileobj)
        group = self._group_of.pop(key.fd)
        group.unregister(key.fd)
        if len(group.get_map()) == 1 and len(self._groups) > 1:  # Only the bell is left.
            self._groups.remove(group)
        return key

    def select(self, timeout: float | None = None) -> _Ready:
        seconds = _LONGEST_WAIT if timeout is None else min(timeout, _LONGEST_WAIT)
        if len(self._groups) == 1:
            ready = self._groups[0].select(seconds)
        else:
            ready = [found for group in self._groups for found in group.select(0)]
            if not ready and seconds > 0:
                ready = self._wait_side_by_side(seconds)
        bell = self._bell.fileno()
        return [(self.get_key(key.fd), events) for key, events in ready if key.fd != bell]

    def close(self) -> None:
        self._threads.shutdown()
        self._bell.close()
        self._rope.close()
        super().close()

    def _add_group(self) -> selectors.SelectSelector:
        group = selectors.SelectSelector()
        group.register(self._bell, selectors.EVENT_READ)
        self._groups.append(group)
        return group

    def _wait_side_by_side(self, seconds: float) -> _Ready:
        first = Lock()

        def wait(group: selectors.SelectSelector) -> _Ready:
            try:
                return group.select(seconds)
            finally:
                if first.acquire(blocking=False):
                    self._rope.send(b"!")

        try:
            return [found for ready in self._threads.map(wait, self._groups) for found in ready]
        finally:
            self._bell.recv(1)


def _allow_many_files() -> None:
    """A kernel takes about 25 sockets, and macOS allows 256 unless asked for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = 10240 if hard == resource.RLIM_INFINITY else min(10240, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
