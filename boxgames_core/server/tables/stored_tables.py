"""A server's shared tables. The file has them all, and the memory those that a Box holds."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Lock
from weakref import WeakValueDictionary, ref

from boxgames_core.classroom.store import Store
from boxgames_core.classroom.trouble import NotStored
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import GAMES, Game
from boxgames_core.server.replies import log
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import State
from boxgames_core.table.shared.stored import read_state
from boxgames_core.table.shared.tables import new_id

_DAY = 86_400
_SWEPT_AT_ONCE = 20


class StoredTables:
    """Any thread may call it. `changed` hears of each change, on the thread that made it."""

    def __init__(
        self,
        store: Callable[[], Store],
        most: int,
        days: float,
        changed: Callable[[SharedTable], object],
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`store` raises `NotStored` for as long as the data folder cannot be used."""
        self._store, self._most, self.days = store, most, days
        self._changed, self._clock = changed, clock
        self._held = WeakValueDictionary[str, SharedTable]()
        self._lock = Lock()
        """Keeps the count true, and any table from being in memory twice."""
        self._is_failing = False

    @property
    def _oldest(self) -> float:
        return self._clock() - self.days * _DAY

    def open(self, state: State) -> SharedTable:
        table = self._table(new_id(), state)
        text = table.to_text()
        with self._lock:
            try:
                if self._store().table_count() >= self._most:
                    raise InvalidText("shared.full")
            except NotStored as error:
                raise self._unsaved(error) from error
            self._keep(table.id, state.game.name, text)
            self._held[table.id] = table
        return table

    def find(self, id: str) -> SharedTable | None:
        if table := self._held.get(id):
            return table
        with self._lock:
            if not (table := self._held.get(id)) and (state := self._read(id)):
                table = self._held[id] = self._table(id, state)
        return table

    def game_at(self, id: str) -> Game | None:
        """It replays no move, so it is cheap enough for whoever has a link."""
        return GAMES.get(self._store().table_game(id, self._oldest) or "")

    def sweep(self) -> None:
        """Delete a few of the tables that have expired, unless one is being read just now."""
        if self._lock.acquire(blocking=False):
            try:
                with suppress(NotStored):
                    for id in self._store().drop_tables(self._oldest, _SWEPT_AT_ONCE):
                        if table := self._held.pop(id, None):
                            table.close()
            finally:
                self._lock.release()

    def _table(self, id: str, state: State) -> SharedTable:
        table = SharedTable(id, state, partial(self._keep, id, state.game.name))
        weakly = ref(table)  # or the table would hold itself
        table.observe(lambda: (it := weakly()) and self._changed(it))
        return table

    def _read(self, id: str) -> State | None:
        """A row that cannot be read stays until it expires: another release may understand it."""
        try:
            text = self._store().table_state(id, self._oldest)
            return None if text is None else read_state(text)
        except NotStored as error:
            log.error("Shared tables cannot be read just now: %s", error)
            raise InvalidText("shared.unread") from error
        except Exception as error:
            log.error("A shared table cannot be read: %s", error)
            return None

    def _keep(self, id: str, game: str, text: str) -> None:
        try:
            self._store().keep_table(id, game, self._clock(), text)
        except NotStored as error:
            raise self._unsaved(error) from error
        self._is_failing = False

    def _unsaved(self, error: NotStored) -> InvalidText:
        """The host is told the cause once, as the log may lie on the disk that is full."""
        if not self._is_failing:
            log.error("Shared tables cannot be stored: %s", error)
        self._is_failing = True
        return InvalidText("shared.unsaved")
