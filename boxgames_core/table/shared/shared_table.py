"""One shared table while it is in use: each change is stored, and only then shown to anybody."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock
from typing import Any, Concatenate, ParamSpec

from boxgames_core.core.errors import InvalidText
from boxgames_core.table.shared import moving, seating
from boxgames_core.table.shared.state import State
from boxgames_core.table.shared.stored import StateWriter
from boxgames_core.table.table import Seat

log = logging.getLogger("boxgames")
P = ParamSpec("P")


@dataclass(frozen=True)
class Presence:
    """An open page with a working line."""

    member: str
    inviting: bool = False
    """It shows the invitation."""
    call_time: float = 0.0
    """Seconds that its reader needs for an out-of-turn call."""


class SharedTable:
    """Its methods may be called from any thread, and so may the callbacks that it is given."""

    def __init__(self, id: str, state: State, keep: Callable[[str], object] | None = None) -> None:
        """`keep` stores the state's text, or raises."""
        self.id, self.state, self._keep = id, state, keep
        self.revision = 0
        """Counts all that may change a page, presence included."""
        self.closed = False
        self.present: dict[object, Presence] = {}
        self._seen: frozenset[str] = frozenset()
        """At a fixed table, the members who have had a page here, unlike somebody's bot."""
        self._observers: list[Callable[[], object]] = []
        self._writer, self._lock = StateWriter(), RLock()
        self._time_is_up = -1
        """The position, by its count of changes, whose time to call has run out."""

    def to_text(self) -> str:
        """For the server alone: it holds every secret."""
        with self._lock:
            return self._writer.write(self.state)

    def change(
        self, step: Callable[Concatenate[State, P], State], *a: P.args, **k: P.kwargs
    ) -> None:
        """Apply a function of `seating` or `moving`. If this raises, nothing has changed."""
        with self._lock:
            if self.closed:
                raise InvalidText("shared.gone")
            if (state := step(self.state, *a, **k)) is self.state:
                return
            try:
                if self._keep:
                    self._keep(self._writer.write(state))
            except InvalidText:
                raise
            except Exception as error:
                log.error("A shared table could not be stored", exc_info=error)
                raise InvalidText("shared.unsaved") from error
            self.state = state
            self._tell()

    # Changes that depend on who is there

    def play(self, seat: int, move: Any, changes: int | None = None) -> None:
        """`changes` names the position that the move was chosen in."""
        with self._lock:
            if changes not in (None, self.state.changes_of(seat)):
                raise InvalidText("shared.moved_on")
            if self.waits_for_call():
                raise InvalidText("shared.not_your_turn")
            self.change(moving.play, seat, move, self.away())

    def move(self, member: str, move: Any, changes: int | None = None) -> None:
        with self._lock:
            self.play(seating.own_seat(self.state, member), move, changes)

    def take(self, member: str, seat: int, name: str = "") -> None:
        with self._lock:
            self.change(seating.take, member, seat, self.away(), name)

    def hand_over(self, member: str, seat: int, who: Seat) -> None:
        with self._lock:
            self.change(seating.hand_over, member, seat, who, self.away())

    def waits_for_call(self) -> list[int]:
        """The seats whose time to call must pass before somebody else may move."""
        table = self.state.tables[0]
        if self._time_is_up == self.state.changes[0] or self.state.outcome():
            return []
        silent = {*table.silent()}.intersection(self.state.people) - {table.position.turn}
        return sorted(silent.difference(self.away()))

    def end_call_time(self, changes: int) -> None:
        with self._lock:
            self._time_is_up = changes
            self._tell()

    # Who is there

    def attend(self, page: object, presence: Presence | None) -> None:
        """Say that a page is there, or with None that it is not."""
        with self._lock:
            if self.present.get(page) != presence:
                others = {key: other for key, other in self.present.items() if key != page}
                self.present = others | ({page: presence} if presence else {})
                if presence and self.state.fixed:
                    self._seen |= {presence.member}
                self._tell()

    def away(self) -> list[int]:
        state, members = self.state, {presence.member for presence in self.present.values()}
        return [seat for seat in state.people if state.places[seat].member not in members]

    def glance(self) -> tuple[State, list[int], list[int]]:
        """At one moment: the state, the seats to be shown as away, and those that are to call."""
        with self._lock:
            state, away = self.state, self.away()
            if state.fixed:
                away = [seat for seat in away if state.places[seat].member in self._seen]
            return state, away, self.waits_for_call()

    def observe(self, observer: Callable[[], object]) -> Callable[[], None]:
        """Call back after each change, until the function that this returns is called.

        An observer only notes that there is something to do, and does it later.
        """

        def stop() -> None:
            with self._lock:
                self._observers = [other for other in self._observers if other is not observer]

        with self._lock:
            self._observers = [*self._observers, observer]
        return stop

    def close(self) -> None:
        """The table has expired."""
        with self._lock:
            self.closed = True
            self._tell()

    def _tell(self) -> None:
        self.revision += 1
        for observer in self._observers:
            observer()
