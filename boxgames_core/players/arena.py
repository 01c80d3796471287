"""Lets bots play many games against each other, and says how sure the result is."""

import random
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import index

from boxgames_core.core.position import AnyPosition, check_start, open_moves
from boxgames_core.players.bot_game import Fault, Score, play_game
from boxgames_core.players.bots import Bot
from boxgames_core.players.intervals import points_interval, share_interval
from boxgames_core.players.progress import Progress
from boxgames_core.players.report import Report
from boxgames_core.records.record import Record
from boxgames_core.text import known_language

KEPT_LOSSES = 50


def arena(
    position: AnyPosition,
    bots: Sequence[Bot],
    games: int = 1000,
    seed: int | None = None,
    *,
    language: str = "en",
    progress: bool | Callable[[int, int], object] = True,
) -> Report:
    """Play `games` games from a position, with one bot for each seat.

    The bots take turns in the seats, and each gets the dice or tiles that the others had there.
    The same seed gives the same games. A bot that raises or returns no legal move forfeits that
    game. `progress` may be False, or a function that is told the games done and the games in all.

    >>> from boxgames_core import TicTacToe, bots
    >>> report = arena(TicTacToe(), [bots.strong, bots.random], games=20, seed=1)
    >>> report.wins[1], report.wins[0] + report.draws
    (0, 20)
    """
    if callable(games) or isinstance(bots, Mapping):
        raise TypeError("The bots go in one list: arena(position, [my_bot, bots.random]).")
    bots = [bots] if callable(bots) else list(bots)
    check_match(position, bots, games)
    seed = secrets.randbelow(1_000_000) if seed is None else index(seed)
    with Progress(progress, games, known_language(language)) as shown:
        return play_match(position, bots, names_of(bots), games, seed, shown)


def play_match(
    position: AnyPosition,
    bots: Sequence[Bot],
    names: tuple[str, ...],
    games: int,
    seed: int,
    progress: Progress,
) -> Report:
    scores: list[Score] = []
    losses: list[list[Record]] = [[] for _ in bots]
    faults: dict[int | None, Fault] = {}
    with _seeded(seed):
        for number in range(games):
            wanted = any(len(kept) < KEPT_LOSSES for kept in losses)
            score, game = play_game(position, bots, names, seed, number, recorded=wanted)
            scores.append(score)
            for kept, lost in zip(losses, score.lost, strict=True):
                if lost and len(kept) < KEPT_LOSSES:
                    kept.append(Record._of(game))
            if score.fault:
                faults.setdefault(score.culprit, score.fault)
            progress.played(score.fault)
    won = list(zip(*(score.won for score in scores), strict=True))
    points = list(zip(*(score.points for score in scores), strict=True))
    return Report(
        names=names,
        games=games,
        wins=tuple(map(sum, won)),
        draws=games - sum(map(sum, won)),
        intervals=tuple(share_interval(column, len(bots)) for column in won),
        points=tuple(sum(column) / games for column in points),
        point_intervals=tuple(points_interval(column, len(bots)) for column in points),
        losses=tuple(map(tuple, losses)),
        forfeits=tuple(sum(score.culprit == bot for score in scores) for bot in range(len(bots))),
        faults=tuple(faults.values()),
        seed=seed,
        language=progress.language,
        unfinished=sum(score.unfinished for score in scores),
        played=tuple(scores),
    )


def check_playable(position: AnyPosition) -> None:
    check_start(position)
    if not open_moves(position):
        raise ValueError("This game is over already, so there is nothing to play.")


def check_match(position: AnyPosition, bots: Sequence[Bot], games: int) -> None:
    check_playable(position)
    if len(bots) != position.players:
        raise ValueError(f"This game needs {position.players} bot(s), but got {len(bots)}.")
    for bot in bots:
        if not callable(bot):
            raise TypeError(f"A bot is a function bot(view, moves, rng), not {bot!r:.80}.")
    if index(games) < 1:
        raise ValueError(f"games must be at least 1, not {games}.")


def names_of(bots: Sequence[Bot]) -> tuple[str, ...]:
    """The functions' names, numbered where they are alike."""
    functions = [getattr(bot, "func", bot) for bot in bots]  # of a functools.partial
    names = [str(getattr(function, "__name__", type(function).__name__)) for function in functions]
    return tuple(
        f"{name} {names[: i + 1].count(name)}" if names.count(name) > 1 else name
        for i, name in enumerate(names)
    )


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Beginners call `random.choice` rather than `rng.choice`. Their games should repeat too."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
