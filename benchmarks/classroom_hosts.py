"""The two servers that classroom.py and lessons.py compare, behind one interface."""

import gzip
import re
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

import psutil

from boxgames_core.server.notebooks.kernel import ENVIRONMENT
from boxgames_core.site import notebook_index
from tests.serving import Process, Server, fetch, free_port, until
from tests.visitor import Visitor

CONNECTIONS = 6
"""As many as a browser opens to one host."""
CALM = 2
"""Seconds without work, by which we know that a server is idle."""

TUNED = (
    "--VoilaExecutor.startup_timeout=600",
    "--VoilaExecutor.iopub_timeout=60",
    "--MappingKernelManager.kernel_info_timeout=600",
    "--ZMQChannelsWebsocketConnection.limit_rate=False",
    "--Voila.tornado_settings={'websocket_compression_options': {'compression_level': 1}}",
    "--VoilaConfiguration.extension_allowlist=anywidget",
    "--VoilaConfiguration.extension_allowlist=@jupyter-widgets/jupyterlab-manager",
    "--VoilaConfiguration.extension_allowlist=@voila-dashboards/widgets-manager8",
)
"""So that stock Voilà loses no pupil on a busy machine, and sends no more than it must. It gets
our kernels' environment too. Its `compress_response` is read too late to have any effect."""


class Host:
    def open(self, path, patience=90):
        """What the lesson's address gives."""
        reply = fetch(self.address(path), patience=patience, Accept_Encoding="gzip")
        assert reply.status == 200
        is_packed = reply.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(reply.body) if is_packed else reply.body).decode()

    def visit(self, path, patience=90):
        return self.seat(path, self.open(path, patience), patience)


class Ours(Host, Server):
    name = "boxgames serve"

    def __init__(self, pupils=0, lesson=None):
        super().__init__("--pupils", pupils, *(["--lesson", lesson] if lesson else []))
        self.warmed()
        self.warm_since = time.monotonic()

    def address(self, path):
        return self.url + path

    def seat(self, path, html, patience):
        return Visitor(self.url, path, patience).arrive()


class Stock(Host, Process):
    """`voila notebooks`, with a preheated kernel for each pupil: of the lesson, or of the box."""

    name = "stock voila"

    def __init__(self, pupils=0, lesson=None, folder=notebook_index.SHIPPED):
        port, self.folder = free_port(), folder
        flags = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1", *TUNED]
        if pupils:
            pools = {"default": {"pool_size": 0}, _file(lesson or "box"): {"pool_size": pupils}}
            flags += ["--preheat_kernel=True", f"--VoilaKernelManager.kernel_pools_config={pools}"]
        command = [sys.executable, "-m", "voila", folder, *flags]
        super().__init__(command, f"http://127.0.0.1:{port}/", env=ENVIRONMENT)
        if pupils:
            until(lambda: "is filled with" in self.output, 600)
            wait_until_idle(self)
        self.warm_since = time.monotonic() - CALM

    def address(self, path):
        return f"{self.url}voila/render/{_file(path)}"

    def seat(self, path, html, patience):
        visitor = Visitor(self.url, path, patience)
        visitor.html = html
        visitor.ticket = re.search(r'"kernelId": "([\w-]+)"', visitor.html)[1]
        return visitor


def _file(path):
    return path.replace("/lesson/", "/") + ".ipynb" if "/lesson/" in path else "box.ipynb"


class Meter(ThreadingTCPServer):
    """Relays to a server, and counts every byte that comes back."""

    daemon_threads, request_queue_size = True, 64

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), BaseRequestHandler)
        self.port, self.sizes = urlsplit(url).port, []
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, browser, _):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as server:
            while True:
                source = select([browser, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                (browser if source is server else server).sendall(data)
                self.sizes.append(len(data) if source is server else 0)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def cpu_seconds(host):
    seconds = 0
    for process in host.family():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:2])
    return seconds


def wait_until_idle(host):
    """Until the server and its kernels use under a twentieth of a core."""

    def idle():
        before = cpu_seconds(host)
        time.sleep(CALM)
        return cpu_seconds(host) - before < CALM / 20

    until(idle, 900)


def download(url, paths):
    """Fetch these files as a browser with an empty cache does."""

    def over_one_connection(share):
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=90)) as connection:
            for path in share:
                connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
                connection.getresponse().read()

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        list(pool.map(over_one_connection, [paths[i::CONNECTIONS] for i in range(CONNECTIONS)]))


def megabytes(*processes):
    """PSS, which divides shared pages among their users. Only Linux has it; elsewhere, USS."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total / 1e6
