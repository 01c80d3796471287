"""Things that a lesson shows without any control: boards side by side, and tables."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import fromstring

from boxgames_core.core.course import Diagram
from boxgames_core.core.position import AnyPosition
from boxgames_core.games import game_of
from boxgames_core.lessons.card import Still, in_voila
from boxgames_core.lessons.words import Prose, written
from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, tag

_GAP, _CAPTION = 20, 30
_NUMERIC = re.compile(r"[\W\d]*")


@dataclass(frozen=True, repr=False)
class Boards:
    """Still boards in a row, each perhaps with a caption."""

    language: str
    diagrams: Sequence[AnyPosition | Diagram]
    captions: Sequence[str] = ()
    width: int | None = None

    def _pictures(self) -> list[tuple[Markup, str]]:
        captions = self.captions or [""] * len(self.diagrams)
        return list(zip(map(self._picture, self.diagrams), captions, strict=True))

    def _picture(self, shown: AnyPosition | Diagram) -> Markup:
        diagram = shown if isinstance(shown, Diagram) else Diagram(shown)
        position = diagram.position
        move = None if diagram.move is None else position.read_move(str(diagram.move))
        width = self.width or {"tictactoe": 150, "solitaire": 240}.get(position.game, 400)
        return game_of(position).board.picture(
            position, self.language, move=move, marks=diagram.marks, width=width
        )

    def html(self) -> Markup:
        """Each board is an image of its own: inline, it could borrow a hidden board's fills."""

        def figure(svg: Markup, caption: str) -> Markup:
            root = fromstring(svg).attrib
            grows_with_text = f"width:{int(root['width']) / 16:g}em"
            image = tag("img", src=_address(svg), alt=root["aria-label"], style=grows_with_text)
            return tag("figure", image, caption and tag("figcaption", caption))

        return tag("div", (figure(*each) for each in self._pictures()), class_="bxl-boards")

    def svg(self) -> Markup:
        """All in one image, which is what a code host shows."""
        parts, left, height = [], 0, 0
        for svg, caption in self._pictures():
            wide, high = (int(fromstring(svg).attrib[side]) for side in ("width", "height"))
            words = caption and materials.lettering(
                caption, wide / 2, high + 16, 14, font_weight=400
            )
            parts.append(tag("g", svg, words, transform=f"translate({left} 0)"))
            left, height = left + wide + _GAP, max(height, high + _CAPTION * bool(caption))
        return tag(
            "svg",
            materials.box(0, 0, left - _GAP, height, 8, fill="#fff"),
            parts,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {left - _GAP} {height}",
            width=left - _GAP,
            font_family=materials.FONT,
        )

    def markdown(self) -> str:
        return f"![]({_address(self.svg())})"

    def _repr_mimebundle_(self, **_: object) -> Still:
        return {"text/html": str(self.html())} if in_voila() else {"image/svg+xml": str(self.svg())}

    def __repr__(self) -> str:
        positions = (d.position if isinstance(d, Diagram) else d for d in self.diagrams)
        return "\n".join(map(repr, positions))


def _address(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def table(
    language: str, head: Sequence[str], rows: Iterable[Sequence[object]], specs: Sequence[str]
) -> Prose:
    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    def cell(value: object, spec: str) -> str:
        return value if isinstance(value, str) else written(value, language, spec)

    body = [list(map(cell, row, [*specs, *[""] * len(row)])) for row in rows]
    is_numeric = [
        all(map(_NUMERIC.fullmatch, column[1:])) for column in zip(head, *body, strict=False)
    ]
    sides = ["--:" if numeric else ":--" for numeric in is_numeric]
    return Prose("\n".join(map(line, [head, sides, *body])))
