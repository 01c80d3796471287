"""What a host decides about the pages, and what it gets back."""

from dataclasses import dataclass
from pathlib import Path

from boxgames_core.classroom.school import KEEP_DAYS
from boxgames_core.site.notebook_index import SHIPPED
from boxgames_core.text import Text

HTML = "text/html; charset=utf-8"


@dataclass(frozen=True)
class Document:
    body: bytes
    media_type: str = HTML


@dataclass(frozen=True)
class Settings:
    base: str | None = "/"
    """The path that the box is hosted under. With None, pages are folders and links relative."""
    room: str | None = None
    """The address at which tablets reach the box; the front page shows it as a QR code."""
    imprint: str | None = None
    privacy: str | None = None
    notebooks: Path = SHIPPED
    teachers: bool = False
    """Whether to publish the teachers' notes and answer sheets, which hold the solutions."""
    keep_days: float = KEEP_DAYS
    """How long the server keeps a class or a shared table that nobody uses."""

    @property
    def keep_span(self) -> Text:
        days = self.keep_days
        return Text("class.data.days", count=int(days) if days == int(days) else days)

    @property
    def has_classes(self) -> bool:
        """The static site has no server to hold them."""
        return self.base is not None
