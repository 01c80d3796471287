"""Draws a class's moves on a board: arrows in a colour for each move, with how many chose it."""

from collections import Counter
from collections.abc import Sequence
from math import atan2, degrees, dist

from boxgames_core.classroom.activities.votes import Vote
from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.scene import Point, Scene

COLOURS = ("#0b62c4", "#c2410c", "#8a2fa8", "#00707a", "#b3176b", "#4d4d4d")
_RADIUS = 27


def vote_marks(
    scene: Scene, votes: Sequence[Vote], arrows: Sequence[Sequence[tuple[str, str]]]
) -> Markup:
    """`arrows` has those of each vote. The numbers lie above all lines, and not on each other."""
    places = {spot.name: spot.anchor or spot.at for spot in scene.spots}
    most, scale = max([1, *(vote.pupils for vote in votes)]), max(scene.size) / 800
    lines, numbers, taken, used = [], [], list[Point](), Counter[frozenset[str]]()
    for vote, own, colour in zip(votes, arrows, COLOURS, strict=False):
        for source, target in own:
            if source not in places or target not in places:
                continue
            start, end, size = places[source], places[target], scale
            if source == target:
                spots = [(start[0], start[1] + 2 * _RADIUS * scale * n) for n in (0, -1, 1)]
                size *= 1.1 + 0.7 * vote.pupils / most
            else:
                earlier = used[pair := frozenset((source, target))]
                used[pair] += 1
                bend = _bend(start, end, earlier, scene.size, scale)
                width = (7 + 11 * vote.pupils / most) * scale
                lines.append(_arrow(start, bend, end, width, colour))
                spots = [_along(start, bend, end, share) for share in (0.45, 0.3, 0.6, 0.15)]
            apart = 2 * _RADIUS * scale
            at = max(spots, key=lambda spot: min([apart, *(dist(spot, t) for t in taken)]))
            taken.append(at)
            numbers.append(_number(at, vote, colour, size))
    return tag("g", lines[::-1], numbers[::-1], data_votes=True)


def _bend(start: Point, end: Point, earlier: int, size: Point, scale: float) -> Point:
    """An arrow along an edge bows towards the middle, and further if another is in its place."""
    (x1, y1), (x2, y2), length = start, end, dist(start, end) or 1
    middle, across = ((x1 + x2) / 2, (y1 + y2) / 2), ((y2 - y1) / length, (x1 - x2) / length)
    inwards = (size[0] / 2 - middle[0]) * across[0] + (size[1] / 2 - middle[1]) * across[1]
    is_along_an_edge = abs(inwards) > 0.3 * min(size)
    reach = (0.6 * length if is_along_an_edge else 0) + 120 * scale * earlier
    reach *= 1 if inwards >= 0 else -1
    return middle[0] + reach * across[0], middle[1] + reach * across[1]


def _along(start: Point, bend: Point, end: Point, share: float) -> Point:
    a, b, c = (1 - share) ** 2, 2 * share * (1 - share), share**2
    return a * start[0] + b * bend[0] + c * end[0], a * start[1] + b * bend[1] + c * end[1]


def _arrow(start: Point, bend: Point, end: Point, width: float, colour: str) -> Markup:
    head, last = 1.3 * width + 16, dist(bend, end) or 1
    neck = [e - (e - b) * min(head / last, 0.9) for b, e in zip(bend, end, strict=True)]
    path = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *bend, *neck)
    angle = degrees(atan2(end[1] - bend[1], end[0] - bend[0]))
    tip = {
        "d": f"M0 0l{-head - 4:.0f} {-0.7 * head:.0f}v{1.4 * head:.0f}z",
        "transform": f"translate({end[0]:.0f} {end[1]:.0f}) rotate({angle:.0f})",
    }
    return join(
        tag("path", d=path, fill="none", stroke="#fff", stroke_width=width + 6),
        tag("path", **tip, fill=colour, stroke="#fff", stroke_width=3, stroke_linejoin="round"),
        tag("path", d=path, fill="none", stroke=colour, stroke_width=width),
    )


def _number(at: Point, vote: Vote, colour: str, size: float) -> Markup:
    star = materials.lettering("★", 24, -24, 34, fill=materials.LAST, stroke=materials.INK)
    return tag(
        "g",
        tag("circle", r=_RADIUS + 8, fill=materials.LAST) if vote.is_best else None,
        tag("circle", r=_RADIUS, fill=colour, stroke="#fff", stroke_width=4),
        materials.lettering(str(vote.pupils), 0, 0, 32, fill="#fff"),
        star if vote.is_best else None,
        transform=f"translate({at[0]:.0f} {at[1]:.0f}) scale({size:.2f})",
    )
