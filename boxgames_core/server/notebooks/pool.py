"""The runs of notebooks: warming them, handing them out, and ending them.

Voilà's own pool refills as fast as it empties, which doubles the kernels just when a class
arrives, and it does not notice a saved change. This one counts the kernels in use, and warms more
only when nobody is waiting. And where it can, it runs a notebook once, and copies that kernel.
"""

import asyncio
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from boxgames_core.server.notebooks.page import Page, todays_lessons
from boxgames_core.server.settings import Settings

if TYPE_CHECKING:
    from boxgames_core.server.notebooks.launch import Original
    from boxgames_core.server.notebooks.publisher import Publisher

log = logging.getLogger("boxgames")

AT_ONCE = 2 * (os.cpu_count() or 1)
"""How many kernels start at once. More would only make all of them late."""
CALM = 3.0
"""Seconds after the last arrival until warming goes on."""
DESERTED = 2
"""How many versions without a reader are kept, for `idle` seconds, in case one comes back."""


@dataclass(eq=False)
class Version:
    """What all readers of a notebook share, until the teacher saves a change."""

    page: Page
    folder: str
    """Where their kernels leave results for each other."""
    run: "Run | None" = None
    """The one run for all, if the notebook allows it."""
    original: "Original | None" = None
    """That run's kernel, once it is ready to be copied."""
    seen: float = field(default_factory=time.monotonic)


@dataclass(eq=False)
class Run:
    """A notebook in a kernel of its own, for one reader."""

    version: Version
    ready: "asyncio.Task[None]" = field(init=False)
    kernel: Any = None
    html: str | None = None
    """None if the run has failed."""
    seen: float = field(default_factory=time.monotonic)
    heard: float = field(default_factory=time.monotonic)
    """When its socket last brought a message."""
    socket: Any = None

    @property
    def page(self) -> Page:
        return self.version.page

    async def is_broken(self) -> bool:
        return self.ready.done() and not (self.html and await self.kernel.is_alive())


class Pool:
    def __init__(
        self, host: Settings, publisher: Callable[[], Awaitable["Publisher"]], folder: str
    ) -> None:
        self.taken: dict[str, Run] = {}
        """By ticket."""
        self.warm: list[Run] = []
        self.warmed = asyncio.Event()
        self.publisher = publisher
        """Loads Voilà when it is first called."""
        self._host, self._folder = host, folder
        self._versions: dict[Page, Version] = {}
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
            if self._host.pupils > Settings.pupils:  # Otherwise a live class would pay for Voilà.
                await self.publisher()
            while True:
                for ticket, run in list(self.taken.items()):
                    if time.monotonic() - run.seen > self._host.idle or await run.is_broken():
                        self.release(ticket)
                await self._keep_warm()
                self._forget_versions()
                if starting := [run.ready for run in self.warm if not run.ready.done()]:
                    await asyncio.wait(starting, timeout=1, return_when=asyncio.FIRST_COMPLETED)
                else:
                    await asyncio.sleep(1)
        finally:
            self._closed = True
            for run in [*self.warm, *self.taken.values()]:
                self._end(run)
            self.taken.clear()
            for version in list(self._versions.values()):
                self._forget(version)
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

    def _forget_versions(self) -> None:
        now, read = time.monotonic(), {run.version for run in [*self.warm, *self.taken.values()]}
        for version in read:
            version.seen = now
        deserted = sorted(set(self._versions.values()) - read, key=lambda version: -version.seen)
        for place, version in enumerate(deserted):
            if place >= DESERTED or now - version.seen > self._host.idle:
                self._forget(version)

    def _forget(self, version: Version) -> None:
        del self._versions[version.page]
        if version.run:
            self._end(version.run)
        shutil.rmtree(version.folder, ignore_errors=True)

    def _begin(self, page: Page) -> Run:
        if page not in self._versions:
            version = self._versions[page] = Version(page, tempfile.mkdtemp(dir=self._folder))
            version.run = self._start(self._run_for_all, version)
        return self._start(self._run, self._versions[page])

    def _start(self, work: Callable[[Run, "Publisher"], Awaitable[None]], version: Version) -> Run:
        async def attempt() -> None:
            try:
                await work(run, await asyncio.shield(self.publisher()))
            except Exception as error:
                if not run.ready.cancelling():
                    log.error("%s could not be run: %r", run.page.file, error)

        run = Run(version)
        run.ready = asyncio.create_task(attempt())
        return run

    async def _run_for_all(self, run: Run, publisher: "Publisher") -> None:
        page = run.page
        if not page.is_same_for_all() or not (original := publisher.original()):
            return
        obstacle: str | None = "unseeded chance"
        if not page.makes_unseeded_generator():
            await self._launch(run, publisher, original=original)
            run.html, failed = await publisher.render(page, run.kernel.kernel_id)
            # An error may pass, so it is not kept for all.
            obstacle = "an error" if failed else await original.retire(page.sets_seed())
        if obstacle:
            log.warning("%s is run for each reader, because it has %s.", page.file, obstacle)
            run.version.run = None
            self._end(run)
        else:
            run.version.original = original

    async def _run(self, run: Run, publisher: "Publisher") -> None:
        version = run.version
        if (first := version.run) and await first.is_broken() and version.original:
            self._end(first)
            version.original, version.run = None, self._start(self._run_for_all, version)
        if first := version.run:
            await asyncio.wait([first.ready])
            if version.original:
                await self._launch(run, publisher, copy_of=version.original)
                run.html = first.html
                return
        async with self._starting:
            await self._launch(run, publisher)
            run.html, _ = await publisher.render(run.page, run.kernel.kernel_id)

    async def _launch(self, run: Run, publisher: "Publisher", **how: "Original") -> None:
        kernels, folder = publisher.kernels, str(run.page.file.parent)
        environment = os.environ | {"BOXGAMES_SHARED": run.version.folder}
        # Cancelled halfway, a launch would leave a process that nobody knows about.
        launch = asyncio.create_task(kernels.start_kernel(cwd=folder, env=environment, **how))
        try:
            await asyncio.shield(launch)
        finally:
            run.kernel = kernels.get_kernel(await launch)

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
