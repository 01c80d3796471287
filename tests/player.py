"""A player without a browser: says over a board's websocket what the page would say."""

import json
import re
import secrets
from random import Random

from websockets.sync.client import connect

from boxgames_core import Backgammon, Record, bots
from boxgames_core.table.saved import read_table
from boxgames_core.table.table import PERSON, Table


def changed(old, change):
    """What served.js does with a change."""
    if isinstance(change, dict):
        return old | {name: changed(old[name], inner) for name, inner in change.items()}
    if len(change) == 1:
        return change[0]
    return "".join(part if isinstance(part, str) else old[slice(*part)] for part in change)


def state_of(page):
    return re.search(r'data-state="(\w+)"', page["html"])[1]


def taps_for_a_move(saved, rng):
    """What to tap for some legal move in this saved game. `!name` is a button."""
    table = read_table(saved)
    view = table.movers_view()
    return table.game.board(view).gestures(bots.eager(view, view.legal_moves(), rng))


def long_game(turns):
    """Backgammon between two people who roll only 2-1, and hit whenever they can."""
    record, rng = Record(Backgammon(cube=False)), Random(1)
    for _ in range(turns):
        record = record.play("2-1")
        moves = record.position.legal_moves()
        record = record.play(max(moves, key=lambda move: str(move).count("*") + rng.random()))
    return Table(record.play("2-1"), (PERSON, PERSON), seed=3)


def gesture(name):
    return {"do": "press", "name": name} if name[0] == "!" else {"do": "touch", "spot": name}


class Player:
    def __init__(self, url, path, patience=60, device=None):
        self.url, self.path, self.patience = url, path, patience
        self.device = device or secrets.token_hex(16)
        self.address = f"ws{url[4:]}api/boards/{secrets.token_hex(16)}"
        self.number = self.received = 0
        self.socket = self.page = None

    def connect(self, **options):
        limits = {"max_size": None, "max_queue": None, "ping_interval": None}
        self.socket = connect(self.address, proxy=None, **limits, **options).__enter__()
        return self.listen()

    def listen(self):
        data = self.socket.recv(self.patience)
        self.received += len(data)
        self.page = changed(self.page, json.loads(data)) if data else self.page
        return self.page

    def send(self, **event):
        self.number += 1
        self.transmit(event | {"from": "me", "number": self.number})

    def transmit(self, event):
        self.socket.send(json.dumps(event))

    def tell(self, **event):
        self.send(**event)
        while self.listen().get("answered", {}).get("me") != self.number:
            pass
        return self.page

    def greeting(self):
        return {"url": self.url + self.path, "room": [800, 700], "device": self.device}

    def hello(self, link="", **stored):
        return self.tell(do="hello", link=link, stored=stored, **self.greeting())

    def tap(self, *names):
        return [self.tell(**gesture(name)) for name in names][-1]

    def settle(self):
        """Wait while the computer works. Gives the page's state."""
        while state_of(self.page) == "waiting":
            self.listen()
        return state_of(self.page)

    def __enter__(self):
        self.connect()
        return self

    def __exit__(self, *_):
        self.socket.close(reason="leaving")
