"""Devices at a shared table, without a browser. They keep and repeat events as a page does."""

import re
import secrets
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import replace

from websockets.exceptions import ConnectionClosed

from boxgames_core.classroom.codes import digest
from boxgames_core.classroom.store import FILE
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import Place, State
from boxgames_core.table.shared.stored import read_state
from boxgames_core.table.shared.tables import new_id
from boxgames_core.table.table import PERSON
from tests.player import Player


def stored_text(server, id):
    """A table as the file has it, read beside the server."""
    with closing(sqlite3.connect(server.data / FILE)) as file:
        rows = file.execute("SELECT state FROM shared_tables WHERE id = ?", [id])
        return next((text for (text,) in rows), None)


def stored(server, id):
    return read_state(stored_text(server, id))


def put(server, id, game, text, days_ago=0):
    row = id, game, time.time() - days_ago * 86_400, text
    with closing(sqlite3.connect(server.data / FILE)) as file, file:
        file.execute("REPLACE INTO shared_tables VALUES (?, ?, ?, ?)", row)


class Guest(Player):
    def __init__(self, url, game, device=None, language="en"):
        super().__init__(url, f"{language}/play/{game}", device=device)
        self.member = digest(self.device)
        self.waiting, self.pages = [], []
        """The events that no page has answered, and every page that came."""

    def listen(self):
        self.pages.append(page := super().listen())
        answered = page["answered"].get("me", 0)
        self.waiting = [event for event in self.waiting if event["number"] > answered]
        return page

    def transmit(self, event):
        if (at := self.page.get("at")) is not None:
            event = {"at": at} | event
        self.waiting.append(event)
        super().transmit(event)

    def repeat(self):
        for event in self.waiting:
            super().transmit(event)

    def until(self, is_so):
        while not is_so(self.page):
            self.listen()
        return self.page

    def answered(self):
        return self.until(lambda _: not self.waiting)

    def read_the_rest(self):
        """What a server that is gone had sent."""
        with suppress(ConnectionClosed):
            self.until(lambda _: False)
        return self.page

    def press(self, *names):
        return [self.tell(do="press", name=name) for name in names][-1]

    def offers(self, name):
        return f'data-do="{name}"' in self.page["html"]

    def invite(self):
        """Gives the link."""
        return re.search(r'data-invitation="([^"]+)"', self.press("invite")["html"])[1]

    def follow(self, id):
        self.connect()
        self.hello(f"#table={id}")
        return self

    def cut(self):
        self.socket.close_socket()

    def come_back(self):
        """A new socket. If the server has lost the Box, a new one gets what was unanswered."""
        last, unanswered = self.page, self.waiting
        if self.connect().get("greeted"):
            self.repeat()
        else:
            self.number, self.waiting = 0, []
            resume = last["resume"] | {"events": last["resume"]["events"] + unanswered}
            self.tell(do="hello", **self.greeting(), **resume)

    def reload(self):
        leave(self)
        link, self.number, self.waiting = self.page["resume"]["link"], 0, []
        self.address = self.address[:-32] + secrets.token_hex(16)
        self.connect()
        return self.hello(link)


def leave(*guests):
    for guest in guests:
        guest.socket.close(reason="leaving")


def seated(server, table):
    """Write a table with a known seed into the file. Gives its ID, and a guest for each person."""
    table, id = replace(table), new_id()
    table.let_chance_move()
    guests = [Guest(server.url, table.game.name) if who == PERSON else None for who in table.seats]
    state = State.seated(table, [Place(guest and guest.member) for guest in guests], table.seats)
    put(server, id, table.game.name, SharedTable(id, state).to_text())
    return id, [guest.follow(id) for guest in guests if guest]


def table_of_two(url, game):
    """Gives the table's ID, its inviter and its guest."""
    host = Guest(url, game)
    host.connect()
    host.hello()
    id = host.invite().rpartition("/")[2]
    guest = Guest(url, game, language="de").follow(id)
    host.press("close")
    return id, host, guest
