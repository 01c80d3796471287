"""The rules of peg solitaire, on the English cross of 33 holes."""

from dataclasses import dataclass
from typing import Self

from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import Outcome, Position
from boxgames_core.core.typed import excerpt
from boxgames_core.games.solitaire import notation

HOLES = notation.HOLES
CENTRE = "d4"
PLACE = {hole: ("abcdefg".index(hole[0]) - 3, int(hole[1]) - 4) for hole in HOLES}
"""How many steps each hole lies to the right of the centre, and how many below it."""
HOLE_AT = {place: hole for hole, place in PLACE.items()}


@dataclass(frozen=True, repr=False)
class Jump:
    """A peg leaves `source`, passes `over` a neighbour and lands on `target`."""

    source: str
    over: str
    target: str

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    __repr__ = __str__


JUMPS = tuple(
    Jump(hole, HOLE_AT[x + right, y + down], HOLE_AT[x + 2 * right, y + 2 * down])
    for hole, (x, y) in PLACE.items()
    for right, down in ((0, -1), (-1, 0), (1, 0), (0, 1))
    if (x + 2 * right, y + 2 * down) in HOLE_AT
)
"""Every jump that the board has room for."""
_JUMP_BETWEEN = {(jump.source, jump.target): jump for jump in JUMPS}


@dataclass(frozen=True, repr=False)
class Solitaire(Position[Jump]):
    """A peg solitaire position: the holes that hold a peg.

    Any arrangement is a position. One peg in the centre is a game already won; a board without
    pegs, like a full one, has no jump and is lost.

    >>> Solitaire().play("d2-d4").legal_moves()
    (b3-d3, f3-d3, d5-d3)
    """

    pegs: frozenset[str] = frozenset(HOLES) - {CENTRE}

    game = "solitaire"

    @classmethod
    def arrange(cls, pegs: str) -> Self:
        """A position with pegs on the holes named, such as `"d2 d3"`."""
        return cls(notation.read_holes(pegs))

    def __post_init__(self) -> None:
        if not isinstance(self.pegs, frozenset) or not self.pegs <= PLACE.keys():
            raise InvalidText("sol.invalid.pegs", found=excerpt(repr(self.pegs)))

    @property
    def players(self) -> int:
        return 1

    @property
    def turn(self) -> int:
        return 0

    def legal_moves(self) -> tuple[Jump, ...]:
        pegs = self.pegs
        return tuple(
            jump
            for jump in JUMPS
            if jump.source in pegs and jump.over in pegs and jump.target not in pegs
        )

    def outcome(self) -> Outcome | None:
        if self.pegs == {CENTRE}:
            return Outcome(winners=(0,), points=1, rule="sol.goal")
        if len(self.pegs) == 1:
            return Outcome(winners=(), points=0, rule="sol.goal")
        if not self.legal_moves():
            return Outcome(winners=(), points=0, rule="sol.stuck")
        return None

    def after(self, move: Jump) -> Self:
        return type(self)(self.pegs - {move.source, move.over} | {move.target})

    def play(self, move: Jump | str) -> Self:
        return self.after(self._jump(*_ends(move)))

    def read_move(self, text: str) -> Jump:
        return self._jump(*notation.read_jump(text))

    def _jump(self, source: str, target: str) -> Jump:
        """The jump from one hole to another, if the rules allow it."""
        try:
            return self._checked(source, target)
        except IllegalMove:
            if self.outcome():
                raise IllegalMove("game.over") from None
            raise

    def _checked(self, source: str, target: str) -> Jump:
        for hole in (source, target):
            if hole not in PLACE:
                raise IllegalMove("sol.board", hole=hole)
        if source not in self.pegs:
            raise IllegalMove("game.no_piece", "peg", spots=[source], hole=source)
        if not (jump := _JUMP_BETWEEN.get((source, target))):
            case = _misshapen(source, target)
            raise IllegalMove("sol.jump", case, spots=[target], source=source, target=target)
        if target in self.pegs:
            raise IllegalMove("sol.jump", "taken", spots=[target], target=target)
        if jump.over not in self.pegs:
            raise IllegalMove("sol.jump", "gap", spots=[jump.over], over=jump.over)
        return jump

    def to_text(self) -> str:
        return notation.write_pegs(self.pegs)

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(notation.read_pegs(text))

    def __repr__(self) -> str:
        return f"Solitaire.from_text({self.to_text()!r})"


def _ends(move: Jump | str) -> tuple[str, str]:
    return (move.source, move.target) if isinstance(move, Jump) else notation.read_jump(move)


def _misshapen(source: str, target: str) -> str:
    """What is wrong with a move that no arrangement of pegs would allow."""
    (x1, y1), (x2, y2) = PLACE[source], PLACE[target]
    if x1 != x2 and y1 != y2:
        return "slanted"
    return {0: "still", 1: "short"}.get(abs(x2 - x1) + abs(y2 - y1), "far")
