"""Long work: started by a button, with progress, and stopped by the same button."""

from collections.abc import Callable, Iterable, Mapping
from threading import Event, Thread
from time import monotonic
from typing import Any

from traitlets import Any as AnyTrait
from traitlets import Bunch

from boxgames_core.lessons.card import Card, Still, button
from boxgames_core.scene.markup import tag

_SECONDS_BETWEEN_REPORTS = 0.4

Steps = Callable[[], Iterable[tuple[float, Any]]]
"""A generator function that yields how much is done, from 0 to 1, and the result so far."""

Key = Callable[[], object]
"""Gives the plain values on which the result of some work depends."""


class Task(Card):
    """Works on a thread, so that the page stays alive. `value` is the result so far."""

    value: Any = AnyTrait()

    def __init__(
        self, language: str, label: str, steps: Steps, value: object, key: Key | None = None
    ) -> None:
        super().__init__(language)
        self.value = value
        self._label, self._steps, self._key = label, steps, key
        self._stop = Event()
        self._running = False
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
        done, result, reported = 0.0, self.value, monotonic()
        try:
            for done, result in self._steps():
                if self._stop.is_set():
                    break
                if monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                    self._report(result)
                    self._draw(done)
                    reported = monotonic()
            self._report(result)
            note = self._say("lesson.task.stopped" if self._stop.is_set() else "lesson.task.done")
        except Exception as error:
            note = self._say("lesson.error", error=repr(error))
        self._running = False
        self._draw(done, note)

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
            tag("span", note),
            class_="bxl-row",
        )
        self._show(row, kind="bxl-task", announce=note)

    def _still(self) -> Still:
        return {"text/markdown": f"> ▶ {self._label}"}
