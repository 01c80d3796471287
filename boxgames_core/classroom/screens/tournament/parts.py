"""What all three screens show of a tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from boxgames_core.classroom.screens.controls import command
from boxgames_core.classroom.tournament import results
from boxgames_core.classroom.tournament.clocks import MOST_MISSED
from boxgames_core.classroom.tournament.schedule import HIGHEST_STAKE, Pairing, Player
from boxgames_core.classroom.tournament.standings import Standing
from boxgames_core.classroom.tournament.starters import starter_wins
from boxgames_core.classroom.tournament.tournament import Tournament
from boxgames_core.scene.markup import Child, Markup, tag
from boxgames_core.text import Text


def in_halves(points: float) -> str:
    """
    >>> in_halves(0), in_halves(0.5), in_halves(2.5), in_halves(-4)
    ('0', '½', '2½', '−4')
    """
    return f"{int(points) or ''}½" if points % 1 else str(int(points)).replace("-", "−")


@dataclass(frozen=True)
class Parts:
    cup: Tournament
    names: Mapping[Player, str]

    def say(self, key: str, /, **values: object) -> str:
        return Text(f"cup.{key}", **values).say(self.cup.room.plan.language)

    def button(self, what: str, label: str, kind: str = "", **more: object) -> Markup:
        message = {"do": "tournament", "of": self.cup.id, "what": what, **more}
        return command(message, label, class_=f"button {kind}".strip(), data_cup=what)

    def stage(self) -> str:
        """How far the tournament is."""
        schedule, running = self.cup.schedule, len(self.cup.schedule.running())
        if schedule.is_over:
            return self.say("judging" if running else "over")
        if not schedule.round:
            return self.say("ready", count=len(self.cup.available()))
        if not self.cup.has_rounds:
            return self.say("running", count=running) if running else self.say("pairing")
        key = "round.running" if running else "round.over"
        return self.say(key, round=schedule.round, count=running)

    def rules(self) -> Markup:
        cup = self.cup
        lines = (
            self.say("rounds.how" if cup.has_rounds else "free.how"),
            self.say("race.how") if cup.is_race else "",
            self.say("stakes.how", most=HIGHEST_STAKE)
            if cup.has_stakes
            else self.say("points.how"),
            self.say("clock.how", seconds=cup.setting("seconds"), most=MOST_MISSED),
        )
        return tag("ul", (tag("li", line) for line in lines if line), class_="cup-rules")

    def on_show(self) -> list[Pairing]:
        """A round's games, or else each player's latest."""
        schedule = self.cup.schedule
        if self.cup.has_rounds:
            return [p for p in schedule.pairings if p.round == schedule.round]
        latest = {who: p for p in schedule.pairings for who in p.players}
        return [
            p for p in schedule.pairings if not p.ending or all(latest[w] is p for w in p.players)
        ]

    def standings(self, rows: Sequence[Standing], own: Player | None = None) -> Markup:
        def row(each: Standing) -> Markup:
            return tag(
                "li",
                tag("small", f"{each.place}." if each.games else "–"),
                tag("span", self.names[each.player]),
                tag("b", in_halves(each.points)),
                data_place=each.points > 0 and each.place,
                aria_current=each.player == own,
            )

        return tag("ol", map(row, rows), class_="cup-standings", aria_label=self.say("standings"))

    def clock(self, pairing: Pairing, seat: int) -> Markup | None:
        """class_tournament.js counts it down."""
        left = self.cup.clocks.left((pairing.number, seat), self.cup.room.clock())
        if left is None or isinstance(pairing.players[seat], str):
            return None
        return tag("time", ceil(left), class_="cup-clock", data_seconds=ceil(left))

    def ending(self, pairing: Pairing) -> str:
        """Nothing for a game that runs or was played out."""
        if pairing.ending in ("judged", "time", "fault", "void"):
            return self.say(f"ending.{pairing.ending}")
        if not pairing.ending and pairing.is_stopped:
            return self.say("ending.judging")
        contest, names = self.cup.contest(pairing.number), [self.names[w] for w in pairing.players]
        if contest.conceded and pairing.winner is not None:
            return self.say(contest.conceded, name=names[1 - pairing.winner])
        late = [name for name, missed in zip(names, contest.missed, strict=True) if missed]
        return self.say("ending.stood_in", names=late) if late else ""

    def luck(self) -> Child:
        if self.cup.is_race:
            return None
        sentences = starter_wins(results.games(self.cup)).sentences()
        first, *others = (each.say(self.cup.room.plan.language) for each in sentences)
        return tag(
            "section",
            tag("h3", self.say("luck")),
            tag("p", tag("strong", first)),
            (tag("p", each) for each in others),
            class_="cup-luck",
        )
