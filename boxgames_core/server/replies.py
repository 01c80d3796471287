"""What all of the server's answers share: compression, caching and safety headers."""

import gzip
import logging
from asyncio import CancelledError
from functools import lru_cache
from typing import Any

from tornado.web import HTTPError, RequestHandler

from boxgames_core.server.settings import Settings
from boxgames_core.site import Site
from boxgames_core.text import LANGUAGES

log = logging.getLogger("boxgames")

HTML = "text/html; charset=utf-8"
TICKET = "([0-9a-f]{32})"
"""In an address: the secret that a page makes up, and by which the server knows it."""

_OWN_HOST_ONLY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'"
_COMPRESSED_ALREADY = ("image/png", "image/jpeg", "font/woff", "application/pdf")


@lru_cache(maxsize=512)
def packed(body: bytes) -> bytes:
    """Compressed once. Doing it for each request keeps a class waiting."""
    return gzip.compress(body, compresslevel=7, mtime=0)


class Discreet(RequestHandler):
    """Tornado would log the visitor's address with each error."""

    def log_exception(self, typ: object, value: BaseException | None, tb: object) -> None:
        if not isinstance(value, HTTPError | CancelledError):  # Ctrl-C cancels what is under way.
            log.error("Uncaught exception in %s", type(self).__name__, exc_info=value)


class Reply(Discreet):
    @property
    def chosen(self) -> Settings:
        settings: Settings = self.settings["chosen"]
        return settings

    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    @property
    def language(self) -> str:
        """That of the address, or else the browser's."""
        in_address = self.request.path.removeprefix(self.chosen.base).split("/")[0]
        accepted = self.request.headers.get("Accept-Language", "").split(",")
        wishes = (wish.strip()[:2].lower() for wish in accepted)
        return next((wish for wish in (in_address, *wishes) if wish in LANGUAGES), "en")

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        # Older Safaris do not count a websocket as 'self'.
        sockets = "connect-src 'self' data: blob: ws: wss:"
        self.set_header("Content-Security-Policy", f"{_OWN_HOST_ONLY}; {sockets}")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-cache")

    def send(self, body: bytes, media_type: str, *, once: bool = False) -> None:
        """Answer with this body. One that is sent only `once` is not kept."""
        self.set_header("Content-Type", media_type)
        self.set_header("Vary", "Accept-Encoding")
        welcome = "gzip" in self.request.headers.get("Accept-Encoding", "")
        if welcome and not media_type.startswith(_COMPRESSED_ALREADY):
            self.set_header("Content-Encoding", "gzip")
            body = gzip.compress(body, compresslevel=1) if once else packed(body)
        self.finish(body)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        if status_code == 404:
            page = self.site.missing(self.language)
            self.send(page.body, page.media_type)
        else:
            self.finish()
