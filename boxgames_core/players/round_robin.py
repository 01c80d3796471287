"""Lets every bot play every other, and shows who beats whom."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import index
from typing import TYPE_CHECKING, Any

from boxgames_core.core.position import AnyPosition, check_start
from boxgames_core.players.arena import check_match, names_of, play_match
from boxgames_core.players.bots import Bot
from boxgames_core.players.cross_table import cross_table
from boxgames_core.players.progress import Progress
from boxgames_core.players.ranking import Standing, match_seed, ranked, ranking_table
from boxgames_core.players.report import Report, aligned, html_cells, html_report
from boxgames_core.text import Text, known_language

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def round_robin(
    position: AnyPosition,
    bots: Sequence[Bot] | Mapping[str, Bot],
    games: int = 100,
    seed: int | None = None,
    *,
    language: str = "en",
    progress: bool | Callable[[int, int], object] = True,
) -> "RoundRobin":
    """Every pair of bots plays `games` games in the arena; with three seats, every three.

    >>> from boxgames_core import TicTacToe, bots
    >>> result = round_robin(TicTacToe(), [bots.random, bots.fair, bots.strong], games=40, seed=1)
    >>> list(result.scores), len(result.rows())
    (['strong', 'fair', 'random'], 120)
    """
    check_start(position)
    if not isinstance(bots, Mapping):
        listed = [bots] if callable(bots) else list(bots)
        bots = dict(zip(names_of(listed), listed, strict=True))
    if len(bots) < position.players:
        raise ValueError(f"This game needs at least {position.players} bot(s), not {len(bots)}.")
    matches = {
        tuple(map(str, group)): [bots[name] for name in group]
        for group in combinations(bots, position.players)
    }
    for group in matches.values():
        check_match(position, group, games)
    seed = secrets.randbelow(1_000_000) if seed is None else index(seed)
    language = known_language(language)
    with Progress(progress, games * len(matches), language) as shown:
        reports = [
            play_match(position, group, names, games, match_seed(seed, names), shown)
            for names, group in matches.items()
        ]
    return RoundRobin(tuple(reports), seed, language)


@dataclass(frozen=True, repr=False)
class RoundRobin:
    reports: tuple[Report, ...]
    """The arena's report on each match."""
    seed: int
    language: str = "en"

    @property
    def scores(self) -> dict[str, float]:
        """Each bot's share of games won, a draw counting half. The best comes first."""
        return {standing.name: standing.score for standing in self._standings()}

    def rows(self) -> list[dict[str, Any]]:
        """A row for each game, for pandas or csv: that of the arena, after its match's number."""
        return [
            {"match": match, **row}
            for match, report in enumerate(self.reports)
            for row in report.rows()
        ]

    def against(self, bot: str, other: str) -> float:
        """A bot's share of its games with another. Those that both or neither lost count half."""
        shares = [
            (1 + game.lost[report.names.index(other)] - game.lost[report.names.index(bot)]) / 2
            for report in self.reports
            if bot != other and bot in report.names and other in report.names
            for game in report.played
        ]
        if not shares:
            names = list(self.scores)
            raise ValueError(f"{bot!r} and {other!r} did not play each other. The bots: {names}.")
        return sum(shares) / len(shares)

    def cross_table(self, ax: "Axes | None" = None) -> "Axes":
        """Draw how each bot did against each other one. Without `ax`, in a new pyplot figure."""
        if len(self.reports[0].names) == 1:
            raise ValueError("In a game for one, no bots meet: there is no cross table.")
        return cross_table(ax, list(self.scores), self.against, self.language)

    def explain(self, language: str | None = None) -> str:
        """The ranking as plain text."""
        language = language or self.language
        table = aligned(self._table(language), left=1)
        return "\n".join([table, "", *self._findings(language), *self._faults(language)])

    def __repr__(self) -> str:
        return self.explain()

    def _repr_html_(self) -> str:
        language = self.language
        rows = [html_cells(row, 1, heading=not i) for i, row in enumerate(self._table(language))]
        return html_report(rows, self._findings(language), self._faults(language), language)

    def _standings(self) -> list[Standing]:
        return ranked((report.names, report.played) for report in self.reports)

    def _table(self, language: str) -> list[list[str]]:
        return ranking_table(self._standings(), len(self.reports[0].names), language)

    def _findings(self, language: str) -> list[str]:
        games = sum(report.games for report in self.reports)
        played = Text("arena.played", count=games, seed=str(self.seed))
        findings = [played, Text("tournament.key")]
        if any(len(report.names) > 2 and any(report.forfeits) for report in self.reports):
            findings.append(Text("arena.spoilt"))
        return [finding.say(language) for finding in findings]

    def _faults(self, language: str) -> list[str]:
        return [each.faults[0].explain(language) for each in self._standings() if each.faults]
