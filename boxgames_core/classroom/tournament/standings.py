"""Who is ahead. Equal points share a place."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from boxgames_core.classroom.tournament.schedule import Pairing, Player


@dataclass(frozen=True)
class Standing:
    player: Player
    place: int
    points: float
    won: int
    drawn: int
    lost: int

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


def standings(players: Iterable[Player], pairings: Iterable[Pairing]) -> list[Standing]:
    """The best first. Within a place, players keep their order. Those without a game come last."""
    games, points = Counter[tuple[Player, float]](), defaultdict[Player, float](float)
    for pairing in pairings:
        for who in pairing.players if pairing.counts else ():
            games[who, pairing.share(who)] += 1
            points[who] += pairing.points(who)
    merit = {who: (who not in points, -points.get(who, 0)) for who in players}
    ranked = sorted(merit, key=merit.__getitem__)
    scores = [merit[who] for who in ranked]
    return [
        Standing(
            who, scores.index(merit[who]) + 1, points[who], *(games[who, n] for n in (1, 0.5, 0))
        )
        for who in ranked
    ]
