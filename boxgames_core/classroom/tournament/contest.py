"""One game of a tournament: a shared table, and how often the computer has stood in at it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from boxgames_core.app.dealer import Dealer
from boxgames_core.classroom.tournament.schedule import COMPUTER, Player
from boxgames_core.core.advice import FAIR
from boxgames_core.core.position import AnyPosition
from boxgames_core.core.transcript import RESIGNED
from boxgames_core.records.record import Record
from boxgames_core.table.shared import opening
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import State
from boxgames_core.table.shared.stored import StateWriter, read_state

Data = Mapping[str, Any]

_CONCESSIONS: dict[str | None, str] = {RESIGNED: "resigned", "cube.answer": "dropped"}


def member(seat: int) -> str:
    """The class knows who has a seat, so the table need not."""
    return f"seat {seat}"


def laid_out(start: AnyPosition, players: Sequence[Player]) -> Data:
    seated = [(FAIR if who == COMPUTER else member(seat), "") for seat, who in enumerate(players)]
    return _data(StateWriter().write(opening.paired(start, seated)), (0, 0))


def _data(table: str, missed: Sequence[int]) -> Data:
    """Without names, so that a pupil who is removed leaves none behind."""
    stored = json.loads(table)
    stored["places"] = [place | {"name": ""} for place in stored["places"]]
    return {"table": stored, "missed": list(missed)}


class Contest:
    def __init__(self, id: str, data: Data, keep: Callable[[Data], object]) -> None:
        self.missed = list(data["missed"])
        state = read_state(json.dumps(data["table"]))
        self.table = SharedTable(id, state, lambda text: keep(_data(text, self.missed)))
        self.dealer = Dealer(self.table)

    @property
    def state(self) -> State:
        return self.table.state

    @property
    def records(self) -> list[Record]:
        """A race has two. They hold every secret."""
        seats = range(len(self.state.tables))
        return [replace(self.state.record(seat), players=()) for seat in seats]

    @property
    def stake(self) -> int:
        """What the game is worth as it stands, or 0 if it has no stakes."""
        stake: int = getattr(self.record_of(0).position, "stake", 0)
        return outcome.points if stake and (outcome := self.state.outcome()) else stake

    @property
    def conceded(self) -> str | None:
        """How the loser has given the game up, if they have."""
        outcome = self.state.outcome()
        return _CONCESSIONS.get(outcome.rule) if outcome else None

    def record_of(self, seat: int) -> Record:
        return self.state.table_of(seat).record

    def awaited(self) -> list[int]:
        """The pupils' and bots' seats that can move now."""
        seats = [] if self.table.waits_for_call() else self.state.awaited()
        return [seat for seat in seats if seat in self.state.people]

    def name(self, names: Sequence[str]) -> None:
        if [place.name for place in self.state.places] != list(names):
            for seat, name in enumerate(names):
                self.table.state = self.state.with_place(seat, name=name)
            self.table.revision += 1

    def stand_in(self, seat: int, move: Any) -> None:
        """The move and its mark are stored together."""
        self.missed[seat] += 1
        try:
            self.table.play(seat, move)
        except Exception:
            self.missed[seat] -= 1
            raise
