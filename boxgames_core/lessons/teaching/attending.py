"""The kernel's end of what `classroom.figures.line` describes."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

from boxgames_core.core.position import AnyPosition
from boxgames_core.lessons.task import Task
from boxgames_core.lessons.teaching import weights
from boxgames_core.lessons.teaching.dials import Dial
from boxgames_core.lessons.teaching.drawing import Setting
from boxgames_core.lessons.teaching.turns import TooSlow, time_limit, watch_of
from boxgames_core.lessons.workshop import Workshop
from boxgames_core.players.bots import Bot
from boxgames_core.scene import plot

REST = 0.25
"""Seconds after some results until the next are taken, and longer if these were much work."""
_SLICE = 0.05

Message = Mapping[str, Any]
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Opponents:
    """The notebook's bots on one board, which may play by a workshop's design."""

    start: AnyPosition
    bots: Mapping[int, Bot]
    workshop: Workshop | None = None


class Attendance:
    """Holds what a class has of the notebook, each thing by its ID, and answers the server."""

    def __init__(self, send: Callable[[dict[str, Any]], None]) -> None:
        self._send = send
        self.drawers: dict[str, Callable[[Setting], str]] = {}
        self.opponents: dict[str, Opponents] = {}
        self.pooled: dict[str, Widget] = {}
        self.holders = defaultdict[str, dict[str, Widget]](dict)
        """By ID and place. After a card's cell has run anew, a figure still has the old card."""
        self.dials: dict[str, Dial] = {}
        self.tasks: dict[str, Task] = {}
        self._shares: dict[str, dict[str, Any]] = {}
        self._followers: dict[tuple[Widget, str], set[str]] = {}
        self._turned: dict[str, Any] = {}
        self._weighing: Iterator[None] | None = None
        self._orders: list[Message] = []
        self._cells = watch_of(get_ipython())

    def follow(self, widget: Widget, trait: str, block: str) -> None:
        """Tell the server whenever this trait changes what the block shows."""
        if (widget, trait) not in self._followers:
            blocks = self._followers[widget, trait] = set()
            widget.observe(lambda _: self._changed(blocks), trait)
        self._followers[widget, trait].add(block)

    def _changed(self, blocks: Iterable[str]) -> None:
        if blocks := sorted(blocks):
            self._send({"figures": "changed", "blocks": blocks})

    def add_task(self, id: str, task: Task) -> None:
        self.tasks[id] = task
        task.observe(lambda _: self._report(id), "_progress")

    def _report(self, id: str) -> None:
        """A bot may have learnt from work that has ended."""
        state = self.tasks[id]._progress
        self._send({"figures": "progress", "task": id, "state": state})
        self._changed(() if state["is_running"] else self.opponents)

    def announce(self, blocks: Iterable[str] | None = None) -> None:
        """Say that these blocks are here, or are here anew. By default, all."""
        ids = {*self.drawers, *self.opponents, *self.pooled} if blocks is None else set(blocks)
        drawable, pooled = ids & {*self.drawers, *self.opponents}, ids & self.pooled.keys()
        self._send({"figures": "has", "drawable": sorted(drawable), "pooled": sorted(pooled)})

    def report_tasks(self, ids: Iterable[str]) -> None:
        for id in list(ids):
            self._report(id)

    def handle(self, message: object) -> None:
        match message:
            case {"figures": "hello"}:
                self._weighing, self._orders = None, []
                self.announce()
                self.report_tasks(self.tasks)
            case {"figures": "draw", "block": str(id)} if id in self.drawers:
                assert isinstance(message, dict)
                self._orders.append(message)
            case {"figures": "results", "blocks": dict(news), "anew": list(anew)}:
                self._take(news, anew)
            case {"figures": "weigh", "block": str(id), "own": dict(own)} if id in self.opponents:
                self._weighing = self._weigh(self.opponents[id], own)
            case {"figures": "led", "values": values, "benches": benches, "presses": presses}:
                self._lead(values, benches, presses)
        self._draw()

    def _draw(self) -> None:
        while self._orders:
            with plot.ONE_AT_A_TIME:
                if self._cells.is_busy:
                    return
                order, began = self._orders.pop(0), monotonic()
                drawn = {"key": order["key"], "html": self.drawers[order["block"]](order)}
            self._send({"figures": "drawn", **drawn, "seconds": monotonic() - began})

    def idle(self) -> bool:
        """Do a little of the work that can wait. False if there is none."""
        self._draw()
        if not self._weighing:
            return False
        try:
            next(self._weighing)
        except StopIteration:
            self._weighing = None
        return True

    def _take(self, news: Mapping[str, Mapping[str, Any]], anew: list[str]) -> None:
        began = monotonic()
        for id in news.keys() & self.pooled.keys():
            known = {} if id in anew else self._shares.get(id, {})
            shares = {who: share for who, share in (known | dict(news[id])).items() if share}
            self._shares[id], widget = shares, self.pooled[id]
            if isinstance(widget, Workshop):
                with _survived():
                    self._make_rows(widget, {who: new for who, new in news[id].items() if new})
            for each in dict.fromkeys([widget, *self.holders[id].values()]):
                with _survived():
                    each.pool(_rows(shares))
        self._changed(news.keys() & self.opponents.keys())
        rest = threading.Timer(max(REST, monotonic() - began), self._send, [{"figures": "taken"}])
        rest.daemon = True
        rest.start()

    def _make_rows(self, workshop: Workshop, shares: Mapping[str, Any]) -> None:
        for share in shares.values():
            rows = workshop._bench.after(share["events"]).results
            share["rows"] = [{key: row[key] for key in row if key != "name"} for row in rows]
        made = {who: share["rows"] for who, share in shares.items()}
        self._send({"figures": "rows", "block": workshop.id, "pupils": made})

    def _lead(self, values: Message, benches: Message, presses: Iterable[list[str]]) -> None:
        """Only what the projector has changed is touched."""
        for id in (values.keys() | self._turned.keys()) & self.dials.keys():
            if presses or values.get(id) != self._turned.get(id):
                with _survived():
                    self.dials[id].turn(values.get(id))
        self._turned = dict(values)
        for id, events in benches.items():
            if isinstance(bench := self.pooled.get(id), Workshop) and bench.card.events != events:
                with _survived():
                    bench.handle({"do": "replay", "seed": "", "events": events, "mark": ""})
        for id, action in presses:
            if id in self.tasks:
                self.tasks[id]._act(action, {})

    def _weigh(self, opponents: Opponents, own: Message) -> Iterator[None]:
        """In slices, between which figures are drawn. A bot that hangs leaves its table short."""
        table: dict[str, dict[str, Any]] = {str(seat): {} for seat in opponents.bots}
        entries, bench = weights.entries(opponents.start, opponents.bots), opponents.workshop

        def fill() -> bool:
            until = monotonic() + _SLICE
            with time_limit(), bench._as_built(own.get(bench.id, ())) if bench else nullcontext():
                for seat, position, odds in entries:
                    table[str(seat)][position] = odds
                    if monotonic() > until:
                        return True
            return False

        with suppress(TooSlow):
            while fill():
                yield
        self._send({"figures": "weighed", "table": table})


def _rows(shares: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [
        {**row, "name": shares[who]["name"], "pupil": int(who)}
        for who in sorted(shares, key=int)
        for row in shares[who]["rows"]
    ]


@contextmanager
def _survived() -> Iterator[None]:
    """A notebook's observer that fails must not end the class."""
    try:
        yield
    except Exception:
        _log.exception("An observer in the notebook failed")
