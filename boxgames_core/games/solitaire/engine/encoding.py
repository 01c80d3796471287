"""Peg solitaire as numbers. docs/learning.md describes them."""

from boxgames_core.core.encoding import Begun, Encoding, Parts
from boxgames_core.games.solitaire.rules import HOLE_AT, HOLES, JUMPS, Solitaire

_ACROSS = range(-3, 4)


class SolitaireEncoding(Encoding[Solitaire]):
    actions = tuple(map(str, JUMPS))

    def observe(self, view: Solitaire, seat: int, begun: Begun) -> Parts:
        return {"pegs": [float(hole in view.pegs) for hole in HOLES]}

    def text(self, view: Solitaire) -> str:
        marks = {place: "o" if hole in view.pegs else "." for place, hole in HOLE_AT.items()}
        return "\n".join(" ".join(marks.get((x, y), " ") for x in _ACROSS) for y in _ACROSS)


ENCODING = SolitaireEncoding
