"""HTML as a tree that can be taken apart. Like Jupyter's Markdown, it has no scripts or styles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape
from html.parser import HTMLParser

_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "source", "track", "wbr"}
_VOID |= {"base", "link", "meta"}
_LEFT_OUT = {"script", "style", "base", "link", "meta", "object", "embed", "set", "animate"}
_SCRIPT = re.compile(r"javascript:|vbscript:|data:text/html", re.IGNORECASE)
_WRAPPERS = {"html", "body", "div", "section", "article"}
_BLOCKS = {*_WRAPPERS, "p", "ul", "ol", "dl", "table", "blockquote", "pre", "figure", "details"}
_BLOCKS |= {"hr", "center", "iframe", "video", *(f"h{level}" for level in range(1, 7))}


@dataclass
class Element:
    name: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    @property
    def is_block(self) -> bool:
        return self.name in _BLOCKS or self.attributes.get("display") == "block"

    @property
    def is_heading(self) -> bool:
        return bool(re.fullmatch("h[1-6]", self.name))

    def text(self) -> str:
        return "".join(each if isinstance(each, str) else each.text() for each in self.children)

    def all(self, *names: str) -> Iterator["Element"]:
        """Those of these names at any depth, but not within each other."""
        for child in self.children:
            if isinstance(child, Element):
                yield from [child] if child.name in names else child.all(*names)

    def having(self, *children: "Element | str", **attributes: str) -> "Element":
        return replace(self, children=list(children), attributes=self.attributes | attributes)

    def __str__(self) -> str:
        attributes = "".join(f' {key}="{escape(it)}"' for key, it in self.attributes.items())
        inside = (escape(it) if isinstance(it, str) else str(it) for it in self.children)
        end = "" if self.name in _VOID else f"{''.join(inside)}</{self.name}>"
        return f"<{self.name}{attributes}>{end}"


def parsed(html: str) -> Element:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return reader.open[0]


def blocks_of(parent: Element) -> Iterator[Element]:
    """Its paragraphs, lists, tables and so on. Loose words make a paragraph.

    >>> [str(each) for each in blocks_of(parsed("<div>a <b>b</b><p onclick=x>c</p></div>"))]
    ['<p>a <b>b</b></p>', '<p>c</p>']
    """
    loose = Element("p")
    for child in [*parent.children, None]:
        if isinstance(child, str) or (child and not child.is_block):
            loose.children.append(child)
            continue
        if any(isinstance(each, Element) or each.strip() for each in loose.children):
            yield loose
        loose = Element("p")
        if child and child.name in _WRAPPERS and not child.attributes:
            yield from blocks_of(child)
        elif child:
            yield child


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {key: it or "" for key, it in attrs if _is_inert(key, it or "")})
        in_picture = any(each.name == "svg" for each in self.open)
        if re.fullmatch(r"[\w:-]+", tag) and (
            tag not in _LEFT_OUT or (tag == "style" and in_picture)
        ):
            self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self.open) - 1, 0, -1):
            if self.open[depth].name == tag:
                del self.open[depth:]
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def _is_inert(name: str, value: str) -> bool:
    is_handler = name == "srcdoc" or (name.startswith("on") and name != "open")
    is_script = _SCRIPT.match(re.sub(r"[\x00- ]", "", value[:200]))
    return bool(re.fullmatch(r"[\w:.-]+", name)) and not is_handler and not is_script
