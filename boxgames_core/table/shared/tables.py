"""Where a `Box` opens and finds shared tables."""

import secrets
from typing import Protocol

from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import State
from boxgames_core.text import Text


def new_id() -> str:
    """Whoever knows it may sit down, so it cannot be guessed."""
    return secrets.token_hex(10)


class Tables(Protocol):
    @property
    def days(self) -> float:
        """How long a table lasts after its last change."""

    def open(self, state: State) -> SharedTable:
        """A new table, already stored. Raises InvalidText if there is no room for it."""

    def find(self, id: str) -> SharedTable | None:
        """None for a table that is gone. Raises InvalidText if that cannot be told just now."""

    def link(self, id: str, base: str) -> str:
        """The invitation. `base` is the site's address as the inviter's browser sees it."""

    def warning(self) -> Text | None:
        """What an inviter must know, such as that no other device can reach this server."""
