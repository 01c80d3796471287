"""The notebooks' addresses: pages for people, and the few that their scripts call."""

import asyncio
import json
import re
import time
from functools import cache
from typing import TYPE_CHECKING, Any

from tornado.web import Application, HTTPError

from boxgames_core.server.notebooks import forking
from boxgames_core.server.notebooks.assets import Asset
from boxgames_core.server.notebooks.page import Page, waiting_page
from boxgames_core.server.notebooks.pool import Pool
from boxgames_core.server.replies import HTML, TICKET, Reply
from boxgames_core.server.settings import Settings

if TYPE_CHECKING:
    from boxgames_core.server.notebooks.publisher import Publisher

_NOTEBOOK = "((?i:box)|[^/]+/(?i:lesson)/[^/]+)"
_PATIENCE = 20
"""Seconds that a request waits for its kernel. Proxies give up on one that takes much longer."""
_CRAWLER = re.compile(
    r"(?<!cu)bot[/;)-]|\bbot\b|\+http|crawl|spider|slurp|preview|externalhit|google[-o]",
    re.IGNORECASE,
)


def publish(app: Application, host: Settings, folder: str) -> Pool:
    """Give the notebooks their addresses. Voilà adds its own once the pool has asked for it."""

    def route(*routes: Any) -> None:
        app.add_handlers(".*", [(re.escape(host.base) + path, *rest) for path, *rest in routes])

    def load() -> "Publisher":
        forking.prepare()
        from boxgames_core.server.notebooks.publisher import Publisher

        return Publisher(host.base, folder)

    async def start() -> "Publisher":
        publisher = await asyncio.to_thread(load)
        app.settings.update(publisher.settings)
        route(*publisher.routes)
        return publisher

    route(
        (f"{_NOTEBOOK}/?", Waiting),
        (f"{_NOTEBOOK}/stills/([0-9a-f]+)", Still),
        ("api/front-end", FrontEnd),
        (f"api/seats/{TICKET}", Request),
        (f"{_NOTEBOOK}/{TICKET}", Published),
        (f"api/kernels/{TICKET}", Alive),
        (f"voila/api/shutdown/{TICKET}", Leave),
        ("static/([^/]+)/(.+)", Asset),
    )
    pool = app.settings["pool"] = Pool(host, cache(lambda: asyncio.create_task(start())), folder)
    return pool


class _Notebooks(Reply):
    @property
    def pool(self) -> Pool:
        pool: Pool = self.settings["pool"]
        return pool

    def page(self, path: str) -> Page:
        if not (page := Page.at(path, self.chosen, self.language)):
            raise HTTPError(404)
        return page


class Waiting(_Notebooks):
    """This starts no kernel, so crawlers and link previews cost nothing."""

    def get(self, path: str) -> None:
        self.send(waiting_page(self.page(path))[0], HTML)

    head = get


class Still(_Notebooks):
    """A picture on the waiting page. Its name changes with its contents."""

    def get(self, path: str, name: str) -> None:
        if not (picture := waiting_page(self.page(path))[1].get(name)):
            raise HTTPError(404)
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.set_header("Content-Security-Policy", "sandbox")  # An SVG may hold a script.
        self.send(*picture)

    head = get


class FrontEnd(_Notebooks):
    """What a page needs to load Voilà's scripts."""

    async def get(self) -> None:
        self.finish((await self.pool.publisher()).front_end)


class Request(_Notebooks):
    """200: the ticket's page is ready. 202: ask again. 429: there is no room yet."""

    async def post(self, ticket: str) -> None:
        headers = self.request.headers
        # A page from elsewhere cannot send JSON without a permission that we never give.
        if headers.get("Content-Type") != "application/json":
            raise HTTPError(415)
        if _CRAWLER.search(headers.get("User-Agent", "")):  # Some crawlers run scripts.
            raise HTTPError(403)
        try:
            page = self.page(json.loads(self.request.body)["path"])
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise HTTPError(400) from error
        if not (run := self.pool.take(ticket, page)):
            self.set_status(429)
            self.set_header("Retry-After", 3)
            return
        await asyncio.wait([run.ready], timeout=min(_PATIENCE, self.chosen.idle / 2))
        run.seen = time.monotonic()
        if not run.ready.done():
            self.set_status(202)
        elif await run.is_broken():
            self.pool.release(ticket)
            self.set_status(202 if run.html else 500)  # If it died while warm, take another.


class Published(_Notebooks):
    """The cells as Voilà has rendered them."""

    def get(self, _path: str, ticket: str) -> None:
        self.set_header("Cache-Control", "no-store")
        run = self.pool.taken.get(ticket)
        if not run or not run.html:
            self.set_status(410)
            return
        self.send(run.html.encode(), HTML, once=run.version.original is None)


class Alive(_Notebooks):
    """Voilà asks here before it connects, and the page asks to show that it is still there."""

    def get(self, ticket: str) -> None:
        self.set_header("Cache-Control", "no-store")
        if run := self.pool.taken.get(ticket):
            run.seen = time.monotonic()
            self.finish({"id": ticket, "name": "python3", "silent": run.seen - run.heard})
        else:
            self.set_status(404)
            self.finish({"message": "No such kernel."})


class Leave(_Notebooks):
    def post(self, ticket: str) -> None:
        self.pool.release(ticket)
        self.set_status(204)
