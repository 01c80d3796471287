"""A few processes that do the slow work of all boards, so that no tap waits for it."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any

from boxgames_core.core.processes import cores, holding_back_ctrl_c, serve_parent

MOST = 8


class Thinkers:
    """Each process starts when it is first needed."""

    def __init__(self) -> None:
        self._pool = _new_pool()

    async def think(self, work: Callable[[], Any]) -> Any:
        """The work's result. If a process dies under it, it has one more try."""
        for _ in range(2):
            pool = self._pool
            try:
                with holding_back_ctrl_c():
                    future = pool.submit(work)
                return await asyncio.wrap_future(future)
            except BrokenExecutor as error:
                failure = error
                if self._pool is pool:
                    self._pool = _new_pool()
            except Exception:  # a job's work never raises, so it or its result cannot be pickled
                return await asyncio.to_thread(work)
        return failure

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(min(cores(), MOST), multiprocessing.get_context("spawn"), _begin)


def _begin() -> None:
    serve_parent()
    if hasattr(os, "nice"):
        os.nice(10)  # where cores are short, taps come first
