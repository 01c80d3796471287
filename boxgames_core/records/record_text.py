"""Our own text format for a game. docs/records.md describes it."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import CHANCE, AnyPosition, Outcome
from boxgames_core.core.spelling import written
from boxgames_core.core.transcript import MAX_MOVES, Transcript, quoted
from boxgames_core.core.typed import excerpt
from boxgames_core.games import GAMES, Game, game_named, game_of

VERSION = 1
END = "End\n"

_TITLE = re.compile(r"boxgames\s+record\b([^:]*)$", re.IGNORECASE)
_RESULT = re.compile(
    r"winners ?((?:[0-9] ?)+|none) ?[,;] ?points ?([0-9]{1,9}) ?[,;] ?(.+)", re.IGNORECASE
)
_HEADINGS = ("game", "start", "player", "result", "moves")


def write(game: Transcript) -> str:
    start = game.positions[0]
    name = game_of(start).name
    lines = [f"Boxgames record {VERSION}", f"Game: {name}", f"Start: {start.to_text()}"]
    lines += [f"Player: {quoted(name)}" for name in game.players]
    if result := game.result:
        winners = " ".join(map(str, result.winners)) or "none"
        lines.append(f"Result: winners {winners}, points {result.points}, {quoted(result.rule)}")
    lines.append("Moves:")
    return "\n".join([*lines, *map(move_line, game.positions, game.moves), END])


def move_line(position: AnyPosition, move: Any) -> str:
    return f"{_mover(position):>6}: {written(move)}"


def _mover(position: AnyPosition) -> str:
    return "chance" if position.turn == CHANCE else str(position.turn)


def _unquoted(text: str) -> str:
    if not text.startswith('"'):
        return text
    try:
        text = re.sub(r"\\.", lambda escape: escape[0].lower(), text)
        return str(json.loads(text, strict=False))
    except ValueError:
        raise InvalidText("record.name", text=excerpt(text)) from None


def recognises(lines: Sequence[str]) -> bool:
    return any(_TITLE.match(line.strip()) for line in lines)


def read(lines: Sequence[str]) -> list[Transcript]:
    """The records in a file. What stands before the first, such as a greeting, is skipped."""
    content = list(_content(lines))
    _check_length(content)
    drafts: list[_Draft] = []
    for number, line in content:
        try:
            if title := _TITLE.match(line):
                _check_version(title[1].strip())
                if drafts and not drafts[-1].ended:
                    raise InvalidText("record.cut_off")
                drafts.append(_Draft())
            elif drafts:
                drafts[-1].take(line)
        except InvalidText as error:
            raise error.at_line(number) from None
    if not drafts[-1].ended:
        raise InvalidText("record.cut_off").at_line(content[-1][0])
    return [draft.transcript() for draft in drafts]


def _content(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if (line := line.strip()) and not line.startswith("#"):
            yield number, line


def _check_length(content: Sequence[tuple[int, str]]) -> None:
    """Count before replaying anything, so that the refusal comes at once."""
    moves = games = 0
    for number, line in content:
        if _TITLE.match(line):
            games += 1
        else:
            moves += not line.lower().startswith((*_HEADINGS, "end"))
        if max(moves, games) > MAX_MOVES:
            raise InvalidText("file.too_many_moves", limit=MAX_MOVES).at_line(number)


def _check_version(version: str) -> None:
    if not re.fullmatch("[1-9][0-9]{0,8}", version):
        raise InvalidText("record.version", text=excerpt(version))
    if int(version) > VERSION:
        raise InvalidText("record.newer", version=version)


@dataclass
class _Draft:
    """A record while it is being read, line by line."""

    game: Game | None = None
    positions: list[AnyPosition] = field(default_factory=list)
    moves: list[Any] = field(default_factory=list)
    players: list[str] = field(default_factory=list)
    result: Outcome | None = None
    moving: bool = False
    ended: bool = False

    def take(self, line: str) -> None:
        if self.ended:
            raise InvalidText("record.after_end", text=excerpt(line))
        if not self.moving:
            self._heading(line)
        elif line.lower() == "end":
            self.ended = True
        else:
            self._move(line)

    def _heading(self, line: str) -> None:
        key, _, value = line.partition(":")
        key, value = key.strip().lower(), value.strip()
        if key == "game" and not self.game:
            self.game = _game(value)
        elif not self.game:
            raise InvalidText("record.missing", heading="Game:")
        elif key == "start" and not self.positions:
            self.positions.append(_start(self.game, value))
        elif not self.positions:
            raise InvalidText("record.missing", heading="Start:")
        elif key == "player":
            self.players.append(_unquoted(value))
        elif key == "result" and not self.result:
            self.result = _result(value, self.positions[0].players)
        elif key == "moves" and not value:
            self.moving = True
        else:
            raise InvalidText("record.heading", text=excerpt(line))

    def _move(self, line: str) -> None:
        position = self.positions[-1]
        mover, _, notation = line.partition(":") if ":" in line else ("", "", line)
        mover, notation = mover.strip().lower(), notation.strip()
        if mover and mover != _mover(position) and not position.outcome():
            raise InvalidText("record.mover", found=excerpt(mover), due=_mover(position))
        try:
            move = position.read_move(notation)
            self.positions.append(position.play(move))
        except IllegalMove as error:
            raise InvalidText("file.illegal", move=excerpt(notation), cause=error.text) from None
        self.moves.append(move)

    def transcript(self) -> Transcript:
        return Transcript(self.positions, self.moves, self.players, self.result)


def _game(name: str) -> Game:
    if game := game_named(name):
        return game
    if "." in name:
        raise InvalidText("record.class", name=excerpt(name.rpartition(".")[2]))
    raise InvalidText("record.game", text=excerpt(name), games=list(GAMES))


def _start(game: Game, text: str) -> AnyPosition:
    for start in game.interchange.usual_starts() if game.interchange else ():
        if start.to_text().lower() == text.lower():
            return start
    return game.position.from_text(text)


def _result(text: str, players: int) -> Outcome:
    if found := _RESULT.fullmatch(re.sub(r'^[^"]*', lambda m: " ".join(m[0].split()), text)):
        winners = tuple(int(seat) for seat in found[1] if seat.isdigit())
        if len(set(winners)) == len(winners) and all(seat < players for seat in winners):
            return Outcome(winners, int(found[2]), _unquoted(found[3]).lower())
    raise InvalidText("record.result", text=excerpt(text))
