"""A game written down: its start and its moves, which is all that undo and saving need."""

import os
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, Self

from boxgames_core.core.position import CHANCE, AnyPosition, Outcome, Position
from boxgames_core.core.transcript import MAX_NAME, Transcript
from boxgames_core.records import formats


class _Step(NamedTuple):
    """One move. Records share their past, so the last move costs no more than the first."""

    earlier: "_Step | None"
    before: AnyPosition
    move: Any
    number: int
    by_chance: int
    """How many of the moves up to here, this one included, were chance's."""


def _step(earlier: _Step | None, before: AnyPosition, move: Any) -> _Step:
    number, by_chance = (earlier.number, earlier.by_chance) if earlier else (0, 0)
    return _Step(earlier, before, move, number + 1, by_chance + (before.turn == CHANCE))


def _name(player: object) -> str:
    """Half of a surrogate pair, as of an emoji that was cut in two, fits in no file."""
    if len(name := str(player)) > MAX_NAME:
        raise ValueError(f"A name has at most {MAX_NAME} characters, not {len(name)}.")
    return re.sub("[\ud800-\udfff]", "\ufffd", name)


@dataclass(frozen=True, eq=False, repr=False)
class Record:
    """A game from some start up to `position`. It never changes: `play` returns a longer one.

    `players` are names, by seat. `result` is an ending that the position does not show, such as
    a resignation, or the score that another program gave.

    >>> from boxgames_core import TicTacToe
    >>> record = Record(TicTacToe(), players=["Ada", "Ben"]).play(5).play("1")
    >>> record.moves, record.position.to_text()
    ((5, 1), 'O../.X./...')
    >>> Record.from_text(record.to_text()) == record
    True
    """

    position: AnyPosition
    players: Sequence[str] = ()
    result: Outcome | None = None
    _last: _Step | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.position, Position):
            raise TypeError(
                f"A record starts from a position, such as Solitaire(), not {self.position!r:.80}."
            )
        if isinstance(self.players, str):
            raise TypeError(f"players is a list of names, such as [{self.players!r:.80}].")
        if not isinstance(self.result, Outcome | None):
            raise TypeError(f"A result is an Outcome or None, not {self.result!r:.80}.")
        object.__setattr__(self, "players", tuple(map(_name, self.players)))

    def play(self, move: Any) -> Self:
        """The record with one more move, given as an object or in notation."""
        after = self.position.play(move)
        if isinstance(move, str | Integral):
            move = self.position.read_move(str(move))
        return type(self)(after, self.players, _last=_step(self._last, self.position, move))

    @property
    def length(self) -> int:
        """`len(self.moves)`, without listing them."""
        return self._last.number if self._last else 0

    @property
    def chance_moves(self) -> int:
        return self._last.by_chance if self._last else 0

    @property
    def last_move(self) -> Any:
        return self._last.move if self._last else None

    def backwards(self) -> Iterator[tuple[AnyPosition, Any]]:
        """Each move with the position before it, the last move first."""
        step = self._last
        while step:
            yield step.before, step.move
            step = step.earlier

    def shared_with(self, other: "Record") -> int:
        """How many first moves two records have from a common forerunner."""
        mine, theirs = self._last, other._last
        while mine and theirs and mine is not theirs:
            if mine.number > theirs.number:
                mine = mine.earlier
            else:
                theirs = theirs.earlier
        return mine.number if mine and theirs else 0

    @cached_property
    def moves(self) -> tuple[Any, ...]:
        """Every move so far, dice and dealt tiles included."""
        return tuple(move for _, move in self.backwards())[::-1]

    @cached_property
    def positions(self) -> tuple[AnyPosition, ...]:
        """The start, and the position after each move."""
        return (self.position, *(before for before, _ in self.backwards()))[::-1]

    @property
    def start(self) -> AnyPosition:
        return self.positions[0]

    def upto(self, count: int) -> Self:
        """The record of the first `count` moves; as in a slice, -1 leaves off the last one."""
        last, position = self._last, self.position
        for _ in range(self.length)[count:]:
            assert last
            position, last = last.before, last.earlier
        return self if last is self._last else type(self)(position, self.players, _last=last)

    # As text and in files

    def to_text(self, format: str = "record") -> str:
        """The game in our own format, or with `format="mat"` for other backgammon programs."""
        return formats.write(self._transcript(), format)

    @classmethod
    def from_text(cls, text: str | bytes) -> Self:
        """Read a record, a bare position, or the first game of a match file.

        Raises InvalidText, which names the line and the cause.
        """
        return cls._first(formats.read(text))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file, as a match file if its name ends in `.mat`.

        A failure half way leaves an older file of that name as it was.
        """
        formats.save(self._transcript(), Path(path))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file, as `from_text` reads text."""
        return cls._first(formats.load(Path(path)))

    @classmethod
    def load_all(cls, path: str | os.PathLike[str]) -> list[Self]:
        """Every game in a file."""
        return [cls._of(game) for game in formats.load(Path(path))]

    @classmethod
    def _first(cls, games: Sequence[Transcript]) -> Self:
        if len(games) > 1:
            message = f"This is the first of {len(games)} games. Record.load_all gives them all."
            warnings.warn(message, stacklevel=3)
        return cls._of(games[0])

    @classmethod
    def _of(cls, game: Transcript) -> Self:
        last: _Step | None = None
        for before, move in zip(game.positions, game.moves, strict=False):
            last = _step(last, before, move)
        names = [n if len(n) <= MAX_NAME else n[: MAX_NAME - 1] + "…" for n in game.players]
        return cls(game.positions[-1], names, game.result, _last=last)

    def _transcript(self) -> Transcript:
        return Transcript(self.positions, self.moves, self.players, self.result)

    # The chain of steps is too deep for what Python would do by itself.

    def _key(self) -> tuple[Any, ...]:
        return self.start, self.moves, self.players, self.result

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._transcript(),)

    def __repr__(self) -> str:
        return f"<Record of {self.length} moves, up to {self.position!r}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()
