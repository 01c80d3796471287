"""Takes the games of other packages along to the static site, if they can run there."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from boxgames_core.core.entry_points import BUNDLED
from boxgames_core.export.files import Files
from boxgames_core.games import GAMES, Game, leave_out

_ROOT = Path(__file__).parents[2]
_LOAD = "import sys; from boxgames_core.games import Game; Game(*sys.argv[1:]).load()"


def declaring(games: Iterable[Game]) -> Files:
    """The file that stands in for these games' entry points."""
    points = {game.name: game.target for game in games}
    return {BUNDLED.relative_to(_ROOT).as_posix(): json.dumps(points).encode()}


def files(ours: Files) -> Files:
    """What to add to our own code. A game that needs more is left out of the whole site."""
    found: Files = {}
    for game in [game for game in GAMES.values() if not game.is_ours]:
        package = _package(game)
        if trouble := _trouble_alone(game, ours | package):
            leave_out(game, f"the static site has only the standard library. {trouble}")
        else:
            found |= package
    return found | declaring(GAMES.values())


def _package(game: Game) -> Files:
    top = sys.modules[game.target.partition(":")[0].partition(".")[0].strip()]
    found: Files = {}
    for place in map(Path, getattr(top, "__path__", [top.__file__])):
        words = place.with_name("text").glob("*/*.po")
        for path in place.rglob("[!.]*") if place.is_dir() else [place, *words]:
            if path.is_file() and path.suffix != ".pyc":
                found[path.relative_to(place.parent).as_posix()] = path.read_bytes()
    return found


def _trouble_alone(game: Game, code: Files) -> str | None:
    """Load a game in a Python that has these files and no installed package."""
    with TemporaryDirectory() as scratch:
        for name, content in code.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        command = [sys.executable, "-S", "-E", "-c", _LOAD, game.name, game.target]
        done = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace"
        )
    return done.stderr.strip().rpartition("\n")[2] or "It stopped." if done.returncode else None
