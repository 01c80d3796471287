"""What the teacher's Python does for one class: it sends steps, and answers from a thread."""

import atexit
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any

from ipywidgets import Widget

from boxgames_core.classroom.deck import Deck
from boxgames_core.lessons.teaching.blocks import Exhibits
from boxgames_core.lessons.teaching.link import ClassError, Link, Message
from boxgames_core.lessons.teaching.notebook import pieces_shown
from boxgames_core.lessons.teaching.outputs import Writer, shown_of
from boxgames_core.lessons.teaching.steps import steps_of
from boxgames_core.lessons.teaching.tournaments import Tournaments
from boxgames_core.text import Text

PATIENCE = 20
"""Seconds that a cell waits for the server."""

_TICK = 0.25
_MOST_ERRORS = 3
_log = logging.getLogger(__name__)


class Presenter:
    def __init__(self, writer: Writer, locate: Callable[[], tuple[str, str]]) -> None:
        self.writer = writer
        self.turn = threading.RLock()
        """Held by whoever reads the notebook or works on its widgets."""
        self.look_after: Callable[[], None] = lambda: None
        """Called between messages, and several times a second."""
        self._deck = Deck()
        self._published: Message = {}
        self._blocks: dict[Widget, dict[str, list[dict[str, Any]]]] = {}
        self._inbox = SimpleQueue[Message | None]()
        self._exhibits = Exhibits(writer.language, self._tell)
        self.tournaments = Tournaments(writer.language, self._tell, self._exhibits.benches)
        self.link = Link(writer.language, locate, self._hear)
        self._worker = threading.Thread(target=self._work, name="boxgames-class", daemon=True)
        self._worker.start()
        atexit.register(self.close)

    def _tell(self, message: Message) -> None:
        self.link.send(message)

    def _hear(self, message: Message) -> None:
        if "tournament" in message:
            self.tournaments.hear(message)
        self._inbox.put(None if "tournament" in message else message)

    def blocks_of(self, widget: Widget, place: str) -> list[dict[str, Any]]:
        """As they were at first: a deck must not change because results have come in."""
        places = self._blocks.setdefault(widget, {})
        if place not in places:
            places[place] = self._exhibits.blocks(widget, place)
        return places[place]

    def publish(self, deck: Deck, errors: Sequence[Text], *, is_whole: bool = True) -> None:
        said = [error.say(self.writer.language) for error in errors[:_MOST_ERRORS]]
        message = {"do": "deck", "deck": deck.data(), "errors": said, "is_whole": is_whole}
        if message == self._published:
            return
        try:
            self.link.ask(message, stands=True)
            self._deck, self._published = deck, message
        except ClassError as error:
            self.fail(str(error))

    def fail(self, cause: Text | str) -> None:
        """The class keeps the deck that it has."""
        words = Text("class.kernel.unreadable", file=self.writer.notebook.name, cause=cause)
        self._published = {"do": "failed", "error": words.say(self.writer.language)}
        with suppress(ClassError):
            self.link.ask(self._published, stands=True)

    def send(self, things: Sequence[object], place: str) -> None:
        """Bring the class to the lesson's step with this one widget, or else to a new step."""
        things = [each for thing in things for each in _spread(thing)]
        with self.turn:
            known = self._step_with(things[0]) if len(things) == 1 else None
            added = [] if known else self._steps(things, place)
        for step in added:
            self.wait(self.link.ask({"do": "send", "step": step}))
        if known or len(added) > 1:
            self.wait(self.link.ask({"do": "show", "step": known or added[0]["id"]}))

    def _step_with(self, thing: object) -> str | None:
        places = self._blocks.get(thing, {}) if isinstance(thing, Widget) else {}
        ids = {blocks[-1]["id"] for blocks in places.values() if blocks}
        return next((it.id for it in self._deck.steps if ids & {b.id for b in it.blocks}), None)

    def _steps(self, things: Sequence[object], place: str) -> list[dict[str, Any]]:
        def blocks_of(widget: Widget, place: str) -> list[dict[str, Any]]:
            return self.blocks_of(widget, next(iter(self._blocks.get(widget, ())), place))

        numbers, places = count(1), count(1)
        shown = [shown_of(thing) for thing in things]
        each = (pieces_shown(it, place, numbers, places, self.writer, blocks_of) for it in shown)
        if not (steps := steps_of([piece for pieces in each for piece in pieces], by_slides=True)):
            kinds = ", ".join(type(thing).__name__ for thing in things)
            raise TypeError(Text("class.kernel.nothing", kind=kinds).say(self.writer.language))
        return [asdict(step) | {"id": f"sent-{step.id}"} for step in steps]

    def wait(self, answer: Future[None]) -> None:
        try:
            answer.result(PATIENCE)
        except TimeoutError:
            answer.cancel()
            raise ClassError(Text("class.kernel.no_answer").say(self.writer.language)) from None

    def _work(self) -> None:
        has_more = True
        while not self.link.end:
            try:
                message = self._inbox.get(block=not has_more, timeout=_TICK)
            except Empty:
                message = None
            try:
                with self.turn:
                    if message:
                        self._exhibits.handle(message)
                    self.look_after()
                    self.tournaments.look_after()
                    has_more = bool(message) or self._exhibits.idle()
            except Exception:  # in a notebook's own code, which must not end the class
                _log.exception("A class's figure ran into an error")
                has_more = False

    def close(self) -> None:
        """Python must not end while the thread is amid a drawing."""
        atexit.unregister(self.close)
        self.link.close()
        self.tournaments.close()
        self._inbox.put(None)
        if threading.current_thread() is not self._worker:
            self._worker.join(5)


def _spread(thing: object) -> Sequence[object]:
    """A list of cards stands for its cards."""
    if isinstance(thing, list | tuple) and any(isinstance(each, Widget) for each in thing):
        return thing
    return [thing]
