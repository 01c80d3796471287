"""Listens for the first guest at a table whose host has gone back to a game of their own."""

from collections.abc import Callable

from boxgames_core.table.shared.shared_table import SharedTable


class Doorbell:
    def __init__(self, shared: SharedTable, host: str, changed: Callable[[], object]) -> None:
        self.shared, self._host = shared, host
        self.stop = shared.observe(lambda: changed())

    def has_rung(self) -> bool:
        return any(place.member not in (None, self._host) for place in self.shared.state.places)
