"""The data folder, which belongs to one server at a time."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from threading import Lock

from boxgames_core.classroom.folder import NOTE, default_folder, read_server
from boxgames_core.classroom.school import School
from boxgames_core.classroom.store import FILE, Store, cause
from boxgames_core.classroom.trouble import NotStored
from boxgames_core.core.file_lock import lock
from boxgames_core.server.settings import Settings
from boxgames_core.text import Text

_LOCK = "server.lock"


class InUse(NotStored):
    """Another server has the folder."""


class DataFolder:
    def __init__(self, chosen: Settings) -> None:
        self._chosen = chosen
        self.path = chosen.data or default_folder()
        self._spare = None if chosen.data else self.path / f"port-{chosen.port}"
        """For a second server. It keeps to it for as long as it has classes or tables there."""
        self._lock: int | None = None
        self._opening = Lock()
        self.school: School | None = None

    def open(self) -> School:
        """After `NotStored`, the next call tries again: the disk may have room by then."""
        with self._opening:  # a board's thread may ask too
            if not self.school:
                try:
                    self._claim()
                except OSError as error:
                    raise NotStored(cause(error, self.path / FILE)) from error
                self.school = School(Store(self.path), self._chosen.keep_days)
            return self.school

    def _claim(self) -> None:
        if self._lock is not None:
            return
        if not (self._spare and (self._spare / FILE).exists()):
            self._lock = _locked(self.path)
        if self._lock is None and self._spare:
            self.path = self._spare
            self._lock = _locked(self.path)
        if self._lock is None:
            url = running.url if (running := read_server(self.path)) else "?"
            raise InUse(Text("class.folder.in_use", folder=str(self.path), url=url))

    def close(self) -> None:
        if self._lock is None:
            return
        is_empty = False
        if self.school:
            with suppress(NotStored):
                is_empty = not (self.school.plans() or self.school.store.table_count())
            self.school.store.close()
        with suppress(OSError):
            (self.path / NOTE).unlink()
        os.close(self._lock)
        if self.path == self._spare and is_empty:
            shutil.rmtree(self.path, ignore_errors=True)


def _locked(folder: Path) -> int | None:
    """The folder's lock as an open file, or None if it is taken."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = os.open(folder / _LOCK, os.O_RDWR | os.O_CREAT, 0o600)
    if lock(file):
        return file
    os.close(file)
    return None
