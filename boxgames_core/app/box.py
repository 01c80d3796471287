"""The whole box without any widget: messages from a browser go in, and pages come out.

A `Runner` drives it for every host.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

from boxgames_core.app.address import Address
from boxgames_core.app.events import MAX_TEXT, Event
from boxgames_core.app.jobs import Job
from boxgames_core.app.navigator import Navigator
from boxgames_core.app.screens.screen import Screen
from boxgames_core.app.sharer import Connection
from boxgames_core.app.trail import MAX_EVENTS, Trail
from boxgames_core.app.visitor import Visitor
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import GAMES
from boxgames_core.records.record import Record
from boxgames_core.scene.board import Look
from boxgames_core.scene.html import Writer
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.scene.page import Note, Page
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.tables import Tables, new_id
from boxgames_core.text import Text, known_language, say

log = logging.getLogger("boxgames")

BROWSER_WORDS = (
    *("waiting", "reconnecting", "full", "stopped"),
    *("unsaved", "too_large", "copied", "no_voice"),
)
GESTURES = ("press", "touch", "lift", "drop")


class Box:
    """As the pupils' app, it lets the browser say which page it wants, and keeps games there."""

    def __init__(
        self,
        language: str | None = None,
        *,
        in_app: bool = True,
        tables: Tables | None = None,
        member: str | None = None,
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        """For shared tables: `member` stands for this device, and no page ever holds it.

        `changed` is called, on any thread, when another device may have changed the page.
        """
        self.visitor = Visitor(known_language(language or "en"), language is not None, in_app)
        self.navigator = Navigator(self.visitor, Connection(tables, member or new_id(), changed))
        self._greeted = False
        self._page: Page | None = None
        self._state: dict[str, Any] | None = None
        self._trail = Trail()
        self._failed = False

    @property
    def screen(self) -> Screen | None:
        return self.navigator.screen

    @property
    def record(self) -> Record | None:
        """The game as far as the board shows it."""
        return self.screen.shown_record() if self.screen else None

    # At a shared table

    @property
    def shared(self) -> SharedTable | None:
        return sitting.shared if (sitting := self.navigator.sharer.sitting) else None

    def sit_at(self, shared: SharedTable, member: str) -> None:
        """Show a table that the host has chosen."""
        with self._changing():
            self.navigator.sharer.sit_at(shared, member)

    def identify(self, member: str) -> None:
        """For a host that learns only from the browser's greeting which device this is."""
        if not self._greeted:
            self.navigator.sharer.identify(member)

    def set_present(self, present: bool) -> None:
        """The line to the device is up, or down."""
        self.navigator.sharer.set_present(present)

    def close(self) -> None:
        """The host has no more use for this Box."""
        self.navigator.sharer.close()

    def _catch_up(self) -> None:
        if self.navigator.sharer.is_behind():
            with self._changing():
                pass

    # Messages in

    def handle(self, message: object) -> None:
        """Act on a message from the browser. Whatever it holds, this does not raise."""
        self._failed = False
        self._catch_up()
        with self._changing():
            event = Event(message)
            if self._is_too_late(event):
                return
            if self.screen and event.text("do") in ("press", "touch", "drop"):
                self.screen.news = None
            match event.text("do"):
                case "hello":
                    self._greet(event)
                case "look":
                    pass  # only asks for the page again
                case "room":
                    self.visitor.room = event.room()
                case "link":
                    self.navigator.follow(event.text("link", MAX_TEXT))
                case "stored":
                    self.navigator.catch_up(event.stored(), event.names("gone"))
                case "file":
                    self.navigator.upload(event.file())
                case "text":
                    self.navigator.upload(event.text("data", MAX_TEXT))
                case "name" if self.screen:
                    self.screen.rename(event.text("data", MAX_TEXT))
                case "press":
                    self.visitor.complete(event.stored())
                    self._press(event.text("name"))
                case "touch":
                    self._touch("touch", event.text("spot"), near=event.text("near", default=""))
                case "lift":
                    self._touch("lift", event.text("spot"))
                case "drop":
                    self._touch("drop", event.text("spot"), event.text("onto"))
                case _:
                    raise InvalidText("event.malformed")
            if self.screen and event.text("do") in GESTURES:
                self._trail.follow(self.screen, event.gesture())

    def _is_too_late(self, event: Event) -> bool:
        """A move must not land on a position that its maker has not seen."""
        do, situation = event.text("do"), event.situation()
        if do == "press" and not event.text("name").startswith(("!", "undo")):
            return False
        return bool(
            do in GESTURES
            and situation is not None
            and self.screen
            and not self.screen.admits(situation)
        )

    def _greet(self, event: Event) -> None:
        self.visitor.room = event.room()
        if self._greeted:
            return  # a second view of the same widget
        self._greeted = True
        try:
            url, wishes = event.text("url", 2000, ""), event.text("languages", 2000, "").split()
            self.visitor.arrive(url, wishes, event.stored())
            if not self.screen:
                self.navigator.follow(event.text("link", MAX_TEXT, ""))
        finally:  # a broken link still leads to a board, which can say what is wrong
            if not self.screen:
                self.navigator.arrive()
        if event.text("where", default="") == self._where():
            self._repeat(event.items("events", 2 * MAX_EVENTS))

    def _where(self) -> str:
        """Two boxes that agree in this, and have the same game, read a gesture the same way."""
        moves = self.record.length if self.record else 0
        where = f"{type(self.screen).__name__} {moves} {bool(self.navigator.dialog)}"
        situation = self.screen.situation() if self.screen else None
        return where if situation is None else f"{where} {situation}"

    def _repeat(self, messages: list[Any]) -> None:
        """Take over from a Box that is gone: its trail, then the gestures that it never got."""
        assert self.screen
        self._trail.follow(self.screen)
        for message in messages:
            if Event(message).text("do") in GESTURES:
                self.handle(message)

    def _press(self, name: str) -> None:
        if name == "close":
            self.navigator.ask(None)
        elif self.screen:
            controls = (control for control in self.current().controls() if control.name == name)
            if action := next((control.action for control in controls), None):
                action()

    def _touch(self, gesture: str, *spots: str, near: str = "") -> None:
        if not self.screen or (page := self.current()).dialog or not page.scene:
            return
        if page.state != "active":
            self.screen.touched_in_vain(spots[0])
        elif (names := {spot.name for spot in page.scene.spots}).issuperset(spots):
            if near:
                spots = (self.screen.meant(spots[0], [*names.intersection(near.split(","))]),)
            self.screen.step(lambda board: getattr(board, gesture)(*spots))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Whatever goes wrong inside shows on the page, and the game stays as it was."""
        try:
            try:
                yield
            finally:
                self.navigator.sharer.catch_up()
        except InvalidText as error:
            self.navigator.tell(Note([error.text], "wrong"))
        except Exception as error:
            self.navigator.tell(self._failure(error))
        self._page = self._state = None
        if self.screen:
            self._trail.follow(self.screen)

    def _failure(self, error: Exception) -> Note:
        """Log an error and word it. Jobs rest until the next message, or it would recur at once."""
        log.error("A board ran into an error", exc_info=error)
        self._failed = True
        if isinstance(error, ConnectionError):  # the static site fetches tables as it needs them
            return Note([Text("page.offline")], "wrong")
        return Note([Text("page.error", error=f"{type(error).__name__}: {error}"[:300])], "wrong")

    # Pages out

    def current(self) -> Page:
        """The page as data."""
        screen, dialog = self.navigator.screen, self.navigator.dialog
        assert screen
        if not self._page:
            try:
                page = replace(screen.page(), dialog=dialog() if dialog else None)
            except Exception as error:
                page = Page(screen.game.title, "paused", note=self._failure(error))
            self._page = self.navigator.framed(page, screen)
        return self._page

    def still(self) -> Markup | None:
        """The board as a picture. A game shows its start, which luck has not touched yet."""
        if not (self.screen and (record := self.record)):
            return None
        at_table = self.navigator.in_hand() is not None
        position = record.start if at_table else record.position
        return self.screen.game.board.picture(position.view(0), self.visitor.language, width=320)

    def page(self) -> dict[str, Any]:
        """All that the browser needs, as JSON."""
        self._catch_up()
        if self._state is None:
            self._state = {"app": self.visitor.in_app, "html": "", **self._written()}
        return self._state

    def _written(self) -> dict[str, Any]:
        visitor, screen = self.visitor, self.screen
        if not screen:
            return {}
        page, writer = self.current(), Writer(visitor.language, 1 if visitor.in_app else 3)
        return {
            "html": str(writer.page(page)),
            "greeted": self._greeted,
            "language": visitor.language,
            "title": writer.title(page),
            "spoken": writer.spoken(page),
            "aloud": writer.aloud(page),
            "at": screen.situation(),
            "holder": screen.holder(),
            "moves": self.record.length if self.record else 0,
            "latest": [say(line, visitor.language) for line in page.story[-1:]],
            "easy": visitor.easy,
            "address": visitor.link(screen.kind, screen.game.name),
            "store": dict(visitor.written),
            "save": self.navigator.save(),
            "resume": {
                "link": screen.bookmark(),
                "where": self._where(),
                "events": self._trail.events,
            },
            "words": browser_words(visitor.language),
        }

    # Work in the background

    def job(self) -> Job | None:
        """The work that is wanted now. After an undo or a new game, it has another key."""
        self._catch_up()
        resting = self.navigator.dialog or self._failed
        try:
            job = self.screen.job() if self.screen and not resting else None
        except Exception as error:  # a student's game may be broken just here
            self.finish(Job("broken", lambda _: None), error)
            return None
        return job and replace(job, key=(self.screen, job.key))

    def finish(self, job: Job, result: object) -> None:
        """Take the result of the job that is wanted, or the error that its work raised."""
        if self.navigator.sharer.is_behind() and not ((now := self.job()) and now.key == job.key):
            return  # another device has changed the situation meanwhile
        with self._changing():
            if isinstance(result, Exception):
                raise result
            job.then(result)


@cache
def browser_words(language: str) -> dict[str, str]:
    """What the browser's module may have to say while Python cannot."""
    return {key: Text(f"browser.{key}").say(language) for key in BROWSER_WORDS}


def first_look(address: str) -> Markup:
    """A still of the page at an address, to show until Python answers."""
    if not (where := Address.read("/" + address.lstrip("/"))):
        raise ValueError(f"There is no board at {address!r}.")
    game = GAMES[where.game]
    levels = game.course.levels if where.kind == "learn" else ()
    start = levels[0].position if levels else game.board.usual_start()
    board = (where.kind == "referee" and game.board.referee()) or game.board(start.view(0))
    look = Look[Any](where.language, names=[board.seat_name(s) for s in range(start.players)])
    page = Page(game.title, "waiting", replace(board.scene(look), spots=()))
    return tag("div", Writer(where.language).page(page), class_="bx bx-app bx-still", inert=True)
