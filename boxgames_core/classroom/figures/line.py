"""The server's end of what a class and its kernel say to each other about live blocks.

The key "figures" names a message. Each request waits for its answer before the next of its kind
goes out, so nothing queues up at a busy kernel, and what it gets next is up to date.

| To the kernel | Its answer |
|---|---|
| hello | has: its blocks, also whenever it gets more |
| results | taken; and rows, of benches |
| draw | drawn |
| weigh | weighed |
| led: the teacher's own settings, and the buttons of long work | progress, whenever it is made |

With "changed" the kernel names the blocks that it would now draw differently.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.figures.agenda import Agenda
from boxgames_core.classroom.figures.bots import Tables
from boxgames_core.classroom.figures.gallery import Gallery
from boxgames_core.classroom.figures.pooling import Pool
from boxgames_core.classroom.figures.settings import KEPT_AS, Order, is_read_by_work, moved
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import NotStored

Message = dict[str, Any]

_AT_ONCE = 2
"""With a second order in hand, the kernel need not wait for the server."""


class _Asked(NamedTuple):
    order: Order
    version: int
    viewers: Sequence[int] = ()


class FigureLine:
    """One for each connection of a kernel."""

    def __init__(self, room: Classroom) -> None:
        self._room, self._gallery = room, room.companion(Gallery)
        self._agenda, self._pool = Agenda(room), Pool(room)
        self._has_greeted = self._is_pooling = False
        self._drawing: dict[str, _Asked] = {}
        self._weighing: _Asked | None = None
        self._led: Message | None = None
        self._drawable: set[str] = set()
        self._gallery.drawable = self._drawable
        room.observers.append(self._pool.hear)

    def close(self) -> None:
        with suppress(ValueError):
            self._room.observers.remove(self._pool.hear)
        if self._gallery.drawable is self._drawable:  # or else a newer kernel is there already
            self._drawable.clear()
            self._gallery.tasks.clear()
            self._gallery.presses.clear()
            self._room.tell()

    def handle(self, message: object) -> None:
        gallery = self._gallery
        match message:
            case {"figures": "has", "drawable": list(drawable), "pooled": list(pooled)}:
                self._drawable.update(drawable)
                gallery.versions.update(drawable)
                for id in pooled:
                    self._pool.follow(id)
                self._led = None
                self._room.tell()
            case {"figures": "changed", "blocks": list(blocks)}:
                gallery.versions.update(blocks)
            case {"figures": "taken"}:
                self._is_pooling = False
            case {"figures": "drawn", "key": str(key), "html": str(html), "seconds": seconds}:
                if asked := self._drawing.pop(key, None):
                    self._hang(asked, html)
                    self._agenda.note_time(asked.order, seconds)
            case {"figures": "weighed", "table": dict(table)} if self._weighing:
                asked, self._weighing = self._weighing, None
                with suppress(NotStored):  # The teacher hears of it, and the old table stays.
                    self._room.companion(Tables).keep(asked.order, asked.version, table)
            case {"figures": "progress", "task": str(task), "state": dict(state)}:
                gallery.tasks[task] = state
                self._room.tell()
            case {"figures": "rows", "block": str(id), "pupils": dict(rows)}:
                with suppress(NotStored):
                    self._keep_rows(id, rows)

    def _hang(self, asked: _Asked, html: str) -> None:
        """A finger that has moved on gets the picture that it passed, until its own is there."""
        room, order, block = self._room, asked.order, asked.order.block
        drawing = self._gallery.hang(order.key, asked.version, html)
        steps, last = self._agenda.viewers(), self._gallery.last_shown
        seen = {(who, each.id) for who in steps for each in room.steps[steps[who]].blocks}
        for place in [place for place in last if place[:2] not in seen]:
            del last[place]
        for who in steps:
            is_there = (who, block.id) in seen
            is_theirs = is_there and Order.of(room, who, block, order.narrow).key == order.key
            if is_theirs or (is_there and who in asked.viewers):
                last[who, block.id, order.narrow] = drawing
                room.tell(who, KEPT_AS)

    def _keep_rows(self, id: str, rows: Mapping[str, list[Any]]) -> None:
        states = {int(who): self._room.state(int(who), id) for who in rows}
        work = {
            (who, id): {**state, "results": rows[str(who)]}
            for who, state in states.items()
            if state and state.get("results") != rows[str(who)]
        }
        if work:
            self._room.save(work=work)

    def messages(self) -> list[Message]:
        if not self._has_greeted:
            self._has_greeted = True
            return [{"figures": "hello"}]
        return [*self._leading(), *self._results(), *self._drawings(), *self._weighings()]

    def _leading(self) -> Iterator[Message]:
        """Long work reads the notebook's own controls, so those follow the projector's."""
        room, presses = self._room, self._gallery.presses
        live = [block for block in room.blocks.values() if block.kind == "live"]
        read = (block for block in live if is_read_by_work(block))
        values = {id: value for block in read for id, value in moved(room, TEACHER, block).items()}
        benches = {b.id: state["events"] for b in live if (state := room.state(TEACHER, b.id))}
        led = {"figures": "led", "values": values, "benches": benches, "presses": []}
        if presses or (led != self._led and (self._led or values or benches)):
            self._led = led
            yield led | {"presses": list(presses)}
            presses.clear()

    def _results(self) -> Iterator[Message]:
        anew = self._pool.untold()
        if not self._is_pooling and (news := self._pool.news()):
            self._is_pooling = True
            yield {"figures": "results", "blocks": news, "anew": anew}

    def _drawings(self) -> Iterator[Message]:
        if (free := _AT_ONCE - len(self._drawing)) <= 0:
            return
        wanted = self._agenda.wanted(self._drawing)[:free]
        is_idle = not (wanted or self._drawing or self._weighing)
        if is_idle and (order := self._agenda.ahead()):
            wanted = [(order, [])]
        for order, viewers in wanted:
            version = self._gallery.versions[order.block.id]
            self._drawing[order.key] = _Asked(order, version, viewers)
            yield _request("draw", order)

    def _weighings(self) -> Iterator[Message]:
        wanted = self._room.companion(Tables).wanted(self._agenda.viewers())
        if not self._weighing and (order := next(wanted, None)):
            self._weighing = _Asked(order, self._gallery.versions[order.block.id])
            yield _request("weigh", order)


def _request(what: str, order: Order) -> Message:
    setting = {"values": order.values, "own": order.own, "narrow": order.narrow}
    return {"figures": what, "key": order.key, "block": order.block.id, **setting}
