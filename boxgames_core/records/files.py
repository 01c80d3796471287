"""Uploads and downloads at the board."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.transcript import Transcript
from boxgames_core.games import Game, game_of
from boxgames_core.records import formats, links
from boxgames_core.records.record import Record
from boxgames_core.text import Text

_LINK = re.compile(r"[^\s#]*(#(?:position|game)=\S+)\s*")


@dataclass(frozen=True)
class Opened:
    """A game from a file, and what its reader should be told about it."""

    record: Record
    remarks: list[Text]
    damaged: bool = False
    in_match: bool = False


def read_games(data: bytes | str, likely: Game | None = None) -> list[Opened]:
    """Every game in a file, and at least one. Raises InvalidText with the line and the cause."""
    if isinstance(data, str) and (link := _LINK.fullmatch(data.lstrip())):
        return linked_games(links.read_link(link[1])[1], likely)
    return [_opened(game) for game in formats.read(data, likely, at_board=True)]


def linked_games(text: str, likely: Game | None = None) -> list[Opened]:
    """The games in a link's text, which we wrote ourselves."""
    return [_opened(game) for game in formats.read(text, likely)]


def _opened(game: Transcript) -> Opened:
    damage = [Text("file.remark.damaged"), game.damage.text] if game.damage else []
    return Opened(Record._of(_seated(game)), [*damage, *game.remarks], bool(damage), game.in_match)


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
