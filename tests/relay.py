"""Bad Wi-Fi on loopback: a TCP relay that delays, throttles, cuts and silently drops."""

import asyncio
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """`delay` is the round trip in seconds, and `bits` the speed of each direction a second."""

    def __init__(self, url, delay=0.0, bits=None):
        self.delay, self.bits = delay, bits
        self.bytes = {"up": 0, "down": 0}
        self._port, self._lost, self._refusing = urlsplit(url).port, set(), False
        self._links, self._free_at = {}, {"up": 0.0, "down": 0.0}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._do(asyncio.start_server(self._relay, "127.0.0.1", 0))
        port = self._server.sockets[0].getsockname()[1]
        self.url = url.replace(f":{self._port}/", f":{port}/")

    def drop(self, *directions):
        """From now on nothing arrives, and nobody is told. A connection never recovers."""

        async def begin():
            self._lost = set(directions or self.bytes)
            for lost in self._links.values():
                lost |= self._lost

        self._do(begin())

    def cut(self):
        """Reset every connection, and each new one."""

        async def begin():
            self._refusing = True
            for writers in list(self._links):
                for writer in writers:
                    writer.transport.abort()

        self._do(begin())

    def mend(self):
        self._lost, self._refusing = set(), False

    def _do(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _relay(self, from_browser, to_browser):
        lost = set(self._lost)
        with suppress(OSError):
            await asyncio.sleep(self.delay)  # TCP's handshake
            if not self._refusing:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
                self._links[to_browser, to_server] = lost
                await asyncio.gather(
                    self._pass_on(from_browser, to_server, "up", lost),
                    self._pass_on(from_server, to_browser, "down", lost),
                )
                del self._links[to_browser, to_server]
        to_browser.transport.abort()

    async def _pass_on(self, reader, writer, direction, lost):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - self._loop.time())
                if direction not in lost and not writer.is_closing():
                    writer.write(data) if data else writer.close()
                    self.bytes[direction] += len(data)
                if not data:
                    return

        delivery, data = asyncio.create_task(deliver()), True
        while data:
            try:
                data = await reader.read(1460 if self.bits else 65536)
            except OSError:
                data = b""
            sent = max(self._loop.time(), self._free_at[direction])
            self._free_at[direction] = sent + (8 * len(data) / self.bits if self.bits else 0)
            on_the_way.put_nowait((self._free_at[direction] + self.delay / 2, data))
        await delivery

    def __enter__(self):
        return self

    def __exit__(self, *_):
        async def end():
            self._server.close()
            others = asyncio.all_tasks() - {asyncio.current_task()}
            await asyncio.wait(others, timeout=2) if others else None

        self.cut()
        self._do(end())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
