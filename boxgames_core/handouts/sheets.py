"""The worksheet, its answers and the teacher's notes, each as one HTML file that prints well."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import unescape
from itertools import zip_longest
from pathlib import Path

from boxgames_core.cards import MEDIA_TYPE
from boxgames_core.handouts import stamps
from boxgames_core.handouts.asked import Asked
from boxgames_core.handouts.kernel import Output
from boxgames_core.handouts.names import has_solution
from boxgames_core.handouts.pupils import steady
from boxgames_core.scene.markdown import document
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.sources import markers, pictures
from boxgames_core.sources.places import Places
from boxgames_core.sources.source import Cell, Source
from boxgames_core.sources.syntax import Code, lines_of
from boxgames_core.sources.trouble import HandoutError
from boxgames_core.text import Text

_STYLE = Path(__file__).parent / "sheet.css"
_LINE = '<div class="line"></div>'
_ARTIST = re.compile(r"<(matplotlib\.|Axes\b|\w+Container object)|\A\[?Text\(")
"""What is left on a page by a cell that ends in a call to matplotlib."""
_PICTURE = re.compile(r"""(<img\s[^>]*?(?<![\w-])src=)(["'])(.*?)\2""", re.IGNORECASE)
_LINK = re.compile(r"""(<a\s[^>]*?(?<![\w-])href=)(["'])(.*?)\2""", re.IGNORECASE)


class Sheets:
    """`outputs`, by the cells' numbers, and `asked` are those of the source's run."""

    def __init__(
        self,
        source: Source,
        outputs: Mapping[int, Sequence[Output]],
        language: str,
        asked: Sequence[Asked] = (),
    ) -> None:
        self._asked = asked
        self._source, self._outputs, self._language = source, outputs, language
        self._places = Places.of(source.path)

    def pages(self, solutions: Sequence[str]) -> dict[Path, bytes]:
        """Those that have something to say. `solutions` are the exercises', in Markdown."""
        pages, places = {}, self._places
        sheet = [
            c for c in self._source.cells if c.tags & {"worksheet", "worksheet-only", "answer"}
        ]
        if sheet:
            name = Text("handouts.sheet.worksheet")
            pages[places.worksheet] = self._page("worksheet", name, self._worksheet(sheet))
            name = Text("handouts.sheet.answers")
            pages[places.answers] = self._page("answers", name, self._answers(sheet))
        if notes := list(self._notes(solutions)):
            pages[places.notes] = self._page("notes", Text("handouts.sheet.notes"), notes)
        return {
            path: stamps.stamped(self._linked(page, path).encode(errors="replace"))
            for path, page in pages.items()
        }

    def _worksheet(self, cells: Sequence[Cell]) -> list[str]:
        parts, firsts = [], [run[0] for run in _runs(cells)]
        for cell, following in zip_longest(firsts, firsts[1:]):
            lines = _LINE * (2 if cell.lines is None else cell.lines)
            if "answer" in cell.tags:
                parts.append(lines)
                continue
            parts.append(self._html(cell, gap=_LINE * 2 + "\n"))
            is_card = any(
                MEDIA_TYPE in it.get("data", ()) for it in self._outputs.get(cell.number, ())
            )
            if is_card and not (following and "answer" in following.tags):
                parts.append(lines)
        return parts

    def _answers(self, cells: Sequence[Cell]) -> list[str]:
        return [
            tag("div", Markup("".join(map(self._html, run))), class_="answer")
            if "answer" in run[0].tags
            else self._html(run[0]) + "".join(self._right(run[0]))
            for run in _runs(cells)
            if "worksheet-only" not in run[0].tags
        ]

    def _right(self, cell: Cell) -> Iterator[str]:
        """The answers to a cell's exercises, which their solutions quote below the question."""
        for asked in (it for it in self._asked if it.cell == cell.number and it.solution):
            words = re.sub("(?m)^> ?", "", asked.solution.rpartition("\n\n")[2])
            yield str(tag("div", document(words, anchors=False), class_="answer"))

    def _notes(self, solutions: Sequence[str]) -> Iterator[str]:
        cells = self._source.cells
        yield from (self._html(cell) for cell in cells if "notes" in cell.tags)
        solved = [c for c in cells if c.is_whole_solution or (c.regions and c.is_for_pupils)]
        words = [self._html(c) for c in solved if not c.is_code and "notes" not in c.tags]
        if solutions or words:
            yield tag("h2", Text("handouts.sheet.solutions").say(self._language))
            yield from (document(solution, anchors=False) for solution in solutions)
            yield from (tag("div", Markup(html), class_="answer") for html in words)
        if code := [c for c in solved if c.is_code and (c.is_exercise or c.is_whole_solution)]:
            yield tag("h2", Text("handouts.sheet.code").say(self._language))
            yield from (tag("pre", tag("code", _solved(cell))) for cell in code)

    def _html(self, cell: Cell, gap: str = "") -> str:
        """With a `gap`, that stands in the place of each marked solution."""
        if cell.is_code:
            is_secret = gap and cell.regions
            html = gap if is_secret else "".join(map(_shown, steady(self._outputs[cell.number])))
        else:
            text = markers.solved(cell.text, cell.regions)
            text = markers.without(cell.text, cell.regions, f"\n{gap}") if gap else text
            is_raw = cell.kind == "raw"
            html = (
                tag("pre", text) if is_raw else document(text, str, cell.attachments, anchors=False)
            )

        def embed(found: re.Match[str]) -> str:
            if (target := self._places.target(unescape(found[3]))) is None:
                return found[0]
            if not pictures.is_picture(target) or not (picture := pictures.embedded(target)):
                raise HandoutError(cell.remark(Text("handouts.no_such_picture", name=found[3])))
            return '{}"data:{};base64,{}"'.format(found[1], *picture)

        return _PICTURE.sub(embed, html)

    def _linked(self, html: str, page: Path) -> str:
        return _LINK.sub(lambda it: it[1] + it[2] + self._places.link(it[3], page) + it[2], html)

    def _page(self, kind: str, name: Text, parts: Sequence[str]) -> str:
        language, title = self._language, document(f"# {self._source.title}", anchors=False)
        head = tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", f"{name.say(language)}: {unescape(re.sub('<.*?>', '', title)).strip()}"),
            tag("style", Markup(_STYLE.read_text(encoding="utf-8"))),
        )
        blanks = [Text("handouts.sheet.name"), Text("handouts.sheet.date")] * (kind == "worksheet")
        header = tag(
            "header",
            tag("b", f"Boxgames · {name.say(language)}"),
            (tag("span", blank.say(language), class_="blank") for blank in blanks),
        )
        # Each heading keeps its task together on a printed page.
        sections = [""]
        for part in parts:
            first, *rest = [part] if part.startswith("<div") else re.split("(?=<h2)", part)
            sections[-1:] = [sections[-1] + first, *rest]
        has_title = sections[0].startswith("<h1")
        main = tag(
            "main",
            None if has_title else title,
            (tag("section", Markup(section)) for section in sections if section),
        )
        page = tag("html", head, tag("body", header, main, class_=kind), lang=language)
        return f"<!doctype html>\n{page}\n"


