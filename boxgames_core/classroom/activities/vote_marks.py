"""Draws a class's moves on a board: arrows in a colour for each move, with how many chose it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from math import atan2, degrees, dist

from boxgames_core.classroom.activities.votes import Vote
from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.scene import Point, Scene

BEST = "#0a8043"
_NEUTRAL = ("#0b62c4", "#9333b8", "#8a6100", "#1789b0", "#4a3a96", "#666666")
"""Neither red nor green, which a class would read as a verdict."""
_RADIUS = 27
_SHARES = (0.4, 0.25, 0.55, 0.1, 0.7)
"""Where along its arrow a number may stand, the best place first."""


def colours_of(votes: Sequence[Vote]) -> list[str]:
    """The same on the board and in the list."""
    neutral = chain(_NEUTRAL, repeat(_NEUTRAL[-1]))
    return [BEST if vote.is_best else own for vote, own in zip(votes, neutral, strict=False)]


def vote_marks(
    scene: Scene, votes: Sequence[Vote], arrows: Sequence[Sequence[tuple[str, str]]]
) -> Markup:
    """`arrows` has those of each vote. No line hides a die, and no number another or a piece."""
    spots = {spot.name: spot for spot in scene.spots}
    most, scale = max([1, *(vote.pupils for vote in votes)]), max(scene.size) / 800
    lines, numbers, used = [], [], Counter[frozenset[str]]()
    taken, apart = [piece.at for piece in scene.pieces], 2 * _RADIUS * scale
    for vote, own, colour in zip(votes, arrows, colours_of(votes), strict=True):
        for source, target in ((spots[a], spots[b]) for a, b in own if {a, b} <= spots.keys()):
            start, end, size = source.anchor or source.at, target.anchor or target.at, scale
            if source is target:
                places = [(start[0], start[1] - 1.4 * apart * n) for n in (0, 1, 2)]
                size *= 1 + 0.4 * vote.pupils / most
            else:
                pair = frozenset((source.name, target.name))
                bend = _bend(start, end, used[pair], scene.size, scale)
                used[pair] += 1
                start = _towards(start, bend, 0.8 * (source.radius or min(source.size) / 2))
                lines.append(
                    _arrow(start, bend, end, (7 + 11 * vote.pupils / most) * scale, colour)
                )
                places = [_along(start, bend, end, share) for share in _SHARES]
            taken.append(max(places, key=lambda at: min([apart, *(dist(at, t) for t in taken)])))
            numbers.append(_number(taken[-1], vote, colour, size))
    dice = (
        tag("g", piece.shape, transform="translate({:.1f} {:.1f})".format(*piece.at))
        for piece in scene.pieces
        if piece.entrance == "roll"
    )
    return tag("g", lines[::-1], dice, numbers[::-1], data_votes=True)


def _towards(start: Point, goal: Point, length: float) -> Point:
    share = min(length / (dist(start, goal) or 1), 0.9)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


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
    head = 1.3 * width + 16
    neck = _towards(end, bend, head)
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
