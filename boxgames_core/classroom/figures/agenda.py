"""What the kernel should draw next. It follows from what is on the screens now, so a setting
that a finger has passed over is never asked for."""

from collections.abc import Container, Iterator
from itertools import chain, combinations, islice, product, zip_longest

from boxgames_core.classroom import pacing
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.figures import controls
from boxgames_core.classroom.figures.gallery import Gallery
from boxgames_core.classroom.figures.settings import Order, unrevealed
from boxgames_core.classroom.state import TEACHER

MOST_AHEAD = 160
"""Settings of one figure that are drawn before anybody asks."""
_SLOW = 3
"""Seconds. A figure that once takes longer is no longer drawn ahead, as others would wait."""

_PATIENCE = {(True, False): -60, (True, True): 0, (False, False): 0.2, (False, True): 1.5}
"""Seconds that an order lets later ones pass, by whether it is the projector's and a redraw."""


class Agenda:
    def __init__(self, room: Classroom) -> None:
        self._room, self._gallery = room, room.companion(Gallery)
        self._since: dict[str, float] = {}
        self._ahead: Iterator[Order] = iter(())
        self._ahead_for: object = None
        self._slow: set[str] = set()

    def note_time(self, order: Order, seconds: float) -> None:
        if seconds > _SLOW:
            self._slow.add(order.block.id)

    def viewers(self) -> dict[int, int]:
        """The step of the projector, and of each pupil who is here."""
        room = self._room
        here = (who for who in room.pupils if room.present[who] > 0)
        return {who: pacing.step_of(room, who) for who in (TEACHER, *here)}

    def wanted(self, under_way: Container[str]) -> list[tuple[Order, list[int]]]:
        """What screens are waiting for, and whose; the most urgent first."""
        found: dict[str, tuple[Order, list[int]]] = {}
        for who, step in self.viewers().items():
            for block, narrow in product(self._figures(step), self._gallery.widths(who)):
                if not self._gallery.is_fresh(order := Order.of(self._room, who, block, narrow)):
                    found.setdefault(order.key, (order, []))[1].append(who)
        now, waiting = self._room.clock(), [key for key in found if key not in under_way]
        self._since = {key: self._since.get(key, now) for key in waiting}

        def due(key: str) -> float:
            order, viewers = found[key]
            patience = _PATIENCE[TEACHER in viewers, self._gallery.find(order) is not None]
            return self._since[key] + patience - len(viewers) / 20

        return [found[key] for key in sorted(waiting, key=due)]

    def ahead(self) -> Order | None:
        """What somebody may want soon: on the open steps, the next, and the next with controls.

        A large class would wait longest for its pictures, so for one it looks further.
        """
        viewers, count = self.viewers(), len(self._room.steps)
        steps = [*viewers.values(), *(step + 1 for step in viewers.values())]
        later = (n for n in range(viewers[TEACHER] + 1, count) if self._has_controls(n))
        steps += islice(later, 1 + min(len(viewers) // 10, 2))
        steps = [step for step in dict.fromkeys(steps) if step < count]
        blocks = [block for step in steps for block in self._figures(step)]
        widths = sorted({narrow for who in viewers for narrow in self._gallery.widths(who)})
        versions = self._gallery.versions
        marks = [(b.id, b.data["mark"], b.data["is_restless"] or versions[b.id]) for b in blocks]
        if (marks, widths) != self._ahead_for:
            self._ahead_for, self._ahead = (marks, widths), _likely(blocks, widths)
        quick = (order for order in self._ahead if order.block.id not in self._slow)
        return next((order for order in quick if not self._gallery.is_fresh(order)), None)

    def _has_controls(self, step: int) -> bool:
        return any(block.data["controls"] for block in self._figures(step))

    def _figures(self, step: int) -> list[Block]:
        return [
            block
            for block in self._room.steps[step].blocks
            if block.kind == "live"
            and block.id in self._gallery.drawable
            and not unrevealed(self._room, block)
        ]


def _likely(blocks: list[Block], widths: list[bool]) -> Iterator[Order]:
    for block in blocks:
        is_picture = block.data["shape"] == "picture"
        yield from (Order(block, {}, {}, narrow) for narrow in sorted({False, is_picture}))
    for block in blocks:
        if not block.data["is_restless"]:
            own = widths if block.data["shape"] == "picture" else [False]
            for values in islice(_settings(block), MOST_AHEAD):
                yield from (Order(block, values, {}, narrow) for narrow in own)


def _settings(block: Block) -> Iterator[dict[str, object]]:
    """Those with one control moved, and then those with two."""
    moves = [
        [{each["id"]: value} for value in islice(controls.others(each, each["start"]), MOST_AHEAD)]
        for each in block.data["controls"]
    ]
    yield from filter(None, chain.from_iterable(zip_longest(*moves)))
    for ones, others in combinations(moves, 2):
        yield from (one | other for one, other in product(ones, others))
