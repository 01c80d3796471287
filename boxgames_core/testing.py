"""The contract that every game keeps, as a function for a package's own tests."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from random import Random
from typing import Any

from boxgames_core.core.course import Level, Question
from boxgames_core.core.errors import BrokenGame, IllegalMove, InvalidText
from boxgames_core.core.position import (
    CHANCE,
    AnyPosition,
    check_frozen,
    check_start,
    open_moves,
    step,
)
from boxgames_core.core.spelling import written
from boxgames_core.games import GAMES, Game, game_of
from boxgames_core.players import bots
from boxgames_core.players.advise import advise
from boxgames_core.records.record import Record
from boxgames_core.scene.board import Board, Play
from boxgames_core.table.attempt import Attempt
from boxgames_core.text import LANGUAGES

__all__ = ["check_game"]

_LENGTH = 250
_SAMPLES = 8
"""How many positions of a game, and how many moves of a position, get a close look."""


def check_game(start: AnyPosition | str, games: int = 10, seed: int = 0) -> None:
    """Play random games from a position, and raise a TypeError at the first broken promise.

    Given the name of an entry point, it checks that game from its usual start, and also what
    only an installed game has: its words, its course, and that its positions can be pickled.

    >>> check_game("tictactoe", games=2)
    """
    if games < 1:
        raise ValueError(f"games must be at least 1, not {games}.")
    installed = isinstance(start, str)
    position = _check_installed(start) if isinstance(start, str) else start
    check_start(position)
    rng = Random(seed)
    for _ in range(games):
        record = _random_game(position, rng)
        for seen in [*_some(record.positions, rng), record.position]:
            _check_position(seen, installed)
            _check_moves(seen, rng)
            _check_refusals(seen, [*_some(record.moves, rng), "?!"])
        with _promise(position, "A record's text must give the same game again."):
            _hold(Record.from_text(record.to_text()) == record)
        _check_advice(rng.choice(record.positions), installed)


@contextmanager
def _promise(position: object, promise: str) -> Iterator[None]:
    """Whatever goes wrong inside breaks this promise, unless it names another itself."""
    try:
        yield
    except BrokenGame:
        raise
    except Exception as error:
        cause = None if isinstance(error, _Unkept) else error
        raise BrokenGame.at(position, promise) from cause


class _Unkept(Exception):
    pass


def _hold(condition: object) -> None:
    """Like `assert`, which Python may be told to skip."""
    if not condition:
        raise _Unkept


def _some(things: Any, rng: Random) -> list[Any]:
    return rng.sample(list(things), min(len(things), _SAMPLES))


def _random_game(start: AnyPosition, rng: Random) -> Record:
    record = Record(start)
    for _ in range(_LENGTH):
        check_frozen(position := record.position)
        if not (moves := open_moves(position)):
            break
        record = record.play(bots.eager(position, moves, rng))
    return record


def _check_position(position: AnyPosition, travels: bool) -> None:
    with _promise(position, "from_text(to_text()) must give the same position, from one line."):
        text = position.to_text()
        _hold("\n" not in text and type(position).from_text(text) == position)
    with _promise(
        position, "A position must survive pickle: the server thinks in other processes."
    ):
        _hold(not travels or pickle.loads(pickle.dumps(position)) == position)
    for seat in range(position.players):
        with _promise(position, f"The view of seat {seat} must be hashable, and draw itself."):
            hash(view := position.view(seat))
            game_of(position).board.picture(view)


def _check_moves(position: AnyPosition, rng: Random) -> None:
    moves, before = open_moves(position), deepcopy(position)
    with _promise(position, "A position must always list the same moves. Luck belongs to CHANCE."):
        _hold(list(moves) == list(open_moves(position)))
    with _promise(position, "Moves must be hashable, and no two may be equal or written alike."):
        _hold(len(set(moves)) == len(set(map(written, moves))) == len(moves))
    for move in _some(moves, rng):
        after = step(position, move)
        with _promise(before, f"after({move!r}) must not change the position that it is asked of."):
            _hold(position == before)
        with _promise(
            position, f"after({move!r}) must always be the same. Luck belongs to CHANCE."
        ):
            _hold(all(step(position, move) == after for _ in range(3)))
        with _promise(position, f"play must take the legal move {move!r}, also as text."):
            _hold(position.play(move) == position.play(f" {written(move)} ") == after)
        if position.turn != CHANCE:
            with _promise(position, f"The board's gestures for {move!r} must make that move."):
                _hold(position.play(_by_touch(position, move)) == after)


def _by_touch(position: AnyPosition, move: Any) -> Any:
    board = game_of(position).board(position.view(position.turn))
    state: object = board
    for gesture in board.gestures(move):
        assert isinstance(state, Board)
        state = state.press(gesture[1:]) if gesture.startswith("!") else state.touch(gesture)
    assert isinstance(state, Play)
    return state.move


def _check_refusals(position: AnyPosition, strangers: list[Any]) -> None:
    moves = open_moves(position)
    for move in strangers:
        with _promise(position, f"play({move!r}) must be a listed move, or a worded refusal."):
            try:
                after = position.play(move)
            except (IllegalMove, InvalidText) as refusal:
                _hold(all(map(refusal.explain, LANGUAGES)))
            else:
                _hold(move in moves or any(step(position, other) == after for other in moves))


def _check_advice(position: AnyPosition, travels: bool) -> None:
    moves = () if position.turn == CHANCE else open_moves(position)
    with _promise(position, "Advice must rate each legal move once, and say why."):
        advice = advise(position)
        _hold(len(advice) == len(moves) and {item.move for item in advice} == set(moves))
        _hold(all(item.explain(language) for item in advice[:_SAMPLES] for language in LANGUAGES))
    with _promise(position, "Advice must survive pickle: the server thinks in other processes."):
        _hold(not travels or pickle.loads(pickle.dumps(advice)) == advice)


def _check_installed(name: str) -> AnyPosition:
    if not (game := GAMES.get(name)):
        raise BrokenGame(
            f"No game {name!r} is installed, or it failed to load and a warning has said why. "
            f"These work: {', '.join(GAMES)}."
        )
    game.load()
    names = [level.name for level in game.course.levels]
    if len(set(names)) < len(names):
        raise BrokenGame(f"Progress is stored by a level's name, so each needs its own: {names}.")
    for level in game.course.levels:
        _check_level(game, level)
    return game.board.usual_start()


def _check_level(game: Game, level: Level) -> None:
    with _promise(level.position, f"The level {level.name!r} must teach rules of the course."):
        known = (game.course.rule(rule) or rule.startswith("game.") for rule in level.teaches)
        _hold(level.teaches and all(known))
    with _promise(level.position, f"The level {level.name!r} must have a solution."):
        attempt, goal = Attempt.begin(level), level.goal
        if isinstance(goal, Question):
            _hold(goal.right in goal.answers)
        else:
            _hold(attempt.way_on() is not None)
