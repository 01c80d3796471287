"""tqdm, set up to show itself only if the games take a while, and to leave nothing behind."""

import sys
from typing import Any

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
