"""What a host may choose."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from boxgames_core.classroom.school import KEEP_DAYS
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
    data: Path | None = None
    """The folder for classes and shared tables, if not the user's own."""
    keep_days: int = KEEP_DAYS
    classes: int = 12
    """How many classes may have their notebook running at once."""
    tables: int = 20_000
    """How many shared tables the file may hold."""
    password: str = field(default="", repr=False)
    """Where there is one, a browser needs it to start a class."""
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    """Other computers that are believed when they say for whom they ask."""
    until_unused: float | None = None
    """After how many seconds without a page or a teacher's kernel the server ends."""

    @property
    def beat(self) -> float:
        """Seconds between two signs of life from a board's page."""
        return min(5, self.idle / 4)

    @property
    def box(self) -> Path:
        """The notebook at the address `box`."""
        own = self.notebooks / "box.ipynb"
        return own if own.is_file() else notebook_index.SHIPPED / "box.ipynb"
