"""Plays a tournament's matches in other processes, and stops a bot that takes too long.

Only ending its process stops every kind of endless loop, on every system. So a worker notes in
shared memory whose turn it is and since when. If that lasts too long, or the process dies, the
supervisor scores that game as a forfeit, and a fresh worker plays on from the next one.
"""

import ctypes
import multiprocessing
import os
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from time import monotonic
from typing import Any

from boxgames_core.core.position import CHANCE, AnyPosition
from boxgames_core.core.processes import serve_parent
from boxgames_core.players.advise import advise
from boxgames_core.players.bot_game import Fault, Forfeit, Score, forfeit_score, play_game
from boxgames_core.players.tournament.entrants import Entrant
from boxgames_core.text import Text

STOPS_IN_A_MATCH = 2
"""A bot that had to be stopped this often forfeits the rest of that match."""

_NOBODY = -1
_SPAWN = multiprocessing.get_context("spawn")  # all that Windows has; so use it everywhere


@dataclass
class Match:
    """Some games between the same entrants. With no games, it only tries to load them."""

    entrants: tuple[Entrant, ...]
    games: int
    seed: int
    scores: list[Score] = field(default_factory=list)
    stops: list[int] = field(default_factory=list)
    unloadable: Text | None = None


class _Clock(ctypes.Structure):
    """Who is thinking, about what, and how many turns the worker has begun."""

    _fields_ = (
        ("turns", ctypes.c_long),
        ("bot", ctypes.c_int),
        ("position", ctypes.c_char * 5_000),  # empty while a file is loading
    )

    def begin(self, bot: int, position: AnyPosition | None = None) -> None:
        self.turns += 1
        self.position = position.to_text().encode() if position else b""
        self.bot = bot


def play_matches(
    start: AnyPosition,
    matches: Iterable[Match],
    seconds: float,
    jobs: int,
    tick: Callable[[], object],
) -> None:
    """Fill in the matches' scores, calling `tick` now and then."""
    waiting = deque(matches)
    workers: list[_Worker] = []
    try:
        while waiting or workers:
            while waiting and len(workers) < jobs:
                workers.append(_Worker(start, seconds, waiting.popleft()))
            wait([worker.pipe for worker in workers], timeout=min(0.05, seconds / 4))
            for worker in list(workers):
                if worker.attend(waiting):
                    worker.stop()
                    workers.remove(worker)
            tick()
    finally:
        for worker in workers:
            worker.stop()


def loading_time(seconds: float) -> float:
    """How long a file may take to load, given the time for a move."""
    return max(5.0, 5 * seconds)


class _Worker:
    """The supervisor's handle on one process."""

    def __init__(self, start: AnyPosition, seconds: float, match: Match) -> None:
        self.start, self.seconds, self.match = start, seconds, match
        self.clock: Any = _SPAWN.RawValue(_Clock, 0, _NOBODY)
        self.turns, self.since = 0, monotonic()
        self.pipe, far_end = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=_work, args=(far_end, self.clock, start), daemon=True)
        self.process.start()
        far_end.close()
        self._assign(match)

    def _assign(self, match: Match) -> None:
        self.match = match
        with suppress(OSError):  # `attend` will notice
            self.pipe.send((match.entrants, match.seed, range(len(match.scores), match.games)))

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def attend(self, waiting: deque[Match]) -> bool:
        """Take in what the process has sent, and watch its clock. Returns whether it is done."""
        overdue = self._overdue()  # before reading, so that no earlier game is still on its way
        try:
            while self.pipe.poll():
                overdue = None
                if isinstance(message := self.pipe.recv(), Score):
                    self.match.scores.append(message)
                    continue
                if message:
                    self._cannot_load(*message)
                if not waiting:
                    return True
                self._assign(waiting.popleft())
        except (EOFError, OSError):
            if self.clock.bot == _NOBODY:
                raise ChildProcessError("A worker process ended for no bot's fault.") from None
            overdue = self.clock.bot, self.clock.position, Text("tournament.crashed")
        if overdue:
            self._forfeit(*overdue)
            if len(self.match.scores) < self.match.games:
                waiting.appendleft(self.match)
        return bool(overdue)

    def _overdue(self) -> tuple[int, bytes, Text] | None:
        bot, position = self.clock.bot, self.clock.position
        if self.clock.turns != self.turns or bot == _NOBODY:
            self.turns, self.since = self.clock.turns, monotonic()
        limit = self.seconds if position else loading_time(self.seconds)
        if monotonic() - self.since <= limit:
            return None
        return bot, position, Text("tournament.too_slow", seconds=limit)

    def _forfeit(self, bot: int, position: bytes, cause: Text) -> None:
        if not position:
            self._cannot_load(bot, cause)
            return
        match = self.match
        fault = Fault(match.entrants[bot].name, cause, position.decode())
        stopped_at = type(self.start).from_text(fault.position)
        match.scores.append(forfeit_score(stopped_at, len(match.scores), bot, fault))
        match.stops.append(bot)
        if match.stops.count(bot) >= STOPS_IN_A_MATCH:
            forfeit_the_rest(self.start, match, bot, cause)

    def _cannot_load(self, bot: int, cause: Text) -> None:
        self.match.unloadable = cause
        forfeit_the_rest(self.start, self.match, bot, cause)


def forfeit_the_rest(start: AnyPosition, match: Match, bot: int, cause: Text) -> None:
    fault = Fault(match.entrants[bot].name, cause, start.to_text())
    for number in range(len(match.scores), match.games):
        match.scores.append(forfeit_score(start, number, bot, fault))


# In the worker's process


def keep_quiet() -> None:
    """Pupils' prints stay out of the ranking, and their folder stays as it is."""
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123
    sys.dont_write_bytecode = True


def _work(pipe: Any, clock: _Clock, start: AnyPosition) -> None:
    serve_parent()
    keep_quiet()
    warm_up(start)
    while True:
        entrants, seed, numbers = pipe.recv()
        random.seed(seed)
        bots, failure = [], None
        for index, entrant in enumerate(entrants):
            clock.begin(index)
            try:
                bots.append(entrant.load())
            except Forfeit as forfeit:
                failure, numbers = (index, forfeit.args[0]), ()
                break
        names = [entrant.name for entrant in entrants]
        for number in numbers:
            random.seed(f"{seed} {number}")
            score, _ = play_game(start, bots, names, seed, number, clock.begin, recorded=False)
            clock.begin(_NOBODY)
            pipe.send(score)
        clock.begin(_NOBODY)
        pipe.send(failure)


def warm_up(position: AnyPosition) -> None:
    """Load the game's coach now, so that this is not counted against a bot that asks it."""
    while position.turn == CHANCE:
        position = position.play(position._chance_move(0.3))
    advise(position)
