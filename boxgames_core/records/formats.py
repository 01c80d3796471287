"""From bytes to games and back, in whichever format a file has, however it was saved."""

import codecs
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.transcript import Transcript
from boxgames_core.core.typed import MAX_LENGTH, excerpt
from boxgames_core.games import GAMES, Game, every_game, game_of
from boxgames_core.records import record_text

MAX_BYTES = 2_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read(
    data: bytes | str, likely: Game | None = None, *, at_board: bool = False
) -> list[Transcript]:
    """At least one game, from our records, another program's file or a bare position.

    Where two games could read the same position, the `likely` one does. `at_board` there is
    somebody to tell: a position means what it does where it comes from, and damaged games come
    along with whole ones.
    """
    if not isinstance(data, bytes | bytearray | memoryview | str):
        raise InvalidText("invalid.not_text", found=excerpt(repr(data)))
    if len(data) > MAX_BYTES:
        raise InvalidText("file.too_big", limit=MAX_BYTES // 1_000_000)
    text = data if isinstance(data, str) else decoded(bytes(data))
    lines = re.split(r"\r\n|\r|\n", _plain(text))
    if not any(line.strip() for line in lines):
        raise InvalidText("file.empty")
    if record_text.recognises(lines):
        return record_text.read(lines)
    for game in GAMES.values():
        if game.interchange and game.interchange.recognises(lines):
            games = game.interchange.read(lines)
            damage = [found.damage for found in games if found.damage]
            if damage and (not at_board or len(damage) == len(games)):
                raise damage[0]
            return games
    return [_bare_position(lines, sorted(every_game(), key=lambda game: game != likely), at_board)]


def _plain(text: str) -> str:
    """Without byte order marks, DOS's end-of-file mark, and the CR that is doubled by mistake."""
    return text.replace("\ufeff", "").rstrip("\x1a\0").replace("\r\r\n", "\n")


def decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    even, odd = data[:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) * 4 > len(data[:200]):  # UTF-16 without its mark
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _bare_position(lines: Sequence[str], games: Sequence[Game], pasted: bool) -> Transcript:
    number, first = next((n, line.strip()) for n, line in enumerate(lines, 1) if line.strip())
    text = "\n".join(line for line in lines if line.strip()).strip()
    drawn = "\n".join(lines)  # in a drawing, even the outermost spaces may be fields
    spellings = [spelling for spelling in (text, drawn) if len(spelling) <= MAX_LENGTH]
    telling = None
    for spelling, game in product(spellings, games):
        other = game.interchange
        try:
            meant = other.as_pasted(spelling) if other and pasted else spelling
            position = game.position.from_text(meant)
        except InvalidText as error:
            telling = telling or (error if _is_telling(game, error) else None)
        except Exception:  # somebody's own notation, which has met another game's text
            continue
        else:
            return Transcript([position], [], remarks=other.remarks(meant) if other else ())
    raise (telling or InvalidText("file.unknown", text=excerpt(first))).at_line(number)


def _is_telling(game: Game, error: InvalidText) -> bool:
    """Whether a game knew the text for its own: its complaint is not the one for gibberish."""
    try:
        game.position.from_text("?")
    except Exception as gibberish:
        return isinstance(gibberish, InvalidText) and error.text.key != gibberish.text.key
    return False


def write(transcript: Transcript, format: str) -> str:
    format = format.strip().lower().removeprefix(".")
    if format == "record":
        return record_text.write(transcript)
    game = game_of(transcript.positions[0])
    if not game.interchange or game.interchange.suffix != f".{format}":
        raise InvalidText("file.no_such_format", format=excerpt(format), game=game.title)
    return game.interchange.write(transcript)


def load(path: Path) -> list[Transcript]:
    with path.expanduser().open("rb") as file:
        return read(file.read(MAX_BYTES + 1))


def save(transcript: Transcript, path: Path) -> None:
    """Write beside the file and then swap, so that a full disk cannot cost the older game."""
    other = game_of(transcript.positions[0]).interchange
    text = write(
        transcript, other.suffix if other and path.suffix.lower() == other.suffix else "record"
    )
    target = path.expanduser().resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        with suppress(OSError):
            draft.unlink()
