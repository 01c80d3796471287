"""The smallest things that a step is made of: paragraphs, list items, pictures and blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Literal, TypeVar

from boxgames_core.classroom.deck import Block
from boxgames_core.lessons.teaching import measuring
from boxgames_core.lessons.teaching.elements import Element, blocks_of

Role = Literal["heading", "words", "controls", "figure", "card"]

T = TypeVar("T")

_MOST_CAPTION = 200


@dataclass
class Piece:
    id: str
    content: Element | Block
    cell: str = ""
    whole: Element | None = None
    """The list, table or printed text of which it is one part."""
    widget: str = ""
    """The same for the blocks of one widget, such as a board and its figure."""
    slide: str = ""
    """What it begins: a "slide" or a "fragment"."""
    notes: str = ""

    @cached_property
    def role(self) -> Role:
        content = self.content
        if isinstance(content, Block):
            is_panel = content.kind == "live" and content.data.get("shape") == "controls"
            return "card" if content.kind == "card" else "controls" if is_panel else "figure"
        if content.is_heading:
            return "heading"
        has_picture = any(Element("", {}, [content]).all("img", "svg", "video", "iframe"))
        words = (each.text() for each in content.all("svg"))
        is_picture = has_picture and len(content.text()) - sum(map(len, words)) < _MOST_CAPTION
        return "figure" if is_picture and content.name != "table" else "words"

    @cached_property
    def wide(self) -> float:
        return self._height(measuring.WIDE)

    @cached_property
    def narrow(self) -> float:
        return self._height(measuring.NARROW)

    def _height(self, letters: int) -> float:
        if isinstance(self.content, Block):
            return measuring.block_height(self.content)
        if self.role == "figure":
            return measuring.ROW_OF_BOARDS * self.is_row
        is_item = self.whole is not None and self.whole.name in ("ul", "ol")
        return measuring.height(self.content, letters) - 0.4 * is_item

    @cached_property
    def needs_width(self) -> bool:
        return isinstance(self.content, Block) and measuring.needs_width(self.content)

    @cached_property
    def is_row(self) -> bool:
        """Many still boards stand below their words, and not beside them."""
        return isinstance(self.content, Element) and len(list(self.content.all("figure"))) > 4

    @property
    def is_formula(self) -> bool:
        return isinstance(self.content, Element) and self.content.name in ("math", "blockquote")

    def is_card(self, kind: str) -> bool:
        return isinstance(self.content, Block) and self.content.is_card(kind)

    @property
    def is_live_picture(self) -> bool:
        """One that stands by itself, and not beside a board."""
        data = self.content.data if isinstance(self.content, Block) else {}
        return data.get("shape") == "picture" and not data.get("beside")

    @property
    def is_task(self) -> bool:
        return isinstance(self.content, Block) and bool(self.content.title)

    @cached_property
    def words(self) -> str:
        return "" if isinstance(self.content, Block) else " ".join(self.content.text().split())


def pieces_of(html: Element, cell: str, numbers: "count[int]") -> Iterator[Piece]:
    for element in blocks_of(html):
        if element.name == "hr" or not (
            element.text().strip() or element.name != "p" or _has(element)
        ):
            continue
        parts = list(_parts(element))
        for part in parts:
            yield Piece(f"{cell}-words-{next(numbers)}", part, cell, element if parts[1:] else None)


def _has(element: Element) -> bool:
    return any(element.all("img", "svg", "audio"))


def _parts(element: Element) -> Iterator[Element]:
    """A list item by item. A table, a paragraph or printed text in parts if no screen holds it."""
    screens = int(measuring.height(element, measuring.WIDE) / (measuring.LINES + 1)) + 1
    if element.name in ("ul", "ol") and (items := list(element.all("li"))):
        start = element.attributes.get("start", "")
        for number, item in enumerate(items, int(start) if start.isdecimal() else 1):
            yield element.having(item, **({"start": str(number)} if element.name == "ol" else {}))
    elif screens == 1:
        yield element
    elif element.name == "table":
        head = list(element.all("thead"))
        rows = [row for body in element.all("tbody") for row in body.all("tr")]
        for share in _shares(rows or list(element.all("tr")), screens + screens // 3 + 1):
            yield element.having(*head, Element("tbody", {}, list(share)))
    elif element.name == "pre":
        for lines in _shares(element.text().strip("\n").split("\n"), screens + screens // 3 + 1):
            yield element.having("\n".join(lines))
    elif element.name == "p":
        yield from _sentences(element)
    elif inner := list(blocks_of(element)):
        yield from (element.having(part) for each in inner for part in _parts(each))
    else:
        yield element


def _shares(things: Sequence[T], parts: int) -> Iterator[Sequence[T]]:
    size = max(1, -(-len(things) // parts))
    return (things[start : start + size] for start in range(0, len(things), size))


def _sentences(paragraph: Element) -> Iterator[Element]:
    part = paragraph.having()
    for child in paragraph.children:
        *ended, rest = (
            re.split(r"(?<=[^\W\d][.?!]\s)", child) if isinstance(child, str) else [child]
        )
        for sentence in ended:
            part.children.append(sentence)
            if len(part.text()) > 5 * measuring.WIDE:
                yield part
                part = paragraph.having()
        part.children.append(rest)
    if part.text().strip():
        yield part


def html_of(pieces: Sequence[Piece]) -> str:
    """Items of one list are one list again."""
    elements: list[Element] = []
    for before, piece in zip([None, *pieces], pieces, strict=False):
        assert isinstance(piece.content, Element)
        if (
            before
            and piece.whole
            and piece.whole is before.whole
            and piece.whole.name in ("ul", "ol")
        ):
            elements[-1] = elements[-1].having(*elements[-1].children, *piece.content.children)
        else:
            elements.append(piece.content)
    return "".join(map(str, elements))
