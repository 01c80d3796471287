"""A tournament's entrants: one Python file each, with a bot in it."""

import inspect
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from boxgames_core.players import bots
from boxgames_core.players.bot_game import Forfeit, raised
from boxgames_core.records.formats import decoded
from boxgames_core.text import Text


@dataclass(frozen=True)
class Entrant:
    """A pupil's file, or without a path one of our own bots."""

    name: str
    path: Path | None = None

    def source(self) -> str:
        return decoded(self.path.read_bytes()).removeprefix("\ufeff") if self.path else ""

    def load(self) -> bots.Bot:
        """Run the file afresh and find its bot. Raises Forfeit."""
        if not self.path:
            ours: bots.Bot = getattr(bots, self.name.removeprefix("bots."))
            return ours
        module = ModuleType(f"entrant {self.name}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module  # dataclasses look for it there
        try:
            exec(compile(self.source(), self.path, "exec"), vars(module))
        except BaseException as error:  # sys.exit() too
            raise Forfeit(raised(error)) from None
        return _bot_in(module)


def entrants_in(folder: Path) -> list[Entrant]:
    """Files whose names begin with a dot or an underscore are left out."""
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".py")
    return [
        Entrant(path.stem, path.resolve())
        for path in paths
        if path.is_file() and not path.name.startswith((".", "_"))
    ]


def _bot_in(module: ModuleType) -> bots.Bot:
    """The function `bot` or `my_bot`, or else the only one that takes three arguments."""
    found = [vars(module)[name] for name in ("bot", "my_bot") if name in vars(module)][:1] or [
        value
        for value in vars(module).values()
        if inspect.isfunction(value)
        and value.__module__ == module.__name__
        and len(inspect.signature(value).parameters) == 3
    ]
    if len(found) != 1 or not callable(found[0]):
        raise Forfeit(Text("tournament.no_bot"))
    bot: bots.Bot = found[0]
    return bot
