"""A teacher's folder of bots, or a bot from the rule builder, as entrants for a tournament."""

import re
from os import PathLike
from pathlib import Path

from boxgames_core.lessons.bot_design import Design
from boxgames_core.lessons.bot_source import NoSource
from boxgames_core.players.bot_game import Forfeit
from boxgames_core.players.tournament.entrants import Entrant, entrants_in, left_out
from boxgames_core.players.tournament.single_moves import MoveWorker, Written
from boxgames_core.text import Text

MOST_FILES = 100
_MOST_BYTES = 1_000_000
_GAME = re.compile(r"""^GAME *= *["'](\w+)["']""", re.MULTILINE)


def from_folder(
    folder: str | PathLike[str], game: str, worker: MoveWorker, language: str
) -> tuple[list[Written], list[Text]]:
    """The bots that load, and a sentence on each other file."""
    path = Path(folder).expanduser()
    if not path.is_dir():
        raise ValueError(Text("cup.folder.missing", folder=str(path.absolute())).say(language))
    if len(entrants := entrants_in(path)) > MOST_FILES:
        raise ValueError(Text("cup.folder.large", most=MOST_FILES).say(language))
    entered, others = list[Written](), left_out(path)
    for entrant in entrants:
        assert entrant.path
        try:
            worker.check(bot := _read(entrant, game))
            entered.append(bot)
        except Forfeit as forfeit:
            cause = forfeit.args[0]
            others.append(Text("tournament.left_out", file=entrant.path.name, cause=cause))
    return entered, others


def _read(entrant: Entrant, game: str) -> Written:
    assert entrant.path
    try:
        if entrant.path.stat().st_size > _MOST_BYTES:
            raise Forfeit(Text("cup.file.large"))
        text = entrant.source()
    except (OSError, ValueError):
        raise Forfeit(Text("cup.file.unreadable")) from None
    if (named := _GAME.search(text)) and named[1].lower() != game:
        raise Forfeit(Text("cup.file.other_game", game=named[1]))
    return Written(entrant.name, entrant.path, text=text)


def from_design(design: Design, name: str = "") -> Written:
    """It runs as its file would, within the same time. Raises Forfeit."""
    try:
        return Written(name or design.name, Path("bot.py"), text=design.file(""))
    except NoSource as error:
        raise Forfeit(Text("luck.bench.no_file", name=error.args[0])) from None
