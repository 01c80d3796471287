"""What is connected to a class, and whom each change concerns."""

import time
from collections import Counter
from collections.abc import Mapping

from boxgames_core.classroom import pacing
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.limits import MESSAGES, Allowance
from boxgames_core.classroom.state import TEACHER
from boxgames_core.server.classes.lines import KernelsLine, PageLine
from boxgames_core.text import Text

SILENCE = 15
"""After this many seconds without a heartbeat, a page does not count as present."""
OTHERS_NEWS = 1.0
"""Seconds within which a tablet shows what others have added to a revealed result."""
MOST_PAGES = 12
"""Of one pupil, or the teacher. One more takes the place of the one that was quiet longest."""
REPLACED, DELETED = 4001, 4004
"""The close codes after which a kernel does not come back."""


class Audience:
    """One class's open pages, and its kernel."""

    def __init__(self, room: Classroom) -> None:
        self._room = room
        self.pages: list[PageLine] = []
        self.kernel: KernelsLine | None = None
        self.messages = Allowance(MESSAGES)
        self.seen = time.monotonic()
        """When it last had a page."""
        self.acted = 0.0
        """When a page last opened, or sent more than a heartbeat."""
        self._wanted_until = 0.0
        room.observers.append(self._hear)

    def want_lesson(self) -> None:
        """For work that is handed in while no page is open."""
        self.seen = self.acted = time.monotonic()
        self._wanted_until = self.seen + SILENCE

    def is_waiting(self) -> bool:
        return bool(self.pages) or time.monotonic() < self._wanted_until

    def add(self, page: PageLine) -> None:
        own = [each for each in self.pages if each.who == page.who]
        if len(own) >= MOST_PAGES:
            self._dismiss(min(own, key=lambda each: each.heard), Text("class.gone.tabs"))
        self.pages.append(page)
        self.seen = self.acted = time.monotonic()
        self.count_present()
        page.flush()

    def remove(self, page: PageLine) -> None:
        page.end()
        if page in self.pages:
            self.pages.remove(page)
            self.seen = time.monotonic()
            self.count_present()

    def attach(self, kernel: KernelsLine) -> None:
        self.kernel = kernel
        kernel.flush()

    def detach(self, code: int | None = None) -> None:
        if kernel := self.kernel:
            self.kernel = None
            kernel.end()
            kernel.socket.close(code)

    def mark_kernel(self) -> None:
        """A page that has been drawn may have asked for a figure."""
        if self.kernel:
            self.kernel.mark()

    def count_present(self) -> None:
        lately, room = time.monotonic() - SILENCE, self._room
        now = Counter(p.who for p in self.pages if p.who in room.pupils and p.heard > lately)
        changed = now.keys() ^ room.present.keys()
        room.present = now
        for who in changed:
            room.tell(who)

    def look_after(self, idle: float) -> None:
        for page in list(self.pages):
            self.seen = time.monotonic()
            if self.seen - page.heard > max(idle, 2 * SILENCE):
                self.remove(page)
                page.socket.close()
        self.count_present()

    def close(self, why: Text | None) -> None:
        """With a reason, for good."""
        self._room.observers.remove(self._hear)
        self.detach(DELETED if why else None)
        pages, self.pages = self.pages, []
        for page in pages:
            page.end()
            if why:
                page.socket.dismiss(why)
            else:
                page.socket.close()

    def _hear(self, who: int | None, block: str | None) -> None:
        if who is None:
            self._check_seats()
        is_pooled = who != TEACHER and self._is_pooled(block)
        for page in self.pages:
            if who is None or page.who in (who, TEACHER):
                page.mark()
            elif is_pooled and self._shows(page.who, block):
                page.mark_within(OTHERS_NEWS)
        self.mark_kernel()

    def _is_pooled(self, id: str | None) -> bool:
        """What others have typed is never on a tablet."""
        block = self._room.blocks.get(id) if id and id in self._room.plan.revealed else None
        return bool(block and not (block.is_card("exercise") or block.is_card("note")))

    def _shows(self, who: int, work: str | None) -> bool:
        step = self._room.steps[pacing.step_of(self._room, who)]
        return any(block.work_id == work or block.kind == "live" for block in step.blocks)

    def _check_seats(self) -> None:
        seats: Mapping[str, int] = {p.ticket: p.number for p in self._room.pupils.values()}
        lost = [p for p in self.pages if p.who != TEACHER and seats.get(p.ticket) != p.who]
        self.pages = [page for page in self.pages if page not in lost]
        for page in lost:
            page.end()
            pupil = self._room.pupils.get(page.who)
            if page.ticket in seats or (pupil and not pupil.ticket):  # It has another, or has left.
                page.socket.dismiss(Text("class.gone.moved"), reload=True)
            else:
                page.socket.dismiss(Text("class.gone.moved" if pupil else "class.gone.removed"))
        if lost:
            self.count_present()

    def _dismiss(self, page: PageLine, why: Text) -> None:
        self.remove(page)
        page.socket.dismiss(why)
