"""Long work: started by a button, with progress, and stopped by the same button."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, nullcontext
from numbers import Real
from threading import Event, Thread
from time import monotonic
from typing import Any, NamedTuple

from traitlets import Any as AnyTrait
from traitlets import Bunch

from boxgames_core.lessons import sharing
from boxgames_core.lessons.card import Card, Still, button
from boxgames_core.lessons.words import written
from boxgames_core.scene.markup import tag

_SECONDS_BETWEEN_REPORTS = 0.4
_REST = 3
"""After a figure has followed the result, the work goes on for this many times as long."""

Steps = Callable[[], Iterable[tuple[float, Any]]]
"""A generator function that yields how much is done, from 0 to 1, and the result so far."""

Key = Callable[[], object]
"""Gives the plain values on which the result of some work depends."""

_Progress = Generator[tuple[float, Any], None, None]


class _News(NamedTuple):
    done: float
    result: Any
    is_whole: bool


class Task(Card):
    """Works on a thread, so that the page stays alive. `value` is the result so far.

    Of the kernels that start work with the same `key`, one does it and the others follow.
    """

    value: Any = AnyTrait()
    _progress: Any = AnyTrait()  # what the card shows, as data

    def __init__(
        self, language: str, label: str, steps: Steps, value: object, key: Key | None = None
    ) -> None:
        if not callable(steps) or not (key is None or callable(key)):
            raise TypeError("Pass the functions for a task's steps and key without calling them.")
        super().__init__(language)
        self.value = value
        self._label, self._steps, self._key = label, steps, key
        self._stop = Event()
        self._running = self._is_following = False
        self._worker: Thread | None = None
        self._draw(0)

    def _act(self, action: str, fields: Mapping[str, str]) -> None:
        if action == "stop":
            self._stop.set()
        elif action == "start" and not self._running:
            self._stop.clear()
            self._running = True
            self._draw(0)
            self._worker = Thread(target=self._work, daemon=True)
            self._worker.start()

    def _work(self) -> None:
        done, result = 0.0, self.value
        bar_due = result_due = monotonic() + _SECONDS_BETWEEN_REPORTS
        try:
            with closing(self._shared() if self._key else self._alone()) as progress:
                for done, result in progress:
                    if self._stop.is_set():
                        break
                    if (now := monotonic()) > bar_due:
                        self._draw(done)
                        bar_due = now + _SECONDS_BETWEEN_REPORTS
                    if now > result_due and done < 1 and self._report_in_turn(result):
                        rest = max(_REST * (monotonic() - now), _SECONDS_BETWEEN_REPORTS)
                        result_due = monotonic() + rest
            self._report(result)
            note = self._say("lesson.task.stopped" if self._stop.is_set() else "lesson.task.done")
            done = done if self._stop.is_set() else 1
        except Exception as error:
            note = self._say("lesson.error", error=repr(error))
        self._running = False
        self._draw(done, note)

    def _alone(self) -> _Progress:
        self._is_following = False
        steps = self._steps()
        for step in steps if isinstance(steps, Iterable) else [None]:
            match step:
                case (Real() as done, result):
                    yield float(done), result
                case _:
                    raise TypeError("A task's steps must yield: share done, result so far.")

    def _slot_key(self) -> str:
        assert self._key
        return sharing.digest((self._label, getattr(self._steps, "__name__", ""), self._key()))

    def _shared(self) -> _Progress:
        key, stamp, news = self._slot_key(), None, None
        if not (slot := sharing.slot(key)):
            yield from self._alone()
            return
        self._is_following = True
        while not self._stop.is_set():
            with slot.lock() as is_ours:
                is_fresh = stamp != (stamp := slot.stamp())
                news = slot.read() if is_fresh else news
                if news and news.is_whole:
                    yield news.done, news.result
                    return
                if is_ours:
                    steps = self._alone()
                    yield from self._lead(steps, slot, key)
                    break
            if news:
                yield news.done, news.result
            self._stop.wait(_SECONDS_BETWEEN_REPORTS / 2)
        else:
            return
        yield from steps  # The lock is free again, for another to take over.

    def _lead(self, steps: Iterator[tuple[float, Any]], slot: sharing.Slot, key: str) -> _Progress:
        """Ends early if the work cannot be shared, or a control under its key was moved."""
        step, due = None, 0.0
        if self._slot_key() != key:
            return
        for step in steps:
            yield step
            if (now := monotonic()) > due:
                if self._slot_key() != key or not slot.write(_News(*step, is_whole=False)):
                    return
                due = now + max(_SECONDS_BETWEEN_REPORTS, 10 * (monotonic() - now))
        if step and self._slot_key() == key:
            slot.write(_News(*step, is_whole=True))

    def _report_in_turn(self, result: object) -> bool:
        """Followers redraw one at a time, or a class of them would starve the one who works."""
        if self._is_following and result is self.value:
            return False
        turn = sharing.slot("turn") if self._is_following else None
        with turn.lock() if turn else nullcontext(True) as is_ours:
            if is_ours:
                self._report(result)
            return is_ours

    def _report(self, result: object) -> None:
        """Tell observers even if the result is the same object, grown in place."""
        old, self._trait_values["value"] = self.value, result
        self.notify_change(Bunch(name="value", old=old, new=result, owner=self, type="change"))

    def _draw(self, done: float, note: str = "") -> None:
        stop, start = button("stop", self._say("lesson.task.stop")), self._label
        row = tag(
            "div",
            stop if self._running else button("start", "▶ ", start, kind="main"),
            tag("progress", value=f"{done:.3f}", aria_label=self._label),
            tag("span", written(done, self._language, ".0%") if self._running else note),
            class_="bxl-row",
        )
        self._show(row, kind="bxl-task", announce=note)
        self._progress = {"done": round(done, 3), "is_running": self._running, "note": note}

    def _summary(self) -> str:
        return f"▶ {self._label}"

    def _still(self) -> Still:
        return {"text/markdown": f"> {self._summary()}"}
