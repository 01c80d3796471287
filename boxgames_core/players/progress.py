"""A progress bar on one line, for a terminal or a notebook."""

import sys
from time import monotonic

from boxgames_core.text import Text

_WIDTH = 24


class ProgressBar:
    """Shows itself only if the work takes a while, and leaves nothing behind."""

    def __init__(self, language: str) -> None:
        self._language = language
        in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
        self._stream = sys.stdout if in_notebook else sys.stderr  # a notebook paints errors red
        self._pause = 0.2 if in_notebook or (self._stream and self._stream.isatty()) else 2.0
        self._due = monotonic() + max(self._pause, 0.5)
        self._shown = 0

    def __call__(self, done: int, games: int) -> None:
        if monotonic() >= self._due:
            self._due = monotonic() + self._pause
            bar = ("#" * (_WIDTH * done // games)).ljust(_WIDTH, ".")
            line = f"[{bar}] " + Text("arena.progress", done=done, games=games).say(self._language)
            print(f"\r{line}", end="", file=self._stream, flush=True)
            self._shown = len(line)

    def clear(self) -> None:
        if self._shown:
            print("\r" + " " * self._shown, end="\r", file=self._stream, flush=True)
            self._shown = 0
