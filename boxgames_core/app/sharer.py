"""A Box's way to shared tables: it opens one, finds one again, and says who is there."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from boxgames_core.app.screens.screen import Navigation, Screen
from boxgames_core.app.screens.shared import invitation, keeping, unfinished
from boxgames_core.app.screens.shared.gone import Gone, Unread
from boxgames_core.app.screens.shared.sitting import MIDDLE, WATCH, Sitting
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import Game
from boxgames_core.scene import icons
from boxgames_core.scene.page import Control, Dialog, Note, Section
from boxgames_core.table.shared import opening, seating
from boxgames_core.table.shared.shared_table import Presence, SharedTable
from boxgames_core.table.shared.tables import Tables
from boxgames_core.table.table import Table
from boxgames_core.text import Text

ASIDE = "aside"
"""Follows a table's ID and a dot in the browser's storage, once another game is in hand."""


@dataclass(frozen=True)
class Connection:
    """What a host provides."""

    tables: Tables | None
    member: str
    changed: Callable[[], object]


class Guide(Navigation, Protocol):
    screen: Screen | None

    def show_instead(self, screen: Screen) -> None: ...

    def open_own_game(self, game: Game) -> None: ...


class Sharer:
    def __init__(self, navigation: Guide, connection: Connection) -> None:
        self._navigation, self._visitor = navigation, navigation.visitor
        self.connection = connection
        self.sitting: Sitting | None = None
        self._is_present = True
        self._is_new = False
        """The browser has yet to note the table: only once, as other tabs may be elsewhere."""
        self._stop_observing: Callable[[], None] = lambda: None

    def identify(self, member: str) -> None:
        self.connection = replace(self.connection, member=member)

    def is_at_table(self) -> bool:
        return self.sitting is not None

    # Sitting down

    def invite_button(self, table: Table, seat: int) -> list[Control]:
        button = invitation.button(partial(self._invite, table, seat))
        return [button] if self._visitor.may_invite else []

    def _invite(self, table: Table, seat: int) -> None:
        tables, member = self.connection.tables, self.connection.member
        if not (tables and self._visitor.address):
            return self._navigation.ask(invitation.needs_server)
        state = opening.invited(table, member, seat, keeping.name(self._visitor))
        sitting = self.sit_at(tables.open(state), member)
        sitting.offer_own_game()
        return sitting.invite()

    def follow(self, bookmark: str, game: Game) -> None:
        """Whoever comes by an invitation sits down, if there is a seat for them."""
        id, _, role = bookmark.partition(".")
        member = self.connection.member
        try:
            shared = self._find(id)
        except InvalidText:
            self.get_up()
            retry = partial(self.follow, bookmark, game)
            self._navigation.show_instead(Unread(self._navigation, game, bookmark, retry))
            return
        if not shared:
            self._show_gone(game)
        elif role in (WATCH, MIDDLE):
            self.sit_at(shared, member, middle=role == MIDDLE)
        else:
            sitting = self.sit_at(shared, member)
            shared.change(seating.join, member, keeping.name(self._visitor))
            sitting.refresh()

    def _find(self, id: str) -> SharedTable | None:
        tables = self.connection.tables
        shared = tables.find(id) if tables and 0 < len(id) <= 64 else None
        return shared if shared and not shared.closed else None

    def sit_at(self, shared: SharedTable, member: str, *, middle: bool = False) -> Sitting:
        self.get_up()
        self._is_new = True
        self._stop_observing = shared.observe(lambda: self.connection.changed())
        own_game = partial(self._navigation.open_own_game, shared.state.game)
        self.sitting = Sitting(
            self._navigation, shared, member, self.connection.tables, own_game, middle
        )
        self._navigation.show_instead(self.sitting)
        return self.sitting

    def _show_gone(self, game: Game) -> None:
        self.get_up()
        own_game = partial(self._navigation.open_own_game, game)
        self._navigation.show_instead(Gone(self._navigation, game, own_game))

    # Coming back without the link

    def return_to(self, game: Game) -> bool:
        """Go to the table that this device was at, unless it has turned to a game of its own."""
        id, _, role = self._visitor.stored.get(f"table.{game.name}", "").partition(".")
        with suppress(InvalidText):
            shared = None if role == ASIDE else self._find(id)
            if shared and unfinished.is_open(self._visitor, shared.state, self.connection.member):
                self.follow(id, game)
                return True
        return False

    def _unfinished(self, game: Game) -> list[SharedTable]:
        """Apart from the one on the page."""
        if not self.connection.tables:
            return []
        tables = unfinished.tables(self._visitor, game, self.connection.member, self._find)
        return [shared for shared in tables if not (self.sitting and shared is self.sitting.shared)]

    def other_tables(self, game: Game) -> list[Section]:
        member, language = self.connection.member, self._visitor.language
        return [
            unfinished.entry(shared, member, language, partial(self.follow, shared.id, game))
            for shared in self._unfinished(game)
        ]

    def _way_back(self, game: Game, tables: Sequence[SharedTable], label: Text) -> Control:
        def which() -> Dialog:
            return Dialog(Text("shared.unfinished"), self.other_tables(game))

        ask, go = partial(self._navigation.ask, which), partial(self.follow, tables[0].id, game)
        return Control("to-table", label, ask if tables[1:] else go, icons.PLAY)

    def offer_way_back(self, game: Game) -> None:
        if tables := self._unfinished(game):
            line = Text("shared.still_seated", count=len(tables))
            back = self._way_back(game, tables, Text("shared.to_table"))
            self._navigation.tell(Note([line], controls=[back], public=True))

    def reminder_of_others(self, game: Game) -> list[Section]:
        member = self.connection.member
        running = (shared for shared in self._unfinished(game) if not shared.state.outcome())
        tables = [shared for shared in running if not seating.is_alone(shared.state, member)]
        if not tables:
            return []
        back = self._way_back(game, tables, Text("shared.elsewhere.go"))
        return [Section(lines=[Text("shared.elsewhere")], controls=[back])]

    # While the Box is at a table

    def is_behind(self) -> bool:
        return bool(self.sitting and self.sitting.is_behind())

    def catch_up(self) -> None:
        """Tell the table of this page, and take in what has happened there."""
        if not (sitting := self.sitting):
            return
        if sitting.shared.closed:
            self._show_gone(sitting.game)
            return
        before = sitting.state
        sitting.refresh()
        self._attend()
        sitting.refresh()
        if sitting.state.stamp != before.stamp and before.outcome():
            self._announce_rematch(sitting)
            self._attend()
            sitting.refresh()
        if sitting.own is not None and self._visitor.in_app and self.connection.tables:
            key = f"table.{sitting.game.name}"
            if self._is_new:
                self._visitor.store(key, sitting.shared.id)
                unfinished.remember(self._visitor, sitting.shared)
                self._is_new = False

    def _announce_rematch(self, sitting: Sitting) -> None:
        """Whoever is in the review may stay there."""
        navigation = self._navigation
        if navigation.screen is sitting:
            navigation.ask(None)
        else:
            go = Control("to-table", Text("shared.rematch.go"), navigation.resume, icons.PLAY)
            navigation.tell(Note([Text("shared.rematch")], controls=[go], public=True))

    def set_present(self, present: bool) -> None:
        self._is_present = present
        self._attend()

    def _attend(self) -> None:
        """Whoever has turned to a course in the middle of a game is away."""
        if sitting := self.sitting:
            is_looking = self._navigation.screen is sitting or sitting.state.outcome()
            presence = None
            if self._is_present and is_looking and sitting.member and not sitting.middle:
                presence = Presence(sitting.member, sitting.is_inviting, sitting.call_time())
            sitting.shared.attend(self, presence)

    def step_aside(self) -> None:
        """For a game on this device alone. The seat is kept."""
        if (sitting := self.sitting) and sitting.own is not None and self.connection.tables:
            self._visitor.store(f"table.{sitting.game.name}", f"{sitting.shared.id}.{ASIDE}")
        self.get_up()

    def get_up(self) -> None:
        if sitting := self.sitting:
            self.sitting = None
            self._stop_observing()
            sitting.shared.attend(self, None)
