"""A tournament's entrants: one Python file each, with a bot in it."""

import inspect
import re
import sys
from dataclasses import dataclass
from importlib.machinery import FileFinder, SourceFileLoader
from itertools import islice
from pathlib import Path
from types import CodeType, ModuleType

from boxgames_core.players import bots
from boxgames_core.players.bot_game import Forfeit, raised
from boxgames_core.records.formats import decoded
from boxgames_core.text import Text

_NAMED = 40
"""So many files of a folder within the folder are named: those of a whole class."""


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
        _open_to_imports(self.path.parent)
        module = ModuleType(f"entrant {self.name}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module  # dataclasses look for it there
        try:
            exec(compile(self.source(), self.path, "exec"), vars(module))
        except BaseException as error:  # sys.exit() too
            raise Forfeit(raised(error)) from None
        return _bot_in(module)


def entrants_in(folder: Path) -> list[Entrant]:
    """The Python files, also those that an editor has saved as NAME.py.txt."""
    playing = (path for path, cause in _sorted_out(folder).items() if not cause)
    return [Entrant(_name(path), folder.resolve() / path.name) for path in playing]


def left_out(folder: Path) -> list[Text]:
    """A sentence for everything else in the folder, which says why it does not play."""
    return [
        Text("tournament.left_out", file=path.name, cause=cause)
        for path, cause in _sorted_out(folder).items()
        if cause
    ]


def _name(path: Path) -> str:
    """Empty if this is no Python file."""
    found = re.fullmatch(r"(.+?)(\.py)+(\.txt)?\s*", path.name, re.IGNORECASE | re.DOTALL)
    return found[1] if found else ""


def _sorted_out(folder: Path) -> dict[Path, Text | None]:
    """All that lies in the folder, with the cause if it does not play."""
    causes: dict[Path, Text | None] = {}
    playing: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        if path.name == "__pycache__":
            continue
        causes[path] = _why_no_bot(path)
        if not causes[path] and (first := playing.setdefault(_name(path), path)) != path:
            causes[path] = Text("tournament.left_out.twice", other=first.name)
    return causes


def _why_no_bot(path: Path) -> Text | None:
    if path.name.startswith("."):
        return Text("tournament.left_out.hidden")
    if path.is_dir():
        return _about_folder(path)
    if not path.is_file():
        return Text("tournament.left_out.unreadable")
    if path.suffix.lower() == ".ipynb":
        return Text("tournament.left_out.notebook")
    if path.suffix.lower() in (".zip", ".7z", ".rar", ".tar", ".gz"):
        return Text("tournament.left_out.archive")
    if not _name(path):
        return Text("tournament.left_out.no_python")
    if path.name.startswith("_"):
        return Text("tournament.left_out.helper")
    if _name(path).startswith("bots."):
        return Text("tournament.left_out.ours")
    return None


def _about_folder(folder: Path) -> Text:
    """A school's platform often hands out each pupil's file in a folder of its own."""
    within = (path for path in folder.rglob("*") if _name(path) or path.suffix.lower() == ".ipynb")
    names = sorted(path.relative_to(folder).as_posix() for path in islice(within, _NAMED + 1))
    files = ", ".join(names[:_NAMED] + ["…"] * (len(names) > _NAMED))
    return Text(
        "tournament.left_out.bots_within" if files else "tournament.left_out.folder", files=files
    )


class _HelperLoader(SourceFileLoader):
    """Reads a helper in whatever encoding its editor has chosen, as a bot is read."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(Entrant(fullname, Path(self.path)).source(), self.path, "exec")


def _open_to_imports(folder: Path) -> None:
    """A bot may import the files beside it, and gets its own fresh copy of each.

    They come last on the path, so that a pupil's random.py hides nothing from the others.
    """
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    finder = FileFinder(str(folder), (_HelperLoader, [".py", ".py.txt"]))
    sys.path_importer_cache[str(folder)] = finder
    for path in folder.iterdir():
        if getattr(sys.modules.get(_name(path)), "__file__", None) == str(path):
            del sys.modules[_name(path)]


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
