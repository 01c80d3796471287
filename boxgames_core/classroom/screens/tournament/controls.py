"""The teacher's buttons for a tournament, on the projector and in their own view alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from boxgames_core.classroom.activities.sending import puzzles
from boxgames_core.classroom.screens.controls import command
from boxgames_core.classroom.screens.tournament.parts import Parts
from boxgames_core.classroom.tournament import bots
from boxgames_core.classroom.tournament.schedule import EnteredBot
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.text import Text, say

_SECONDS = (15, 30, 60, 120, 300)


@dataclass(frozen=True)
class Controls(Parts):
    def leading(self, base: str) -> Markup:
        """The way on. What cuts a game short asks first."""
        cup, schedule = self.cup, self.cup.schedule
        round, running = schedule.round, schedule.running()
        if schedule.is_over:
            plan = cup.room.plan
            href = f"{base}{plan.language}/classes/{plan.code}/games.csv?tournament={cup.id}"
            link = {"href": href, "download": "", "data_games": True}
            return tag("a", self.say("games.csv"), class_="button", **link)
        if not round:
            return self.button("round", self.say("start"), "go", round=1)
        end = self.asking("end", "end.sure" if running else "end.sure.idle")
        if not cup.has_rounds:
            return end
        if running:
            return join(end, self.asking("end round", "judging.how", round=round))
        return join(end, self.button("round", self.say("next"), "go", round=round + 1))

    def asking(self, what: str, warning: str, **more: object) -> Markup:
        key = what.replace(" ", "_")
        sure = (
            tag("p", self.say(warning)),
            self.button(what, self.say(f"{key}.yes"), "gold", **more),
        )
        return self.folded(f"{key} {more}", self.say(key), sure)

    def folded(self, key: str, label: str, content: Child) -> Markup:
        summary = tag("summary", label, class_="button")
        return tag("details", summary, tag("div", content), class_="cup-folded", data_key=key)

    def names_switch(self) -> Markup:
        label = Text("class.bar.names.off" if self.cup.shows_names else "cup.names.on")
        return self.button(
            "names", label.say(self.cup.room.plan.language), on=not self.cup.shows_names
        )

    def settings(self) -> Markup:
        return tag("div", self._settings(), class_="cup-settings")

    def _settings(self) -> Iterator[Markup]:
        cup, language = self.cup, self.cup.room.plan.language

        def group(title: str, *content: Child) -> Markup:
            return join(tag("h3", self.say(title)), tag("div", content, class_="cup-choice"))

        def choice(is_chosen: bool, what: str, label: str, **more: object) -> Markup:
            message = {"do": "tournament", "of": cup.id, "what": what, **more}
            return command(message, label, class_="button", aria_pressed=is_chosen or "false")

        if not cup.schedule.round:
            ways = {True: self.say("rounds"), False: self.say("free")}
            chosen = cup.has_rounds
            yield group("way", (choice(on == chosen, "rounds", ways[on], on=on) for on in ways))
        if option := puzzles(cup.game):
            chosen_name = cup.game.board.choices(cup.start).get(option.name)
            names = option.choices.items()
            row = (choice(n == chosen_name, "puzzle", say(w, language), name=n) for n, w in names)
            yield group("puzzle", row)
        now = cup.setting("seconds")
        times = {s: self.say("seconds", seconds=s) for s in sorted({*_SECONDS, now})}
        yield group("clock", (choice(s == now, "clock", times[s], seconds=s) for s in times))
        entered = [bot for bot in cup.schedule.bots if bots.has_owner(cup.room, bot)]
        offered = self.say("bots.built", count=(count := len(cup.bots_on_offer())))
        if entered or count:
            listed = tag("ul", map(self._bot, entered), class_="cup-bots")
            yield group("bots", self.button("built bots", offered) if count else None, listed)

    def _bot(self, bot: EnteredBot) -> Markup:
        if bots.is_out(self.cup.schedule, bot):
            state = tag("small", self.say("bots.withdrawn" if bot.is_withdrawn else "bots.out"))
        elif not self.cup.is_here(bot.id):
            state = tag("small", self.say("bots.no_kernel"))
        else:
            state = self.button("withdraw", self.say("bots.withdraw"), bot=bot.id)
        return tag("li", tag("span", self.names[bot.id]), state)
