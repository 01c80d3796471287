"""A game on one device: whose turn it is, the curtain, the computer's moves and the ending."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens import endings, secrecy, sharing
from boxgames_core.app.screens.at_table import AtTable
from boxgames_core.app.screens.new_game import NewGame, open_switch, seat_words
from boxgames_core.app.screens.screen import Navigation
from boxgames_core.app.screens.set_up import entry
from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import CHANCE, Outcome
from boxgames_core.scene import icons
from boxgames_core.scene.board import Look
from boxgames_core.scene.page import Control, Note, Page, Player
from boxgames_core.table import tutor
from boxgames_core.table.table import Table
from boxgames_core.text import Text


class Playing(AtTable):
    def __init__(self, navigation: Navigation, table: Table) -> None:
        super().__init__(navigation, table, next(iter(table.people), 0))
        self.unveiled = False
        self._changed(roll=True)

    def _changed(self, *, roll: bool) -> None:
        if self.table.chance_is_due() and (roll or self.game.board.secrets):
            self.table.let_chance_move()
        if self.table.open_secrets and self.table.position.turn in self.table.people:
            self.seat = self.table.position.turn
        self.bot_failed = False
        self.fatal: list[int] | None = None
        """For a lost puzzle, once it is known: the index of the move that lost it, if any did."""
        self.waited = False
        self._start_afresh()

    @property
    def curtain(self) -> bool:
        """Whether no rack may show, because nobody has said that they alone are looking."""
        table, turn = self.table, self.table.position.turn
        passed_on = turn in table.people and turn != self.seat
        return table.needs_curtain and (passed_on or not self.unveiled)

    @property
    def active(self) -> bool:
        held_up = self.held or self.curtain or self._routine() is not None
        return self.table.waits_for_person(self.table.position) and not held_up

    def _routine(self) -> Any | None:
        """A move that the table makes for the player."""
        return self.board.routine() if (move := self.table.foregone()) is None else move

    def holder(self) -> int:
        turn = self.table.position.turn
        return turn if turn in self.table.people[1:] else 0

    # What people do

    def _make(self, move: Any, *, roll: bool = True) -> None:
        caught = self.table.play(move)
        self._changed(roll=roll)
        self._tell_of(caught)

    def _tell_of(self, caught: Sequence[int]) -> None:
        if caught:
            self.note = self._missed_call([self.names(self.table.record)[seat] for seat in caught])

    def _call(self) -> None:
        if call := self.game.board.call:
            made = self.table.call()
            line = Text("table.called") if made else call.too_early
            self.note = Note([line], "good" if made else "plain", public=True)

    def _unveil(self) -> None:
        self.seat, self.unveiled = self.table.position.turn, True
        self._changed(roll=False)

    def _undo_move(self) -> None:
        self._travel(self.table.undo)

    def _travel(self, change: Callable[[], None]) -> None:
        """Go back or forth in the game. That never lifts a curtain: the device has been passed."""
        self.unveiled &= not self.curtain
        change()
        self._changed(roll=False)

    def _again(self) -> None:
        self.navigation.play(self.table.again(), keep=self.table.record.length > 0)

    def _review(self) -> None:
        self.table.exposed |= self.game.board.secrets  # undo may yet reopen the game
        self.navigation.review(self.table.record)

    def _new_game(self) -> None:
        self.navigation.ask(NewGame(self.navigation, self.table).dialog)

    def touched_in_vain(self, spot: str) -> None:
        if self.table.position.outcome():
            self.refuse(IllegalMove("game.over"))
        elif not (self.held or self.bot_failed or self.table.position.turn in self.table.people):
            self.note = Note([Text("table.not_your_turn")], public=True)

    # What happens by itself

    def job(self) -> Job | None:
        table, position = self.table, self.table.position
        if self.mistake or self.bot_failed or (self.curtain and position.turn in table.people):
            return None
        if outcome := position.outcome():
            if position.players > 1 or outcome.winners or self.fatal is not None:
                return None
            search = partial(tutor.first_mistake, table.record)
            return Job(("fatal", self.changes), self._found_fatal, search)
        if table.chance_is_due():
            delay = self.visitor.pause(0.9)
            return Job(("roll", self.changes), lambda _: self._changed(roll=True), delay=delay)
        if (move := table.foregone()) is not None:
            delay = self.visitor.pause(0.5)
            return Job(("foregone", self.changes), lambda _: self._go_on(move), delay=delay)
        if not table.waits_for_person(position):
            return self._bots_turn()
        if not self.held and (move := self.board.routine()) is not None:
            delay = self.visitor.pause(0.5)
            return Job(("routine", self.changes), lambda _: self.move(move), delay=delay)
        return self._study_job()

    def _bots_turn(self) -> Job:
        """Ours think during the pause. Somebody's own bot is only asked for a move that counts."""
        table = self.table
        delay = max(self.visitor.pause(1.1), self.call_time() if table.silent() else 0)
        if callable(table.seats[table.position.turn]) and delay and not self.waited:
            key = "pause", self.changes, delay
            return Job(key, lambda _: setattr(self, "waited", True), delay=delay)
        delay = 0 if self.waited else delay
        return Job(("bot", self.changes, delay), self._bot_moves, table.thinking(), delay)

    def _go_on(self, move: Any) -> None:
        own = self.table.position.turn in self.table.people
        self._make(move, roll=own)
        self.note = Note([Text("table.luck_seen")]) if own else self.note

    def _bot_moves(self, move: Any) -> None:
        try:
            self._make(move, roll=False)
        except (IllegalMove, InvalidText) as error:
            self.bot_failed = True
            self.note = Note([Text("table.bad_bot", move=repr(move)[:60]), error.text], "wrong")

    def _found_fatal(self, index: int | None) -> None:
        self.fatal = [] if index is None else [index]

    # The page

    def _reminder(self) -> Note | None:
        """Who cannot read is told to call, unless the next move is theirs as well."""
        silent = set(self.table.silent()) - {self.table.position.turn}
        if not (silent and self.visitor.easy and (call := self.game.board.call)) or self.held:
            return None
        name = self.names(self.table.record)[min(silent)]
        return Note([Text("table.call_now", name=name, call=call.label)], public=True)

    def _look(self) -> Look[Any]:
        table = self.table
        record = self.held or table.record
        reader = table.position.turn if table.position.turn in table.people else self.seat
        look = replace(self.look(record, self.seat, self.active), reader=reader)
        if table.open_secrets:
            views = [record.position.view(seat) for seat in range(table.position.players)]
            look = replace(look, open_views=views)
        return look

    def _page(self) -> Page:
        if not self.curtain:
            return super()._page()
        look = self._look()
        return self._behind_curtain(self._frame(look), look)

    def _switch(self) -> list[Control]:
        return open_switch(self.navigation, self.table)

    def _behind_curtain(self, page: Page, look: Look[Any]) -> Page:
        turn, call = self.table.position.turn, self._call_button() if self.table.calling() else []
        if turn not in self.table.people:
            return replace(page, headline=self._whose_turn(look), buttons=call)
        name, emblem = look.names[turn], self.board.seat_icon(turn)
        unveil = Control("unveil", Text("table.unveil", name=name), self._unveil, emblem, "primary")
        return replace(
            page,
            state="paused",
            headline=Text("table.turn", name=name),
            prompt=Text("table.curtain", name=name),
            note=self.note,
            buttons=[*call, unveil],
        )

    def _whose_turn(self, look: Look[Any]) -> Text:
        table, turn = self.table, self.table.position.turn
        if turn == CHANCE:
            return Text("table.your_dice") if self.active else Text("table.rolling")
        if turn not in table.people:
            return Text("table.thinking", name=look.names[turn])
        if len(table.people) == 1:
            return Text("table.your_turn")
        return Text("table.turn", name=look.names[turn])

    def _ending(self, page: Page, outcome: Outcome, look: Look[Any]) -> Page:
        table, played = self.table, self.table.record.length > 0
        review = self._review if played else None
        return replace(
            page,
            state="over",
            headline=endings.headline(table, outcome, look.names),
            prompt=self.board.ending(outcome, look),
            won=played and any(seat in table.people for seat in outcome.winners),
            note=self._fatal_note() or self.note,
            buttons=[
                Control("again", Text("table.again"), self._again, icons.AGAIN, "primary"),
                Control("review", Text("table.review"), review, icons.GRAPH),
            ],
        )

    def _fatal_note(self) -> Note | None:
        if not self.fatal:
            return None
        go_back = partial(self._travel, partial(self.table.go_back, *self.fatal))
        return endings.fatal_note(self.table.record, self.fatal[0], self.visitor.language, go_back)

    def _players(self, look: Look[Any]) -> list[Player]:
        table, players = self.table, self.players(self.table.position, look)
        if len(players) == 1:
            return players
        scoring = any(table.points)
        return [
            replace(
                player,
                details=[*player.details, seat_words(who, alone=len(table.people) == 1)],
                points=points if scoring else None,
            )
            for player, who, points in zip(players, table.seats, table.points, strict=True)
        ]

    def _call_button(self) -> list[Control]:
        if not (call := self.game.board.call) or not self.table.people:
            return []
        owed = self.table.silent()
        return [Control("call", call.label, self._call, icons.CALL, "urgent" if owed else "plain")]

    def _may_undo(self) -> bool:
        """Behind a curtain, each takes back only their own moves."""
        count, table = self.table.undo_point(), self.table
        if count is None or not table.needs_curtain:
            return count is not None
        return self.unveiled and table.record.upto(count).position.turn == self.seat

    def _tools(self) -> list[Control]:
        table = self.table
        redo = partial(self._travel, table.redo) if table.undone and not self.held else None
        can_undo = self.held or self.board.take_back() or self._may_undo()
        return [
            Control("undo", Text("table.undo"), self._undo if can_undo else None, icons.UNDO),
            Control("redo", Text("table.redo"), redo, icons.REDO),
            self._hint_button(),
            Control("new", Text("table.new"), self._new_game, icons.NEW),
            *self.navigation.sharer.invite_button(table, self.seat),
        ]

    def menu(self) -> Sequence[Control]:
        navigation, record = self.navigation, self.table.record
        may_look = record.length and (record.position.outcome() or not self.game.board.secrets)
        share, open_ = sharing.menu_entries(navigation, record, record.position)
        assert share.action
        asking = partial(secrecy.exposing, navigation, self.table, Text("secrets.share"))
        return [
            Control(
                "review", Text("table.review"), self._review if may_look else None, icons.GRAPH
            ),
            replace(share, action=partial(asking, share.action)),
            open_,
            *entry.controls(navigation, self.table),
        ]
