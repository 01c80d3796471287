"""Finds the move that somebody means, in a game whose moves are simply written as `str(move)`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import TypeVar

from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.typed import excerpt, tidy
from boxgames_core.text import Text

M = TypeVar("M")

EXAMPLES = 8
"""How many of the legal moves a refusal names."""

_TOKEN = re.compile(r"""\d+|[^\W\d_]+|[^\s_,'"()\[\]]""")


def written(move: object) -> str:
    """A move's notation, on one line."""
    return " ".join(str(move).split())


def meant(text: str, moves: Sequence[M]) -> list[M]:
    """The moves that fit a text best. Case, spaces and brackets count only where they must.

    >>> meant(" 1,2", [(1, 2), (2, 1)]), meant("a", ["a", "A"]), meant("B", ["a", "b"])
    ([(1, 2)], ['a'], ['b'])
    """
    tokens, exact = _tokens(text), written(text)
    return (
        [move for move in moves if written(move) == exact]
        or [move for move in moves if tokens and _tokens(str(move)) == tokens]
        or [move for move in moves if tokens and _tokens(" ".join(_parts(move))) == tokens]
    )


def refusal(text: str, moves: Sequence[object]) -> IllegalMove | InvalidText:
    """Why a text is none of the moves. If it does not even look like one, it is unreadable."""
    some = [excerpt(written(move)) for move in moves[:EXAMPLES]]
    others = [Text("game.more_moves", count=len(moves) - EXAMPLES)] if moves[EXAMPLES:] else []
    shown, listed = excerpt(tidy(text)), [*some, *others]
    if any(_kinds(text) & _kinds(str(move)) for move in moves):
        return IllegalMove("game.unlisted", move=shown, moves=listed, count=len(moves))
    return InvalidText("invalid.move", text=shown, moves=listed, count=len(moves))


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(tidy(text).casefold())


def _kinds(text: str) -> set[tuple[bool, bool]]:
    """Whether it has numbers, words or signs."""
    return {(token.isdigit(), token.isalpha()) for token in _tokens(text)}


def _parts(move: object) -> Iterator[str]:
    """A move without Python's trimmings: `Take(heap=1, side=Side.LEFT)` is 1 and LEFT."""
    if isinstance(move, Enum):
        yield move.name
    elif is_dataclass(move):
        for field in fields(move):
            yield from _parts(getattr(move, field.name))
    elif isinstance(move, tuple | list):
        for part in move:
            yield from _parts(part)
    else:
        yield str(move)
