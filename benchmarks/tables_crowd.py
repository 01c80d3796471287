"""Devices that speak a page's protocol, all in one thread, on the same cores as the server."""

import asyncio
import json
import secrets
import time
from collections import defaultdict
from random import Random

from websockets.asyncio.client import connect

from tests.player import changed

PATIENCE = 60
ROOMS = (374, 480), (344, 330), (760, 720), (820, 700)
"""The room for a board on two phones and two tablets."""


class Device:
    def __init__(self, url, script, seat, room):
        self.url, self.script, self.seat, self.room = url, script, seat, room
        self.page, self.number, self.spoke = None, 0, 0.0
        self.redrawn = 0.0
        """When its board last changed."""
        self._news = asyncio.Event()

    async def arrive(self):
        address = f"ws{self.url[4:]}api/boards/{secrets.token_hex(16)}"
        self.socket = await connect(address, proxy=None, ping_interval=None, open_timeout=PATIENCE)
        self._chores = [asyncio.create_task(chore) for chore in (self._listen(), self._beat())]
        page = f"{self.url}{('en', 'de')[self.seat]}/play/{self.script.game}"
        link, device = f"#table={self.script.id}", self.script.devices[self.seat]
        about = {"url": page, "device": device, "room": self.room}
        await self.tell({"do": "hello", "link": link, **about})

    async def leave(self):
        for chore in self._chores:
            chore.cancel()
        await self.socket.close(reason="leaving")

    async def _listen(self):
        async for data in self.socket:
            if data:
                self.page = changed(self.page, change := json.loads(data))
                if "html" in change:
                    self.redrawn = time.perf_counter()
                self._news.set()

    async def _beat(self):
        while True:
            await asyncio.sleep(1)
            beat = 1 if 'data-state="waiting"' in self.page["html"][:99] else 5
            if time.perf_counter() - self.spoke > beat - 0.1:
                self.spoke = time.perf_counter()
                await self.socket.send("")

    async def until(self, is_so):
        async with asyncio.timeout(PATIENCE):
            while not (self.page and is_so()):
                self._news.clear()
                await self._news.wait()

    async def tell(self, event):
        """Gives the milliseconds until the answer."""
        began = self.spoke = time.perf_counter()
        self.number += 1
        await self.socket.send(json.dumps(event | {"from": "me", "number": self.number}))
        await self.until(lambda: self.page["answered"].get("me") == self.number)
        return 1000 * (time.perf_counter() - began)


class Crowd:
    """Each table makes a move every so many seconds, and they take turns evenly."""

    def __init__(self, url, scripts, every):
        self.url, self.scripts, self.every = url, scripts, every
        self.shown, self.taps = defaultdict(list), []
        """Milliseconds: by game until the other device has a move, and until a tap is answered."""
        self.latest = 0.0
        """Seconds that a move was behind its time, at most."""

    async def play(self, before=lambda: None, after=lambda: None):
        rng = Random(1)
        tables = [
            [Device(self.url, script, seat, rng.choice(ROOMS)) for seat in (0, 1)]
            for script in self.scripts
        ]
        for devices in tables:
            await asyncio.gather(*(device.arrive() for device in devices))
        before()
        began, gap = time.perf_counter() + 1, self.every / len(tables)
        await asyncio.gather(*(self._table(t, began + n * gap) for n, t in enumerate(tables)))
        after()
        await asyncio.gather(*(device.leave() for devices in tables for device in devices))

    async def _table(self, devices, began):
        for number, move in enumerate(devices[0].script.moves):
            await asyncio.sleep((due := began + number * self.every) - time.perf_counter())
            self.latest = max(self.latest, time.perf_counter() - due)
            await self._move(devices[move.seat], devices[1 - move.seat], move)
            for seat in move.calls:
                await devices[seat].tell({"do": "press", "name": "call"})

    async def _move(self, mover, other, move):
        await mover.until(lambda: mover.page["at"] >= move.at)
        for tap in move.taps[:-1]:
            self.taps.append(await mover.tell(tap | {"at": move.at}))
            await asyncio.sleep(self.every / 15)
        began, is_race = time.perf_counter(), move.after.is_race

        async def watch():
            await other.until(
                lambda: other.redrawn > began and (is_race or other.page["at"] > move.at)
            )
            return 1000 * (time.perf_counter() - began)

        last = move.taps[-1] | {"at": move.at, "is_last": True}
        shown, answered = await asyncio.gather(watch(), mover.tell(last))
        self.shown[mover.script.game].append(shown)
        self.taps.append(answered)
