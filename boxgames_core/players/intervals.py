"""How sure an average over games is, when the games come in rounds that share their luck."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

_Z = 1.959964  # 95 % of a normal distribution lie within this many standard deviations


class Interval(NamedTuple):
    """Where the true value lies, with 95 % confidence."""

    low: float
    high: float


def interval(values: Sequence[float], round_size: int, worst: float, best: float) -> Interval:
    """The 95 % interval for the mean of one value a game.

    Games with the same dice are not independent, but rounds are, so the spread is measured
    between rounds. As Agresti and Coull do for a proportion, we add two imagined rounds of the
    `worst` value and two of the `best`: ten wins in ten games do not prove that a bot never loses.
    """
    rounds = [values[i : i + round_size] for i in range(0, len(values), round_size)]
    rounds += 2 * [[worst] * round_size, [best] * round_size]
    games = sum(map(len, rounds))
    mean = sum(map(sum, rounds)) / games
    spread = sum((sum(one) - mean * len(one)) ** 2 for one in rounds)
    margin = _Z * sqrt(spread * len(rounds) / (len(rounds) - 1)) / games
    return Interval(mean - margin, mean + margin)


def share_interval(values: Sequence[float], round_size: int) -> Interval:
    """For values from 0 to 1, such as won or not."""
    low, high = interval(values, round_size, 0, 1)
    return Interval(max(low, 0.0), min(high, 1.0))


def points_interval(values: Sequence[float], round_size: int) -> Interval:
    """For points won or lost. The imagined rounds are played for a typical stake."""
    if round_size == 1:
        return share_interval(values, 1)
    stake = max(1.0, sqrt(sum(value**2 for value in values) / len(values)))
    return interval(values, round_size, -stake, stake)