def _runs(cells: Sequence[Cell]) -> list[list[Cell]]:
    """Each cell alone, but the cells of one answer together."""
    runs: list[list[Cell]] = []
    for cell in cells:
        if runs and "answer" in cell.tags & runs[-1][0].tags and cell.lines is None:
            runs[-1].append(cell)
        else:
            runs.append([cell])
    return runs


def _solved(cell: Cell) -> str:
    """The statements that hold a solution, without the test cases round them."""
    spans = [lines_of(statement) for statement in Code(cell.text).tree.body]
    spans = [span for span in spans if has_solution(cell, span)]
    within = range(spans[0].start, spans[-1].stop) if spans else None
    return markers.solved(cell.text, cell.regions, within).strip("\n")


def _shown(output: Output) -> str:
    data = output.get("data") or {"text/plain": output.get("text") or output.get("evalue", "")}
    words = data.get("text/plain", "")
    if 'class="bxl-boards"' in data.get("text/html", ""):
        return str(data["text/html"])
    for kind in ("image/png", "image/jpeg", "image/svg+xml"):
        if kind in data:
            content = pictures.encoded(kind, data[kind])
            alt = "" if words.startswith("<") else words.split("\n")[0]
            image = tag("img", src=f"data:{kind};base64,{content}", alt=alt, class_="drawn")
            return tag("p", image)
    if "text/markdown" in data:
        return document(data["text/markdown"], anchors=False)
    if "text/html" in data:
        return str(data["text/html"])
    if "text/latex" in data:
        return document(data["text/latex"], anchors=False)
    return tag("pre", words.rstrip()) if words.strip() and not _ARTIST.search(words) else ""
