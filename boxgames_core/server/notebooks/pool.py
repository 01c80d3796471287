"""The runs of notebooks: warming them, handing them out, and ending them.

Voilà's own pool refills as fast as it empties, which doubles the kernels just when a class
arrives, and it does not notice a saved change. This one counts the kernels in use, and warms more
only when nobody is waiting.
"""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from boxgames_core.server.notebooks.page import Page, todays_lessons
from boxgames_core.server.settings import Settings

if TYPE_CHECKING:
    from boxgames_core.server.notebooks.publisher import Publisher

log = logging.getLogger("boxgames")

AT_ONCE = 2 * (os.cpu_count() or 1)
"""How many kernels start at once. More would only make all of them late."""
CALM = 3.0
"""Seconds after the last arrival until warming goes on."""


@dataclass(eq=False)
class Run:
    """A notebook in a kernel of its own, for one reader."""

    page: Page
    ready: "asyncio.Task[None]" = field(init=False)
    kernel: Any = None
    html: str | None = None
    """None if the run has failed."""
    fetched: bool = False
    seen: float = field(default_factory=time.monotonic)
    socket: Any = None

    async def is_broken(self) -> bool:
        return self.ready.done() and not (self.html and await self.kernel.is_alive())


class Pool:
    def __init__(self, host: Settings, publisher: Callable[[], Awaitable["Publisher"]]) -> None:
        self.taken: dict[str, Run] = {}
        """By ticket."""
        self.warm: list[Run] = []
        self.warmed = asyncio.Event()
        self.publisher = publisher
        """Loads Voilà when it is first called."""
        self._host = host
        self._today = todays_lessons(host) if host.pupils else []
        self._starting = asyncio.Semaphore(AT_ONCE)
        self._paused_until = 0.0
        self._closed = False
        self._endings: set[asyncio.Task[None]] = set()

    def take(self, ticket: str, page: Page) -> Run | None:
        """The ticket's run, if there is room. Nothing is awaited, so no burst passes the limit."""
        if ticket not in self.taken:
            if len(self.taken) >= self._host.limit or self._closed:
                return None
            if fitting := [run for run in self.warm if run.page == page]:
                self.taken[ticket] = min(fitting, key=lambda run: not run.ready.done())
                self.warm.remove(self.taken[ticket])
            else:
                self.taken[ticket] = self._begin(page)
            self._paused_until = time.monotonic() + CALM
        self.taken[ticket].seen = time.monotonic()
        return self.taken[ticket]

    def release(self, ticket: str) -> None:
        if run := self.taken.pop(ticket, None):
            self._end(run)

    async def look_after(self) -> None:
        """For as long as the server runs: end what is dead or deserted, warm what is missing."""
        try:
            if self._host.pupils:
                await self.publisher()
            while True:
                for ticket, run in list(self.taken.items()):
                    if time.monotonic() - run.seen > self._host.idle or await run.is_broken():
                        self.release(ticket)
                await self._keep_warm()
                if starting := [run.ready for run in self.warm if not run.ready.done()]:
                    await asyncio.wait(starting, timeout=1, return_when=asyncio.FIRST_COMPLETED)
                else:
                    await asyncio.sleep(1)
        finally:
            self._closed = True
            for run in [*self.warm, *self.taken.values()]:
                self._end(run)
            self.taken.clear()
            await asyncio.gather(*self._endings)

    async def _keep_warm(self) -> None:
        pages = [page for path in self._today if (page := Page.at(path, self._host))]
        for run in list(self.warm):
            if broken := await run.is_broken():
                self._paused_until = time.monotonic() + 5
            if (broken or run.page not in pages) and run in self.warm:
                self.warm.remove(run)
                self._end(run)
        room = AT_ONCE - sum(not run.ready.done() for run in [*self.warm, *self.taken.values()])
        missing = [page for page in pages for _ in range(self._missing(page))]
        if not missing and room == AT_ONCE:
            self.warmed.set()
        if time.monotonic() > self._paused_until:
            self.warm += map(self._begin, missing[: max(room, 0)])

    def _missing(self, page: Page) -> int:
        """Enough for the whole class, and one to spare for whoever reloads."""
        taken = sum(run.page.path == page.path for run in self.taken.values())
        return max(self._host.pupils - taken, 1) - sum(run.page == page for run in self.warm)

    def _begin(self, page: Page) -> Run:
        run = Run(page)
        run.ready = asyncio.create_task(self._run(run))
        return run

    async def _run(self, run: Run) -> None:
        try:
            publisher = await asyncio.shield(self.publisher())
            async with self._starting:
                # Cancelled halfway, a launch would leave a process that nobody knows about.
                kernels, folder = publisher.kernels, str(run.page.file.parent)
                launch = asyncio.create_task(kernels.start_kernel(cwd=folder))
                try:
                    await asyncio.shield(launch)
                finally:
                    run.kernel = kernels.get_kernel(await launch)
                run.html = await publisher.render(run.page, run.kernel.kernel_id)
        except Exception as error:
            if not run.ready.cancelling():
                log.error("%s could not be run: %r", run.page.file, error)

    def _end(self, run: Run) -> None:
        async def shut_down() -> None:
            await asyncio.wait([run.ready])
            if run.kernel:
                publisher = await self.publisher()
                await publisher.kernels.shutdown_kernel(run.kernel.kernel_id, now=True)

        if run.socket:
            run.socket.close()
        run.ready.cancel()
        self._endings.add(ending := asyncio.create_task(shut_down()))
        ending.add_done_callback(self._endings.discard)
