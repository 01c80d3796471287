"""A win is worth a point, and a draw half of one. Equal points share a place."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from boxgames_core.classroom.tournament.schedule import Pairing, Player


@dataclass(frozen=True)
class Standing:
    player: Player
    place: int
    won: int
    drawn: int
    lost: int

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


def standings(players: Iterable[Player], pairings: Iterable[Pairing]) -> list[Standing]:
    """The best first. Within a place, the players keep their order."""
    games = Counter((who, p.points(who)) for p in pairings if p.counts for who in p.players)
    points = {who: games[who, 1] + games[who, 0.5] / 2 for who in players}
    ranked = sorted(points, key=lambda who: -points[who])
    scores = [points[who] for who in ranked]
    return [
        Standing(who, scores.index(points[who]) + 1, games[who, 1], games[who, 0.5], games[who, 0])
        for who in ranked
    ]
