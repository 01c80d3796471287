"""Renders a scene to SVG: the one drawing for the live board, a notebook cell and print."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import atan2, degrees, dist

from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.scene import Mark, Piece, Point, Scene, Spot
from boxgames_core.text import Text, say

_kept = lru_cache(maxsize=8192)
"""A move changes few pieces and spots, so most of a board is written already."""


def marked(scene: Scene, names: Iterable[str], mark: Mark) -> Scene:
    """The scene with one more mark on the spots named."""
    if not (chosen := set(names)):
        return scene
    spots = [replace(s, marks=(*s.marks, mark)) if s.name in chosen else s for s in scene.spots]
    return replace(scene, spots=spots)


def render(scene: Scene, language: str, *, live: bool = False, width: int | None = None) -> Markup:
    """A live board has places to touch; any other is a picture, `width` pixels wide."""
    spots = {spot.name: spot for spot in scene.spots}
    arrows = [(spots[a], spots[b]) for a, b in scene.arrows if a in spots and b in spots]
    drawing = tag(
        "g",
        tag("g", materials.FILLS, scene.background, class_="ground"),
        tag("g", map(_piece, scene.pieces), class_="pieces"),
        tag("g", scene.overlay),
        tag("g", (_mark(spot, mark) for spot in scene.spots for mark in spot.marks)),
        tag("g", (_arrow(*ends) for ends in arrows), class_="arrows"),
        aria_hidden=True,
    )
    wide, high = scene.size
    return tag(
        "svg",
        drawing,
        tag("g", (_spot(spot, language) for spot in scene.spots)) if live else None,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {wide:g} {high:g}",
        width=width,
        height=width and round(width * high / wide),
        font_family=materials.FONT,
        role="group" if live else "img",
        aria_label=say(scene.label, language),
    )


def _pair(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


@_kept
def _piece(piece: Piece) -> Markup:
    return tag(
        "g",
        tag("g", piece.shape),
        transform=f"translate({_pair(piece.at)})",
        data_kind=piece.kind,
        data_on=piece.spot,
        data_home=piece.home and _pair(piece.home),
        data_entrance=piece.entrance,
    )


@_kept
def _spot(spot: Spot, language: str) -> Markup:
    (x, y), (width, height) = spot.at, spot.size
    words = [spot.label, *(Text(f"mark.{mark}") for mark in spot.marks)]
    return tag(
        "rect",
        x=x - width / 2,
        y=y - height / 2,
        width=width,
        height=height,
        rx=12,
        fill="transparent",
        role="button",
        tabindex=-1,
        aria_label=", ".join(say(part, language) for part in words),
        data_key=f"spot {spot.name}",
        data_spot=spot.name,
        data_marks=" ".join(spot.marks) or None,
        data_drag=spot.draggable,
        data_steps=spot.repeats,
    )


def _reach(spot: Spot) -> float:
    return spot.radius or min(spot.size) / 2


def _outline(spot: Spot, colour: str, width: float, dashes: str | None = None) -> Markup:
    """A line round a spot, on a pale one that sets it off from any background."""

    def line(**style: object) -> Markup:
        if spot.radius:
            return tag("circle", r=spot.radius, fill="none", **style)
        wide, high = spot.size[0] - 4, spot.size[1] - 4
        return materials.box(-wide / 2, -high / 2, wide, high, 12, fill="none", **style)

    return join(
        line(stroke="#fff", stroke_width=width + 4, opacity=0.85),
        line(stroke=colour, stroke_width=width, stroke_dasharray=dashes),
    )


@_kept
def _mark(spot: Spot, mark: Mark) -> Markup:
    reach = _reach(spot)
    corner = (reach * 0.72,) * 2 if spot.radius else (spot.size[0] / 2 - 9, spot.size[1] / 2 - 9)
    badge = f"translate({_pair((corner[0], -corner[1]))})"
    match mark:
        case "selected":
            shape = _outline(spot, materials.GO, 7)
        case "target":
            dot = min(reach * 0.42, 20)
            shape = tag(
                "circle", r=dot, fill=materials.GO, stroke="#fff", stroke_width=4, opacity=0.92
            )
        case "hint":
            shape = _outline(spot, materials.HINT, 7, "14 9")
        case "last":
            diamond = tag(
                "path", d="M0-12 12 0 0 12-12 0z", fill=materials.LAST, stroke=materials.INK
            )
            shape = join(_outline(spot, materials.LAST, 3), tag("g", diamond, transform=badge))
        case "wrong":
            disc = tag("circle", r=15, fill=materials.WRONG, stroke="#fff", stroke_width=2)
            cross = tag("path", d="M-6-6 6 6M6-6-6 6", stroke="#fff", stroke_width=4)
            shape = join(_outline(spot, materials.WRONG, 6), tag("g", disc, cross, transform=badge))
    return tag("g", shape, transform=f"translate({_pair(spot.anchor or spot.at)})")


def _arrow(source: Spot, target: Spot) -> Markup:
    start, end = source.anchor or source.at, target.anchor or target.at
    if source is target:  # from outside to its upper left edge
        edge = _reach(target) * 0.55
        start, end = (end[0] - 2 * edge, end[1] - 2 * edge), (end[0] - edge, end[1] - edge)
    # The tail leaves the middle of its piece free, where a number may stand.
    length = max(dist(start, end) - (0 if source is target else _reach(source) * 0.6), 50)
    angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    return tag(
        "path",
        d=f"M0 0-32-21v13H{-length:.1f}v16H-32v13z",
        transform=f"translate({_pair(end)}) rotate({angle:.1f})",
        fill=materials.HINT,
        stroke="#fff",
        stroke_width=3,
        stroke_linejoin="round",
        opacity=0.92,
    )
