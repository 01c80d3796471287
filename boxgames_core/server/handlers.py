"""The addresses: pages for people, and the few that a page's script and Voilà call."""

import asyncio
import json
import re
import time

from tornado.web import HTTPError

from boxgames_core.app.address import Address
from boxgames_core.server.boards.page import board_page
from boxgames_core.server.live import LivePage
from boxgames_core.server.replies import Reply
from boxgames_core.server.seats import Full

_PATIENCE = 20
"""Seconds that a request waits for its kernel. Proxies give up on one that takes much longer."""
_CRAWLER = re.compile(
    r"(?<!cu)bot[/;)-]|\bbot\b|\+http|crawl|spider|slurp|preview|externalhit|google[-o]",
    re.IGNORECASE,
)


class Page(Reply):
    """Any page. None starts a kernel, so crawlers and link previews cost nothing."""

    def get(self, path: str) -> None:
        if (address := Address.read(path)) and not address.base:
            page = board_page(self.site, address, self.chosen.idle)
            self.send(page.body, page.media_type)
        elif live := LivePage.at(path, self.chosen):
            html = live.html(self.chosen, self.settings["static"], self.settings["page_config"])
            self.send(html.encode(), "text/html; charset=utf-8")
        elif document := self.site.get(path):
            self.send(document.body, document.media_type)
        else:
            raise HTTPError(404)

    head = get


class Robots(Reply):
    def get(self) -> None:
        self.send(f"User-agent: *\nDisallow: {self.chosen.base}api/\n".encode(), "text/plain")

    head = get


class Health(Reply):
    def get(self) -> None:
        warm = sum(seat.ready.done() for seat in self.seats.warm)
        counts = {"seated": len(self.seats.taken), "warm": warm, "limit": self.seats.limit}
        self.finish(
            {
                **counts,
                "playing": len(self.settings["players"]),
                "ready": self.seats.warmed.is_set(),
            }
        )

    head = get


class TakeSeat(Reply):
    async def post(self, ticket: str) -> None:
        headers = self.request.headers
        # A page from elsewhere cannot send JSON without a permission that we never give.
        if headers.get("Content-Type") != "application/json":
            raise HTTPError(415)
        if _CRAWLER.search(headers.get("User-Agent", "")):  # Some crawlers run scripts.
            raise HTTPError(403)
        try:
            live = LivePage.at(json.loads(self.request.body)["path"], self.chosen)
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise HTTPError(400) from error
        if not live:
            raise HTTPError(404)
        try:
            seat = self.seats.take(ticket, live.notebook)
        except Full:
            self.set_status(429)
            self.set_header("Retry-After", 3)
            return
        await asyncio.wait([seat.ready], timeout=min(_PATIENCE, self.chosen.idle / 2))
        seat.seen = time.monotonic()
        if not seat.ready.done():
            self.set_status(202)
        elif seat.ready.cancelled() or seat.ready.exception():
            self.seats.leave(ticket)
            self.set_status(500)
        elif await self.seats.broken(seat):  # It died while it was warm. The page asks again.
            self.seats.leave(ticket)
            self.set_status(202)
        else:
            self.send(seat.ready.result().encode(), "text/html; charset=utf-8", once=True)


class Kernel(Reply):
    """Voilà asks here before it connects, and the page asks to show that it is still there."""

    def get(self, ticket: str) -> None:
        self.set_header("Cache-Control", "no-store")
        if seat := self.seats.taken.get(ticket):
            seat.seen = time.monotonic()
            self.finish({"id": ticket, "name": "python3"})
        else:
            self.set_status(404)
            self.finish({"message": "No such seat."})


class Leave(Reply):
    def post(self, ticket: str) -> None:
        self.seats.leave(ticket)
        self.set_status(204)
