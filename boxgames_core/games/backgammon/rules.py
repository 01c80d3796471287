"""The rules of backgammon: whose turn it is, the doubling cube, and who wins how much.

How the checkers move is in moves/checkers.py.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from fractions import Fraction
from itertools import combinations_with_replacement, permutations, repeat
from typing import Any, Self

from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import CHANCE, Outcome, Position
from boxgames_core.games.backgammon import notation
from boxgames_core.games.backgammon.moves import generator, routes
from boxgames_core.games.backgammon.moves.checkers import (
    BLACK,
    HOME_SIZE,
    OFF,
    SETUP,
    WHITE,
    Checkers,
    Turn,
    count,
    occupied,
    opposite,
)
from boxgames_core.games.backgammon.moves.kinds import Action, CheckerPlay, Dice, Move
from boxgames_core.games.backgammon.moves.reading import read_move
from boxgames_core.games.backgammon.position import checks
from boxgames_core.games.backgammon.position.checks import MAX_STAKE
from boxgames_core.games.backgammon.position.phase import Phase

FACES = range(1, 7)
OPENING_ROLLS = tuple((Dice(*faces), Fraction(1, 30)) for faces in permutations(FACES, 2))
ROLLS = tuple(
    (Dice(high, low), Fraction(1 if high == low else 2, 36))
    for low, high in combinations_with_replacement(FACES, 2)
)


@dataclass(frozen=True, repr=False)
class Backgammon(Position[Move]):
    """A backgammon position. Player 0 is White.

    >>> position = Backgammon().play("3-1").play("8/5 6/5")
    >>> position.on_roll, position.legal_moves()
    (1, ('roll', 'double'))
    """

    cube: bool = True
    gammons: bool = False
    _: KW_ONLY
    checkers: tuple[Checkers, Checkers] = (SETUP, SETUP)
    """For each player, from their own side: the counts on the points 1 to 24 and on the bar."""
    on_roll: int = WHITE
    """Whose turn it is, also while the dice roll or the other answers a double."""
    dice: Dice | None = None
    stake: int = 1
    owner: int | None = None
    """Who owns the cube; None while it lies beside the board."""
    phase: Phase = Phase.OPENING

    game = "backgammon"
    last_resorts = ("double", "drop")

    def __post_init__(self) -> None:
        for switch in (self.cube, self.gammons):
            if switch not in (True, False):
                raise TypeError(
                    f"cube and gammons are True or False, not {switch!r:.80}. "
                    "To read a position, use Backgammon.from_text."
                )

    @classmethod
    def arrange(
        cls,
        me: Sequence[int] | Mapping[Any, int],
        opp: Sequence[int] | Mapping[Any, int],
        dice: Sequence[int] | str | None = None,
        stake: int = 1,
        owner: int | None = None,
        cube: bool = True,
        gammons: bool = False,
    ) -> Self:
        """A position with player 0, `me`, on roll. Raises InvalidText if it is impossible.

        Give each side as 25 counts or as {point: count}, in that player's own numbers.

        >>> Backgammon.arrange({5: 1, 2: 1}, {1: 2}, dice=(4, 2)).legal_moves()
        (5/1 2/off, 5/off)
        """
        checkers = checks.both_sides(me, opp)
        stake, owner = checks.cube(stake, owner)
        position = cls(bool(cube), bool(gammons), checkers=checkers, stake=stake, owner=owner)
        return position._turn_of(WHITE)._with_dice(checks.dice(dice))

    # Whose turn it is

    @property
    def turn(self) -> int:
        if self.phase in (Phase.OPENING, Phase.ROLLING):
            return CHANCE
        return 1 - self.on_roll if self.phase is Phase.DOUBLED else self.on_roll

    @property
    def _sides(self) -> tuple[Checkers, Checkers]:
        """The checkers of the player on roll, and the other's."""
        return self.checkers[self.on_roll], self.checkers[1 - self.on_roll]

    def _may_double(self, player: int) -> bool:
        return self.cube and self.owner in (None, player) and self.stake < MAX_STAKE

    def _turn_of(self, player: int) -> Self:
        if not all(map(any, self.checkers)):
            phase = Phase.BORNE_OFF
        else:
            phase = Phase.MAY_DOUBLE if self._may_double(player) else Phase.ROLLING
        return replace(self, on_roll=player, dice=None, phase=phase)

    def _with_dice(self, dice: Dice | None) -> Self:
        if dice is None or self.phase is Phase.BORNE_OFF:
            return self
        return replace(self, dice=Dice(max(dice), min(dice)), phase=Phase.MOVING)

    # Who wins

    def outcome(self) -> Outcome | None:
        if self.phase is Phase.DROPPED:
            return Outcome((self.on_roll,), self.stake, "cube.answer")
        if self.phase is not Phase.BORNE_OFF:
            return None
        winner = BLACK if any(self.checkers[WHITE]) else WHITE
        times = times_lost(self.checkers[1 - winner]) if self.gammons else 1
        return Outcome((winner,), self.stake * times, "bg.gammon" if times > 1 else "bg.win")

    # What may be played

    def chances(self) -> Sequence[tuple[Dice, Fraction]]:
        if self.phase is Phase.OPENING:
            return OPENING_ROLLS  # a tie is rolled again, so it never counts
        return ROLLS if self.phase is Phase.ROLLING else ()

    def legal_moves(self) -> tuple[Move, ...]:
        if self.dice:
            start = (*self._sides, self.dice)
            return tuple(map(CheckerPlay, repeat(start), generator.results(*start)))
        if self.phase is Phase.MAY_DOUBLE:
            return Action.ROLL, Action.DOUBLE
        if self.phase is Phase.DOUBLED:
            return Action.TAKE, Action.DROP
        return tuple(dice for dice, _ in self.chances())

    def _without_last_resorts(self, moves: Sequence[Move]) -> Sequence[Move]:
        """A play's notation takes a search for its route, so it is not asked for in vain."""
        if self.last_resorts != Backgammon.last_resorts:
            return super()._without_last_resorts(moves)
        return [m for m in moves if isinstance(m, CheckerPlay) or str(m) not in self.last_resorts]

    def after(self, move: Move) -> Self:
        match move:
            case CheckerPlay():
                me, opp = move.result
                checkers = (me, opp) if self.on_roll == WHITE else (opp, me)
                return replace(self, checkers=checkers)._turn_of(1 - self.on_roll)
            case Dice() if self.phase is Phase.OPENING:
                return self._turn_of(WHITE if move.first > move.second else BLACK)._with_dice(move)
            case Dice():
                return self._with_dice(move)
            case Action.ROLL:
                return replace(self, phase=Phase.ROLLING)
            case Action.DOUBLE:
                return replace(self, phase=Phase.DOUBLED)
            case Action.TAKE:
                return replace(self, stake=2 * self.stake, owner=self.turn, phase=Phase.ROLLING)
            case Action.DROP:
                return replace(self, phase=Phase.DROPPED)

    def play(self, move: Move | str) -> Self:
        if not isinstance(move, CheckerPlay):
            move = self.read_move(str(move) if isinstance(move, Dice) else move)
        self._check(move)
        return self.after(move)

    def _check(self, move: Move) -> None:
        match move:
            case CheckerPlay():
                self._expect(Phase.MOVING)
                if move._start != (*self._sides, self.dice) and move not in self.legal_moves():
                    self.read_move(str(move))  # this names the rule, if it breaks one here
                    raise IllegalMove("game.not_now", "other_position", move=str(move))
            case Dice():
                self._expect(Phase.OPENING, Phase.ROLLING)
                if self.phase is Phase.OPENING and move.first == move.second:
                    raise IllegalMove("bg.opening", die=move.first)
            case Action.ROLL:
                self._expect(Phase.MAY_DOUBLE)
            case Action.DOUBLE:
                self._check_double()
            case Action.TAKE | Action.DROP:
                self._expect(Phase.DOUBLED)

    def _check_double(self) -> None:
        if self.outcome():
            raise IllegalMove("game.over")
        if not self.cube:
            raise IllegalMove("cube.start")
        if self.phase is Phase.OPENING:
            raise IllegalMove("cube.limits", "opening", spots=["cube"])
        if self.phase is Phase.DOUBLED:
            raise IllegalMove("cube.limits", "beaver", spots=["cube"])
        if self.owner == 1 - self.on_roll:
            raise IllegalMove("cube.owner", spots=["cube"])
        if self.stake == MAX_STAKE:
            raise IllegalMove("cube.limits", spots=["cube"], stake=MAX_STAKE)
        if self.phase is not Phase.MAY_DOUBLE:
            raise IllegalMove("cube.offer", spots=["cube"])

    def _expect(self, *phases: Phase) -> None:
        if self.phase not in phases:
            if self.outcome():
                raise IllegalMove("game.over")
            raise IllegalMove("game.not_now", self.phase.name.lower())

    # As text

    def read_move(self, text: str) -> Move:
        move = read_move(text)
        if isinstance(move, Dice):
            return move if self.phase is Phase.OPENING else Dice(max(move), min(move))
        if isinstance(move, Action):
            return move
        self._expect(Phase.MOVING)
        assert self.dice
        start = (*self._sides, self.dice)
        return CheckerPlay(
            start, routes.follow(Turn.begin(*start), move, generator.results(*start))
        )

    def _described(self) -> notation.Description:
        declined = self.phase is Phase.ROLLING and self._may_double(self.on_roll)
        shown = {field.name: getattr(self, field.name) for field in fields(Backgammon)}
        return notation.Description(**shown, declined_to_double=declined)

    def to_text(self) -> str:
        return notation.write(self._described())

    def to_xgid(self) -> str:
        """The position for eXtreme Gammon. An XGID has no place for the two switches."""
        return notation.write_xgid(self._described())

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a GNU `positionID:matchID` or an XGID, which counts gammons. A score is ignored."""
        read = notation.read(text)
        start = cls(read.cube, read.gammons)
        if read.phase is Phase.OPENING:
            return start
        position = replace(start, checkers=read.checkers, stake=read.stake, owner=read.owner)
        position = position._turn_of(read.on_roll)
        if position.outcome():
            return position
        if read.phase in (Phase.DOUBLED, Phase.DROPPED):
            if read.dice or position.phase is not Phase.MAY_DOUBLE:
                raise InvalidText("bg.invalid.doubled")
            return replace(position, phase=read.phase)
        if read.declined_to_double:
            position = replace(position, phase=Phase.ROLLING)
        return position._with_dice(read.dice)

    def __repr__(self) -> str:
        return f"Backgammon.from_text({self.to_text()!r})"


def times_lost(loser: Checkers) -> int:
    """1 for a plain loss, 2 for a gammon, 3 for a backgammon."""
    if count(loser, OFF):
        return 1
    return 3 if occupied(loser)[0] >= opposite(HOME_SIZE) else 2
