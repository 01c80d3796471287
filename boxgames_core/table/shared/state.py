"""All that is stored of a shared table. It never changes: `SharedTable` swaps it for the next."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from boxgames_core.core.position import CHANCE, Outcome
from boxgames_core.core.transcript import RESIGNED
from boxgames_core.games import Game
from boxgames_core.records.record import Record
from boxgames_core.table.table import PERSON, Seat, Table

MAX_RACERS = 4


def new_stamp() -> str:
    """Names a game among a browser's saved ones, which are sorted by it."""
    return f"{int(time.time()):x}{secrets.token_hex(3)}"


@dataclass(frozen=True)
class Place:
    """A seat, and who has it."""

    member: str | None = None
    """A device's secret. Without one, the seat is free or the computer's."""
    name: str = ""
    owner: str | None = None
    """Who lost the seat while they were away, and may have it back."""
    left_by: str | None = None
    """Who last got up from it, or lost it, during this game."""
    points: int = 0
    """From the games before this one."""
    resigned: bool = False


@dataclass(frozen=True)
class Request:
    """A seat would like to take back its last move."""

    seat: int
    agreed: tuple[int, ...] = ()


@dataclass(frozen=True)
class Notice:
    """What everybody is told until the next move."""

    kind: str
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Finished:
    """A game that is over, as one member is to save it."""

    member: str
    stamp: str
    table: Table


