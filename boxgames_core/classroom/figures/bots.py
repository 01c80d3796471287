"""A notebook's own bots as tables of weights, which the kernel renews when they may have learnt."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping
from sys import intern
from typing import Any, TypeAlias

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.figures.gallery import Gallery
from boxgames_core.classroom.figures.settings import Order

Table: TypeAlias = Mapping[str, Mapping[str, Mapping[str, float]]]
"""By seat, position and move."""

_MOST_TABLES = 40


class Tables:
    """A board's common table is stored, and outlasts the kernel. Those of designs are not."""

    def __init__(self, room: Classroom) -> None:
        self._room, self._gallery = room, room.companion(Gallery)
        self._versions: dict[str, int] = {}
        self._of_designs: OrderedDict[str, Table] = OrderedDict()
        self._odds: dict[tuple[tuple[str, float], ...], Mapping[str, float]] = {}

    def wanted(self, viewers: Mapping[int, int]) -> Iterator[Order]:
        """Those of the boards on the viewers' steps, and then of those on the next."""
        room, gallery = self._room, self._gallery
        places = [(who, step + more) for more in (0, 1) for who, step in viewers.items()]
        for who, step in places:
            for block in room.steps[step].blocks if step < len(room.steps) else ():
                if block.kind == "board" and block.id in gallery.drawable:
                    order = Order.of(room, who, block)
                    if self._versions.get(order.key) != gallery.versions[block.id]:
                        yield order

    def keep(self, order: Order, version: int, table: Table) -> None:
        self._versions[order.key] = version
        if order.own:
            self._of_designs[order.key] = self._compact(table)
            if len(self._of_designs) > max(_MOST_TABLES, 2 * len(self._room.pupils)):
                del self._versions[self._of_designs.popitem(last=False)[0]]
        elif table != self._room.parts.get(part := f"weights:{order.block.id}"):
            self._room.save(parts={part: table})

    def _compact(self, table: Table) -> Table:
        """Thousands of positions have a few hundred different odds between them."""
        shared = self._odds.setdefault
        return {
            seat: {intern(text): shared(tuple(odds.items()), odds) for text, odds in rows.items()}
            for seat, rows in table.items()
        }

    def find(self, order: Order) -> Any:
        if order.own:
            return self._of_designs.get(order.key)
        return self._room.parts.get(f"weights:{order.block.id}")


def weights(room: Classroom, who: int, block: Block) -> Table | None:
    """How the bots on this viewer's copy of a board play, once the kernel has said so."""
    table: Table | None = room.companion(Tables).find(Order.of(room, who, block))
    return table
