"""Adds up the matches of several bots, and ranks them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from zlib import crc32

from boxgames_core.players.bot_game import Fault, Score
from boxgames_core.players.intervals import share_interval
from boxgames_core.players.report import between
from boxgames_core.text import Text, number


@dataclass
class Standing:
    """One bot's games. A win scores 1 and a draw a half."""

    name: str
    scores: list[float] = field(default_factory=list)
    points: float = 0.0
    faults: list[Fault] = field(default_factory=list)

    @property
    def score(self) -> float:
        return sum(self.scores) / len(self.scores)


def match_seed(seed: int, names: Iterable[str]) -> int:
    """A pair's luck stays the same when another bot is added."""
    return crc32(ascii([seed, *names]).encode())


def ranked(matches: Iterable[tuple[Sequence[str], Sequence[Score]]]) -> list[Standing]:
    """From each match's names and games, the best bot first."""
    standings: dict[str, Standing] = {}
    for names, scores in matches:
        for bot, name in enumerate(names):
            standing = standings.setdefault(name, Standing(name))
            for score in scores:
                standing.scores.append(1 if score.won[bot] else 0 if score.lost[bot] else 0.5)
                standing.points += score.points[bot]
                if score.fault and score.culprit == bot:
                    standing.faults.append(score.fault)
    return sorted(standings.values(), key=lambda standing: -standing.score)


def ranking_table(standings: Sequence[Standing], players: int, language: str) -> list[list[str]]:
    """The headings, and then a row for each bot. Its name is in column 1."""
    headings = (
        *(Text("tournament.place"), Text("arena.bot"), Text("tournament.score")),
        *(Text("arena.interval"), Text("arena.wins"), Text("tournament.draws")),
        *(Text("arena.points"), Text("tournament.forfeits")),
    )
    return [[heading.say(language) for heading in headings]] + [
        [
            str(1 + sum(other.score > standing.score for other in standings)),
            standing.name,
            number(standing.score, language, ".1%"),
            between(share_interval(standing.scores, players), language, ".1%"),
            number(standing.scores.count(1), language),
            number(standing.scores.count(0.5), language),
            number(standing.points / len(standing.scores), language, "+z.2f"),
            number(len(standing.faults), language),
        ]
        for standing in standings
    ]
