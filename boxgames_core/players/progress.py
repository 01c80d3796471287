"""Shows how far the games are: only if they take a while, and leaving nothing behind."""

import sys
from collections.abc import Callable
from typing import Any, Self

from boxgames_core.players.bot_game import Fault
from boxgames_core.text import Text


class ProgressBar:
    def __init__(self, language: str) -> None:
        self._words = Text("arena.progress", done="{n}", games="{total}").say(language)
        self._bar: Any = None

    def __call__(self, done: int, games: int) -> None:
        if self._bar is None:
            try:
                from tqdm import tqdm
            except ImportError:  # as in a browser: the games need only the standard library
                return
            in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
            stream = sys.stdout if in_notebook else sys.stderr  # a notebook paints errors red
            pause = 0.2 if in_notebook or (stream and stream.isatty()) else 2.0
            looks = {"bar_format": "|{bar:24}| " + self._words, "leave": False}
            pace = {"delay": max(pause, 0.5), "mininterval": pause, "miniters": 0}
            self._bar = tqdm(total=games, file=stream, disable=not stream, **looks, **pace)
        self._bar.update(done - self._bar.n)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


class Progress:
    """Counts games for whatever a caller passed as `progress`: True, False or a function."""

    def __init__(
        self, wish: bool | Callable[[int, int], object], games: int, language: str
    ) -> None:
        self.language = language
        self._wish, self._games, self._done = wish, games, 0
        self._bar = ProgressBar(language)
        self._told: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.clear()

    def played(self, fault: Fault | None) -> None:
        """A bot's first fault is told at once, so that nobody waits for a broken one."""
        if fault and self._wish is True and fault.bot not in self._told:
            self._told.add(fault.bot)
            self._bar.clear()
            print(fault.explain(self.language), file=sys.stderr)
        self._done += 1
        if self._wish:
            (self._bar if self._wish is True else self._wish)(self._done, self._games)
