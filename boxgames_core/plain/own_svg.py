"""A game's own SVG, fitted into a scene. Shapes with `data-move` become places to touch."""

import re
from base64 import b64encode
from collections.abc import Iterator
from xml.etree import ElementTree

from boxgames_core.core.errors import BrokenGame
from boxgames_core.core.position import AnyView
from boxgames_core.core.spelling import written
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.scene.scene import Point, Spot

SVG = "http://www.w3.org/2000/svg"


class OwnSvg:
    """The drawing at a given width, unless it would then be much higher than wide."""

    def __init__(self, view: AnyView, svg: str, width: float) -> None:
        self.view, self.width = view, width
        try:
            self.svg = svg.strip()
            self.root = root = ElementTree.fromstring(self.svg)
        except (ElementTree.ParseError, AttributeError) as error:
            raise BrokenGame.at(
                view, f"_repr_svg_() must return well-formed SVG: {error}."
            ) from None
        size = root.get("viewBox") or f"0 0 {root.get('width', '')} {root.get('height', '')}"
        self.box = [float(number) for number in re.findall(r"-?\d*\.?\d+", size)]
        if len(self.box) != 4 or min(self.box[2:]) <= 0:
            raise BrokenGame.at(view, "The <svg> of _repr_svg_() needs a viewBox, or a size.")
        self.scale = min(width / self.box[2], 1.2 * width / self.box[3])
        self.height = self.scale * self.box[3]

    def image(self) -> Markup:
        """As an image, so that its scripts, styles and IDs cannot touch the page."""
        lacking = "" if self.root.tag.startswith("{") else f' xmlns="{SVG}"'
        if not self.root.get("viewBox"):
            lacking += f' viewBox="{" ".join(map(str, self.box))}"'
        encoded = b64encode(self.svg.replace("<svg", f"<svg{lacking}", 1).encode()).decode()
        source = f"data:image/svg+xml;base64,{encoded}"
        return tag("image", href=source, width=self.width, height=self.height)

    def spots(self, corner: Point) -> list[Spot]:
        """Given the image's top left corner. Of several shapes for one move, the first counts."""
        left, top, wide, _ = self.box
        scale, found = self.scale, dict[str, Spot]()
        across = corner[0] + (self.width - scale * wide) / 2
        for shape, (x, y), (width, height) in self._shapes(self.root, moved=False):
            name = written(shape.get("data-move"))
            at = across + scale * (x - left), corner[1] + scale * (y - top)
            label, size = shape.get("aria-label", name), (scale * width, scale * height)
            radius = size[0] / 2 if shape.tag.endswith("circle") else None
            found.setdefault(name, Spot(name, label, at, size, radius=radius))
        return [*found.values()]

    def _shapes(
        self, element: ElementTree.Element, moved: bool
    ) -> Iterator[tuple[ElementTree.Element, Point, Point]]:
        moved = moved or "transform" in element.attrib
        if "data-move" in element.attrib:
            if moved or not (place := _middle_and_size(element)):
                promise = "data-move belongs on a <rect> or <circle> with numbers and no transform."
                raise BrokenGame.at(self.view, promise)
            yield element, *place
        for child in element:
            yield from self._shapes(child, moved or child.tag.endswith("svg"))


def _middle_and_size(shape: ElementTree.Element) -> tuple[Point, Point] | None:
    names = ("x", "y", "width", "height", "cx", "cy", "r")
    try:
        x, y, width, height, cx, cy, r = (float(shape.get(name, 0)) for name in names)
    except ValueError:
        return None
    match shape.tag.rpartition("}")[2]:
        case "rect" if min(width, height) > 0:
            return (x + width / 2, y + height / 2), (width, height)
        case "circle" if r > 0:
            return (cx, cy), (2 * r, 2 * r)
    return None
