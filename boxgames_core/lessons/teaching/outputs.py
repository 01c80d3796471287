"""A notebook's Markdown and still outputs as HTML that needs no file beside it."""

import re
from base64 import b64encode
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from textwrap import fill
from typing import Any
from urllib.parse import quote

from IPython.core.formatters import DisplayFormatter
from ipywidgets import Widget

from boxgames_core.cards import Card
from boxgames_core.core.course import Diagram
from boxgames_core.core.position import Position
from boxgames_core.lessons.card_widget import CardWidget
from boxgames_core.lessons.stills import Boards
from boxgames_core.lessons.teaching.elements import Element, parsed
from boxgames_core.lessons.teaching.recording import PRINTED, Shown
from boxgames_core.lessons.words import Prose
from boxgames_core.scene import plot
from boxgames_core.scene.markdown import Attachments, document, prose
from boxgames_core.scene.markup import tag
from boxgames_core.sources import pictures
from boxgames_core.sources.places import Places
from boxgames_core.text import LANGUAGES

_LEFT_OVER = re.compile(r"<(matplotlib\.|Axes\b|\w+Container object)|\A\[?Text\(|\A<[\w.]+ .*>\Z")
"""What a cell leaves that ends in a call to matplotlib, or in an object without a look."""
_PRINTED_WIDTH = 80
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


def shown_of(thing: Any) -> Shown:
    """As a cell would show it, but a text is Markdown. It needs no shell."""
    bundle: dict[str, Any] = {}
    if isinstance(thing, Card):
        thing = CardWidget(thing)
    elif isinstance(thing, str):
        bundle = {"text/markdown": thing}
    elif type(thing).__module__.startswith("matplotlib.") and hasattr(thing, "figure"):
        with plot.ONE_AT_A_TIME:
            thing.figure.savefig(file := BytesIO(), format="png", dpi=140, bbox_inches="tight")
        bundle = {"image/png": file.getvalue(), "text/plain": thing.figure.get_suptitle()}
    elif thing is not None and not isinstance(thing, Widget):
        formatter: Any = DisplayFormatter()
        formatter.ipython_display_formatter.enabled = False
        bundle = formatter.format(thing)[0]
    return Shown(bundle, thing, is_sent=True)


@dataclass(frozen=True)
class Writer:
    notebook: Path
    language: str
    base: str
    """The path before the server's addresses."""

    def markdown(self, text: str, attachments: Attachments | None = None) -> Element:
        return self._linked(document(text, str, attachments, anchors=False))

    def output(self, shown: Shown) -> Element:
        return self._linked(self._html(shown.thing, shown.bundle))

    def _html(self, thing: object, bundle: dict[str, Any]) -> str:
        if isinstance(thing, Position | Diagram):
            thing = Boards(self.language, [thing])
        if isinstance(thing, Boards):
            return thing.html()
        if isinstance(thing, Prose) and not re.search(r"<\w|\]\(|```|https?:", thing.template):
            return prose(thing)  # Its blanks may hold what a pupil typed.
        if html := bundle.get("text/html"):
            return str(html)
        plain = _COLOUR.sub("", bundle.get(PRINTED) or bundle.get("text/plain", ""))
        for kind in ("image/png", "image/jpeg", "image/gif", "image/svg+xml"):
            if data := bundle.get(kind):
                is_raw = isinstance(data, bytes)
                content = b64encode(data).decode() if is_raw else pictures.encoded(kind, data)
                alt = "" if plain.startswith("<") else plain.split("\n")[0]
                image = tag("img", src=f"data:{kind};base64,{content}", alt=alt)
                return tag("div", image, class_="bxl-figure")
        if words := bundle.get("text/markdown") or bundle.get("text/latex"):
            return document(words, anchors=False)
        if not plain.strip() or (PRINTED not in bundle and _LEFT_OVER.search(plain)):
            return ""
        lines = re.sub(r".*\r(?!\n)", "", plain).strip("\n").split("\n")
        return tag("pre", "\n".join(fill(line, _PRINTED_WIDTH) for line in lines))

    def _linked(self, html: str) -> Element:
        tree, places = parsed(html), Places.of(self.notebook)
        for image in tree.all("img"):
            file = places.target(image.attributes.get("src", ""))
            if file and pictures.is_picture(file) and (picture := pictures.embedded(file)):
                image.attributes["src"] = "data:{};base64,{}".format(*picture)
            elif file:
                image.name, image.children = "em", [image.attributes.get("alt") or file.name]
                image.attributes = {}
        for link in tree.all("a"):
            if address := self._address(link.attributes.get("href", ""), places):
                link.attributes |= {"href": address, "target": "_blank", "rel": "noopener"}
            else:
                link.name, link.attributes = "span", {}
        return tree

    def _address(self, written: str, places: Places) -> str:
        """Nothing for a file or a place in the notebook, which a tablet cannot get to."""
        if not (file := places.target(written)):
            return "" if written.startswith("#") else written
        if file.suffix != ".ipynb":
            return ""
        language = file.parent.name if file.parent.name in LANGUAGES else self.language
        _, mark, place = written.partition("#")
        return f"{self.base}{language}/lesson/{quote(file.stem)}{mark}{place}"
