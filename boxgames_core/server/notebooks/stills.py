"""A notebook's outputs as HTML that needs no kernel, and none of Voilà's scripts."""

import json
import re
import struct
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import Any

from boxgames_core.cards import MEDIA_TYPE
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.text import Text

WIDGET = "application/vnd.jupyter.widget-view+json"

_OURS = "application/vnd.boxgames."
_GATE = '<div class="bxl-gate"></div>'
_CARD_NOTES = {"verdict": "part"} | dict.fromkeys(
    ("exercise", "bet", "quiz", "tally", "draw"), "card"
)
"""A guess, a note and the bar work without a kernel."""
_IMAGES = ("image/svg+xml", "image/png", "image/jpeg")
_OVERWRITTEN = re.compile(r"^.*\r(?!\n)(?:.*\Z)?", re.MULTILINE)  # such as a progress bar
_EMBEDDED = re.compile(r'src="data:(image/[\w.+-]+);base64,([\w+/=]{1000,})"')
_SVG_SIZE = re.compile(rb'<svg[^>]*?\sviewBox="[-\d.]+ [-\d.]+ ([\d.]+) ([\d.]+)"')
_SVG_WIDTH = re.compile(rb'<svg[^>]*?\swidth="([\d.]+)(?:px)?"')
# A released notebook's outputs do not say that they stand for a widget.
_MAKES_WIDGET = re.compile(
    r"(\blesson\.|(?<![\w.]))(guess|ask|play|learn|task|slider|choice|controls|Bet|Quiz|app)\("
)

Output = Mapping[str, Any]
Pictures = dict[str, tuple[bytes, str]]
"""By name: the contents and the media type."""


def is_guess(cell: Mapping[str, Any]) -> bool:
    bundles = [output.get("data", {}) for output in cell.get("outputs", ())]
    return "guess" in cell["metadata"].get("tags", ()) or any(
        "".join(data.get("text/html", "")) == _GATE or _is_guess_card(data) for data in bundles
    )


def needs_kernel_to_pass(cell: Mapping[str, Any]) -> bool:
    """Whether this is a guess whose card is not stored."""
    has_card = any(_is_guess_card(output.get("data", {})) for output in cell.get("outputs", ()))
    return (is_guess(cell) or ".guess(" in cell["source"]) and not has_card


def plain(output: Output, prose: Callable[[str], str]) -> Markup | None:
    """Printed words, prose or a picture. None for an output that has more to it."""
    if output["output_type"] == "stream":
        words = _OVERWRITTEN.sub("", "".join(output["text"])) if output["name"] == "stdout" else ""
        return tag("pre", words) if words.strip() else Markup("")
    data = output.get("data", {})
    if data.keys() - {"text/plain", "text/markdown", *_IMAGES}:
        return None
    return _words_or_picture(output, prose)


def blank(language: str) -> Markup:
    """Stands in for outputs that the notebook has not stored."""
    still = tag("div", class_="bx-blank"), _note("part", language)
    return tag("div", *still, class_="bx-stored")


def stored(cell: Mapping[str, Any], prose: Callable[[str], str], language: str) -> Markup:
    """What stands in for a code cell's outputs. Whatever does not work yet says so."""

    def still(output: Output) -> Markup:
        data = output.get("data", {})
        if described := _card(data):
            face, kind = Markup(described["page"]["html"]), described["card"]["kind"]
            card = tag("div", face, class_="bx-card", data_described=json.dumps(described))
            return join(card, _note(_CARD_NOTES[kind], language) if kind in _CARD_NOTES else None)
        html = "".join(data.get("text/html", ""))
        shown = Markup(html) if html and "<script" not in html.lower() else None
        shown = shown or plain(output, prose) or _words_or_picture(output, prose)
        controls = data.get(f"{_OURS}controls+json", {}).get("controls", ())
        is_widget = WIDGET in data or any(kind.startswith(_OURS) for kind in data)
        is_result = output["output_type"] == "execute_result"
        if is_widget or (is_result and _MAKES_WIDGET.search(cell["source"])):
            rows = (tag("div", words, class_="bx-control") for words in controls)
            return join(rows, shown or tag("div", class_="bx-blank"), _note("part", language))
        if data.keys() == {"text/plain"}:
            return tag("pre", "".join(data["text/plain"]))
        return shown or Markup("")

    return join(
        *(
            tag("div", html, class_="bx-stored")
            for html in map(still, cell.get("outputs", ()))
            if html
        )
    )


def without_pictures(html: str, folder: str) -> tuple[str, Pictures]:
    """Larger pictures get addresses below `folder`, and load as the reader comes near them."""
    pictures: Pictures = {}

    def moved(found: re.Match[str]) -> str:
        contents = b64decode(found[2])
        pictures[name := sha256(contents).hexdigest()[:20]] = contents, found[1]
        return f'loading="lazy" src="{folder}/{name}"'

    return _EMBEDDED.sub(moved, html), pictures


def _note(what: str, language: str) -> Markup:
    return tag("p", Text(f"server.loading.{what}").say(language), class_="bx-loading")


def _card(data: Mapping[str, Any]) -> Any:
    return described if (described := data.get(MEDIA_TYPE, {})).get("version") == 1 else None


def _is_guess_card(data: Mapping[str, Any]) -> bool:
    return bool((described := _card(data)) and described["card"]["kind"] == "guess")


def _words_or_picture(output: Output, prose: Callable[[str], str]) -> Markup | None:
    data = output.get("data", {})
    if "text/markdown" in data:
        return tag("div", Markup(prose("".join(data["text/markdown"]))), class_="bx-text")
    if not (kind := next((kind for kind in _IMAGES if kind in data), None)):
        return None
    text = "".join(data[kind])
    contents = text.encode() if kind == "image/svg+xml" else b64decode(text)
    width, height = _size(contents, output.get("metadata", {}).get(kind, {}).get("width"))
    title = "".join(data.get("text/plain", "")).partition("\n")[0]
    source = f"data:{kind};base64,{b64encode(contents).decode()}"
    alt = "" if title.startswith("<") else title  # such as <Figure size 640x480>
    image = tag("img", src=Markup(source), alt=alt, width=width, height=height)
    is_figure = kind == "image/png" and bool(alt)  # A lesson's own, which fills the column.
    return tag("div", image, class_="bx-image bx-figure" if is_figure else "bx-image")


def _size(picture: bytes, width: float | None) -> tuple[int | None, int | None]:
    """So that the text does not move when the picture arrives."""
    if picture.startswith(b"\x89PNG") and len(picture) > 24:
        wide, high = struct.unpack(">II", picture[16:24])
    elif box := _SVG_SIZE.search(picture):
        wide, high = map(float, box.groups())
        width = width or (float(own[1]) if (own := _SVG_WIDTH.search(picture)) else None)
    else:
        return round(width) if width else None, None
    return round(width or wide), round((width or wide) * high / (wide or 1))
