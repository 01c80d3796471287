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
import webbrowser
from dataclasses import replace

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RedirectHandler

from boxgames_core.server import children, event_loop, handlers, welcome
from boxgames_core.server.boards.players import Players
from boxgames_core.server.boards.socket import BoardSocket
from boxgames_core.server.notebooks import kernel, messages
from boxgames_core.server.notebooks.handlers import publish
from boxgames_core.server.notebooks.page import todays_lessons
from boxgames_core.server.notebooks.pool import Pool
from boxgames_core.server.replies import TICKET
from boxgames_core.server.settings import CannotServe, Settings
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
    gc.set_threshold(700, 5, 100)  # A full collection stops every board, so it is to be rare.
    with tempfile.TemporaryDirectory(prefix="boxgames-", ignore_cleanup_errors=True) as folder:
        os.environ.update(kernel.ENVIRONMENT | children.environment(), IPYTHONDIR=folder)
        event_loop.run(_run(chosen, sockets, folder))


async def _run(chosen: Settings, sockets: list[socket.socket], folder: str) -> None:
    stop = _on_signal()
    players = Players(chosen.players, chosen.idle)
    app = _application(chosen, players)
    pool = publish(app, chosen, folder)
    server = HTTPServer(app, max_body_size=64 * 1024, idle_connection_timeout=120)
    server.add_sockets(sockets)
    print(welcome.welcome(chosen, welcome.room_urls(chosen)), flush=True)
    if chosen.browser:
        address = welcome.own_url(chosen)
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    async with asyncio.TaskGroup() as group:
        chores = players.look_after(), pool.look_after(), _tell_when_warm(pool, chosen)
        tasks = [group.create_task(chore) for chore in chores]
        await stop.wait()
        server.stop()
        for task in tasks:
            task.cancel()


def _application(chosen: Settings, players: Players) -> Application:
    base = re.escape(chosen.base)
    site = Site(
        base=chosen.base,
        room=next(iter(welcome.room_urls(chosen)), None),
        imprint=chosen.imprint,
        privacy=chosen.privacy,
        notebooks=chosen.notebooks,
        teachers=chosen.solutions,
    )
    return Application(
        [
            (f"{base}api/boards/{TICKET}", BoardSocket, {"players": players}),
            (f"{base}api/health", handlers.Health),
            (f"(?:{base}|/)robots.txt", handlers.Robots),
            (f"{base}(.*)", handlers.Page),
            (f"(?:/|{base[:-1]})", RedirectHandler, {"url": chosen.base, "permanent": False}),
            ("(.*)", handlers.Page),
        ],
        chosen=chosen,
        site=site,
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