@dataclass(frozen=True)
class State:
    tables: tuple[Table, ...]
    """The one that all play at, or in a race one for each seat."""
    places: tuple[Place, ...]
    changes: tuple[int, ...]
    """How often each table's position has changed. Unlike a count of moves, it never goes back."""
    origin: Record | None = None
    """Where every racer begins: the puzzle as it was when it was shared."""
    hints: bool = False
    fixed: bool = False
    """As in a tournament: no newcomer, undo, hint or rematch."""
    stamp: str = field(default_factory=new_stamp)
    request: Request | None = None
    notice: Notice | None = None
    previous: tuple[Finished, ...] = ()
    """The game before this one, for whoever was away when it ended."""

    @classmethod
    def seated(cls, table: Table, places: Sequence[Place], seats: Sequence[Seat]) -> Self:
        """A game of one player becomes a race between the places."""
        if table.position.players > 1:
            return cls((replace(table, seats=tuple(seats)),), tuple(places), (0,))
        tables = tuple(replace(table, seats=(who,)) for who in seats)
        return cls(tables, tuple(places), (0,) * len(tables), table.record)

    @property
    def game(self) -> Game:
        return self.tables[0].game

    @property
    def is_race(self) -> bool:
        return self.tables[0].position.players == 1

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(who for table in self.tables for who in table.seats)

    @property
    def people(self) -> list[int]:
        """The seats that a device has."""
        return [seat for seat, place in enumerate(self.places) if place.member]

    def seat_of(self, member: str | None) -> int | None:
        return next((seat for seat in self.people if self.places[seat].member == member), None)

    def is_free(self, seat: int) -> bool:
        return self.seats[seat] == PERSON and not self.places[seat].member

    @property
    def is_closed(self) -> bool:
        """No seat changes hands. That could reopen a race when all have been told who won."""
        return self.fixed or (self.is_race and len(self.places) > 1 and bool(self.outcome()))

    def vacancy(self) -> int | None:
        """A newcomer's seat: a free one, or else the computer's. A race may grow by one."""
        if self.is_closed:
            return None
        if empty := [seat for seat, place in enumerate(self.places) if not place.member]:
            return min(empty, key=lambda s: (not self.is_free(s), bool(self.places[s].owner)))
        return len(self.places) if self.is_race and len(self.places) < MAX_RACERS else None

    def table_of(self, seat: int) -> Table:
        """Never to be changed: others may be reading it."""
        return self.tables[seat if self.is_race else 0]

    def changes_of(self, seat: int) -> int:
        return self.changes[seat if self.is_race else 0]

    def awaited(self) -> list[int]:
        """The seats that may move now."""
        if self.outcome():
            return []
        if self.is_race:
            return [seat for seat in self.racing() if self.tables[seat].position.turn != CHANCE]
        turn = self.tables[0].position.turn
        return [] if turn == CHANCE else [turn]

    def racing(self) -> list[int]:
        pairs = enumerate(zip(self.tables, self.places, strict=True))
        return [s for s, (t, place) in pairs if not (t.position.outcome() or place.resigned)]

    def outcome(self) -> Outcome | None:
        """How the game ended, by the rules or because somebody gave up."""
        staying = tuple(seat for seat, place in enumerate(self.places) if not place.resigned)
        if self.is_race:
            return self._race_outcome(staying)
        if len(staying) < len(self.places):
            return Outcome(staying, getattr(self.tables[0].position, "stake", 1), RESIGNED)
        return self.tables[0].position.outcome()

    def _race_outcome(self, staying: Sequence[int]) -> Outcome | None:
        """The first to solve it wins. If nobody can, it is who got furthest."""
        for seat, table in enumerate(self.tables):
            if (outcome := table.position.outcome()) and outcome.winners:
                return Outcome((seat,), rule=outcome.rule)
        if len(self.places) > 1 and len(staying) == 1:
            return Outcome(tuple(staying), rule=RESIGNED)
        if any(not self.is_free(seat) for seat in self.racing()):
            return None
        if not self.people and self.racing():
            return None  # nobody has sat down yet
        most = max((self.tables[seat].record.length for seat in staying), default=0)
        best = tuple(seat for seat in staying if self.tables[seat].record.length == most)
        return Outcome(best if len(best) < len(self.places) else ())

    @property
    def points(self) -> tuple[int, ...]:
        """The running score, with this game counted once it is over."""
        outcome = self.outcome() or Outcome(())
        return tuple(
            place.points + outcome.points * (seat in outcome.winners)
            for seat, place in enumerate(self.places)
        )

    def record(self, seat: int = 0) -> Record:
        """A seat's game with its names and result. It holds every secret."""
        places = self.places[seat : seat + 1] if self.is_race else self.places
        record, outcome = self.table_of(seat).record, self.outcome()
        result = outcome if not (self.is_race or record.position.outcome()) else None
        names = [place.name for place in places]
        return replace(record, players=names if any(names) else (), result=result)

    def finished(self) -> tuple[Finished, ...]:
        """What each player is to save, once the game is over."""
        if not self.outcome():
            return ()
        points = () if self.is_race else tuple(place.points for place in self.places)

        def table(seat: int) -> Table:
            record, own = self.record(seat), None if self.is_race else seat
            return replace(self.table_of(seat), record=record, earlier_points=points, own=own)

        return tuple(
            Finished(member, self.stamp, table(seat))
            for seat, place in enumerate(self.places)
            for member in (place.member, place.owner)
            if member and self.table_of(seat).record.length
        )

    def taken_back(self, seat: int) -> Table | None:
        """The table at a seat's last free decision, if the rules of luck allow a way back."""
        if self.fixed or self.outcome() or self.places[seat].resigned:
            return None
        if not self.is_race and any(place.owner and not place.member for place in self.places):
            return None  # whoever lost a seat at this board while away cannot be asked
        table = replace(self.table_of(seat))
        while (count := table.undo_point()) is not None:
            table.go_back(count)
            if self.is_race or table.position.turn == seat:
                return replace(table, undone=())
        return None

    def yet_to_agree(self) -> list[int]:
        if not (request := self.request):
            return []
        return [seat for seat in self.people if seat not in (request.seat, *request.agreed)]

    # The next state

    def with_place(self, seat: int, **fields: Any) -> Self:
        return replace(self, places=_with(self.places, seat, replace(self.places[seat], **fields)))

    def with_table(self, seat: int, table: Table) -> Self:
        """A new position is counted, and ends a request that was about the old one."""
        index, old = seat if self.is_race else 0, self.table_of(seat)
        state = replace(self, tables=_with(self.tables, index, table))
        if table.record is old.record:
            return state
        request = self.request if self.request and self.request.seat != seat else None
        changes = _with(self.changes, index, self.changes[index] + 1)
        request = request if self.is_race else None
        return replace(state, changes=changes, request=request, notice=None)

    def with_player(self, seat: int, who: Seat) -> Self:
        table = self.table_of(seat)
        seats = _with(table.seats, 0 if self.is_race else seat, who)
        return self.with_table(seat, replace(table, seats=seats))

    def telling(self, kind: str, *seats: int) -> Self:
        return replace(self, notice=Notice(kind, seats))


def _with(items: tuple[Any, ...], index: int, item: Any) -> tuple[Any, ...]:
    return (*items[:index], item, *items[index + 1 :])
