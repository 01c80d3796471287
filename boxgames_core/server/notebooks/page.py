"""A notebook at its address, with all that the templates need to know about it."""

import json
import mimetypes
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, unquote

from jinja2 import Environment, FileSystemLoader

from boxgames_core import browser
from boxgames_core.browser import older
from boxgames_core.scene.markdown import document
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.server.notebooks import stills
from boxgames_core.server.settings import CannotServe, Settings
from boxgames_core.site import notebook_index
from boxgames_core.sources import markers, source
from boxgames_core.sources.trouble import HandoutError
from boxgames_core.text import LANGUAGES, Text, language_name

TEMPLATE = Path(__file__).with_name("template")

_STATIC = Path(__file__).with_name("static")
_LESSON_STYLES = Path(__file__).parents[2] / "lessons" / "static"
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
    has_worksheet: bool = False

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
                sheet = book.worksheet is not None
                return cls(host, language, book.title, book.path, saved, name, others, sheet)
        return None

    @property
    def path(self) -> str:
        return f"{self.language}/lesson/{self.lesson}" if self.lesson else "box"

    def cells(self) -> list[dict[str, Any]]:
        """Without those meant for JupyterLab, or, in a lesson's source, for the teacher."""
        stored = enumerate(json.loads(self.file.read_bytes())["cells"], 1)
        return [cell for number, each in stored if (cell := _for_pupils(number, each))]

    @staticmethod
    def is_unseen(cell: dict[str, Any]) -> bool:
        """A solution never shows. One that fills a gap is run, as later cells may need it."""
        return bool(cell["metadata"].get("unseen"))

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
        return any(re.search(pattern, each, re.MULTILINE) for each in code)

    def say(self, key: str) -> str:
        return Text(key).say(self.language)

    name_of = staticmethod(language_name)

    def text(self, cell: dict[str, Any]) -> Markup:
        return document(cell["source"], self._relink, cell.get("attachments"))

    def prose(self, markdown: str) -> Markup:
        return document(markdown, self._relink)

    def style(self) -> str:
        return _read(browser.STATIC, "theme.css") + _read(_STATIC, "page.css")

    def lesson_style(self) -> str:
        return _read(_LESSON_STYLES, "card.css", "controls.css", "page.css")

    def script(self) -> str:
        """The page's own files make one block, whose names cannot clash with those it borrows."""
        borrowed = "".join(map(browser.module, ("cards.js", "resend.js", "naming.js")))
        own = _read(_STATIC, "place.js", "cells.js", "voila.js", "line.js", "page.js")
        return f"{borrowed}{{\n{own}}}".replace("</script", "<\\/script")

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


def _for_pupils(number: int, stored: dict[str, Any]) -> dict[str, Any] | None:
    try:
        cell = source.read_cell(number, stored)
    except HandoutError:  # A slip in a tag or a marker, which may have been meant to hide it.
        unseen = {"source": "".join(stored["source"]), "metadata": {"unseen": True}}
        return stored | unseen if stored["cell_type"] == "code" else None
    if "lab-only" in cell.tags or not cell.is_for_pupils:
        return None
    text = cell.text if cell.is_code else markers.without(cell.text, cell.regions)
    metadata = cell.metadata | {"tags": sorted(cell.tags), "unseen": bool(cell.regions)}
    return stored | {"source": text, "metadata": metadata}


def _read(folder: Path, *names: str) -> str:
    return "".join((folder / name).read_text(encoding="utf-8") for name in names)


@lru_cache(maxsize=64)
def waiting_page(page: Page) -> tuple[bytes, stills.Pictures]:
    """The text and the stored outputs, and their pictures. It is the same for everyone."""
    try:
        cells = "\n".join(_stored_cells(page))
    except Exception:  # Whatever is wrong with the file, the attempt to run it will report.
        cells = ""
    cells, pictures = stills.without_pictures(cells, f"{page.host.base}{quote(page.path)}/stills")
    template = _JINJA.get_template("waiting.html.j2")
    html = template.render(page=page, cells=cells, blank=stills.blank(page.language))
    return html.encode(), pictures


def _stored_cells(page: Page) -> Iterator[str]:
    """They end at a guess that needs the kernel. After any other, the style sheet holds back."""
    blank, last = stills.blank(page.language), None
    for number, cell in enumerate(page.cells(), 1):
        if cell["cell_type"] == "markdown":
            last = page.text(cell)
            yield tag("div", last, class_="bx-text", data_cell=number)
        elif cell["cell_type"] == "code" and not page.is_unseen(cell):
            is_last = stills.needs_kernel_to_pass(cell)
            shown = stills.stored(cell, page.prose, page.language) if page.lesson else None
            if not shown and (is_last or not page.lesson or cell.get("execution_count") is None):
                shown = None if last is blank else blank
            if shown:
                kind = "bx-outputs bx-guess" if stills.is_guess(cell) else "bx-outputs"
                yield tag("div", last := shown, class_=kind, data_cell=number)
            if is_last:
                return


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
