"""What a device can do about the seats and settings of its table, and the dialogs for that."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from boxgames_core.app.screens.new_game import SWITCH, choice
from boxgames_core.app.screens.screen import Navigation, confirmation
from boxgames_core.app.screens.shared import invitation, keeping, telling
from boxgames_core.core.advice import GENTLE, STRENGTHS
from boxgames_core.scene import icons
from boxgames_core.scene.board import Option
from boxgames_core.scene.markup import tag
from boxgames_core.scene.page import Control, Dialog, Note, Section
from boxgames_core.table.shared import moving, seating
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import State
from boxgames_core.table.shared.tables import Tables
from boxgames_core.table.table import PERSON, Seat
from boxgames_core.text import Text


class Sitter(Protocol):
    """A device at a table, and the table as that device has last seen it."""

    navigation: Navigation
    shared: SharedTable
    state: State
    away: list[int]
    member: str | None
    own: int | None
    middle: bool


class Seats:
    def __init__(self, sitter: Sitter, tables: Tables | None) -> None:
        self._at, self._tables = sitter, tables
        self._navigation, self._visitor = sitter.navigation, sitter.navigation.visitor
        self._shared, self._member = sitter.shared, sitter.member or ""

    # Single buttons

    def take_button(self, seat: int | None = None) -> list[Control]:
        """For somebody who watches: this seat, or else the likeliest that is to be had."""
        state, member, away = self._at.state, self._member, self._at.away
        lost = seating.lost_seat(state, member)
        for each in [seat] if seat is not None else [lost, state.vacancy(), *away]:
            if member and each is not None and seating.may_take(state, member, each, away):
                name = [*telling.names(state), telling.seat_name(state, each)][each]
                label = Text("shared.take_back") if each == lost else Text("shared.take", name=name)
                take = partial(self._take, each)
                return [Control(f"take{each}", label, take, icons.PERSON, "primary")]
        return []

    def _take(self, seat: int) -> None:
        self._shared.take(self._member, seat, keeping.name(self._visitor))
        self._navigation.ask(None)

    def _hand_over(self, seat: int, who: Seat) -> Callable[[], None]:
        return partial(self._shared.hand_over, self._member, seat, who)

    def about_empty_seat(self) -> Note | None:
        """The game cannot go on without a seat on which nobody sits."""
        state, own = self._at.state, self._at.own
        awaited = state.awaited()
        empty = [seat for seat in awaited if seat in self._at.away or state.is_free(seat)]
        if own is None or state.fixed or not empty or own in awaited:
            return None
        return self.about_seat(empty[0])

    def about_seat(self, seat: int) -> Note:
        """What a player can do about one that is free, or whose player is away."""
        state, name = self._at.state, telling.names(self._at.state)[seat]
        computer = self._hand_over(seat, GENTLE)
        controls = [Control(f"seat{seat}={GENTLE}", Text("shared.computer"), computer, icons.ROBOT)]
        if state.is_free(seat):
            return Note([Text("shared.empty.free", name=name)], controls=controls, public=True)
        free = self._hand_over(seat, PERSON)
        controls.append(Control(f"seat{seat}={PERSON}", Text("shared.release"), free))
        return Note([Text("shared.empty.away", name=name)], controls=controls, public=True)

    def resign_button(self) -> list[Control]:
        state, own = self._at.state, self._at.own
        if own is None or not moving.may_resign(state) or state.places[own].resigned:
            return []
        resign = partial(self._shared.change, moving.resign, self._member)
        sure = Text("shared.resign.sure")
        return [self._asking("resign", Text("shared.resign"), sure, resign)]

    def _asking(self, name: str, label: Text, line: Text, action: Callable[[], None]) -> Control:
        def act() -> None:
            self._navigation.ask(None)
            action()

        ask = partial(self._navigation.ask, confirmation(self._navigation, [line], label, act))
        return Control(name, label, ask, icons.FLAG if name == "resign" else icons.CLOSE)

    def _to_the_middle(self) -> Section:
        def lie_down() -> None:
            state = self._shared.state
            if state.seat_of(self._member) is not None:
                table, start = state.tables[0], state.tables[0].record.start
                if table.keeps_secrets and moving.may_begin(state, start):
                    self._shared.change(moving.begin, self._member, start)  # all saw this rack
                self._shared.change(seating.leave, self._member)
            self._at.middle = True
            self._navigation.ask(None if self.all_have_come() else self.invitation)

        def get_up() -> None:
            self._at.middle = False
            self._navigation.ask(None)

        control = Control("middle", Text("shared.middle"), lie_down, icons.TABLET)
        if self._at.middle:
            control = Control("not-middle", Text("shared.middle.stop"), get_up, icons.CLOSE)
        return Section(Text("shared.middle.title"), [Text("shared.middle.help")], [control])

    # Dialogs

    def may_invite(self) -> bool:
        return bool(self._tables and self._visitor.address and not self._at.state.fixed)

    def all_have_come(self) -> bool:
        """The tablet in the middle does not hide the board for the sake of a computer's seat."""
        state = self._shared.state
        is_full = len(state.people) > 1 and not any(map(state.is_free, range(len(state.places))))
        return state.vacancy() is None or (self._at.middle and is_full)

    def invitation(self) -> Dialog:
        state, address = self._at.state, self._visitor.address
        assert self._tables and address
        more = self._options()[:1] if state.game.board.secrets else []
        if len(state.places) > 2 and state.people:
            names = [telling.names(state)[seat] for seat in state.people]
            more.insert(0, Section(lines=[Text("shared.invite.seated", name=names)]))
        if state.game.board.secrets and not self._at.middle:
            more.append(self._to_the_middle())
        more[:0] = self._navigation.sharer.reminder_of_others(state.game)
        link = self._tables.link(self._shared.id, address.base)
        return invitation.dialog(state, link, self._tables, self._visitor.language, more)

    def _options(self) -> list[Section]:
        """The game's options, between two games. Choosing one begins the next."""
        state, board = self._at.state, self._at.state.game.board
        if self._at.own is None or not moving.may_begin(
            state, start := state.tables[0].record.start
        ):
            return []
        defaults = {option.name: next(iter(option.choices)) for option in board.options}
        chosen = {**defaults, **board.choices(start)}

        def choose(name: str, key: str) -> None:
            if key != chosen[name]:
                self._shared.change(moving.begin, self._member, board.start(chosen | {name: key}))

        return [choice(option, chosen[option.name], choose) for option in board.options]

    def dialog(self) -> Dialog:
        state, own = self._at.state, self._at.own
        sections = [] if own is None else [self._name(state.places[own].name)]
        sections += [self._seat(seat) for seat in range(len(state.places)) if seat != own]
        sections += [self._hints(), *self._options(), self._to_the_middle()]
        controls = self.resign_button()
        if own is not None:
            leave = partial(self._shared.change, seating.leave, self._member)
            sure = Text("shared.leave.sure")
            controls.append(self._asking("leave", Text("shared.leave"), sure, leave))
        return Dialog(Text("shared.table"), sections, controls)

    def _name(self, name: str) -> Section:
        language, title = self._visitor.language, Text("shared.name")
        field = tag(
            "input",
            name="name",
            value=name,
            maxlength=keeping.MAX_NAME,
            autocomplete="off",
            aria_label=title.say(language),
        )
        button = tag("button", Text("shared.name.go").say(language), class_="bx-button")
        return Section(title, picture=tag("form", field, button, data_sends="name"))

    def _seat(self, seat: int) -> Section:
        state, own, away = self._at.state, self._at.own, self._at.away
        status = telling.status(state, seat, own, away) or Text("shared.here")
        title = Text("shared.seat", name=telling.names(state)[seat], status=status)
        if self._at.middle:  # any watcher can lie there, so it has no say, and shows no rack
            can_help = seat in away and set(state.people) - set(away)
            return Section(title, [Text("shared.middle.away")] if can_help else [])
        if own is None:
            return Section(title, controls=self.take_button(seat))
        if seat in state.people and seat not in away:
            return Section(title)
        offered: list[Seat] = [PERSON, *(STRENGTHS[-1:] if state.is_race else STRENGTHS)]
        controls = [
            Control(
                f"seat{seat}={who}",
                Text("shared.free") if who == PERSON else Text(f"seat.{who}.short"),
                self._hand_over(seat, who),
                icons.PERSON if who == PERSON else icons.ROBOT,
                chosen=who == state.seats[seat] and seat not in state.people,
            )
            for who in offered
        ]
        return Section(title, controls=controls, layout="tiles")

    def show_hints(self) -> None:
        def dialog() -> Dialog:
            return Dialog(Text("shared.hints"), [replace(self._hints(), title=None)])

        self._navigation.ask(dialog)

    def no_tutor(self) -> Section:
        """For the menu, in place of a switch that would do nothing here."""
        change = Control("hints", Text("shared.hints.change"), self.show_hints, icons.HINT)
        may_change = self._at.own is not None and not self._at.state.fixed
        return Section(Text("menu.tutor"), [Text("shared.no_tutor")], [change] * may_change)

    def _hints(self) -> Section:
        def choose(_: str, key: str) -> None:
            self._shared.change(moving.set_hints, self._member, key == "on")

        option = Option("hints", Text("shared.hints"), SWITCH, Text("shared.hints.help"))
        section = choice(option, "on" if self._at.state.hints else "off", choose)
        if self._at.own is not None:
            return section
        return replace(section, controls=[replace(c, action=None) for c in section.controls])
