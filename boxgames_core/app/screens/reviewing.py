"""Steps through a game, with a graph of the chances and the worst moves explained."""

from dataclasses import replace
from functools import partial
from typing import Any

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens import coaching, sharing
from boxgames_core.app.screens.screen import Navigation, Screen
from boxgames_core.app.screens.set_up import entry
from boxgames_core.core.advice import Tally
from boxgames_core.core.position import CHANCE, AnyPosition, open_moves
from boxgames_core.games import game_of
from boxgames_core.records import links
from boxgames_core.records.record import Record
from boxgames_core.scene import charts, icons
from boxgames_core.scene.page import Control, Note, Page, Section
from boxgames_core.table import tutor
from boxgames_core.table.table import Table
from boxgames_core.text import Text

BATCH = 4
"""Moves judged in one job: so few that nobody's opponent waits long for a process to think in."""
UPDATES = 20
"""How often the graph grows at most. It is as long as the game, and is sent whole each time."""
WORST = 3


def _judge(turns: list[tuple[AnyPosition, Any]]) -> list[tuple[float, tutor.Verdict | None]]:
    return [
        (tutor.prospects(position), tutor.judge_move(position, move)) for position, move in turns
    ]


class Reviewing(Screen):
    def __init__(
        self,
        navigation: Navigation,
        record: Record,
        *,
        in_match: bool = False,
        step: int = 0,
        seat: int | None = None,
    ) -> None:
        game = game_of(record.position)
        super().__init__(navigation, game, game.board(record.start.view(0)))
        self.record, self.positions, self.in_match = record, record.positions, in_match
        self.stops = [i for i, p in enumerate(self.positions[:-1]) if p.turn != CHANCE]
        """The index of each move by a player, and last that of the final position."""
        self.stops.append(len(record.moves))
        self.chances: list[float] = []
        self.verdicts: list[tutor.Verdict | None] = []
        self.tally: Tally | None = None
        self.charted = 0
        """How many moves the graph shows."""
        table = navigation.in_hand()
        self.table = table if table and table.record is record else None
        self.people = (self.table and self.table.people) or range(record.position.players)
        self.people = self.people if seat is None else [seat]
        self._link = "" if self.table else links.game_link(record).partition("=")[2]
        self._go(min(step, len(self.stops) - 1))

    def bookmark(self) -> str:
        return f"#{'match' if self.in_match else 'review'}={self.now}.{self._link}"

    def _hangs_on_the_score(self, step: int) -> bool:
        """A bet is another matter in a match than in a game for points."""
        position = self.positions[self.stops[step]]
        return self.in_match and self.game.board.without_betting(position) is not None

    def _go(self, step: int) -> None:
        self.now, self.showing_best, self.note = step, False, None
        self.shown = self.record.upto(self.stops[step])
        turn = self.positions[self.stops[step]].turn
        self.seat = turn if self.game.board.secrets and turn != CHANCE else self.people[0]
        self.board = self.game.board(self.positions[self.stops[step]].view(self.seat))

    def _play_on(self) -> None:
        count = self.stops[self.now]
        table = self.table and self.table.branch(count)
        self.navigation.play(table or self.navigation.table_for(self.record.upto(count)), keep=True)

    def shown_record(self) -> Record:
        return self.shown

    def job(self) -> Job | None:
        done = len(self.chances)
        if done == len(self.stops):
            return None
        turns = [(self.positions[i], self._move_at(i)) for i in self.stops[done : done + BATCH]]
        return Job(done, self._judged, partial(_judge, turns))

    def _move_at(self, index: int) -> Any | None:
        return self.record.moves[index] if index < len(self.record.moves) else None

    def _judged(self, results: list[tuple[float, tutor.Verdict | None]]) -> None:
        for step, (chance, verdict) in enumerate(results, len(self.chances)):
            self.chances.append(chance)
            self.verdicts.append(None if self._hangs_on_the_score(step) else verdict)
        if len(self.chances) >= min(self.charted + len(self.stops) / UPDATES, len(self.stops)):
            self.charted = len(self.chances)
        if len(self.chances) == len(self.stops):
            played = zip(self.positions, self.record.moves, strict=False)
            self.tally = self.game.coach.tally([move for p, move in played if p.turn == CHANCE])

    def page(self) -> Page:
        index, last = self.stops[self.now], len(self.stops) - 1
        position = self.positions[index]
        look = replace(self.look(seat=self.seat), names=self.names(self.record))
        page = Page(
            Text("review.title", game=self.game.title),
            "paused" if len(self.chances) > last else "waiting",
            self.scene(look),
            self.players(position, look),
            note=self.note,
            buttons=[self._leaf("previous", -1), self._leaf("next", 1)],
            tools=self._tools(),
            extras=self._findings(),
        )
        if self.now == last:
            outcome = position.outcome()
            ending = self.board.ending(outcome, look) if outcome else Text("review.unfinished")
            if (result := self.record.result) and result.winners:
                names = [look.names[seat] for seat in result.winners]
                ending = Text("review.result", name=names, count=result.points)
            return replace(page, headline=Text("review.end"), prompt=ending)
        move = self.record.moves[index]
        played = Text(
            "review.played", name=look.names[position.turn], move=self.board.move_words(move)
        )
        verdict = self.verdicts[self.now] if self.now < len(self.verdicts) else None
        move = verdict.best.move if verdict and self.showing_best else move
        arrows = self.board.arrows(move) if move in open_moves(position) else ()
        return replace(
            page,
            scene=replace(self.scene(look), arrows=arrows),
            headline=Text("review.move", number=self.now + 1, total=last),
            prompt=played,
            note=self.note or self._comment(verdict),
        )

    def _comment(self, verdict: tutor.Verdict | None) -> Note | None:
        if not verdict:
            return Note([Text("review.by_score")]) if self._hangs_on_the_score(self.now) else None
        if self.showing_best:
            return Note(coaching.best_move(self.board, verdict.best), "hint")
        if verdict.mistake:
            return Note([Text("review.mistake"), coaching.reasons(verdict.played)], "wrong")
        return Note([coaching.reasons(verdict.played)])

    def _leaf(self, name: str, way: int) -> Control:
        go = partial(self._go, self.now + way) if 0 <= self.now + way < len(self.stops) else None
        icon = icons.NEXT if way > 0 else icons.PREVIOUS
        return Control(name, Text(f"review.{name}"), go, icon, steps=True)

    def _seat_at(self, step: int) -> int:
        return self.positions[self.stops[step]].turn

    def _tools(self) -> list[Control]:
        mistakes = [step for step, v in enumerate(self.verdicts) if v and v.mistake]
        later = [s for s in mistakes if s > self.now and self._seat_at(s) in self.people]
        onward = partial(self._go, later[0]) if later else None
        toggle = partial(setattr, self, "showing_best", not self.showing_best)
        best = toggle if self.now in mistakes else None
        play_on = None if self.positions[self.stops[self.now]].outcome() else self._play_on
        return [
            Control("best", Text("review.best"), best, icons.HINT, chosen=self.showing_best),
            Control("next-mistake", Text("review.next_mistake"), onward, icons.CLOSE),
            Control("play-on", Text("review.play_on"), play_on, icons.AGAIN),
            *self.back_to_game(),
        ]

    def _findings(self) -> list[Section]:
        language, names, steps = self.visitor.language, self.names(self.record), len(self.stops)
        chances, verdicts = self.chances[: self.charted], self.verdicts[: self.charted]
        mistakes = {step: v for step, v in enumerate(verdicts) if v and v.mistake}
        own = [step for step in mistakes if self._seat_at(step) in self.people]
        seat = self.people[0] if len(names) == 2 else 0
        chances = [1 - chance for chance in chances] if seat else chances
        chart = charts.chances_chart(chances, steps, self.now, own, language)
        title = Text("review.chances", name=names[seat]) if names[1:] else Text("review.winnable")
        sections = [Section(title, [Text("review.draw")] if 0.5 in chances else [], picture=chart)]
        if self.charted < steps:
            return [*sections, Section(lines=[Text("review.busy", done=self.charted / steps)])]

        worst = [
            Control(
                f"mistake{step}",
                Text("review.entry", number=step + 1, name=names[self._seat_at(step)]),
                partial(self._go, step),
                chosen=step == self.now,
            )
            for step in sorted(own, key=lambda step: -mistakes[step].loss)[:WORST]
        ]
        sections.append(
            Section(Text("review.worst"), [] if worst else [Text("review.none")], worst)
        )
        if tally := self.tally:
            chart = charts.tally_chart(tally, language)
            sections.append(Section(tally.title, [Text("review.tally")], picture=chart))
        return sections

    def menu(self) -> list[Control]:
        position = self.positions[self.stops[self.now]]
        is_over = self.record.position.outcome() is not None
        table = Table(Record(position), (), open_secrets=is_over)
        entries = sharing.menu_entries(self.navigation, self.record, position)
        return [*entries, *entry.controls(self.navigation, table)]
