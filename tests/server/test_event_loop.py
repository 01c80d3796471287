import asyncio
import select
import selectors
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

import pytest

from boxgames_core.server import event_loop
from tests import windows_select
from tests.serving import Server
from tests.visitor import Visitor

pytestmark = pytest.mark.skipif(not hasattr(select, "poll"), reason="imitates Windows with poll")


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    windows_select.imitate(monkeypatch.setattr)
    event_loop._allow_many_files()


@pytest.fixture
def pairs():
    with ExitStack() as stack:
        yield [[stack.enter_context(end) for end in socket.socketpair()] for _ in range(1100)]


def watching(selector, pairs):
    for number, (ours, _) in enumerate(pairs):
        selector.register(ours, selectors.EVENT_READ, number)
    return selector


def test_the_usual_selector_gives_up(pairs):
    with pytest.raises(ValueError, match="too many file descriptors"):
        watching(selectors.SelectSelector(), pairs).select(0)


@pytest.mark.parametrize("number", [0, 510, 511, 1099])
def test_any_socket_ends_the_wait_of_all_groups(pairs, number, monkeypatch):
    monkeypatch.setattr(event_loop, "_LONGEST_WAIT", 3600)
    ours, theirs = pairs[number]
    with watching(event_loop.SpreadSelector(), pairs) as selector:
        for _ in range(2):
            threading.Timer(0.05, theirs.send, [b"tap"]).start()
            assert [key.data for key, _ in selector.select()] == [number]
            assert ours.recv(9) == b"tap"
            assert selector.select(0.01) == []


def test_sockets_come_change_and_go(pairs):
    with watching(event_loop.SpreadSelector(), pairs) as selector:
        for ours, theirs in pairs[:-2]:
            selector.unregister(ours)
            theirs.send(b"too late")
        (reader, theirs), (writer, _) = pairs[-2:]
        theirs.send(b"tap")
        selector.modify(reader, selectors.EVENT_READ, "reader")
        selector.modify(writer, selectors.EVENT_WRITE, "writer")
        ready = {key.data: events for key, events in selector.select()}
        assert ready == {"reader": selectors.EVENT_READ, "writer": selectors.EVENT_WRITE}


def test_an_idle_loop_looks_up_for_ctrl_c():
    with event_loop.SpreadSelector() as selector:
        assert selector.select(None) == []


def test_the_loop_echoes_on_1200_sockets():
    async def echo(reader, writer):
        writer.write(await reader.readline())
        writer.close()

    async def main():
        async with await asyncio.start_server(echo, "127.0.0.1", 0) as server:
            address = server.sockets[0].getsockname()
            clients = [await asyncio.open_connection(*address) for _ in range(600)]
            for number, (_, writer) in enumerate(clients):
                writer.write(b"%d\n" % number)
            for reader, writer in clients:
                heard.append(int(await reader.readline()))
                writer.close()

    heard = []
    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running on the main one.
        thread.submit(event_loop.run, main()).result()
    assert heard == list(range(600))


def test_the_server_keeps_1200_connections_runs_a_lesson_and_stops_on_ctrl_c():
    def health(connection):
        connection.request("GET", "/api/health")
        with connection.getresponse() as response:
            return response.status, bool(response.read())

    boxgames = (sys.executable, "-m", windows_select.__name__)
    with Server("--pupils=0", boxgames=boxgames, cwd=Path(__file__).parents[2]) as server:
        idle = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(1200)]
        assert set(map(health, idle)) == {(200, True)}
        with Visitor(server.url, "en/lesson/tictactoe-rules") as visitor:
            assert visitor.widgets
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.output
        for connection in idle:
            connection.close()
