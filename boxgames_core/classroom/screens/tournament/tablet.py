"""A tournament on a pupil's tablet: their game while it runs, and else how they stand."""

from collections.abc import Iterator
from dataclasses import dataclass

from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.screens.stage import Stage
from boxgames_core.classroom.screens.tournament import pictures
from boxgames_core.classroom.screens.tournament.parts import Parts, in_halves
from boxgames_core.classroom.tournament import bots, keeping, matchmaking, tournament
from boxgames_core.classroom.tournament.clocks import MOST_MISSED
from boxgames_core.classroom.tournament.schedule import COMPUTER, Pairing
from boxgames_core.scene.markup import Markup, join, tag


def own_part(stage: Stage, block: Block) -> Markup:
    cup = tournament.of(stage.room, block)
    own = _Own(cup, cup.names(), stage.who)
    last = next(reversed(cup.schedule.of(stage.who)), None)
    playing = next((p for p in cup.schedule.of(stage.who) if p.is_live), None)
    if playing:
        return join(own.strip(playing), stage.board(keeping.part(cup.id, playing.number)))
    return own.between_games(last)


@dataclass(frozen=True)
class _Own(Parts):
    who: int

    def strip(self, pairing: Pairing) -> Markup:
        """It keeps its height, so the board below never moves under a finger."""
        seat, name = pairing.players.index(self.who), self._against(pairing)
        missed = self.cup.contest(pairing.number).missed[seat]
        words = self.say("you.against", name=name)
        if self.cup.has_rounds:
            words = self.say("you.round", round=pairing.round, name=name)
        if missed:
            words = self.say("you.missed.last" if missed >= MOST_MISSED else "you.missed")
        own, others = self.clock(pairing, seat), self.clock(pairing, 1 - seat)
        whose = tag("small", self.say("you.time" if own else "you.their_time"))
        clock = tag("span", whose, own or others, data_own=bool(own)) if own or others else None
        return tag("p", tag("span", words), clock, class_="cup-strip", data_missed=bool(missed))

    def _against(self, pairing: Pairing) -> str:
        other = pairing.opponent(self.who)
        return self.say("computer.against") if other == COMPUTER else self.names[other]

    def between_games(self, last: Pairing | None) -> Markup:
        if self.cup.schedule.is_over:
            news = join(
                tag("h1", self.say("you.over")),
                self._standing(),
                self._result(last, "p") if last else None,
            )
        else:
            news = join(
                self._result(last, "h1") if last else tag("h1", self.cup.block.title),
                self._standing(),
                tag("p", self._next(), class_="cup-next", role="status"),
                None if last else self.rules(),
            )
        words = tag("div", news, self._number(), self._own_bot())
        picture = self._last_board(last) if last else None
        return tag("div", words, picture, class_="cup cup-between", data_key="between")

    def _last_board(self, pairing: Pairing) -> Markup:
        names, seat = [self.names[who] for who in pairing.players], pairing.players.index(self.who)
        drawn = pictures.picture(self.cup, pairing.number, names, pictures.SMALL, seat)
        return tag("div", drawn, class_="cup-picture")

    def _result(self, pairing: Pairing, element: str) -> Iterator[Markup]:
        name = self.names[pairing.opponent(self.who)]
        if not pairing.counts:
            yield tag(element, self.say("you.void" if pairing.ending else "judging"))
            return
        outcome = keeping.OUTCOMES[pairing.share(self.who)]
        headline = self.say(f"you.{outcome}", name=self._against(pairing))
        if outcome == "lost" and COMPUTER in pairing.players:
            headline = self.say("you.lost.computer")
        yield tag(element, headline, data_outcome=outcome)
        if how := self.cup.contest(pairing.number).conceded:
            yield tag("p", self.say(how, name=name) if outcome == "won" else self.say(f"you.{how}"))
        elif pairing.ending == "time":
            yield tag("p", self.say(f"you.time.{outcome}", name=name))
        elif pairing.ending != "played":
            is_race = self.cup.is_race and pairing.ending == "judged"
            yield tag("p", self.say("you.judged.race" if is_race else f"you.{pairing.ending}"))

    def _standing(self) -> Markup | None:
        rows = self.cup.standings()
        if not (own := next((row for row in rows if row.player == self.who and row.games), None)):
            return None
        unit = "you.one_point" if 0 < abs(own.points) <= 1 else "you.points"
        return tag(
            "p",
            tag("strong", self.say("you.place", place=own.place, total=len(rows))),
            tag("span", self.say(unit, points=in_halves(own.points))),
            class_="cup-own",
        )

    def _next(self) -> str:
        cup, schedule = self.cup, self.cup.schedule
        if not schedule.round:
            return self.say("you.soon")
        is_late = cup.live() and not matchmaking.in_this_round(schedule, self.who)
        return self.say("you.wait.round" if cup.has_rounds and not is_late else "you.wait.opponent")

    def _number(self) -> Markup | None:
        if self.cup.shows_names:
            return None
        number = self.cup.number_of(self.who)
        return tag("p", self.say("you.number", number=number), class_="cup-aside")

    def _own_bot(self) -> Markup | None:
        cup = self.cup
        if cup.schedule.is_over or not (built := bots.built(cup.room, self.who, cup.start.game)):
            return None
        is_in = bool((bot := cup.bot(built.id)) and not bots.is_out(cup.schedule, bot))
        label = self.say("you.bot.withdraw" if is_in else "you.bot.enter")
        own = next((row for row in cup.standings() if row.player == built.id and row.games), None)
        state = self.say("you.bot.place", place=own.place) if own else self.say("you.bot.is_in")
        button = self.button("own bot", label, on=not is_in)
        return tag("div", tag("p", state) if is_in else None, button, class_="cup-own-bot")
