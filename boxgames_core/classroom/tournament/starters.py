"""How often did the starter win, and was that luck?"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import Any

from boxgames_core.players.intervals import Interval
from boxgames_core.text import Text

UNLIKELY = 0.05


@dataclass(frozen=True)
class StarterWins:
    """The starters' results in the games that the players finished by themselves."""

    won: int
    drawn: int
    lost: int
    left_out: int
    """Games that were judged or forfeited, or in which the computer stood in."""

    @property
    def decided(self) -> int:
        return self.won + self.lost

    @property
    def p(self) -> float:
        """How often a fair coin splits the decided games at least as unevenly, either way."""
        return min(2 * _at_most(min(self.won, self.lost), self.decided, 0.5), 1.0)

    @property
    def interval(self) -> Interval:
        """Clopper and Pearson's for the starter's share of decided games. It agrees with `p`."""
        return Interval(1 - _highest(self.lost, self.decided), _highest(self.won, self.decided))

    def sentences(self) -> list[Text]:
        aside = [Text("cup.luck.drawn", count=self.drawn)] * bool(self.drawn)
        aside += [Text("cup.luck.left_out", count=self.left_out)] * bool(self.left_out)
        if not self.decided:
            return [Text("cup.luck.none"), *aside]
        how_often = Text("cup.luck.p" if self.p >= 0.01 else "cup.luck.p.small", p=self.p)
        won = Text("cup.luck.won", won=self.won, count=self.decided, share=self.won / self.decided)
        if self.decided == 1:
            return [won, Text("cup.luck.single"), *aside]
        return [
            won,
            Text("cup.luck.even") if abs(self.won - self.lost) <= 1 else how_often,
            Text("cup.luck.unlikely" if self.p < UNLIKELY else "cup.luck.likely"),
            Text("cup.luck.interval", low=self.interval.low, high=self.interval.high),
            *aside,
        ]

    def explain(self, language: str = "en") -> str:
        return " ".join(sentence.say(language) for sentence in self.sentences())


def starter_wins(rows: Iterable[Mapping[str, Any]]) -> StarterWins:
    """Of a tournament's rows. A race has no starter."""
    games = Counter(
        row["value"] if row["ending"] == "played" and not row["stand_ins"] else "left out"
        for row in rows
        if row["starter"] is not None
    )
    return StarterWins(games["won"], games["drawn"], games["lost"], games["left out"])


def _at_most(wins: int, games: int, chance: float) -> float:
    return sum(comb(games, n) * chance**n * (1 - chance) ** (games - n) for n in range(wins + 1))


@lru_cache(maxsize=64)
def _highest(wins: int, games: int) -> float:
    """The highest chance to win at which so few wins are not yet unlikely."""
    low, high = 0.0, 1.0
    for _ in range(20):
        middle = (low + high) / 2
        is_too_high = _at_most(wins, games, middle) < UNLIKELY / 2
        low, high = (low, middle) if is_too_high else (middle, high)
    return high
