"""A position or a game at the end of an address. docs/records.md has the formats."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import quote, unquote

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.position import AnyPosition
from boxgames_core.records.formats import MAX_BYTES
from boxgames_core.records.record import Record


def position_link(position: AnyPosition) -> str:
    """Dots are spelled out, because chat programs drop them from the end of a link."""
    return "#position=" + quote(position.to_text(), safe="/:").replace(".", "%2E")


def game_link(record: Record) -> str:
    packed = zlib.compress(record.to_text().encode(), 9)
    return "#game=" + urlsafe_b64encode(packed).decode().rstrip("=")


def read_link(fragment: str) -> tuple[str, str]:
    """What the end of an address holds: its kind (position, game or level) and its text."""
    kind, _, value = unquote(fragment).strip().removeprefix("#").partition("=")
    kind = kind.lower()
    if kind != "game":
        return kind, value
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(urlsafe_b64decode(value + "=="), MAX_BYTES).decode()
    except (ValueError, zlib.error) as error:
        raise InvalidText("link.damaged") from error
    if not unpacker.eof:
        raise InvalidText("link.damaged")
    return kind, text
