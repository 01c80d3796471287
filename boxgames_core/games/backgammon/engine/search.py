"""Looks ahead: for each of the 21 rolls the best play, and the average of what follows.

A depth counts rolls. Effort is limited by counting boards, never by the clock, so the same
question always gets the same answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice
from operator import mul

from boxgames_core.games.backgammon.engine import cube
from boxgames_core.games.backgammon.engine.bearoff import Equities
from boxgames_core.games.backgammon.engine.features import SIDE
from boxgames_core.games.backgammon.engine.glance import glance, is_bearoff, is_exact
from boxgames_core.games.backgammon.engine.network import Networks
from boxgames_core.games.backgammon.moves import generator

ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
WAYS = [1 if high == low else 2 for high, low in ROLLS]

SHORTLIST = 3  # the plays of a roll that the scout may pass on to the judge,
SHORTLIST_MARGIN = 0.1  # if they seem within so many points of the best

# For one and for two rolls ahead: how many plays to look at, within how many points of the best.
WIDTHS = {1: (6, 0.12), 2: (3, 0.02)}
# The boards that one step deeper may cost, with numpy and without.
BUDGET = {True: 32_000, False: 1_500}
MOST_JUDGED = 40  # plays of one roll, without numpy


def plays(board: bytes, roll: tuple[int, int]) -> list[bytes]:
    """The boards that the player about to roll can reach."""
    results = generator.results(tuple(board[SIDE:]), tuple(board[:SIDE]), roll)
    return [bytes(me + opp) for me, opp in results]


@dataclass(frozen=True)
class Search:
    networks: Networks
    gammons: bool

    def before_roll(self, boards: Sequence[bytes], depth: int) -> list[Equities]:
        """Each board's values for the player about to roll, if that player does not double."""
        if depth == 0:
            return glance(boards, self.networks.judge, self.gammons)
        if depth > 1 and len(boards) > 1:  # one at a time, to keep memory small
            return [self.before_roll([board], depth)[0] for board in boards]
        open_boards = [board for board in boards if not is_exact(board)]
        outcomes = iter(self._best_replies(open_boards, depth))
        return [
            self.before_roll([board], 0)[0] if is_exact(board) else _mean(islice(outcomes, 21))
            for board in boards
        ]

    def after_play(self, boards: Sequence[bytes], depth: int) -> list[Equities]:
        """Each board's values for the player who has just moved."""
        return [cube.for_the_other(values) for values in self.before_roll(boards, depth)]

    def compare(self, boards: Sequence[bytes], depth: int = 2) -> list[Equities]:
        """Rival plays of one roll. Only those that may be the best are looked at more deeply."""
        values = self._first_look(boards)
        if all(map(self._in_tables, boards)):
            return values  # the tables have looked ahead already
        if is_bearoff(boards[0]):
            depth = min(depth, 1)  # only the gammon is left to judge
        rivals = list(range(len(boards)))
        for step in range(1, depth + 1):
            most, margin = WIDTHS[step]
            rivals = nlargest(most, rivals, key=lambda n: values[n].cubeless)
            best = rivals[0]
            rivals = [n for n in rivals if values[best].cubeless - values[n].cubeless < margin]
            if len(rivals) > 1:
                rivals = rivals[: self.affordable(boards[best], step)]
            if len(rivals) < 2:
                break
            deeper = self.after_play([boards[n] for n in rivals], step)
            values = _revised(values, dict(zip(rivals, deeper, strict=True)))
        return values

    def affordable(self, board: bytes, depth: int) -> int:
        """How many boards like this one the budget allows at this depth."""
        if depth > 1 and not self.networks.fast:
            return 0
        cost = sum(len(plays(board, roll)) + SHORTLIST for roll in ROLLS)
        if depth > 1:
            turned = board[SIDE:] + board[:SIDE]
            # A checker on the bar has few plays now, but may have many a turn later.
            cost += 21 * sum(len(plays(turned, roll)) + 4 * SHORTLIST for roll in ROLLS)
        return BUDGET[self.networks.fast] // cost

    def _first_look(self, boards: Sequence[bytes]) -> list[Equities]:
        """Equal dice can have hundreds of plays. Without numpy, the scout rates the poor ones."""
        if self.networks.fast or len(boards) <= MOST_JUDGED or is_bearoff(boards[0]):
            return self.after_play(boards, 0)
        values = list(map(cube.for_the_other, glance(boards, self.networks.scout, self.gammons)))
        good = nlargest(MOST_JUDGED, range(len(boards)), key=lambda n: values[n].cubeless)
        judged = self.after_play([boards[n] for n in good], 0)
        return _revised(values, dict(zip(good, judged, strict=True)))

    def _in_tables(self, board: bytes) -> bool:
        """The tables know nothing of gammons."""
        gammon = self.gammons and 15 in (sum(board[:SIDE]), sum(board[SIDE:]))
        return is_exact(board) or (is_bearoff(board) and not gammon)

    def _best_replies(self, boards: Sequence[bytes], depth: int) -> list[Equities]:
        """For each board and each roll, the values after the best play."""
        shortlists = [options for board in boards for options in self._shortlists(board)]
        judged = iter(self.after_play([play for options in shortlists for play in options], 0))
        best = [
            max(zip(options, judged, strict=False), key=lambda pair: pair[1].cubeless)
            for options in shortlists
        ]
        if depth == 1:
            return [values for _, values in best]
        chosen = list(dict.fromkeys(play for play, _ in best))
        deeper = dict(zip(chosen, self.after_play(chosen, depth - 1), strict=True))
        return [deeper[play] for play, _ in best]

    def _shortlists(self, board: bytes) -> list[list[bytes]]:
        """For each roll, the plays that the scout likes."""
        by_roll = [plays(board, roll) for roll in ROLLS]
        if is_bearoff(board) and sum(board) <= 16:
            return by_roll  # short bear-offs turn on single pips, which is too fine for the scout
        everything = [play for options in by_roll for play in options]
        points = iter(self.networks.scout.points(everything, self.gammons))
        shortlists = []
        for options in by_roll:
            ranked = sorted(zip(islice(points, len(options)), options, strict=True), reverse=True)
            enough = ranked[0][0] - SHORTLIST_MARGIN
            shortlists.append([play for value, play in ranked[:SHORTLIST] if value > enough])
        return shortlists


def _mean(by_roll: "islice[Equities]") -> Equities:
    return Equities(*(sum(map(mul, column, WAYS)) / 36 for column in zip(*by_roll, strict=True)))


def _revised(values: list[Equities], deeper: dict[int, Equities]) -> list[Equities]:
    """Put in the deeper values. The other plays stay as far behind the best as they were.

    Depths do not quite agree, and no play should come first only because it was not looked at.
    """
    old = [max(column) for column in zip(*values, strict=True)]
    new = [max(column) for column in zip(*deeper.values(), strict=True)]
    return [
        deeper.get(n)
        or Equities(*(now - (was - own) for own, was, now in zip(play, old, new, strict=True)))
        for n, play in enumerate(values)
    ]
