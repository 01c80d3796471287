"""A Box's way to shared tables: it opens one, finds one again, and says who is there."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from boxgames_core.app.screens.screen import Navigation, Screen
from boxgames_core.app.screens.shared import invitation, keeping, unfinished
from boxgames_core.app.screens.shared.doorbell import Doorbell
from boxgames_core.app.screens.shared.gone import Gone, Unread
from boxgames_core.app.screens.shared.sitting import MIDDLE, WATCH, Sitting
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import Game, game_of
from boxgames_core.records.record import Record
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
        self._noted: str | None = None
        """In which role the browser has noted the table: once, as other tabs may be elsewhere."""
        self._doorbell: Doorbell | None = None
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
        self.close()
        self._noted = None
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
        shared, middle = self._last_table(game)
        if shared and middle and not shared.state.outcome():
            self.sit_at(shared, self.connection.member, middle=True)
        elif shared and unfinished.is_open(self._visitor, shared.state, self.connection.member):
            self.follow(shared.id, game)
        else:
            return False
        return True

    def _last_table(self, game: Game) -> tuple[SharedTable | None, bool]:
        """And whether this device lay in the middle."""
        id, _, role = self._visitor.stored.get(f"table.{game.name}", "").partition(".")
        with suppress(InvalidText):
            return None if role == ASIDE else self._find(id), role == MIDDLE
        return None, False

    def reopen_review(self, record: Record, show: Callable[[], None]) -> None:
        """After a reload, whoever reviews their table's last game is still at that table."""
        game = game_of(record.position)
        shared, middle = (None, False) if self.sitting else self._last_table(game)
        games = (*shared.state.previous, *shared.state.finished()) if shared else ()
        if shared and any(each.table.record.moves == record.moves for each in games):
            sitting = self.sit_at(shared, self.connection.member, middle=middle)
            show()
            if not sitting.state.outcome():
                self._announce_rematch(sitting)
        else:
            show()
            if not self.sitting:
                self.offer_way_back(game)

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
            if seating.is_alone(tables[0].state, self.connection.member):
                self._stop_listening()
                self._doorbell = Doorbell(
                    tables[0], self.connection.member, self.connection.changed
                )

    def _announce_guest(self) -> None:
        if self._doorbell and self._doorbell.has_rung():
            shared = self._doorbell.shared
            self._stop_listening()
            back = self._way_back(shared.state.game, [shared], Text("shared.to_table"))
            self._navigation.tell(Note([Text("shared.guest")], controls=[back], public=True))

    def _stop_listening(self) -> None:
        if self._doorbell:
            self._doorbell.stop()
            self._doorbell = None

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
        has_guest = self._doorbell and self._doorbell.has_rung()
        return bool(has_guest or (self.sitting and self.sitting.is_behind()))

    def catch_up(self) -> None:
        """Tell the table of this page, and take in what has happened there."""
        self._announce_guest()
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
        if self._visitor.in_app and self.connection.tables:
            self._note_table(sitting)

    def _note_table(self, sitting: Sitting) -> None:
        role = MIDDLE if sitting.middle else None if sitting.own is None else "seated"
        key, id = f"table.{sitting.game.name}", sitting.shared.id
        if role and role != self._noted:
            self._visitor.store(key, f"{id}.{MIDDLE}" if sitting.middle else id)
            if not sitting.middle:
                unfinished.remember(self._visitor, sitting.shared)
            self._noted = role
        elif not role and self._noted == MIDDLE:
            self._visitor.store(key, None)
            self._noted = None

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
        if (sitting := self.sitting) and self._noted:
            self._visitor.store(f"table.{sitting.game.name}", f"{sitting.shared.id}.{ASIDE}")
        self.get_up()

    def put_aside(self, game: Game) -> None:
        """For a game from a link or a file, which a reload must not swap for a table."""
        if noted := self._visitor.stored.get(key := f"table.{game.name}"):
            self._visitor.store(key, f"{noted.partition('.')[0]}.{ASIDE}")

    def close(self) -> None:
        self._stop_listening()
        self.get_up()

    def get_up(self) -> None:
        if sitting := self.sitting:
            self.sitting = None
            self._stop_observing()
            sitting.shared.attend(self, None)
