"""Lets the kernels of one served notebook do a piece of work once for all.

The server names a private folder in BOXGAMES_SHARED. Whoever holds the lock on a key does the
work and writes it there. The system takes a lock away from a process that ends.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from hashlib import sha256
from numbers import Number
from pathlib import Path
from time import monotonic, sleep
from typing import Any, TypeVar

from boxgames_core.core.file_lock import lock

LARGEST = 8 * 2**20
"""Bytes in one result. A larger one is not shared."""
MOST_BYTES, MOST_FILES = 64 * 2**20, 500

_PATIENCE = 10
"""Seconds that `once` waits for another kernel."""

T = TypeVar("T")


class Slot:
    """The place of one key in the shared folder."""

    def __init__(self, folder: Path, name: str) -> None:
        self._path = folder / name

    @contextmanager
    def lock(self) -> Iterator[bool]:
        """Gives whether we may work. We may, too, if the folder is gone."""
        try:
            file = os.open(self._path.with_suffix(".lock"), os.O_RDWR | os.O_CREAT, 0o600)
        except OSError:
            yield True
            return
        is_ours = lock(file)
        try:
            yield is_ours
        finally:
            if is_ours:
                _unlock(file)
            os.close(file)

    def stamp(self) -> object:
        """Changes when something is written."""
        with suppress(OSError):
            status = self._path.stat()
            return status.st_ino, status.st_mtime_ns, status.st_size
        return None

    def read(self) -> Any:
        """None if there is nothing that can be read."""
        with suppress(Exception):  # Unpickling may raise anything.
            return pickle.loads(self._path.read_bytes())
        return None

    def write(self, value: object) -> bool:
        """False if it cannot be shared."""
        draft = self._path.with_suffix(f".{os.getpid()}")
        try:
            data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
            if len(data) > LARGEST:
                return False
            _make_room(self._path.parent, len(data))
            draft.write_bytes(data)
            for _ in range(20):
                with suppress(PermissionError):  # On Windows, while another kernel reads it.
                    draft.replace(self._path)
                    return True
                sleep(0.01)
        except Exception:  # and so may pickling
            return False
        return False


def slot(key: object) -> Slot | None:
    """None where nothing is shared. A key that is not plain is refused even there."""
    name, folder = digest(key), os.environ.get("BOXGAMES_SHARED")
    return Slot(Path(folder), name) if folder else None


def once(key: object, make: Callable[[], T], is_sound: Callable[[], bool]) -> T:
    """What another kernel has made or is making; or else ours, shared if it `is_sound`."""
    place, deadline = slot(key), monotonic() + _PATIENCE
    while place and monotonic() < deadline:
        with place.lock() as is_ours:
            made: T | None = place.read()
            if made is not None:
                return made
            if is_ours:
                made = make()
                if is_sound():
                    place.write(made)
                return made
        sleep(0.05)
    return make()


def digest(key: object) -> str:
    """The same in every process, whatever the order of a set."""
    return sha256(_spelled(key).encode(errors="backslashreplace")).hexdigest()[:32]


def _spelled(key: Any) -> str:
    if key is None or isinstance(key, str | bytes | Number | Enum | range):
        inside = repr(key)
    elif isinstance(key, Mapping):
        inside = _spelled(list(key.items()))
    elif isinstance(key, list | tuple):
        inside = ",".join(map(_spelled, key))
    elif isinstance(key, set | frozenset):
        inside = ",".join(sorted(map(_spelled, key)))
    elif is_dataclass(key) and not isinstance(key, type):
        inside = _spelled([getattr(key, field.name) for field in fields(key)])
    else:
        raise TypeError(
            "A key is made of numbers, text, dataclasses, and lists, sets or dicts of them,"
            f" not of a {type(key).__name__}."
        )
    return f"{type(key).__qualname__}({inside})"


def _make_room(folder: Path, size: int) -> None:
    """The oldest files go. At worst, their work is then done twice."""
    files = []
    for path in folder.iterdir():
        with suppress(OSError):
            status = path.stat()
            files.append((status.st_mtime_ns, status.st_size, path))
    for count, (_, taken, path) in enumerate(sorted(files, reverse=True), 2):
        size += taken
        if size > MOST_BYTES or count > MOST_FILES:
            with suppress(OSError):
                path.unlink()


def _unlock(file: int) -> None:
    """Closing the file does it too, but Windows may take its time."""
    if sys.platform == "win32":
        import msvcrt

        with suppress(OSError):
            msvcrt.locking(file, msvcrt.LK_UNLCK, 1)
