"""The one loop under every host: it applies each event once, shows pages and runs jobs.

The hosts are Jupyter's widget, the server's websocket and the static site's worker. They differ
only in how they show a page, wait and think.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeAlias

from boxgames_core.app.jobs import Job, attempt

Cancel: TypeAlias = Callable[[], object]

_SENDERS_KEPT = 16


class Interactive(Protocol):
    """Whatever a reader touches, such as a `Box`."""

    def handle(self, message: object) -> None: ...

    def page(self) -> dict[str, Any]: ...

    def job(self) -> Job | None: ...

    def finish(self, job: Job, result: object) -> None: ...


class Host(Protocol):
    """Calls back later, never at once, and never while the runner is doing something else."""

    def show(self, page: dict[str, Any]) -> None: ...

    def wait(self, seconds: float, done: Callable[[], None]) -> Cancel: ...

    def think(self, work: Callable[[], Any], done: Callable[[Any], None]) -> Cancel: ...


class Runner:
    def __init__(self, subject: Interactive, host: Host) -> None:
        self._subject, self._host = subject, host
        self._answered: dict[str, int] = {}
        """The number of the last event from each sender. A widget may have several views."""
        self._shown: dict[str, Any] | None = None
        self._serial = 0
        self._job: Job | None = None
        self._awaited: dict[str, Cancel] = {}
        self._result: object = None

    def receive(self, message: object) -> None:
        self.apply(message)
        self.update()

    def apply(self, message: object) -> None:
        """Act on an event, unless it is a repeat, or an earlier one is still missing.

        The browser numbers its events from 1, and sends them again until a page answers them.
        This never calls the host, so it may run on another thread.
        """
        self._shown = None  # even a repeat is answered, as the first answer may have been lost
        match message:
            case {"from": str(sender), "number": int(number)}:
                if number != self._answered.get(sender, 0) + 1 or len(sender) > 64:
                    return
                others = [entry for entry in self._answered.items() if entry[0] != sender]
                self._answered = dict([*others[-_SENDERS_KEPT:], (sender, number)])
        self._subject.handle(message)

    def update(self) -> None:
        """Show the page if it is new, and see that the job which is wanted now is under way."""
        job = self._subject.job()  # first, because a failure in it changes the page
        if (page := self._subject.page()) != self._shown:
            self._shown, self._serial = page, self._serial + 1
            self._host.show(page | {"serial": self._serial, "answered": self._answered})
        if job and self._job and job.key == self._job.key:
            return
        self.rest()
        if job:
            self._start(job)

    def rest(self) -> None:
        """Drop the job under way. The next `update` begins it anew."""
        for cancel in self._awaited.values():
            cancel()
        self._job, self._awaited, self._result = None, {}, None

    def _start(self, job: Job) -> None:
        self._job = job
        if job.work:
            work, done = partial(attempt, job.work), partial(self._over, job, "work")
            self._awaited["work"] = self._host.think(work, done)
        if job.delay or not job.work:
            self._awaited["pause"] = self._host.wait(job.delay, partial(self._over, job, "pause"))

    def _over(self, job: Job, part: str, result: object = None) -> None:
        if job is not self._job:
            return
        del self._awaited[part]
        if part == "work":
            self._result = result
        if not self._awaited:
            self._job, result, self._result = None, self._result, None
            self._subject.finish(job, result)
            self.update()
