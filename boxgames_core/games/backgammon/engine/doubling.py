"""Whether to double and whether to take."""

from enum import StrEnum
from typing import NamedTuple

from boxgames_core.games.backgammon.engine.bearoff import Equities
from boxgames_core.games.backgammon.engine.glance import is_race
from boxgames_core.games.backgammon.engine.search import Search
from boxgames_core.games.backgammon.moves.kinds import Action
from boxgames_core.games.backgammon.position.checks import MAX_STAKE
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.games.backgammon.words.reasons import percent
from boxgames_core.text import Text

DROPPED = 1.0
CLOSE = 0.15  # a decision nearer than so many points earns a second roll of look-ahead


class Verdict(StrEnum):
    NO_DOUBLE = "no_double"
    DOUBLE_TAKE = "double_take"
    DOUBLE_DROP = "double_drop"
    TOO_GOOD = "too_good"


def worth(position: Backgammon, values: Equities) -> float:
    """Of the values for the player on roll, the one that fits the cube as it lies."""
    if not position.cube or position.stake == MAX_STAKE:
        return values.cubeless
    if position.owner is None:
        return values.centred
    return values.owned if position.owner == position.on_roll else values.opp_owns


class Decision(NamedTuple):
    """For the player on roll: the chance to win, and the points per unit of the present stake."""

    p_win: float
    held: float
    taken: float

    @classmethod
    def of(cls, position: Backgammon, search: Search, depth: int = 2) -> "Decision":
        me, opp = position._sides
        board = bytes(opp + me)
        last_double = 2 * position.stake == MAX_STAKE

        def looking(ahead: int) -> "Decision":
            (values,) = search.before_roll([board], ahead)
            taken = 2 * (values.cubeless if last_double else values.opp_owns)
            return cls(values.p_win, round(worth(position, values), 7), round(taken, 7))

        decision = looking(min(depth, 1))
        close = min(abs(decision.taken - DROPPED), abs(decision.doubled - decision.held)) < CLOSE
        if depth < 2 or not close or not search.affordable(board, 2):
            return decision
        if is_race(board):
            return looking(2)
        # With contact, two rolls tend to say "wait" where one says "double". Their mean stays
        # near to whichever is right.
        return cls(*((one + two) / 2 for one, two in zip(decision, looking(2), strict=True)))

    @property
    def doubled(self) -> float:
        """The other player picks the answer that costs less."""
        return min(self.taken, DROPPED)

    @property
    def verdict(self) -> Verdict:
        if self.taken > DROPPED:
            return Verdict.TOO_GOOD if self.held > DROPPED else Verdict.DOUBLE_DROP
        return Verdict.DOUBLE_TAKE if self.taken > self.held else Verdict.NO_DOUBLE

    def offers(self) -> list[tuple[Action, float]]:
        """Roll and double with their values, the better first."""
        both = [(Action.ROLL, self.held), (Action.DOUBLE, self.doubled)]
        return both if self.verdict in (Verdict.NO_DOUBLE, Verdict.TOO_GOOD) else both[::-1]

    def answers(self) -> list[tuple[Action, float]]:
        """Take and drop with their values for the one who answers, the better first."""
        both = [(Action.TAKE, -self.taken), (Action.DROP, -DROPPED)]
        return both if self.taken <= DROPPED else both[::-1]

    def offer_reasons(self, stake: int) -> list[Text]:
        case = "behind" if self.verdict is Verdict.NO_DOUBLE and self.p_win < 0.5 else self.verdict
        gain = stake * (self.doubled - self.held)
        effect = "equal" if abs(gain) < 0.005 else "earns" if gain > 0 else "costs"
        return [
            Text(f"bg.reason.{case}", chance=percent(self.p_win)),
            Text(f"bg.reason.double_{effect}", points=abs(gain)),
        ]

    def answer_reasons(self, stake: int) -> list[Text]:
        case = "take" if self.taken < DROPPED else "drop"
        if abs(self.taken - DROPPED) < 0.005:
            case = "either"
        elif case == "take" and self.p_win > 0.75:
            case = "take_recube"
        elif case == "drop" and self.p_win < 0.75:
            case = "drop_gammons"
        average = "take_costs" if self.taken > 0 else "take_earns"
        return [
            Text(f"bg.reason.{case}", chance=percent(1 - self.p_win)),
            Text(f"bg.reason.{average}", count=stake, points=abs(stake * self.taken)),
        ]
