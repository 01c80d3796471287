"""The dialog that chooses who sits where, and by which options a game is played."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from boxgames_core.app.screens import secrecy
from boxgames_core.app.screens.screen import Navigation
from boxgames_core.app.screens.set_up import entry
from boxgames_core.core.advice import GENTLE, STRENGTHS
from boxgames_core.core.position import AnyPosition
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.board import Option
from boxgames_core.scene.page import Control, Dialog, Note, Section
from boxgames_core.table.table import PERSON, Seat, Table
from boxgames_core.text import Text, Words

SWITCH: Mapping[str, Words] = {"off": Text("option.off"), "on": Text("option.on")}


def seat_words(who: Seat, *, alone: bool = False) -> Words:
    """Who has a seat. A person who plays `alone` against computers is simply "you"."""
    if callable(who):
        return str(getattr(who, "__name__", "bot"))
    if who == PERSON:
        return Text("seat.you") if alone else Text("seat.person")
    return Text(f"seat.{who}")


def is_switch(option: Option) -> bool:
    return option.choices.keys() == SWITCH.keys()


def choice(option: Option, chosen: str, choose: Callable[[str, str], object]) -> Section:
    """An option as a row of buttons, one of them pressed."""
    choices = SWITCH if is_switch(option) else option.choices
    controls = [
        Control(
            f"{option.name}={key}", label, partial(choose, option.name, key), chosen=key == chosen
        )
        for key, label in choices.items()
    ]
    return Section(option.label, [option.help] if option.help else [], controls, layout="choice")


def open_switch(navigation: Navigation, table: Table) -> list[Control]:
    """The switch that a position from elsewhere leaves open, until somebody has moved."""
    record, board, other = table.record, table.game.board, table.game.interchange
    fresh = navigation.visitor.in_app and record.length == record.chance_moves
    if not (fresh and other and (switched := other.switched(record.start))):
        return []
    name, start = switched
    [option] = (option for option in board.options if option.name == name)
    chosen = board.choices(record.start)[name]

    def choose(_: str, key: str) -> None:
        if key != chosen:
            navigation.play(replace(table, record=Record(start, record.players), undone=()))
        navigation.tell(Note([option.help or option.label]))

    return [
        replace(control, label=Text("new.switch", option=option.label, state=control.label))
        for control in choice(option, chosen, choose).controls
    ]


class NewGame:
    def __init__(self, navigation: Navigation, table: Table) -> None:
        self.navigation, self.table, self.board = navigation, table, table.game.board
        defaults = {option.name: next(iter(option.choices)) for option in self.board.options}
        self.before = {**defaults, **self.board.choices(table.record.start)}
        self.choices = dict(self.before)
        self.seats = dict(enumerate(table.seats))
        self.switches = {"real_dice": table.real_dice, "open_secrets": table.open_secrets}

    def dialog(self) -> Dialog:
        start, board = self.board.start(self.choices), self.board
        sections = [
            choice(o, self.choices[o.name], self.choices.__setitem__) for o in board.options
        ]
        seats = [self._seat(seat, start.players) for seat in range(start.players)]
        # A choice of puzzle or of how many play comes before the seats; mere switches come after.
        lead = 1 if board.options and not is_switch(board.options[0]) else 0
        sections[lead:lead] = seats
        if board.real_dice:
            sections.append(self._switch("real_dice"))
        if board.secrets:
            sections.append(self._switch("open_secrets"))
        controls = entry.controls(self.navigation, self.table)
        if self.choices == self.before and self._table(self.table) != self.table:
            controls.append(Control("play-on", Text("new.play_on"), self._play_on))
        if self.choices == self.before and not self.navigation.visitor.in_app:
            start = self.table.record.start  # a notebook's board is about its own position
        begin = partial(self._begin, start)
        controls.append(Control("start", Text("new.start"), begin, icons.PLAY, "primary"))
        return Dialog(Text("table.new"), sections, controls)

    def _seat(self, seat: int, players: int) -> Section:
        present = self.seats.setdefault(seat, GENTLE)
        offered: list[Seat] = [PERSON, *(STRENGTHS if players > 1 else STRENGTHS[-1:])]
        own = self.navigation.own_seats.get(self.table.game.name, ())
        offered += filter(callable, own[seat : seat + 1])
        controls = [
            Control(
                f"seat{seat}={'bot' if callable(who) else who}",
                Text(f"seat.{who}.short") if who in STRENGTHS and players > 1 else seat_words(who),
                partial(self.seats.__setitem__, seat, who),
                icons.PERSON if who == PERSON else icons.ROBOT,
                chosen=who == present,
            )
            for who in (offered if present in offered else [*offered, present])
        ]
        title = (
            Text("new.seat", name=self.board.seat_name(seat)) if players > 1 else Text("new.who")
        )
        return Section(title, controls=controls, layout="tiles")

    def _switch(self, name: str) -> Section:
        option = Option(name, Text(f"new.{name}"), SWITCH, Text(f"new.{name}.help"))
        chosen = "on" if self.switches[name] else "off"
        return choice(option, chosen, lambda name, key: self.switches.update({name: key == "on"}))

    def _table(self, table: Table) -> Table:
        """The table with the seats and switches chosen here."""
        seats = tuple(self.seats[seat] for seat in range(table.position.players))
        return replace(
            table,
            seats=seats,
            own=table.own if seats == table.seats else None,
            undone=table.undone if self.switches["real_dice"] == table.real_dice else (),
            real_dice=self.switches["real_dice"],
            open_secrets=self.switches["open_secrets"],
        )

    def _play_on(self) -> None:
        """Open racks, or another seat for a person, show what was meant to be hidden."""

        def go_on() -> None:
            self.navigation.play(self._table(self.table))

        old, new = self.table, self._table(self.table)
        is_joined = len(old.people) == 1 and old.people[0] in new.people
        if new.open_secrets or not (new.people == old.people or is_joined):
            how = Text("secrets.open" if new.open_secrets else "secrets.seats")
            secrecy.exposing(self.navigation, old, how, go_on)
        else:
            go_on()

    def _begin(self, start: AnyPosition) -> None:
        old, table = self.table, self._table(Table(Record(start), ()))
        if (table.people, len(table.seats)) == (old.people, len(old.seats)):
            table.earlier_points = old.points
        self.navigation.play(table, keep=old.is_begun)
