"""Voilà with our own addresses in place of its own.

Voilà's file tree, file server and contents API are not there at all. What remains of it is its
front end, its kernel manager, its executor and its websocket.
"""

import asyncio
import errno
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
from pathlib import Path
from typing import Any

import tornado.web
import zmq
from jupyterlab_server.config import get_federated_extensions
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from boxgames_core.server import children, event_loop, handlers, kernel, messages, welcome
from boxgames_core.server.assets import Asset, Assets
from boxgames_core.server.boards.players import Players
from boxgames_core.server.boards.socket import BoardSocket
from boxgames_core.server.channel import Anybody, Channel, Connection
from boxgames_core.server.live import LivePage
from boxgames_core.server.seats import Seats
from boxgames_core.server.settings import CannotServe, Settings
from boxgames_core.site import Site, notebook_index
from boxgames_core.text import Text

_TICKET = "([0-9a-f]{32})"


class Classroom(Voila):  # type: ignore[misc]
    def __init__(self, chosen: Settings, connection_dir: str) -> None:
        config = Config()
        config.MultiKernelManager.kernel_manager_class = "boxgames_core.server.launch.PupilKernel"
        config.MappingKernelManager.allow_tracebacks = False
        config.ZMQChannelsWebsocketConnection.limit_rate = False
        if sys.platform != "win32" and len(connection_dir) < 45:  # A socket's path must be short.
            config.KernelManager.transport = "ipc"  # Private, and no two can race for a port.
        super().__init__(
            config=config,
            log_level=logging.ERROR,
            base_url=chosen.base,
            root_dir=str(chosen.notebooks),
            connection_dir=connection_dir,
            identity_provider_class=Anybody,
            kernel_websocket_connection_class=Connection,
        )
        self.chosen = chosen
        self.players = Players(chosen.players, chosen.idle)
        self.voila_configuration = VoilaConfiguration(parent=self)
        self.extensions = get_federated_extensions(self.labextensions_path)
        self.voila_configuration.extension_allowlist = [
            name for name, about in self.extensions.items() if _is_for_widgets(name, about)
        ]
        self.setup_template_dirs()

    def init_settings(self) -> dict[str, Any]:
        settings = super().init_settings()
        chosen = self.chosen
        self.kernel_manager.context.set(zmq.MAX_SOCKETS, 16384)
        self.seats = Seats(self.kernel_manager, _to_warm(chosen), chosen.limit, chosen.idle)
        page_config = get_page_config(chosen.base, settings, self.log, self.voila_configuration)
        assets = self._assets([each["name"] for each in page_config["federated_extensions"]])
        static = f"{chosen.base}static/{assets.edition}"
        page_config |= {"fullStaticUrl": f"{static}/voila", "fullLabextensionsUrl": f"{static}/lab"}
        site = Site(
            base=chosen.base,
            room=next(iter(welcome.room_urls(chosen)), None),
            imprint=chosen.imprint,
            privacy=chosen.privacy,
            notebooks=chosen.notebooks,
            teachers=chosen.solutions,
        )
        return {
            **settings,
            "chosen": chosen,
            "seats": self.seats,
            "players": self.players,
            "site": site,
            "assets": assets,
            "static": static,
            "page_config": page_config,
            "websocket_max_message_size": messages.LARGEST,
            "websocket_compression_options": {"compression_level": 1},  # For a crowded Wi-Fi.
            "log_function": lambda handler: None,  # No visitor's address is written down.
        }

    def init_handlers(self) -> list[Any]:
        base = re.escape(self.chosen.base)
        return [
            (f"{base}api/boards/{_TICKET}", BoardSocket, {"players": self.players}),
            (f"{base}api/seats/{_TICKET}", handlers.TakeSeat),
            (f"{base}api/kernels/{_TICKET}", handlers.Kernel),
            (f"{base}api/kernels/{_TICKET}/channels", Channel),
            (f"{base}voila/api/shutdown/{_TICKET}", handlers.Leave),
            (f"{base}api/health", handlers.Health),
            (f"{base}static/([^/]+)/(.+)", Asset),
            (f"(?:{base}|/)robots.txt", handlers.Robots),
            (f"{base}(.*)", handlers.Page),
            (f"(?:/|{base[:-1]})", tornado.web.RedirectHandler, _to(self.chosen.base)),
            ("(.*)", handlers.Page),
        ]

    def _assets(self, extensions: list[str]) -> Assets:
        themes = Path(self.themes_dir) / "@jupyterlab"
        voila = next(Path(path) for path in self.static_paths if Path(path, "voila.js").exists())
        return Assets(
            {
                "boxgames": Path(__file__).with_name("notebooks") / "static",
                "voila": voila,
                "light": themes / "theme-light-extension",
                "dark": themes / "theme-dark-extension",
                **{f"lab/{name}": Path(self.extensions[name]["ext_path"]) for name in extensions},
            }
        )

    async def run(self, sockets: list[socket.socket]) -> None:
        stop = asyncio.Event()
        loop = asyncio.get_running_loop()
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number and (name == "SIGINT" or signal.getsignal(number) != signal.SIG_IGN):
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        self.app = tornado.web.Application(self.init_handlers(), **self.init_settings())
        server = HTTPServer(self.app, max_body_size=64 * 1024, idle_connection_timeout=120)
        server.add_sockets(sockets)
        print(welcome.welcome(self.chosen, welcome.room_urls(self.chosen)), flush=True)
        if self.chosen.browser:
            address = welcome.own_url(self.chosen)
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        try:
            async with asyncio.TaskGroup() as group:
                chores = self.players.look_after(), self.seats.look_after(), self._tell()
                tasks = [group.create_task(chore) for chore in chores]
                await stop.wait()
                for task in tasks:
                    task.cancel()
        finally:
            server.stop()
            await self.seats.close()

    async def _tell(self) -> None:
        await self.seats.warmed.wait()
        if self.chosen.pupils:
            print(
                Text("server.ready", count=self.chosen.pupils).say(self.chosen.language), flush=True
            )


def serve(chosen: Settings) -> None:
    """Run until Ctrl-C."""
    _to_warm(chosen)
    sockets = _listen(chosen)
    chosen = replace(chosen, port=sockets[0].getsockname()[1])
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    sys.setswitchinterval(0.001)  # A tap waits this long for a thread that reads someone's upload.
    with tempfile.TemporaryDirectory(prefix="boxgames-", ignore_cleanup_errors=True) as folder:
        os.environ.update(kernel.ENVIRONMENT | children.environment(), IPYTHONDIR=folder)
        classroom = Classroom(chosen, folder)
        event_loop.run(classroom.run(sockets))


def _is_for_widgets(name: str, about: dict[str, Any]) -> bool:
    """Pupils need not download whatever else is installed into JupyterLab."""
    return "widget" in name or "@jupyter-widgets/base" in about.get("dependencies", ())


def _to(address: str) -> dict[str, object]:
    return {"url": address, "permanent": False}


def _to_warm(chosen: Settings) -> dict[Path, int]:
    """The notebooks to keep ready. A lesson without a language is in the terminal's."""
    warm = {}
    for wish in chosen.lessons:
        *before, name = wish.strip().removesuffix(".ipynb").strip("/").split("/")
        language = next((part for part in reversed(before) if part != "lesson"), chosen.language)
        page = LivePage.at(f"{language}/lesson/{name}", chosen)
        if not page:
            known = [
                each.name for each in notebook_index.notebooks(chosen.language, chosen.notebooks)
            ]
            raise CannotServe(Text("server.no_lesson", name=wish, names=known).say(chosen.language))
        warm[page.notebook] = chosen.pupils
    return warm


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
