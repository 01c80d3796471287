"""One class's state. Whatever changes it is written to the file first."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from boxgames_core.classroom.deck import Block, Deck, Picture, Step, with_pictures_at
from boxgames_core.classroom.state import Plan, Pupil, Work
from boxgames_core.classroom.store import Store
from boxgames_core.classroom.trouble import NotStored
from boxgames_core.text import Text

LOBBY = Step("lobby")
"""Step 0, which shows how to join."""
PREPARING = Step("preparing")
"""Stands for the lesson until its notebook has run."""

_HOUR = 3600

Companion = TypeVar("Companion")
Observer = Callable[[int | None, str | None], None]
"""Hears whose view may have changed (None: everybody's), and which block's work, if any."""


def with_sent(lesson_steps: Sequence[Step], parts: Mapping[str, Any]) -> Iterator[Step]:
    """What has been sent follows the step of the lesson at which the teacher was.

    At the lesson's end, it would open every answer to a pupil who looks back.
    """
    sent, after, last = parts.get("sent", ()), parts.get("sent_after", {}), lesson_steps[-1].id
    for step in lesson_steps:
        yield step
        yield from (Step.from_data(s) for s in sent if after.get(s["id"], last) == step.id)


class Classroom:
    """Read its attributes freely, and change the stored ones through `save` alone."""

    def __init__(self, plan: Plan, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.plan, self.clock, self._store = plan, clock, store
        self.pupils = {pupil.number: pupil for pupil in store.pupils(plan.code)}
        self.work = store.work(plan.code)
        """By the pupil's number and the block's ID."""
        self.parts: dict[str, Any] = store.parts(plan.code)
        """JSON data of the class as a whole. `lesson.py` has those that make its steps."""
        self._arrange()

        self.present: Counter[int] = Counter()
        """How many open pages each pupil has."""
        self.trouble: Text | None = None
        """Why the last change could not be stored. For the teacher: it names a folder."""
        self.pictures_at = ""
        """The address to which a picture's name is added."""
        self.observers: list[Observer] = []
        self._companions: dict[object, object] = {}

    def _arrange(self) -> None:
        self.deck = Deck.from_data(self.parts["deck"]) if "deck" in self.parts else Deck()
        is_awaited = self.plan.notebook and "deck" not in self.parts
        self.lesson_steps = (LOBBY, *([PREPARING] if is_awaited else self.deck.steps))
        self.steps = tuple(with_sent(self.lesson_steps, self.parts))
        self.blocks = {block.id: block for step in self.steps for block in step.blocks}
        places = [(b.id, n) for n, step in enumerate(self.steps) for b in step.blocks]
        self.places = dict(reversed(places))
        """The first step with each block."""
        retired = (Block(**block) for block in self.parts.get("retired", ()))
        self.tasks = [block for block in self.blocks.values() if block.title]
        self.tasks += [block for block in retired if block.id not in self.blocks]
        """With those at the end that have been worked on, and are no longer in the lesson."""

    def save(
        self,
        plan: Plan | None = None,
        *,
        pupils: Iterable[Pupil] = (),
        work: Mapping[tuple[int, str], Mapping[str, Any]] | None = None,
        parts: Mapping[str, Any] | None = None,
        pictures: Mapping[str, Picture] | None = None,
        dropped: int | None = None,
    ) -> None:
        """Keep all of this, or raise `NotStored` and keep none."""
        now, pupils, parts = self.clock(), list(pupils), parts or {}
        done = {key: Work(state, now) for key, state in (work or {}).items()}
        is_for_all = bool(plan or pupils or parts or dropped or self.trouble)
        if plan or now > self.plan.used + _HOUR:
            plan = replace(plan or self.plan, used=now)
        try:
            with self._store.changing(self.plan.code) as change:
                if plan:
                    change.plan(plan)
                if dropped:
                    change.drop_pupil(dropped)
                for pupil in pupils:
                    change.pupil(pupil)
                for (number, block), each in done.items():
                    change.work(number, block, each)
                for name, data in parts.items():
                    change.part(name, data)
                change.pictures(pictures or {})
        except NotStored as error:
            if self.trouble != error.text:
                self.trouble = error.text
                self.tell()
            raise
        self.plan, self.trouble = plan or self.plan, None
        if dropped:
            del self.pupils[dropped]
            self.work = {key: each for key, each in self.work.items() if key[0] != dropped}
        self.pupils |= {pupil.number: pupil for pupil in pupils}
        self.work |= done
        self.parts |= parts
        if parts.keys() & {"deck", "sent", "sent_after"}:
            self._arrange()
        if is_for_all:
            self.tell()
        for number, block in done:
            self.tell(number, block)

    def tell(self, who: int | None = None, block: str | None = None) -> None:
        for observer in list(self.observers):
            observer(who, block)

    def companion(self, kind: Callable[["Classroom"], Companion]) -> Companion:
        """This class's one `kind(self)`: for what is not stored, such as a cache."""
        if kind not in self._companions:
            self._companions[kind] = kind(self)
        return cast(Companion, self._companions[kind])

    def state(self, who: int, block: str) -> Mapping[str, Any]:
        return work.state if (work := self.work.get((who, block))) else {}

    def picture(self, name: str) -> Picture | None:
        return self._store.picture(self.plan.code, name)

    def placed(self, html: str) -> str:
        """A block's HTML, with the addresses of its pictures."""
        return with_pictures_at(self.pictures_at, html)
