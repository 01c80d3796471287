"""The data folder, and the note in it by which a teacher's Python finds the running server."""

import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

VERSION = 1
NOTE = "server.json"
SIGNPOST = "elsewhere.txt"
"""In the default folder. It names the last other folder that a server was started with."""


def default_folder() -> Path:
    if chosen := os.environ.get("BOXGAMES_DATA", "").strip():
        return Path(chosen).expanduser().resolve()
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local", "boxgames")
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/boxgames"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "boxgames")


@dataclass(frozen=True)
class Running:
    """A server that uses the folder. A killed one leaves its note, so ask it before you rely."""

    url: str
    """Where this computer reaches it. It ends with a slash."""
    public_urls: list[str]
    """Where tablets may reach it, the likeliest first."""
    secret: str = field(repr=False)
    """Whoever has it may be the kernel of any class, and lead it."""
    pid: int
    version: int = VERSION


def read_server(folder: Path) -> Running | None:
    try:
        running = Running(**json.loads((folder / NOTE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    return running if running.version == VERSION else None


def write_server(folder: Path, running: Running) -> None:
    """Only this user can read it, and nobody reads half of it."""
    draft = folder / f"{NOTE}.new"
    draft.unlink(missing_ok=True)
    private = partial(os.open, mode=0o600)
    with open(draft, "x", encoding="utf-8", opener=private) as file:
        json.dump(asdict(running), file, indent=1)
    draft.replace(folder / NOTE)


def point_to(folder: Path) -> None:
    """A server does without it where the default folder cannot be written."""
    with suppress(OSError, RuntimeError):  # The latter if its user has no home.
        if (default := default_folder()) != folder:
            default.mkdir(mode=0o700, parents=True, exist_ok=True)
            (default / SIGNPOST).write_bytes(os.fsencode(folder.resolve()))


def known_folders() -> list[Path]:
    """Where a server of this user's may run, the default first."""
    folders = [default_folder()]
    with suppress(OSError):
        folders.append(Path(os.fsdecode((folders[0] / SIGNPOST).read_bytes())))
    return folders
