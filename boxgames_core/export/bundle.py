"""Packs Python and the box for the browser: what a board needs to start, and what can wait.

Everything is gzipped here and unpacked by the page, as a plain file server compresses nothing.
Safari before 16.4 cannot unpack, so the older Pyodide comes plain, and Python unpacks its archives.
"""

import gzip
import io
import json
import shutil
import subprocess
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import latex2mathml
import mistune
import segno

from boxgames_core.export import guests
from boxgames_core.export.files import STATIC, ExportError, Files
from boxgames_core.export.licences import notice
from boxgames_core.export.pyodide import CURRENT, WITHOUT_OLDER, Release
from boxgames_core.games import GAMES

START = "python/start/"
LATER = "python/later/"
OLDER = "python/older/"
FOR_LESSONS = "lessons"
"""The archive in START and OLDER that only a lesson's page downloads."""

_PACKAGE = Path(__file__).parents[1]
_PARTS = ("text", "core", "scene", "plain", "games", "records", "players", "table", "app")
_SINGLES = ("__init__.py", "authoring.py", "export/__init__.py", "export/driver.py")
_NOT_FOR_BOARDS = ("__pycache__", "figures", "cube_figures", "plot", "plotting", "rebuild")
_LESSON_CODE = ("cards", "widgets", "export/lesson_driver.py")
_LESSON_WORDS = ("lessons", "typed", "controls", "dice", "luck", "handouts", "server", "*-figures")
"""The catalogues of which no game's page says a word."""
_WORTH_A_REQUEST = 20_000
_STDLIB = "python_stdlib.zip"


def pack(releases: dict[Release, Files]) -> Files:
    code, data = _our_files()
    code |= guests.files(code)
    lessons = _lesson_files()
    files = {LATER + name: content for name, content in data.items()}
    for release, pyodide in releases.items():
        try:
            files |= _python(release, pyodide, code, lessons)
        except ExportError as error:  # another package's game may need a newer Python
            if release == CURRENT:
                raise
            print(WITHOUT_OLDER, error)
    modules = {name.partition("/")[0].removesuffix(".py") for name in code | lessons}
    return files | notice(releases, modules)


def _python(release: Release, pyodide: Files, code: Files, lessons: Files) -> Files:
    ours = {"box": code, FOR_LESSONS: lessons}
    archives = _compiled(pyodide, ours) or ours | {"stdlib": unzipped(pyodide[_STDLIB])}
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    method = zipfile.ZIP_STORED if release == CURRENT else zipfile.ZIP_DEFLATED
    start = {
        "loader.js": pyodide["pyodide.mjs"],
        "runtime.js": pyodide[release.runtime],
        "wasm.wasm": pyodide["pyodide.asm.wasm"],
        "lock.json": json.dumps(lock).encode(),
        "stdlib.zip": zipped(archives["stdlib"], method),
        "box.zip": zipped(archives["box"], method),
        f"{FOR_LESSONS}.zip": zipped(archives[FOR_LESSONS], method),
    }
    rest = zipped(archives.get("rest", {}), zipfile.ZIP_DEFLATED)
    if release != CURRENT:
        return {OLDER + name: part for name, part in (start | {"rest.zip": rest}).items()}
    files = {f"{START}{Path(name).stem}.bin": gzip.compress(start[name], mtime=0) for name in start}
    return files | {f"{LATER}rest.zip": rest}


def _our_files() -> tuple[Files, Files]:
    """The code and catalogues, and the tables and networks."""
    paths = [_PACKAGE / name for name in _SINGLES]
    paths += [path for part in _PARTS for path in _within(_PACKAGE / part)]
    files = _read(path for path in paths if not _is_for_lessons(path))
    code = {
        name: content
        for name, content in files.items()
        if name.endswith((".py", ".po")) or len(content) < _WORTH_A_REQUEST
    }
    code |= guests.declaring(game for game in GAMES.values() if game.is_ours)
    code |= {f"segno/{p.name}": p.read_bytes() for p in Path(segno.__file__).parent.glob("*.py")}
    return code, {name: files[name] for name in files if name not in code}


def _lesson_files() -> Files:
    """Cards, a notebook's boards, and what writes their Markdown and formulas."""
    places = [_PACKAGE / name for name in _LESSON_CODE]
    paths = [path for place in places for path in (_within(place) if place.is_dir() else [place])]
    files = _read([*paths, *filter(_is_for_lessons, _within(_PACKAGE / "text"))])
    for package in mistune, latex2mathml:
        folder = Path(str(package.__file__)).parent
        files |= _read(_within(folder), folder.parent)
    return files | {"latex2mathml/__init__.py": b""}  # it only asks pip's records for its version


def _is_for_lessons(path: Path) -> bool:
    return any(path.match(f"{name}.po") for name in _LESSON_WORDS)


def _read(paths: Iterable[Path], root: Path = _PACKAGE.parent) -> Files:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _within(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.stem in _NOT_FOR_BOARDS:
            continue
        yield from _within(path) if path.is_dir() else [path]


def _compiled(pyodide: Files, ours: dict[str, Files]) -> dict[str, Files] | None:
    """Bytecode for Pyodide's Python, which only Pyodide itself can write: it runs under Node.js."""
    if not (node := shutil.which("node")):
        print("Node.js was not found, so Python ships as source and boards start more slowly.")
        return None
    print("Compiling for the browser ...", flush=True)
    with TemporaryDirectory() as scratch:
        archives = {f"{name}.zip": zipped(files) for name, files in ours.items()}
        for name, content in (pyodide | archives).items():
            Path(scratch, name).write_bytes(content)
        script = Path(__file__).with_name("precompile.py")
        command = [node, str(STATIC / "precompile.mjs"), scratch, str(script)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise ExportError(f"Pyodide failed under Node.js:\n{done.stderr.strip()[-1500:]}")
        parts = (*ours, "stdlib", "rest")
        return {part: unzipped(Path(scratch, f"{part}.zip").read_bytes()) for part in parts}


def zipped(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    """The same files always give the same bytes, so that an update fetches only what changed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()


def unzipped(content: bytes) -> Files:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except zipfile.BadZipFile as error:
        raise ExportError(f"Pyodide's {_STDLIB} is damaged: {error}") from error
