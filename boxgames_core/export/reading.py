"""The notebooks as pages, made from the outputs that are saved in them."""

import json
import re
from base64 import b64decode
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from boxgames_core import browser
from boxgames_core.export.files import STATIC, ExportError, Files, fingerprint
from boxgames_core.export.lesson_parts import Parts, is_guess
from boxgames_core.export.python_setup import Versioned, loading_panel
from boxgames_core.export.withholding import for_pupils
from boxgames_core.games import GAMES
from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markdown import document
from boxgames_core.scene.markup import Markup, join, json_script, tag
from boxgames_core.site import Site, notebook_index
from boxgames_core.site.frame import Frame
from boxgames_core.site.teachers import handout_button, handouts
from boxgames_core.text import LANGUAGES, Text

_STYLES, _SCRIPT = "assets/lesson.css", "assets/lesson.js"
_CARD_STYLES = STATIC.parents[1] / "lessons" / "static" / "card.css"
_WITHOUT_SCRIPT = Markup(".gate ~ * { display: revert !important }")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def lessons(site: Site, python: Files) -> Files:
    sheets = (_CARD_STYLES, STATIC / "start.css", STATIC / "lesson.css")
    files = {
        _STYLES: b"\n".join([browser.stylesheet().encode(), *(s.read_bytes() for s in sheets)]),
        _SCRIPT: browser.module("exported_lesson.js").encode(),
    }
    versioned = Versioned(files | python)
    for language in LANGUAGES:
        for book in notebook_index.notebooks(language, site.notebooks):
            frame = Frame(site, language, f"{language}/lesson/{book.name}")
            try:
                files |= _Lesson(frame, book, versioned, Parts(frame)).written()
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise ExportError(f"{book.path} is not a readable notebook: {error!r}") from error
    return files


def _tags(cell: dict[str, Any]) -> list[str]:
    return list(cell.get("metadata", {}).get("tags", ()))


