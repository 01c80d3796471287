"""What the kernel has drawn, kept for the whole class. None of it is stored."""

from collections import Counter, OrderedDict, deque
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Picture, without_pictures
from boxgames_core.classroom.figures.settings import Order

MOST_BYTES = 16 * 2**20
_SAME_MOMENT = 5
"""Seconds. A width that a viewer has not asked for within these of their last page is gone."""


@dataclass(frozen=True, eq=False)
class _Hung:
    picture: Picture


@dataclass(frozen=True)
class Drawing:
    html: str
    version: int = 0
    pictures: tuple[_Hung, ...] = ()
    """They can be fetched for as long as a drawing holds them."""

    @property
    def size(self) -> int:
        return 500 + len(self.html) + sum(len(each.picture.contents) for each in self.pictures)


class Gallery:
    def __init__(self, room: Classroom) -> None:
        self._clock = room.clock
        self.drawable: set[str] = set()
        """The blocks that a running kernel has."""
        self.versions: Counter[str] = Counter()
        """By block. A drawing of an earlier one is still shown, until it is drawn anew."""
        self.tasks: dict[str, dict[str, Any]] = {}
        """The progress of long work."""
        self.presses: list[tuple[str, str]] = []
        """Of its buttons, not yet passed on."""
        self.last_shown: dict[tuple[int, str, bool], Drawing] = {}
        """By viewer, block and width."""
        self._widths: dict[int, dict[bool, float]] = {}
        self._drawings: OrderedDict[str, Drawing] = OrderedDict()
        self._size = 0
        self._held: WeakValueDictionary[str, Drawing] = WeakValueDictionary()
        """With those that have had to make room, but are still on a screen."""
        self._pictures: WeakValueDictionary[str, _Hung] = WeakValueDictionary()
        self._replaced: deque[Drawing] = deque(maxlen=30)  # A slow tablet may be loading one.

    def find(self, order: Order) -> Drawing | None:
        data = order.block.data
        is_first = "html" in data and not (order.values or order.own or order.narrow)
        if is_first and not data["is_restless"]:
            return Drawing(data["html"], self.versions[order.block.id])
        return self._held.get(order.key)

    def take(self, order: Order) -> Drawing | None:
        """Like `find`, for one that is looked at, and so should be the last to go."""
        if order.key in self._drawings:
            self._drawings.move_to_end(order.key)
        return self.find(order)

    def is_fresh(self, order: Order) -> bool:
        drawing = self.find(order)
        return drawing is not None and drawing.version == self.versions[order.block.id]

    def hang(self, key: str, version: int, html: str) -> Drawing:
        pictures: dict[str, Picture] = {}
        html = without_pictures(html, pictures)
        hung = (self._pictures.setdefault(name, _Hung(each)) for name, each in pictures.items())
        if old := self._drawings.pop(key, None):
            self._size -= old.size
            self._replaced.append(old)
        drawing = self._drawings[key] = self._held[key] = Drawing(html, version, tuple(hung))
        self._size += drawing.size
        while self._size > MOST_BYTES and len(self._drawings) > 1:
            self._size -= self._drawings.popitem(last=False)[1].size
        return drawing

    def picture(self, name: str) -> Picture | None:
        return hung.picture if (hung := self._pictures.get(name)) else None

    def note_width(self, who: int, narrow: bool) -> bool:
        """Whether it is a new one."""
        is_new = narrow not in self.widths(who)
        self._widths.setdefault(who, {})[narrow] = self._clock()
        return is_new

    def widths(self, who: int) -> list[bool]:
        asked = self._widths.get(who) or {False: 0}
        return [each for each, at in asked.items() if at >= max(asked.values()) - _SAME_MOMENT]


def picture(room: Classroom, name: str) -> Picture | None:
    return room.companion(Gallery).picture(name)
