"""The two pinned releases of Pyodide, through npm or from folders."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from boxgames_core.export.files import ExportError, Files


@dataclass(frozen=True)
class Release:
    version: str
    integrity: str
    """The SHA-512 of npm's package, as `npm view pyodide@VERSION dist.integrity` gives it."""
    runtime: str

    @property
    def needed(self) -> tuple[str, ...]:
        alike = "pyodide.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"
        return *alike, self.runtime


CURRENT = Release(
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
    "pyodide.asm.mjs",
)
OLDER = Release(
    "0.24.1",
    "fkNolNwiv41E2KKCP2bgW+dwr95B+0KSC/WG9WCmlWM9MNFbRVX0rF9i4OikRM78bGeVUvLdVJw8jY17wxKoRQ==",
    "pyodide.asm.js",
)
"""The last release that runs in Safari before 16.4. It has Python 3.11."""
WITHOUT_OLDER = "The boards will need Safari 16.4 instead of 15.4."


def obtain(folders: Sequence[Path] = ()) -> dict[Release, Files]:
    """What the folders lack comes from npm. A site can do without the older release."""
    found = dict(map(_from_folder, folders))
    if CURRENT not in found:
        found[CURRENT] = _from_npm(CURRENT)
    try:
        found[OLDER] = found.get(OLDER) or _from_npm(OLDER)
    except ExportError as error:
        print(WITHOUT_OLDER, error)
    return found


def _from_folder(given: Path) -> tuple[Release, Files]:
    places = (given, given / "package", given / "pyodide", given / "node_modules" / "pyodide")
    folder = next((place for place in places if (place / "pyodide.mjs").is_file()), given)
    release = OLDER if (folder / OLDER.runtime).is_file() else CURRENT
    if missing := [name for name in release.needed if not (folder / name).is_file()]:
        raise ExportError(f"{folder} does not hold Pyodide: {', '.join(missing)} not found.")
    files = {name: (folder / name).read_bytes() for name in release.needed}
    if f'"{release.version}"'.encode() not in files["pyodide.mjs"]:
        wanted = f"{CURRENT.version} or {OLDER.version}"
        raise ExportError(f"The Pyodide in {folder} is not version {wanted}, which the box needs.")
    return release, files


def _from_npm(release: Release) -> Files:
    name = f"pyodide@{release.version}"
    other_way = f"unpack the npm package {name} and name its folder with --pyodide"
    if not (npm := shutil.which("npm")):
        raise ExportError(f"Fetching Pyodide needs npm. Install Node.js, or {other_way}.")
    print(f"Fetching Pyodide {release.version} with npm ...", flush=True)
    with TemporaryDirectory() as scratch:
        command = [npm, "pack", name, "--prefer-offline", "--fetch-retries=1", "--loglevel=error"]
        done = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace"
        )
        package = Path(scratch, f"pyodide-{release.version}.tgz")
        if done.returncode or not package.is_file():
            cause = done.stderr.strip()
            raise ExportError(f"npm could not fetch Pyodide. Try again, or {other_way}.\n{cause}")
        return _unpacked(release, package)


def _unpacked(release: Release, package: Path) -> Files:
    checksum = base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode()
    if checksum != release.integrity:
        raise ExportError(f"npm's {package.name} does not have the checksum that we pinned.")
    with tarfile.open(package) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in release.needed}
        return {name: member.read() for name, member in members.items() if member}
