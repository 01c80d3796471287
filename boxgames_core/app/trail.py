"""What a visitor has begun but not finished, such as picking up a peg.

A saved game holds whole moves only. The browser keeps the trail too, so that a Box which takes
over after a sleep or a restart can go on from the very same board.
"""

from typing import Any

from boxgames_core.app.screens.screen import Screen

MAX_EVENTS = 200


class Trail:
    def __init__(self) -> None:
        self._origin: tuple[object, object] = (None, None)
        self._boards: list[object] = []
        """The board at the start, and after each event."""
        self.events: list[Any] = []

    def follow(self, screen: Screen, event: object = None) -> None:
        """Note what a screen shows after an event, or without one after a job."""
        origin = screen, screen.shown_record()
        moved_on = any(now is not then for now, then in zip(origin, self._origin, strict=True))
        if moved_on:
            self._origin, self._boards, self.events = origin, [screen.board], []
        elif screen.board in self._boards:  # nothing new, or a piece was put down again
            kept = self._boards.index(screen.board)
            self._boards, self.events = self._boards[: kept + 1], self.events[:kept]
        elif event and len(self.events) < MAX_EVENTS:
            self._boards, self.events = [*self._boards, screen.board], [*self.events, event]
