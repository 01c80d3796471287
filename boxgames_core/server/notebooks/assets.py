"""Voilà's scripts and fonts. They are listed at the start, so no address ever becomes a path."""

import asyncio
import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from tornado.web import HTTPError

from boxgames_core.server.replies import Reply, packed

_TYPES = {  # Windows takes its answers from the registry, where they are often wrong.
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


class Assets:
    def __init__(self, **folders: str) -> None:
        self.files = {
            f"{prefix}/{file.relative_to(folder).as_posix()}": file
            for prefix, folder in folders.items()
            for file in sorted(Path(folder).rglob("*"))
            if file.is_file()
        }
        stamps = [(name, f.stat().st_size, f.stat().st_mtime) for name, f in self.files.items()]
        self.edition = hashlib.sha256(repr(stamps).encode()).hexdigest()[:10]
        """Part of every address, so that browsers may keep the files until they change."""


@cache
def _contents(file: Path) -> "asyncio.Task[bytes]":
    """Compressing a large file for the first time must not hold up a game."""

    def read() -> bytes:
        packed(contents := file.read_bytes())
        return contents

    return asyncio.create_task(asyncio.to_thread(read))


class Asset(Reply):
    """Behind a proxy, a server may be asked for these before it has run any notebook."""

    async def get(self, edition: str, name: str) -> None:
        assets: Assets = (await self.settings["pool"].publisher()).assets
        if not (file := assets.files.get(name)):
            raise HTTPError(404)
        if edition == assets.edition:
            self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        if file.suffix in (".js", ".css"):  # Only a page's own policy counts, and these are many.
            self.clear_header("Content-Security-Policy")
            self.clear_header("Referrer-Policy")
        kind = _TYPES.get(file.suffix) or mimetypes.guess_type(name)[0]
        self.send(await _contents(file), kind or "application/octet-stream")

    head = get

    def compute_etag(self) -> None:
        """Not worth hashing every file for each pupil."""
