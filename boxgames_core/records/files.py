"""Uploads and downloads at the board."""

from contextlib import suppress
from dataclasses import dataclass, replace

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.transcript import Transcript
from boxgames_core.games import Game, game_of
from boxgames_core.records import formats
from boxgames_core.records.record import Record
from boxgames_core.text import Text


@dataclass(frozen=True)
class Opened:
    """A game from a file, and what its reader should be told about it."""

    record: Record
    remarks: list[Text]


def read_games(data: bytes | str, likely: Game | None = None) -> list[Opened]:
    """Every game in a file, and at least one. Raises InvalidText with the line and the cause."""
    games = formats.read(data, likely)
    return [Opened(Record._of(_seated(game)), list(game.remarks)) for game in games]


def _seated(game: Transcript) -> Transcript:
    """With a name, if only an empty one, for each seat, or with no names at all."""
    seats = game.positions[0].players
    return replace(game, players=(*game.players, *[""] * seats)[:seats]) if game.players else game


def exports(record: Record) -> list[tuple[Text, str, str]]:
    """Each way to download a game: a label, a file name and the text. Our own comes first."""
    game = game_of(record.position)
    files = [(Text("file.label.record"), f"{game.name}.txt", record.to_text())]
    if other := game.interchange:
        with suppress(InvalidText):
            files.append((other.label, game.name + other.suffix, record.to_text(other.suffix)))
    return files
