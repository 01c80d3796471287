"""Rolls the dice and moves the computers: once for each table, however many pages show it."""

import asyncio
from contextlib import suppress
from typing import Any

from boxgames_core.app.dealer import Dealer
from boxgames_core.app.runner import Runner
from boxgames_core.server.boards.players import LoopHost
from boxgames_core.server.boards.thinkers import Thinkers
from boxgames_core.table.shared.shared_table import SharedTable


class DealerHost(LoopHost):
    def __init__(self, table: SharedTable, thinkers: Thinkers) -> None:
        super().__init__(thinkers)
        self.runner = Runner(Dealer(table), self)

    def show(self, page: dict[str, Any]) -> None:
        """A dealer has no page."""


class Dealers:
    """A table has its dealer only while a page is there, so a deserted one can leave the memory."""

    def __init__(self, thinkers: Thinkers) -> None:
        self._thinkers, self._loop = thinkers, asyncio.get_running_loop()
        self._runners: dict[str, Runner] = {}
        self._is_closed = False

    def __len__(self) -> int:
        return len(self._runners)

    def hear(self, table: SharedTable) -> None:
        """Of each change of a table, from any thread."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._follow, table)

    def _follow(self, table: SharedTable) -> None:
        if table.present and not (table.closed or self._is_closed):
            if table.id not in self._runners:
                self._runners[table.id] = DealerHost(table, self._thinkers).runner
            self._runners[table.id].update()
        elif runner := self._runners.pop(table.id, None):
            runner.rest()

    def close(self) -> None:
        self._is_closed = True
        while self._runners:
            self._runners.popitem()[1].rest()
