"""When the thread that works for a class may run the notebook's functions, and for how long."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from time import monotonic
from typing import Any

from boxgames_core.scene import plot

MOST_SECONDS = 20
"""For one drawing. While it lasts, the whole class waits."""
_CELL_GOES_FIRST = 5
"""Seconds."""


class CellWatch:
    """A drawing borrows pyplot and the standard output, so it gives way to the teacher's cells."""

    def __init__(self, shell: Any) -> None:
        self._until = 0.0
        if shell:
            shell.events.register("pre_run_cell", self._begin)
            shell.events.register("post_run_cell", self._end)

    def _begin(self, _cell: object) -> None:
        self._until = monotonic() + _CELL_GOES_FIRST
        with plot.ONE_AT_A_TIME:  # The drawing that is under way ends first.
            pass

    def _end(self, _result: object) -> None:
        self._until = 0

    @property
    def is_busy(self) -> bool:
        return monotonic() < self._until


watch_of = cache(CellWatch)


class TooSlow(BaseException):
    """No `Exception`, so that the function which it ends does not catch it."""


@contextmanager
def time_limit() -> Iterator[None]:
    """Raises `TooSlow` in this thread. A signal would reach only the main one."""
    thread, lock, is_over = ctypes.c_ulong(threading.get_ident()), threading.Lock(), False

    def interrupt() -> None:
        with lock:
            if not is_over:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))

    timer = threading.Timer(MOST_SECONDS, interrupt)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        with lock:
            is_over = True
        timer.cancel()
