"""A teacher's folder of bots, or a bot from the rule builder, as entrants for a tournament."""

import re
from os import PathLike
from pathlib import Path

from boxgames_core.lessons.bot_design import Design
from boxgames_core.lessons.bot_source import NoSource
from boxgames_core.players.bot_game import Forfeit
from boxgames_core.players.tournament.entrants import Entrant, entrants_in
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
    entrants = {each.path: each for each in entrants_in(path)}
    if len(entrants) > MOST_FILES:
        raise ValueError(Text("cup.folder.large", most=MOST_FILES).say(language))
    entered, left_out = dict[str, Written](), []
    for file in sorted(path.iterdir()):
        if file.name.startswith((".", "__pycache__")):
            continue
        try:
            bot = _read(entrants.get(file.resolve()), game)
            if bot.name in entered:
                raise Forfeit(Text("cup.file.twice"))
            worker.check(bot)
            entered[bot.name] = bot
        except Forfeit as forfeit:
            left_out.append(Text("cup.file.left_out", file=file.name, cause=forfeit.args[0]))
    return list(entered.values()), left_out


def _read(entrant: Entrant | None, game: str) -> Written:
    if not (entrant and entrant.path):
        raise Forfeit(Text("cup.file.no_bot"))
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
