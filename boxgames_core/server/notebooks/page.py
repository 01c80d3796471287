"""A notebook at its address, with all that the templates need to know about it."""

import json
import mimetypes
import re
from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote

from jinja2 import Environment, FileSystemLoader

from boxgames_core import browser
from boxgames_core.browser import older
from boxgames_core.scene.markdown import document
from boxgames_core.server.settings import CannotServe, Settings
from boxgames_core.site import notebook_index
from boxgames_core.text import LANGUAGES, Text, language_name

TEMPLATE = Path(__file__).with_name("template")

_STATIC = Path(__file__).with_name("static")
_JINJA = Environment(loader=FileSystemLoader(TEMPLATE))
_LESSON = re.compile(rf"({'|'.join(LANGUAGES)})/lesson/([^/]+)", re.IGNORECASE)
_NOTEBOOK_LINK = re.compile(r"(?:\./|\.\./([a-z]+)/)?([^:/]+)\.ipynb(#.*)?")


@dataclass(frozen=True)
class Page:
    """Once a teacher has saved a change, the same address has another page."""

    host: Settings
    language: str
    title: str
    file: Path
    saved: int
    lesson: str | None = None
    """Its name. box.ipynb is no lesson."""
    translations: tuple[str, ...] = ()

    @classmethod
    def at(cls, path: str, host: Settings, language: str = "en") -> Self | None:
        """The page at this address after the base. `language` is for an address without one."""
        if path.lower() == "box":
            return cls(host, language, "", host.box, host.box.stat().st_mtime_ns)
        if not (found := _LESSON.fullmatch(path)):
            return None
        language = found[1].lower()
        for name in (found[2], found[2].lower()):
            books = {each: notebook_index.find(name, each, host.notebooks) for each in LANGUAGES}
            if book := books.pop(language):
                saved, others = book.path.stat().st_mtime_ns, tuple(filter(books.get, books))
                return cls(host, language, book.title, book.path, saved, name, others)
        return None

    @property
    def path(self) -> str:
        return f"{self.language}/lesson/{self.lesson}" if self.lesson else "box"

    def cells(self) -> list[dict[str, Any]]:
        """Without those meant for JupyterLab."""
        cells = json.loads(self.file.read_bytes())["cells"]
        shown = (cell for cell in cells if "lab-only" not in cell["metadata"].get("tags", ()))
        return [cell | {"source": "".join(cell["source"])} for cell in shown]

    def is_same_for_all(self) -> bool:
        """Whether its author says that one run may serve all readers."""
        try:
            return (
                json.loads(self.file.read_bytes())["metadata"]["boxgames"]["same_for_all"] is True
            )
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def makes_unseeded_generator(self) -> bool:
        return self._has_code(r"^(?![\s#]).*\b(Random|RandomState|default_rng)\(\)")

    def sets_seed(self) -> bool:
        return self._has_code(r"^[^#\n]*\bseed\(\w")

    def _has_code(self, pattern: str) -> bool:
        code = (cell["source"] for cell in self.cells() if cell["cell_type"] == "code")
        return any(re.search(pattern, source, re.MULTILINE) for source in code)

    def say(self, key: str) -> str:
        return Text(key).say(self.language)

    name_of = staticmethod(language_name)

    def text(self, cell: dict[str, Any]) -> str:
        return document(cell["source"], self._relink, cell.get("attachments"))

    def inline(self, *names: str) -> str:
        """Style sheets or scripts: these pages' own, or the board's."""
        files = (folder / name for name in names for folder in (_STATIC, browser.STATIC))
        return "".join(file.read_text(encoding="utf-8") for file in files if file.is_file())

    def for_older_browsers(self) -> str:
        return older.too_old_notice(self.language) + older.polyfills()

    def _relink(self, url: str) -> str:
        """A picture goes into the page, so that no file needs an address."""
        if found := _NOTEBOOK_LINK.fullmatch(url):
            return f"{self.host.base}{found[1] or self.language}/lesson/{found[2]}{found[3] or ''}"
        file = self.file.parent / unquote(url)
        kind = mimetypes.guess_type(file.name)[0] or ""
        if ":" in url or not kind.startswith("image/") or not file.is_file():
            return url
        return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"


@lru_cache(maxsize=64)
def waiting_page(page: Page) -> bytes:
    """It has the text up to the first guess, and is the same for everyone."""

    def gives_nothing_away(cell: dict[str, Any]) -> bool:
        return "guess" not in cell["metadata"].get("tags", ()) and ".guess(" not in cell["source"]

    try:
        cells = list(takewhile(gives_nothing_away, page.cells()))
    except Exception:  # Whatever is wrong with the file, the attempt to run it will report.
        cells = []
    return _JINJA.get_template("waiting.html.j2").render(page=page, cells=cells).encode()


def todays_lessons(host: Settings) -> list[str]:
    """The addresses of the lessons to keep ready. One without a language is in the terminal's."""
    paths = []
    for wish in host.lessons:
        *before, name = wish.strip().removesuffix(".ipynb").strip("/").split("/")
        language = next((part for part in reversed(before) if part != "lesson"), host.language)
        if not (page := Page.at(f"{language}/lesson/{name}", host)):
            known = [book.name for book in notebook_index.notebooks(host.language, host.notebooks)]
            raise CannotServe(Text("server.no_lesson", name=wish, names=known).say(host.language))
        paths.append(page.path)
    return list(dict.fromkeys(paths))
