"""What a host may choose."""

from dataclasses import dataclass
from pathlib import Path

from boxgames_core.site import notebook_index


class CannotServe(Exception):
    """The server cannot start. The message tells the host why, and what to do."""


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8866
    base: str = "/"
    """The path before every address. It begins and ends with a slash."""
    pupils: int = 2
    """How many kernels are warmed for each of today's lessons."""
    lessons: tuple[str, ...] = ()
    """Today's lessons, such as `de/doubling-cube`."""
    limit: int = 60
    """How many pages may hold a kernel at once."""
    players: int = 1000
    """How many pages may have a board at once."""
    idle: float = 180
    """After how many seconds without a sign of life a page loses its kernel or its Box."""
    notebooks: Path = notebook_index.SHIPPED
    solutions: bool = False
    public_url: str | None = None
    imprint: str | None = None
    privacy: str | None = None
    browser: bool = True
    language: str = "en"
    """The language of what the server prints."""

    @property
    def box(self) -> Path:
        """The notebook at the address `box`."""
        own = self.notebooks / "box.ipynb"
        return own if own.is_file() else notebook_index.SHIPPED / "box.ipynb"
