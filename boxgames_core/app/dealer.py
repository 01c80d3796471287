"""What happens by itself at a shared table: dice, the computer's moves, the time to call.

A `Runner` drives one dealer for each table, however many devices there are.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens.screen import CALL_TIME
from boxgames_core.core.errors import InvalidText
from boxgames_core.table.shared import moving
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import State
from boxgames_core.table.table import PERSON

log = logging.getLogger("boxgames")

ROLLING, ROUTINE, THINKING, RACING = 0.9, 0.5, 1.1, 6.0
"""Seconds before each kind of move, so that people can follow, and keep up in a race."""
FIRST_RETRY, LAST_RETRY = 2.0, 120.0
"""Seconds before a job that has failed is tried again. They double with each failure."""


class Dealer:
    def __init__(self, table: SharedTable, pace: float = 1.0) -> None:
        self.table, self.pace = table, pace
        self._failed_at: int | None = None
        self._retry_after = 0.0

    def handle(self, message: object) -> None:
        """Nobody talks to a dealer."""

    def page(self) -> dict[str, Any]:
        return {}

    def job(self) -> Job | None:
        shared, state = self.table, self.table.state
        if shared.closed or state.outcome():
            return None
        if shared.revision == self._failed_at:
            return Job("retry", self._try_again, delay=self._retry_after)
        if silent := shared.waits_for_call():
            members = {state.places[seat].member for seat in silent}
            needs = [p.call_time for p in shared.present.values() if p.member in members]
            then = partial(shared.end_call_time, state.changes[0])
            return Job(("call", state.changes[0]), lambda _: then(), delay=max([CALL_TIME, *needs]))
        if self._rests(state):
            return None
        seats = sorted(range(len(state.tables)), key=lambda seat: state.tables[seat].record.length)
        return next(filter(None, (self._job_at(state, seat) for seat in seats)), None)

    def _try_again(self, _: object) -> None:
        self._failed_at = None

    def _rests(self, state: State) -> bool:
        """The game waits for an answer, for its people, or for the first guest to be invited."""
        present = self.table.present.values()
        is_inviting = len(state.people) == 1 and any(
            page.inviting and state.seat_of(page.member) is not None for page in present
        )
        is_deserted = len(self.table.away()) == len(state.people)
        return not state.fixed and bool(state.request or is_inviting or is_deserted)

    def _job_at(self, state: State, index: int) -> Job | None:
        table, changes = state.tables[index], state.changes[index]
        if table.chance_is_due():
            key, delay = ("roll", index, changes), ROLLING * self.pace
            return Job(key, lambda _: self.table.change(moving.roll, index), delay=delay)
        if (seat := index if state.is_race else table.position.turn) not in state.awaited():
            return None
        play: Callable[[Any], None] = partial(self.table.play, seat, changes=changes)
        if (move := table.foregone()) is None:
            move = table.game.board(table.movers_view()).routine()
        if move is not None:
            return Job(("routine", seat, changes), lambda _: play(move), delay=ROUTINE * self.pace)
        if (who := state.seats[seat]) == PERSON:
            return None

        def play_unless_relieved(move: Any) -> None:
            if self.table.state.seats[seat] == who:
                play(move)

        delay = (RACING if state.is_race else THINKING) * self.pace
        return Job(("bot", seat, changes, who), play_unless_relieved, table.thinking(), delay)

    def finish(self, job: Job, result: object) -> None:
        """A move that came too late or could not be stored is left to the next job."""
        try:
            if isinstance(result, Exception):
                raise result
            job.then(result)
        except InvalidText:
            pass
        except Exception as error:
            log.error("A shared table ran into an error", exc_info=error)
            self._failed_at = self.table.revision
            self._retry_after = min(2 * self._retry_after or FIRST_RETRY, LAST_RETRY)
        else:
            if job.key != "retry":
                self._retry_after = 0.0
