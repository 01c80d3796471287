"""The one SQLite file of a server's classes and shared tables. docs/records.md describes it."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from threading import RLock
from typing import Any

from boxgames_core.classroom.deck import Picture
from boxgames_core.classroom.state import Plan, Pupil, Work
from boxgames_core.classroom.trouble import NotStored
from boxgames_core.text import Text

VERSION = 1
FILE = "boxgames.sqlite"

_OF_A_CLASS = "code TEXT NOT NULL REFERENCES classes ON DELETE CASCADE"
_SCHEMA = f"""
BEGIN;
CREATE TABLE classes (code TEXT PRIMARY KEY, plan TEXT NOT NULL);
CREATE TABLE pupils ({_OF_A_CLASS}, number INTEGER, pupil TEXT, PRIMARY KEY (code, number));
CREATE TABLE work (
    {_OF_A_CLASS}, pupil INTEGER, block TEXT, state TEXT, at REAL, PRIMARY KEY (code, pupil, block)
);
CREATE TABLE parts ({_OF_A_CLASS}, name TEXT, data TEXT, PRIMARY KEY (code, name));
CREATE TABLE pictures (
    {_OF_A_CLASS}, name TEXT, contents BLOB, media_type TEXT, PRIMARY KEY (code, name)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_SHARED_TABLES = """
CREATE TABLE IF NOT EXISTS shared_tables (id TEXT PRIMARY KEY, game TEXT, used REAL, state TEXT);
CREATE INDEX IF NOT EXISTS shared_tables_by_use ON shared_tables (used);
"""


class Change:
    """Writes to one class, of which all are kept or none."""

    def __init__(self, database: sqlite3.Connection, code: str) -> None:
        self._database, self._code = database, code

    def _run(self, statement: str, *values: object) -> None:
        self._database.execute(statement, (self._code, *values))

    def plan(self, plan: Plan) -> None:
        """REPLACE would delete the class first, and with it all its rows."""
        otherwise = "ON CONFLICT (code) DO UPDATE SET plan = excluded.plan"
        self._run(f"INSERT INTO classes VALUES (?, ?) {otherwise}", _written(asdict(plan)))

    def pupil(self, pupil: Pupil) -> None:
        self._run("REPLACE INTO pupils VALUES (?, ?, ?)", pupil.number, _written(asdict(pupil)))

    def work(self, pupil: int, block: str, work: Work) -> None:
        state = _written(work.state)
        self._run("REPLACE INTO work VALUES (?, ?, ?, ?, ?)", pupil, block, state, work.at)

    def part(self, name: str, data: object) -> None:
        self._run("REPLACE INTO parts VALUES (?, ?, ?)", name, _written(data))

    def pictures(self, pictures: Mapping[str, Picture]) -> None:
        for name, picture in pictures.items():
            self._run("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?)", name, *picture)

    def drop_pupil(self, number: int) -> None:
        self._run("DELETE FROM pupils WHERE code = ? AND number = ?", number)
        self._run("DELETE FROM work WHERE code = ? AND pupil = ?", number)

    def drop_class(self) -> None:
        self._run("DELETE FROM classes WHERE code = ?")


class Store:
    """A change is in the file when its `with` ends, and outlasts a killed server.

    It outlasts a power cut once `settle` has run, which also wipes out what was deleted.
    Any thread may use it: they take turns.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self._is_settled, self._turn = True, RLock()
        with self._explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # The folder may be an older one, open to all.
            self._database = sqlite3.connect(
                self.path, timeout=0.1, isolation_level="IMMEDIATE", check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def _prepare(self) -> None:
        [version] = self._database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise NotStored(Text("class.store.newer", file=str(self.path)))
        for pragma in "journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=1", "secure_delete=1":
            self._database.execute(f"PRAGMA {pragma}")
        if not version:
            self._database.executescript(_SCHEMA)
        self._database.executescript(_SHARED_TABLES)

    @contextmanager
    def changing(self, code: str) -> Iterator[Change]:
        with self._writing():
            yield Change(self._database, code)

    def settle(self) -> None:
        with self._turn:
            if not self._is_settled:
                [(is_busy, _, _)] = self._read("PRAGMA wal_checkpoint(TRUNCATE)")
                self._is_settled = not is_busy

    def close(self) -> None:
        with self._turn:
            self._database.close()

    def plans(self) -> list[Plan]:
        found = (json.loads(plan) for (plan,) in self._read("SELECT plan FROM classes"))
        return [
            Plan(**f | {name: (*it,) for name, it in f.items() if isinstance(it, list)})
            for f in found
        ]

    def pupils(self, code: str) -> list[Pupil]:
        rows = self._read("SELECT pupil FROM pupils WHERE code = ? ORDER BY number", code)
        return [Pupil(**json.loads(pupil)) for (pupil,) in rows]

    def work(self, code: str) -> dict[tuple[int, str], Work]:
        rows = self._read("SELECT pupil, block, state, at FROM work WHERE code = ?", code)
        return {(pupil, block): Work(json.loads(state), at) for pupil, block, state, at in rows}

    def parts(self, code: str) -> dict[str, Any]:
        rows = self._read("SELECT name, data FROM parts WHERE code = ?", code)
        return {name: json.loads(data) for name, data in rows}

    def picture(self, code: str, name: str) -> Picture | None:
        query = "SELECT contents, media_type FROM pictures WHERE code = ? AND name = ?"
        return next((Picture(*row) for row in self._read(query, code, name)), None)

    # Shared tables

    def keep_table(self, id: str, game: str, used: float, state: str) -> None:
        row = id, game, used, state
        with self._writing():
            self._database.execute("REPLACE INTO shared_tables VALUES (?, ?, ?, ?)", row)

    def table_state(self, id: str, used_since: float) -> str | None:
        query = "SELECT state FROM shared_tables WHERE id = ? AND used >= ?"
        return next((state for (state,) in self._read(query, id, used_since)), None)

    def table_game(self, id: str, used_since: float) -> str | None:
        query = "SELECT game FROM shared_tables WHERE id = ? AND used >= ?"
        return next((game for (game,) in self._read(query, id, used_since)), None)

    def drop_tables(self, unused_since: float, most: int) -> list[str]:
        """Gives the IDs of those that it has deleted."""
        query = "SELECT id FROM shared_tables WHERE used < ? ORDER BY used LIMIT ?"
        with self._turn:
            if rows := self._read(query, unused_since, most):
                with self._writing():
                    self._database.executemany("DELETE FROM shared_tables WHERE id = ?", rows)
        return [id for (id,) in rows]

    def table_count(self) -> int:
        [(count,)] = self._read("SELECT count(*) FROM shared_tables")
        return int(count)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._turn, self._explained(), self._database:
            yield
            self._is_settled = False

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._turn, self._explained():
            return self._database.execute(query, values).fetchall()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise NotStored(cause(error, self.path)) from error


def cause(error: Exception, path: Path) -> Text:
    name = getattr(error, "sqlite_errorname", "") or str(getattr(error, "strerror", ""))
    if name.startswith(("SQLITE_FULL", "No space", "Disk quota")):
        return Text("class.store.full", folder=str(path.parent))
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "Read-only", "Permission")):
        return Text("class.store.read_only", folder=str(path.parent))
    return Text("class.store.failed", file=str(path), cause=str(error))


def _written(data: object) -> str:
    """Names stay readable. Half a character, which JSON can bring, becomes a question mark."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace").decode()
