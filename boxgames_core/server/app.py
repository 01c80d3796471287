"""Puts the server together, and runs it."""

import asyncio
import errno
import gc
import logging
import os
import re
import signal
import socket
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RedirectHandler

from boxgames_core.classroom.trouble import NotStored, Refused
from boxgames_core.server import children, event_loop, handlers, welcome
from boxgames_core.server.boards.players import Players
from boxgames_core.server.boards.socket import BoardSocket
from boxgames_core.server.classes.data import DataFolder, InUse
from boxgames_core.server.classes.lines import surviving
from boxgames_core.server.classes.office import Office
from boxgames_core.server.classes.routes import routes
from boxgames_core.server.notebooks import kernel, messages
from boxgames_core.server.notebooks.handlers import publish
from boxgames_core.server.notebooks.page import todays_lessons
from boxgames_core.server.notebooks.pool import Pool
from boxgames_core.server.replies import TICKET
from boxgames_core.server.settings import CannotServe, Settings
from boxgames_core.server.tables.dealers import Dealers
from boxgames_core.server.tables.invitations import Invitation
from boxgames_core.server.tables.stored_tables import StoredTables
from boxgames_core.site import Site
from boxgames_core.text import Text


def serve(chosen: Settings) -> None:
    """Run until Ctrl-C."""
    todays_lessons(chosen)  # A misspelt one is refused before anything starts.
    sockets = _listen(chosen)
    chosen = replace(chosen, port=sockets[0].getsockname()[1])
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    sys.setswitchinterval(0.001)  # A tap waits this long for a thread that reads someone's upload.
    gc.set_threshold(2000, 2, 150)  # A full collection stops every board, so it is to be rare.
    gc.freeze()  # It need not look through the modules.
    with (
        closing(DataFolder(chosen)) as data,
        tempfile.TemporaryDirectory(prefix="boxgames-", ignore_cleanup_errors=True) as folder,
    ):
        about_classes = _open(data, chosen)
        os.environ.update(kernel.ENVIRONMENT | children.environment(), IPYTHONDIR=folder)
        event_loop.run(_run(chosen, sockets, folder, data, about_classes))


def _open(data: DataFolder, chosen: Settings) -> Text:
    """What to tell the host about classes. The games and lessons need no folder."""
    try:
        data.open()
    except InUse as error:
        raise CannotServe(error.text.say(chosen.language)) from error
    except NotStored as error:
        return Text("class.folder.unusable", cause=error.text)
    return Text("class.folder", folder=str(data.path), count=chosen.keep_days)


async def _run(
    chosen: Settings, sockets: list[socket.socket], folder: str, data: DataFolder, news: Text
) -> None:
    stop = _on_signal()
    players = Players(chosen.players, chosen.idle, chosen.beat)
    office = Office(chosen, data, players.thinkers)
    dealers = Dealers(players.thinkers)
    tables = StoredTables(lambda: data.open().store, chosen.tables, chosen.keep_days, dealers.hear)
    app = _application(chosen, players, office)
    app.settings.update(tables=tables, dealers=dealers)
    pool = publish(app, chosen, folder)
    door = _Door(app, office, sockets)
    app.settings["open_to_room"] = door.open_to_room
    office.announce(chosen)
    print(welcome.welcome(chosen, office.room_urls(), news), flush=True)
    if chosen.browser:
        address = welcome.own_url(chosen)
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    async with asyncio.TaskGroup() as group:
        chores = [players.look_after(), pool.look_after(), office.look_after()]
        chores += [_clear_tables(tables, data), _tell_when_warm(pool, chosen)]
        if seconds := chosen.until_unused:
            users = (players.connected, pool.taken.__len__, office.lines)
            chores.append(_end_when_unused(seconds, users, stop))
        tasks = [group.create_task(chore) for chore in chores]
        await stop.wait()
        door.close()
        dealers.close()
        for task in tasks:
            task.cancel()


class _Door:
    """Where the server listens. A teacher's Python can open it to the room while it runs."""

    def __init__(self, app: Application, office: Office, sockets: list[socket.socket]) -> None:
        self._app, self._office = app, office
        self._open(sockets)

    def _open(self, sockets: list[socket.socket]) -> None:
        self._server = HTTPServer(self._app, max_body_size=64 * 1024, idle_connection_timeout=120)
        self._server.add_sockets(sockets)

    def open_to_room(self) -> None:
        """Those who are connected stay so."""
        before = self._office.chosen
        if welcome.is_open(before.host) or before.public_url:
            return
        self.close()
        try:
            self._open(_listen(chosen := replace(before, host="0.0.0.0")))
        except CannotServe as error:
            self._open(_listen(before))
            raise Refused(Text("class.cannot_open", cause=str(error))) from error
        self._app.settings.update(chosen=chosen, site=_site(chosen))
        self._office.announce(chosen)

    def close(self) -> None:
        self._server.stop()


async def _clear_tables(tables: StoredTables, data: DataFolder) -> None:
    while True:
        if data.school:
            with surviving():
                tables.sweep()
        await asyncio.sleep(1)


async def _end_when_unused(
    seconds: float, users: Sequence[Callable[[], int]], stop: asyncio.Event
) -> None:
    used = time.monotonic()
    while time.monotonic() - used < seconds:
        await asyncio.sleep(min(seconds / 4, 5))
        if any(count() for count in users):
            used = time.monotonic()
    stop.set()


def _site(chosen: Settings) -> Site:
    return Site(
        base=chosen.base,
        room=next(iter(welcome.room_urls(chosen)), None),
        imprint=chosen.imprint,
        privacy=chosen.privacy,
        notebooks=chosen.notebooks,
        teachers=chosen.solutions,
        keep_days=chosen.keep_days,
    )


def _application(chosen: Settings, players: Players, office: Office) -> Application:
    base = re.escape(chosen.base)
    return Application(
        [
            (f"{base}api/boards/{TICKET}", BoardSocket, {"players": players}),
            (f"{base}(?i:table)/([^/]*)/?", Invitation),
            *routes(chosen.base),
            (f"{base}api/health", handlers.Health),
            (f"(?:{base}|/)robots.txt", handlers.Robots),
            (f"{base}(.*)", handlers.Page),
            (f"(?:/|{base[:-1]})", RedirectHandler, {"url": chosen.base, "permanent": False}),
            ("(.*)", handlers.Page),
        ],
        chosen=chosen,
        site=_site(chosen),
        office=office,
        players=players,
        websocket_max_message_size=messages.LARGEST,
        websocket_compression_options={"compression_level": 1},  # For a crowded Wi-Fi.
        log_function=lambda handler: None,  # No visitor's address is written down.
    )


def _on_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and (name == "SIGINT" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _tell_when_warm(pool: Pool, chosen: Settings) -> None:
    await pool.warmed.wait()
    if chosen.pupils:
        print(Text("server.ready", count=chosen.pupils).say(chosen.language), flush=True)


def _listen(chosen: Settings) -> list[socket.socket]:
    try:
        return bind_sockets(chosen.port, chosen.host, backlog=1024)
    except OSError as error:
        port = str(chosen.port)
        if error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
            other = str(chosen.port % 65535 + 1)
            text = Text("server.busy", port=port, url=welcome.own_url(chosen), other=other)
        else:
            text = Text("server.cannot_listen", host=chosen.host, port=port, cause=error.strerror)
        raise CannotServe(text.say(chosen.language)) from error
