"""The whole box without any widget: messages from a browser go in, and pages come out.

Jupyter's widget and the static site's worker both drive it the same way: `handle` each message,
show `page()`, and if there is a `job()`, wait, do its work and `finish` it.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from boxgames_core.app.address import Address
from boxgames_core.app.events import MAX_TEXT, Event
from boxgames_core.app.navigator import Navigator
from boxgames_core.app.screens.screen import Job, Screen
from boxgames_core.app.visitor import Visitor
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import GAMES
from boxgames_core.records.record import Record
from boxgames_core.scene.board import Look
from boxgames_core.scene.html import Writer
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.scene.page import Note, Page
from boxgames_core.text import Text, known_language, say

log = logging.getLogger("boxgames")

BROWSER_WORDS = ("waiting", "reconnecting", "stopped", "unsaved", "too_large", "copied")


class Box:
    """As the pupils' app, it lets the browser say which page it wants, and keeps games there."""

    def __init__(self, language: str | None = None, *, in_app: bool = True) -> None:
        self.visitor = Visitor(known_language(language or "en"), language is not None, in_app)
        self.navigator = Navigator(self.visitor)
        self._greeted = False
        self._page: Page | None = None
        self._job: Job | None = None
        self._job_screen: Screen | None = None
        self._failed = False
        self._serial = 0

    @property
    def screen(self) -> Screen | None:
        return self.navigator.screen

    @property
    def record(self) -> Record | None:
        """The game as far as the board shows it."""
        return self.screen.shown_record() if self.screen else None

    # Messages in

    def handle(self, message: object) -> None:
        """Act on a message from the browser. Whatever it holds, this does not raise."""
        self._failed = False
        with self._changing():
            event = Event(message)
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
                case "file":
                    self.navigator.upload(event.file())
                case "text":
                    self.navigator.upload(event.text("data", MAX_TEXT))
                case "press":
                    self._press(event.text("name"))
                case "touch" | "lift" as gesture:
                    self._touch(gesture, event.text("spot"))
                case "drop":
                    self._touch("drop", event.text("spot"), event.text("onto"))
                case _:
                    raise InvalidText("event.malformed")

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

    def _press(self, name: str) -> None:
        if name == "close":
            self.navigator.ask(None)
        elif self.screen:
            controls = (control for control in self.current().controls() if control.name == name)
            if action := next((control.action for control in controls), None):
                action()

    def _touch(self, gesture: str, *spots: str) -> None:
        if not self.screen or (page := self.current()).dialog or not page.scene:
            return
        if page.state != "active":
            self.screen.touched_in_vain()
        elif {spot.name for spot in page.scene.spots}.issuperset(spots):
            self.screen.step(lambda board: getattr(board, gesture)(*spots))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Whatever goes wrong inside shows on the page, and the game stays as it was."""
        try:
            yield
        except InvalidText as error:
            self.navigator.tell(Note([error.text], "wrong"))
        except Exception as error:
            self.navigator.tell(self._failure(error))
        self._page = None
        self._serial += 1

    def _failure(self, error: Exception) -> Note:
        """Log an error and word it. Jobs rest until the next message, or it would recur at once."""
        log.error("A board ran into an error", exc_info=error)
        self._failed = True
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
        visitor, screen = self.visitor, self.screen
        state: dict[str, Any] = {"serial": self._serial, "app": visitor.in_app, "html": ""}
        if not screen:
            return state
        page, writer = self.current(), Writer(visitor.language, 1 if visitor.in_app else 3)
        return state | {
            "html": str(writer.page(page)),
            "greeted": self._greeted,
            "language": visitor.language,
            "title": writer.title(page),
            "spoken": writer.spoken(page),
            "moves": len(self.record.moves) if self.record else 0,
            "latest": [say(line, visitor.language) for line in page.story[-1:]],
            "easy": visitor.easy,
            "address": visitor.link(screen.kind, screen.game.name),
            "store": dict(visitor.written),
            "save": self.navigator.save(),
            "words": {key: Text(f"browser.{key}").say(visitor.language) for key in BROWSER_WORDS},
        }

    # Work in the background

    def job(self) -> Job | None:
        """Work to start now. Each job is handed out once, and its `work` never raises."""
        wanted = self._wanted_job()
        if wanted and self._is_under_way(wanted):
            return None
        self._job_screen = self.screen
        self._job = wanted and replace(wanted, work=partial(_result_or_error, wanted.work))
        return self._job

    def is_current(self, job: Job) -> bool:
        """Whether a job is still wanted: after an undo or a new game, it is not."""
        wanted = self._wanted_job()
        return job is self._job and wanted is not None and self._is_under_way(wanted)

    def finish(self, job: Job, result: object) -> None:
        if self.is_current(job):
            self._job = None
            with self._changing():
                if isinstance(result, Exception):
                    raise result
                job.then(result)

    def _wanted_job(self) -> Job | None:
        resting = self.navigator.dialog or self._failed
        return self.screen.job() if self.screen and not resting else None

    def _is_under_way(self, wanted: Job) -> bool:
        return bool(self._job and self._job.key == wanted.key and self._job_screen is self.screen)


def _result_or_error(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except Exception as error:
        return error


def first_look(address: str) -> Markup:
    """A still of the page at an address, to show until Python answers."""
    if not (where := Address.read("/" + address.lstrip("/"))):
        raise ValueError(f"There is no board at {address!r}.")
    game = GAMES[where.game]
    start = game.course.levels[0].position if where.kind == "learn" else game.board.usual_start()
    board = (where.kind == "referee" and game.board.referee()) or game.board(start.view(0))
    look = Look[Any](where.language, names=[board.seat_name(s) for s in range(start.players)])
    page = Page(game.title, "waiting", replace(board.scene(look), spots=()))
    return tag("div", Writer(where.language).page(page), class_="bx bx-app bx-still", inert=True)
