"""Tells the kernel of the results that have changed, and of no others."""

from typing import Any

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.results import rows_of


class Pool:
    """What one kernel has been told: for each block, each pupil's share."""

    def __init__(self, room: Classroom) -> None:
        self._room = room
        self._told: dict[str, dict[int, dict[str, Any]]] = {}
        self._blocks: set[str] = set()
        self._changed: set[str] = set()

    def follow(self, id: str) -> None:
        """The kernel has this block, perhaps anew, and knows none of its results."""
        self._told.pop(id, None)
        self._blocks.add(id)
        self._changed.add(id)

    def hear(self, _who: int | None, block: str | None) -> None:
        self._changed |= self._blocks if block is None else self._blocks & {block}

    def untold(self) -> list[str]:
        """The blocks whose next news is the whole of their results."""
        return sorted(self._blocks - self._told.keys())

    def news(self) -> dict[str, dict[str, Any]]:
        """By block, and by the number of each pupil with news. One who is gone has None."""
        news: dict[str, dict[str, Any]] = {}
        for id in sorted(self._changed & self._room.blocks.keys()):
            told, now = self._told.get(id), self._shares(self._room.blocks[id])
            if now != told:
                old, self._told[id] = told or {}, now
                changed = (who for who in old | now if old.get(who) != now.get(who))
                news[id] = {str(who): now.get(who) for who in changed}
        self._changed.clear()
        return news

    def _shares(self, block: Block) -> dict[int, dict[str, Any]]:
        """Only the kernel can make a bench's rows, from its events."""
        room, shares = self._room, {}
        for who, pupil in room.pupils.items():
            if block.kind == "live" and (events := room.state(who, block.id).get("events")):
                shares[who] = {"name": pupil.name, "events": events}
            elif rows := rows_of(room, who, block):
                shares[who] = {"name": pupil.name, "rows": rows}
        return shares
