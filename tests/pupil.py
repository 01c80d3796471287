"""A class without browsers: says over HTTP and its sockets what the pages would say.

teacher = Teacher(server.url).start("de", "doubling-cube")
with teacher.open() as projector, Pupil(server.url, teacher.code).join("Mia").open() as tablet:
    projector.tell(do="step", to=1)
    tablet.until(lambda page: page["step"] == 1)
"""

import json
import time
from contextlib import suppress
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from boxgames_core.classroom.folder import read_server
from tests.player import changed
from tests.serving import fetch

_BEAT = 5
_UNLIMITED = dict.fromkeys(["max_size", "max_queue", "ping_interval", "proxy"]) | {
    "open_timeout": 90
}


class Gone(Exception):
    """The server has ended the page. Its argument is the message that says so."""


class Browser:
    """Keeps its cookies, and in `received` every byte of every answer."""

    def __init__(self, url, code="", **headers):
        self.url, self.code, self.headers = url, code, headers
        self.cookies, self.received = SimpleCookie(), []

    def _headers(self):
        cookie = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        return {"Cookie": cookie, **self.headers}

    def get(self, path, data=None, **headers):
        """`path` is below the base, or begins with a slash. Redirects are not followed."""
        origin = "{}://{}".format(*urlsplit(self.url))
        url = (origin if path.startswith("/") else self.url) + path
        reply = fetch(url, data, follow=False, **self._headers() | headers)
        for line in reply.headers.get_all("Set-Cookie", ()):
            self.cookies.load(line)
        self.received += [str(reply.headers).encode(), reply.body]
        return reply

    def post(self, path, **body):
        """The answer has its JSON as `.data`."""
        reply = self.get(path, json.dumps(body).encode(), Content_Type="application/json")
        reply.data = json.loads(reply.body)
        return reply

    def ask(self, what, **body):
        """A POST to the class."""
        return self.post(f"api/classes/{self.code}/{what}", **body)

    def dial(self, kind, **options):
        address = f"ws{self.url[4:]}api/classes/{self.code}/{kind}"
        headers = {name.replace("_", "-"): value for name, value in self._headers().items()}
        return connect(address, additional_headers=headers, **_UNLIMITED | options).__enter__()


class Teacher(Browser):
    def start(self, language="en", lesson=""):
        self.get(f"{language}/class")
        reply = self.post("api/classes", language=language, lesson=lesson)
        assert reply.status == 200, reply.data
        self.about, self.code = reply.data, reply.data["code"]
        return self

    def open(self, kind="projector", **options):
        return Page(self, kind, **options)


class Pupil(Browser):
    def join(self, name):
        self.get(f"join/{self.code}")
        reply = self.ask("join", name=name)
        assert reply.status == 200, reply.data
        return self

    def open(self, **options):
        return Page(self, "tablet", **options)


class Kernel(Browser):
    """The teacher's own Python, which can read the server's data folder."""

    def __init__(self, folder, code=""):
        running = read_server(folder)
        super().__init__(running.url, code, Authorization=f"Bearer {running.secret}")

    def open(self):
        return self.dial("kernel")


class Page:
    """An open socket, and the `page` that it has brought so far. It beats while it listens."""

    def __init__(self, browser, kind, patience=90, **options):
        self.browser, self.kind, self.patience, self._options = browser, kind, patience, options
        self.number, self.boards = 0, {}
        self.connect()

    def connect(self):
        self.page, self._spoke = None, time.monotonic()
        self.socket = self.browser.dial(self.kind, **self._options)
        try:
            return self.until(lambda _: True)
        except BaseException:
            self.close()
            raise

    def listen(self, seconds=None):
        """Take in the next message, or raise `TimeoutError`."""
        deadline = time.monotonic() + (self.patience if seconds is None else seconds)
        while True:
            if time.monotonic() - self._spoke >= _BEAT:
                with suppress(ConnectionClosed):  # Its farewell may still be unread.
                    self.transmit("")
            try:
                text = self.socket.recv(min(max(deadline - time.monotonic(), 0), _BEAT))
                break
            except TimeoutError:
                if time.monotonic() >= deadline:
                    raise
        self.browser.received.append(text.encode())
        match json.loads(text or "null"):
            case {"gone": _} as farewell:
                raise Gone(farewell)
            case {"page": change}:
                self.page = changed(self.page, change)
            case {"board": id, "change": change}:
                self.boards[id] = changed(self.boards.get(id), change)
        return self.page

    def until(self, condition):
        """The first page, from the present one on, that meets the condition."""
        deadline = time.monotonic() + self.patience
        while self.page is None or not condition(self.page):
            self.listen(deadline - time.monotonic())
        return self.page

    def transmit(self, text):
        self._spoke = time.monotonic()
        self.socket.send(text)

    def send(self, **message):
        self.number += 1
        self.transmit(json.dumps(message | {"number": self.number}))

    def tell(self, **message):
        """Send, and give the page that answers."""
        self.send(**message)
        return self.until(lambda page: page["answered"] == self.number)

    def close(self):
        self.socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
