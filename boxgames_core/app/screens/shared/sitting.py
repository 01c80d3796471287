"""One device's view of a shared table: from its seat, as a watcher, or lying in the middle.

It reads the table's state and never changes it in place. Dice and computers are the dealer's.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens import sharing
from boxgames_core.app.screens.at_table import AtTable
from boxgames_core.app.screens.screen import Navigation
from boxgames_core.app.screens.shared import invitation, keeping, pictures, telling
from boxgames_core.app.screens.shared.seats import Seats
from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import AnyPosition, AnyView, Outcome
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.board import Look
from boxgames_core.scene.page import Control, Note, Page, Player, Section
from boxgames_core.table.shared import moving, seating
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import State
from boxgames_core.table.shared.tables import Tables
from boxgames_core.table.table import PERSON
from boxgames_core.text import Text, Words

WATCH, MIDDLE = "watch", "middle"
"""What may follow a table's ID and a dot in a bookmark."""
QUIET_NOTICES = ("joined", "called", "begun", "swapped", "freed", "computer", "undone")
"""These are a line of the story. The others are a note."""


class Sitting(AtTable):
    def __init__(
        self,
        navigation: Navigation,
        shared: SharedTable,
        member: str | None,
        tables: Tables | None,
        own_game: Callable[[], None],
        middle: bool = False,
    ) -> None:
        super().__init__(navigation, shared.state.tables[0], 0)
        self.shared, self.state, self.member, self.middle = shared, shared.state, member, middle
        self.own: int | None = None
        """This device's seat."""
        self.away: list[int] = []
        self.seats = Seats(self, tables)
        self._own_game = own_game
        self._racer = 0
        """Whose side or board is shown."""
        self._calling: list[int] = []
        self._seen: tuple[int, bool] | None = None
        self._shown: tuple[int | None, int, int] | None = None
        self._was_displaced = False
        """This device stood in for somebody who has come back."""
        self._way_back = Note(
            [Text("shared.alone")], controls=[self._own_game_button("own-game")], public=True
        )
        self._foreseen = 0
        """From this situation on, the board has changed only as this device knew it would."""
        self.refresh()

    # Following the table

    def is_behind(self) -> bool:
        return self._seen != (self.shared.revision, self.middle)

    def refresh(self) -> None:
        if not self.is_behind():
            return
        self._seen, old = (self.shared.revision, self.middle), self.state
        state, self.away, self._calling = self.shared.glance()
        self.state, self.own = state, None if self.middle else state.seat_of(self.member)
        self._racer = self._followed() if self.own is None else self.own
        self.table, self.seat = state.table_of(self._racer), 0 if state.is_race else self._racer
        if (shown := (self.own, self._racer, self.situation())) != self._shown:
            self._shown, self._foreseen, self.news = shown, self.situation(), None
            self._start_afresh()
        elif (self.held or self.hint) and (state.outcome() or not state.hints):
            self._start_afresh()
        keeping.save(self.visitor, state, None if self.middle else self.member)
        self._react(old)

    def _followed(self) -> int:
        """Whose side a watcher sees. In a race, that is whoever is ahead."""
        tables = self.state.tables
        return max(range(len(tables)), key=lambda seat: tables[seat].record.length)

    def _react(self, old: State) -> None:
        state, notice = self.state, self.state.notice
        self._notice_own_seat(old)
        if self.note is self._way_back and not self._is_alone():
            self.note = None
        if self.is_inviting and self._has_company(old):
            self.navigation.ask(None)
        if notice is None or notice is old.notice:
            return
        if notice.kind == "caught":
            self.note = self._missed_call([telling.names(state)[seat] for seat in notice.seats])
        elif notice.seats == (self.own,) and notice.kind == "called":
            self.note = Note([Text("table.called")], "good", public=True)
        elif not (notice.kind in QUIET_NOTICES or notice.seats == (self.own,) or state.outcome()):
            self.note = Note([telling.told(state, notice)], public=True)

    def _notice_own_seat(self, old: State) -> None:
        self._was_displaced &= self.own is None and self.state.stamp == old.stamp
        if self.own is not None:
            lost = seating.lost_seat(old, self.member or "")
            if lost == self.own and old.seats[self.own] != PERSON:
                self.note = Note([Text("shared.lost.computer")], public=True)
        elif (seat := old.seat_of(self.member)) is not None and (owner := old.places[seat].owner):
            self._was_displaced = self.state.seat_of(owner) is not None

    def _is_alone(self) -> bool:
        return self.member is not None and seating.is_alone(self.state, self.member)

    def _has_company(self, old: State) -> bool:
        """The invitation has done its work: all have come, or the others have begun."""
        state = self.state
        if len(state.people) > len(old.people):
            return self.seats.all_have_come() or (state.is_race and len(state.people) > 1)
        is_awaited = self.middle or self.own in state.awaited()
        return is_awaited and state.stamp == old.stamp and state.changes != old.changes

    def situation(self) -> int:
        return self.state.changes_of(self._racer)

    def admits(self, situation: int) -> bool:
        if not (is_known := self._foreseen <= situation <= self.situation()):
            self.note = Note([Text("shared.moved_on")], public=True)
        return is_known

    def bookmark(self) -> str:
        is_player = self.own is not None or self._lost_seat() is not None
        role = f".{MIDDLE}" if self.middle else "" if is_player else f".{WATCH}"
        return f"#table={self.shared.id}{role}"

    def _lost_seat(self) -> int | None:
        return seating.lost_seat(self.state, self.member) if self.member else None

    def view_of(self, position: AnyPosition, seat: int) -> AnyView:
        public = self.game.board.public(position) if self.own is None else None
        return position.view(seat) if public is None else public

    def names(self, record: Record) -> list[Words]:
        names = telling.names(self.state)
        return [names[self._racer]] if self.state.is_race else names

    @property
    def active(self) -> bool:
        if self.own not in self.state.awaited() or self._calling or self.held:
            return False
        return self.table.foregone() is None and self.board.routine() is None

    @property
    def tutoring(self) -> bool:
        return self.state.hints and self.visitor.tutor

    def job(self) -> Job | None:
        return self._study_job() if self.state.hints and (self.active or self.held) else None

    # What people do

    @property
    def is_inviting(self) -> bool:
        return self.navigation.dialog == self.seats.invitation

    def invite(self) -> None:
        self.navigation.ask(self.seats.invitation)

    def offer_own_game(self) -> None:
        """For whoever only wanted a look at the invitation."""
        self.note = self._way_back

    def _own_game_button(self, name: str, label: str = "shared.own_game") -> Control:
        return Control(name, Text(label), self._own_game, icons.PLAY)

    def _change(self, step: Callable[..., State], *more: object) -> None:
        self.note = None
        self.shared.change(step, self.member, *more)

    def _make(self, move: Any) -> None:
        """A racer knows what their move will do, and may tap on before they have seen it."""
        assert self.member
        foreseen, situation = self._foreseen, self.situation()
        try:
            self.shared.move(self.member, move, situation)
        except InvalidText as error:
            self.refresh()
            if self.held:
                self._start_afresh()
            self.note = Note([error.text], "wrong", public=True)
        else:
            self.refresh()
            if self.state.is_race and self.situation() == situation + 1:
                self._foreseen = foreseen

    def _undo_move(self) -> None:
        self._change(moving.ask_to_undo)

    def _call(self) -> None:
        if (call := self.game.board.call) and self.own not in self.table.calling():
            self.note = Note([call.too_early], public=True)
        else:
            self._change(moving.call)

    def rename(self, name: str) -> None:
        self._change(seating.rename, name := keeping.read_name(name))
        self.visitor.store("name", name or None)
        self.navigation.ask(None)

    def touched_in_vain(self, spot: str) -> None:
        if self.state.outcome() or self.table.position.outcome():
            self.refuse(IllegalMove("game.over"))
        elif self.own is None:
            self.note = Note([Text("shared.only_watching")], public=True)
        elif self.own not in self.state.awaited():
            self.note = Note([Text("table.not_your_turn")], public=True)

    # The page

    def _page(self) -> Page:
        state, notice = self.state, self.state.notice
        if self.own is None and self.game.board.public(self.table.position) is None:
            look = self._look()  # a game of which nothing may be shown
            return replace(self._frame(look), headline=self._whose_turn(look))
        page = super()._page()
        if notice and notice.kind in QUIET_NOTICES:
            page = replace(page, story=[*page.story, *telling.aside(state, notice, self.own)])
        if self.own is not None:
            is_out = state.is_race and not state.outcome() and self.own not in state.racing()
            return replace(page, prompt=telling.still_racing(state)) if is_out else page
        page = replace(page, buttons=[*page.buttons, *([] if self.middle else self._sit_down())])
        if not (self.middle or state.outcome()):
            why = telling.watching(state, self._lost_seat())
            page = replace(page, prompt=Text("shared.displaced") if self._was_displaced else why)
        if state.is_race and len(state.places) > 1:
            gallery = pictures.gallery(state, self.visitor.language, telling.names(state))
            page = replace(page, extras=[Section(picture=gallery)])
        return page

    def _sit_down(self) -> list[Control]:
        return [] if self.state.outcome() and self.state.fixed else self.seats.take_button()

    def _look(self) -> Look[Any]:
        look = self.look(self.held or self.table.record, self.seat, self.active)
        return replace(look, reader=self.seat, onlooker=self.own is None)

    def _outcome(self) -> Outcome | None:
        return self.state.outcome()

    def _players(self, look: Look[Any]) -> list[Player]:
        return telling.players(self.state, self.own, self.away, self.board, self._racer)

    def _whose_turn(self, look: Look[Any]) -> Text:
        if self._calling and self.own not in self._calling:
            return Text("shared.turn.call")
        return telling.whose_turn(self.state, self.own, self.away)

    def _reminder(self) -> Note | None:
        call, request = self.game.board.call, self.state.request
        if call and self.own in self._calling and self.visitor.easy:
            name = telling.names(self.state)[self.seat]
            return Note([Text("table.call_now", name=name, call=call.label)], public=True)
        if not request or self.mistake:
            return None if self.news else self.seats.about_empty_seat()
        return self._about_undo(request.seat)

    def _about_undo(self, asker: int) -> Note:
        names, pending = telling.names(self.state), self.state.yet_to_agree()
        waiting = [names[seat] for seat in pending]
        agree, decline = (partial(self._change, moving.answer, yes) for yes in (True, False))
        if self.own == asker:
            lines: list[Words] = [Text("shared.undo.asked", name=waiting)]
            controls = [Control("withdraw", Text("shared.undo.withdraw"), decline, icons.CLOSE)]
            if self.state.is_race and set(pending) <= set(self.away):
                way_out = self.seats.about_seat(pending[0])
                lines, controls = [*lines, *way_out.lines], [*controls, *way_out.controls]
            return Note(lines, controls=controls, public=True)
        line = Text("shared.undo.asks", name=names[asker])
        if self.own not in pending:
            return Note([line, Text("shared.undo.pending", name=waiting)], "hint", public=True)
        answers = [
            Control("undo-agree", Text("shared.undo.agree"), agree, icons.TICK, "primary"),
            Control("decline", Text("shared.undo.decline"), decline, icons.CLOSE),
        ]
        return Note([line], "hint", answers, public=True)

    def _call_button(self) -> list[Control]:
        if not (call := self.game.board.call) or self.own is None:
            return []
        owed = self.own in self.table.silent()
        return [Control("call", call.label, self._call, icons.CALL, "urgent" if owed else "plain")]

    def _ending(self, page: Page, outcome: Outcome, look: Look[Any]) -> Page:
        state, own = self.state, self.table.position.outcome()
        buttons = [Control("review", Text("table.review"), self._review(), icons.GRAPH)]
        if self.own is not None and not state.fixed:
            again = partial(self._change, moving.begin)
            buttons.insert(0, Control("again", Text("shared.again"), again, icons.AGAIN, "primary"))
        return replace(
            page,
            state="over",
            headline=telling.result(state, outcome, self.own),
            prompt=telling.cause(state, outcome, self.own)
            or (self.board.ending(own, look) if own else None),
            won=self.own in outcome.winners or (self.middle and bool(outcome.winners)),
            note=self.note,
            buttons=buttons if self.member else [],
        )

    def _review(self) -> Callable[[], None] | None:
        """Not before the end: it shows every rack, and is a hint."""
        if not (self.state.outcome() and self.table.record.length):
            return None
        return partial(self.navigation.review, self.state.record(self._racer), self.seat)

    def _tools(self) -> list[Control]:
        state, own = self.state, self.own
        if state.fixed:  # only a move that is not yet made can be taken back
            undo = self._undo if self.board.take_back() else None
            return [Control("undo", Text("table.undo"), undo, icons.UNDO)] if undo else []
        settings = partial(self.navigation.ask, self.seats.dialog)
        label = Text("shared.hints.on") if state.hints else Text("shared.hints.off")
        tools = [Control("hints", label, self.seats.show_hints, icons.HINT)]
        if own is not None:
            may_ask = not state.request and state.taken_back(own)
            undo = self._undo if self.held or self.board.take_back() or may_ask else None
            tools = [self._hint_button()] if state.hints else tools
            tools.insert(0, Control("undo", Text("table.undo"), undo, icons.UNDO))
        if self._is_alone():
            tools.append(self._own_game_button("my-game", "shared.own_game.short"))
        tools.append(Control("table", Text("shared.table"), settings, icons.PERSON))
        return [*tools, invitation.button(self.invite)] if self.seats.may_invite() else tools

    def menu(self) -> Sequence[Control]:
        entries = [Control("review", Text("table.review"), self._review(), icons.GRAPH)]
        entries += self.seats.resign_button()
        if self.state.fixed:
            return entries
        record = self.state.record(self._racer)
        share, open_ = sharing.menu_entries(self.navigation, record, record.position)
        is_secret = self.game.board.secrets and not self.state.outcome()
        own_game = self._own_game_button("own-game")
        return [*entries, replace(share, action=None) if is_secret else share, open_, own_game]
