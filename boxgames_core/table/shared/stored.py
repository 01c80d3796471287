"""A shared table as the server stores it. docs/records.md has the format."""

import json
from collections import defaultdict
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from boxgames_core.core.errors import InvalidText
from boxgames_core.records.record import Record
from boxgames_core.table.saved import TableWriter, read_table, write_table
from boxgames_core.table.shared.state import Finished, Notice, Place, Request, State

VERSION = 1


class StateWriter:
    """Writes one table's state after each change, without wording its old moves again."""

    def __init__(self) -> None:
        self._writers = defaultdict[int, TableWriter](TableWriter)
        self._origin = lru_cache(maxsize=1)(Record.to_text)
        self._previous: tuple[tuple[Finished, ...], list[list[str]]] = ((), [])

    def write(self, state: State) -> str:
        if state.previous is not self._previous[0]:
            games = [[game.member, game.stamp, write_table(game.table)] for game in state.previous]
            self._previous = state.previous, games
        return json.dumps(
            {
                "version": VERSION,
                "tables": [self._writers[n].write(table) for n, table in enumerate(state.tables)],
                "places": [asdict(place) for place in state.places],
                "changes": state.changes,
                "origin": state.origin and self._origin(state.origin),
                "hints": state.hints,
                "fixed": state.fixed,
                "stamp": state.stamp,
                "request": state.request and asdict(state.request),
                "notice": state.notice and asdict(state.notice),
                "previous": self._previous[1],
            }
        )


def read_state(text: str) -> State:
    try:
        stored = json.loads(text)
        if stored["version"] != VERSION:
            raise InvalidText("saved.newer")
        return _state(stored)
    except InvalidText:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InvalidText("saved.damaged") from error


def _state(stored: dict[str, Any]) -> State:
    request, notice, origin = stored["request"], stored["notice"], stored["origin"]
    state = State(
        tuple(map(read_table, stored["tables"])),
        tuple(Place(**place) for place in stored["places"]),
        tuple(stored["changes"]),
        origin and Record.from_text(origin),
        stored["hints"],
        stored["fixed"],
        stored["stamp"],
        request and Request(request["seat"], tuple(request["agreed"])),
        notice and Notice(notice["kind"], tuple(notice["seats"])),
        tuple(Finished(who, stamp, read_table(game)) for who, stamp, game in stored["previous"]),
    )
    if not (0 < len(state.seats) == len(state.places) and len(state.tables) == len(state.changes)):
        raise InvalidText("saved.damaged")
    return state