@dataclass
class _Lesson:
    frame: Frame
    book: notebook_index.Notebook
    versioned: Versioned
    parts: Parts
    files: Files = field(default_factory=dict)

    def written(self) -> Files:
        source = self.book.path.read_bytes()
        stored = json.loads(source)["cells"]
        public = for_pupils(stored)
        download = self._beside(self.book.path.name, source) if public == stored else None
        cells = self._cells(public)
        head = [tag("link", rel="stylesheet", href=self.versioned.url(self.frame, _STYLES))]
        content = [self._offers(download), tag("article", cells)]
        if self.parts.described:
            head.append(self._scripts())
            first, no_script = Text("site.lesson.loading"), Text("site.lesson.no_script")
            content.append(loading_panel(self.frame, first, no_script))
        page = self.frame.page(self.book.title, "sheet lesson", content, head=head)
        self._beside("index.html", page.body)
        return self.files

    def _scripts(self) -> Markup:
        starting = Text("site.lesson.starting")
        words = {"python": starting, "box": starting, "failed": Text("site.lesson.failed")}
        setup = self.versioned.setup(self.frame, words, lesson=True)
        return join(
            json_script(setup | {"parts": self.parts.described}, id="setup"),
            tag("script", type="module", src=self.versioned.url(self.frame, _SCRIPT)),
            tag("noscript", tag("style", _WITHOUT_SCRIPT)),
        )

    def _beside(self, name: str, content: bytes) -> str:
        """Keep a file in the page's folder, and give the link to it."""
        path = f"{self.frame.path}/{name}"
        self.files[path] = content
        return self.frame.file(path)

    def _offers(self, notebook: str | None) -> Markup:
        frame, book = self.frame, self.book
        label = join(icon(icons.DOWNLOAD), frame.say(Text("site.lesson.download")))
        buttons = [
            notebook
            and tag("a", label, href=notebook, download=book.path.name, class_="button go"),
            *(handout_button(frame, book, kind) for kind in handouts(frame.settings, book)),
        ]
        if game := GAMES.get(str(book.game)):
            buttons.append(frame.button(game.title, frame.link("play", game.name), icons.PLAY))
        words = Text("site.lesson.live") if self.parts.described else Text("site.lesson.still")
        note = tag("p", frame.say(words))
        return tag("div", note, tag("p", buttons, class_="row"), class_="card offers")

    def _cells(self, cells: list[dict[str, Any]]) -> Markup:
        """All that follows a guess may give its answer away. With no card to wait for, it folds."""
        shown: list[Markup | None] = []
        for count, cell in enumerate(cells, 1):
            shown.append(self._cell(cell))
            if shown[-1] and any(map(is_guess, cell.get("outputs", ()))):
                shown[-1] = tag("div", shown[-1], class_="gate")
            elif "guess" in _tags(cell) and (rest := self._cells(cells[count:])):
                return join(shown, self._folded(Text("site.lesson.answer"), rest, "answer"))
        return join(shown)

    def _cell(self, cell: dict[str, Any]) -> Markup | None:
        source = "".join(cell["source"])
        if "lab-only" in _tags(cell) or not source.strip():
            return None
        if cell["cell_type"] == "markdown":
            prose = document(source, self._relink, cell.get("attachments"))
            return tag("div", prose, class_="prose")
        if cell["cell_type"] != "code":
            return None
        outputs = cell["outputs"]
        shown = join(self.parts.shown(each.get("data", {}), self._still(each)) for each in outputs)
        if cell.get("metadata", {}).get("jupyter", {}).get("source_hidden"):
            return shown
        code = Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)))
        return join(self._folded(Text("site.lesson.code"), tag("pre", code), "code"), shown)

    def _folded(self, label: Text, content: Markup, kind: str) -> Markup:
        return tag("details", tag("summary", self.frame.say(label)), content, class_=kind)

    def _still(self, output: dict[str, Any]) -> Markup | None:
        if output["output_type"] == "stream":
            return tag("pre", "".join(output["text"])) if output["name"] == "stdout" else None
        data = output.get("data", {})
        for kind in ("text/html", "text/markdown", "image/svg+xml", "image/png", "text/latex"):
            if kind in data:
                shown = self._shown(kind, "".join(data[kind]), output)
                return tag("div", shown, class_="prose output")
        if "text/plain" not in data or any("widget-view" in kind for kind in data):
            return None
        return tag("pre", "".join(data["text/plain"]))

    def _shown(self, kind: str, content: str, output: dict[str, Any]) -> Markup:
        if kind in ("text/markdown", "text/latex"):
            return document(content, self._relink)
        if kind != "image/png":
            return Markup(re.sub(r"<\?xml.*?\?>|<!DOCTYPE svg.*?>", "", content, flags=re.DOTALL))
        image = b64decode(content)
        title = "".join(output["data"].get("text/plain", "")).partition("\n")[0]
        if not title or title.startswith("<"):  # only a repr, such as <Figure size 640x480>
            title = self.frame.say(Text("site.lesson.figure"))
        width = output.get("metadata", {}).get(kind, {}).get("width")
        link = self._beside(f"{fingerprint(image)}.png", image)
        return tag("img", src=link, alt=title, width=width)

    def _relink(self, url: str) -> str:
        """Notebooks name one another, their worksheets and their pictures as files."""
        if match := re.fullmatch(r"(?:\.\./(\w+)/|\./)?([^/:]+)\.ipynb(#.*)?", unquote(url)):
            return self.frame.link("lesson", match[2], language=match[1])
        if match := re.fullmatch(r"worksheets/([^/]+)\.html", unquote(url)):
            return self.frame.link("worksheet", match[1])
        path = (self.book.path.parent / unquote(url)).resolve()
        inside = path.is_relative_to(self.frame.settings.notebooks.resolve())
        if inside and path.suffix.lower() in _PICTURES and path.is_file():
            return self._beside(fingerprint(path.read_bytes()) + path.suffix, path.read_bytes())
        return url
