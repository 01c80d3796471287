"""Asks entrants for one move at a time, for games against people.

All run in one other process, which is ended when a bot takes too long, and begun anew.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from typing import IO, Any

from boxgames_core.core.position import AnyPosition
from boxgames_core.players.bot_game import Forfeit, ask
from boxgames_core.players.tournament.entrants import Entrant
from boxgames_core.players.tournament.workers import keep_quiet, loading_time, warm_up
from boxgames_core.text import Text

SECONDS = 2.0
"""For a move."""
_OUR_SECONDS = 60.0
"""For the process to start and to load a game's coach, which is no bot's fault."""
_ROOT = str(Path(__file__).parents[3])
_PROGRAM = f"import sys; sys.path.append({_ROOT!a}); from {__name__} import serve; serve()"


@dataclass(frozen=True)
class Written(Entrant):
    """A bot as its file was when it was entered."""

    text: str = ""

    def source(self) -> str:
        return self.text


class MoveWorker:
    """Its questions raise Forfeit. `multiprocessing` would run a teacher's script once more."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self._seconds, self._turn = seconds, threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def check(self, entrant: Entrant) -> None:
        """Only load it."""
        with self._turn:
            self._load(entrant, None)

    def move(self, entrant: Entrant, position: AnyPosition) -> str:
        with self._turn:
            self._load(entrant, position)
            return str(self._answer_within(self._seconds))

    def _load(self, entrant: Entrant, position: AnyPosition | None) -> None:
        if not self._process or self._process.poll() is not None:
            self._start()
        assert self._process and self._process.stdin
        with suppress(OSError, ValueError):  # It has just ended, as the wait for it will tell.
            _write(self._process.stdin, (entrant, position))
        self._answer_within(_OUR_SECONDS)
        self._answer_within(loading_time(self._seconds))

    def _start(self) -> None:
        self.close()
        command, pipe = [sys.executable, "-P", "-c", _PROGRAM], subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        assert self._process.stdout
        answers = self._answers = SimpleQueue[Any]()
        crash = Forfeit(Text("tournament.crashed"))
        _read_into(answers, self._process.stdout, at_end=lambda: answers.put(crash))

    def _answer_within(self, seconds: float) -> Any:
        try:
            answer = self._answers.get(timeout=seconds)
        except Empty:
            self.close()
            raise Forfeit(Text("tournament.too_slow", seconds=seconds)) from None
        if isinstance(answer, Forfeit):
            if answer.args[0].key == "tournament.crashed":
                self.close()
            raise answer
        return answer

    def close(self) -> None:
        if (process := self._process) and process.stdin:
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()


def _write(stream: IO[bytes], message: object) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def _read_into(queue: SimpleQueue[Any], stream: IO[bytes], at_end: Callable[[], object]) -> None:
    def read() -> None:
        with stream, suppress(Exception):
            while True:
                queue.put(pickle.load(stream))
        at_end()

    threading.Thread(target=read, daemon=True).start()


def serve() -> None:
    """Answers when it is ready, again when the bot is, and then with the move."""
    questions, answers = SimpleQueue[Any](), os.fdopen(os.dup(1), "wb")
    _read_into(questions, os.fdopen(os.dup(0), "rb"), at_end=lambda: os._exit(0))
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    keep_quiet()
    loaded, warm = lru_cache(maxsize=256)(Entrant.load), set()
    while True:
        entrant, position = questions.get()
        if position and position.game not in warm:
            warm_up(position)
            warm.add(position.game)
        _write(answers, None)
        try:
            bot = loaded(entrant)
            _write(answers, None)
            if position:
                _write(answers, str(ask(bot, position, Random())))
        except Forfeit as forfeit:
            _write(answers, forfeit)
