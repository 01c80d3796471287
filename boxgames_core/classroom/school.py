"""All classes of one server: making, finding and deleting them."""

import time
from collections.abc import Callable
from dataclasses import replace

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.codes import digest, new_code, read_code
from boxgames_core.classroom.state import Plan
from boxgames_core.classroom.store import Store
from boxgames_core.classroom.trouble import Refused
from boxgames_core.text import Text

KEEP_DAYS = 30
MOST_CLASSES = 2000
_MOST_KEYS = 20
_DAY = 86_400


class School:
    """A class is read from the file when it is first asked for."""

    def __init__(
        self, store: Store, keep_days: float = KEEP_DAYS, clock: Callable[[], float] = time.time
    ) -> None:
        self.store, self.keep_days, self._clock = store, keep_days, clock
        self._resting = {plan.code: plan for plan in store.plans()}
        self.awake: dict[str, Classroom] = {}

    def plans(self) -> list[Plan]:
        return [*self._resting.values(), *(room.plan for room in self.awake.values())]

    def create(self, key: str, language: str, lesson: str = "", notebook: str = "") -> Classroom:
        taken, now = self._resting.keys() | self.awake.keys(), self._clock()
        if len(taken) >= MOST_CLASSES:
            raise Refused(Text("class.too_many", most=MOST_CLASSES))
        code = next(code for code in iter(new_code, None) if code not in taken)
        plan = Plan(code, language, (digest(key),), now, now, lesson, notebook)
        with self.store.changing(code) as change:
            change.plan(plan)
        room = self.awake[code] = Classroom(plan, self.store, self._clock)
        return room

    def find(self, typed_code: str) -> Classroom | None:
        if plan := self._resting.get(code := read_code(typed_code)):
            self.awake[code] = Classroom(plan, self.store, self._clock)
            del self._resting[code]
        return self.awake.get(code)

    def led_by(self, key: str) -> list[Plan]:
        """The latest first."""
        own = (plan for plan in self.plans() if leads(plan, key))
        return sorted(own, key=lambda plan: -plan.used)

    def rest(self, code: str) -> None:
        """Free the memory of a class that nobody looks at."""
        self._resting[code] = self.awake.pop(code).plan

    def delete(self, code: str) -> None:
        with self.store.changing(code) as change:
            change.drop_class()
        self._resting.pop(code, None)
        self.awake.pop(code, None)
        self.store.settle()

    def expires(self, plan: Plan) -> float:
        return plan.used + self.keep_days * _DAY

    def expired(self) -> list[str]:
        return [plan.code for plan in self.plans() if self.expires(plan) < self._clock()]


def leads(plan: Plan, key: str) -> bool:
    return bool(key) and digest(key) in plan.keys


def add_key(room: Classroom, key: str) -> None:
    """One more browser may lead. Past the limit, the oldest but the first makes room."""
    if not leads(room.plan, key):
        first, *others = (*room.plan.keys, digest(key))
        room.save(replace(room.plan, keys=(first, *others[1 - _MOST_KEYS :])))
