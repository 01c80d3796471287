"""Keeps a class's tournaments going, whichever of its pages are open."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

from boxgames_core.app.jobs import Job, attempt
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.tournament import tournament
from boxgames_core.classroom.tournament.referee import Referee
from boxgames_core.classroom.trouble import NotStored
from boxgames_core.server.boards.thinkers import Thinkers
from boxgames_core.server.classes.lines import surviving

_GATHERS = 0.05
"""Seconds for which changes are gathered before the referees look at them."""


class Conductor:
    """Runs the jobs that the referees want, and drops those that they want no longer."""

    def __init__(self, room: Classroom) -> None:
        self._room = room
        self._thinkers: Thinkers | None = None
        self._referees: dict[str, Referee] = {}
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._soon: asyncio.TimerHandle | None = None
        room.observers.append(self._hear)

    def tick(self, thinkers: Thinkers) -> None:
        """Once a second. A job that has failed gets another try."""
        self._thinkers = thinkers
        self._tasks = {key: task for key, task in self._tasks.items() if not task.done()}
        self._look_after()

    def _hear(self, _who: int | None, _block: str | None) -> None:
        if self._thinkers and not self._soon:
            self._soon = asyncio.get_running_loop().call_later(_GATHERS, self._look_after)

    def _look_after(self) -> None:
        if self._soon:
            self._soon.cancel()
        self._soon = None
        with surviving():
            for cup in tournament.all_of(self._room):
                self._referees.setdefault(cup.id, Referee(cup)).look_after()
            wanted = self._wanted()
            for key in self._tasks.keys() - wanted.keys():
                self._tasks.pop(key).cancel()
            for key in wanted.keys() - self._tasks.keys():
                self._tasks[key] = asyncio.create_task(self._run(key, wanted[key]))

    def _wanted(self) -> dict[Hashable, Job]:
        return {(id, job.key): job for id, each in self._referees.items() for job in each.jobs()}

    async def _run(self, key: Hashable, job: Job) -> None:
        assert self._thinkers
        work = [self._thinkers.think(partial(attempt, job.work))] if job.work else []
        result = (await asyncio.gather(asyncio.sleep(job.delay), *work))[-1]
        with surviving(), suppress(NotStored):  # The teacher's pages say why.
            if still_wanted := self._wanted().get(key):
                still_wanted.then(result)

    def close(self) -> None:
        self._thinkers = None
        for each in (*self._tasks.values(), self._soon):
            if each:
                each.cancel()
