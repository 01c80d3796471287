"""The parts of benchmarks/boards.py that need many players or long games.

Their players are threads that speak a page's protocol, on the same cores as the server.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice, product
from random import Random
from statistics import median, quantiles

from benchmarks.classroom_hosts import Ours, Stock, megabytes
from boxgames_core.core.advice import STRENGTHS
from boxgames_core.games import GAMES
from boxgames_core.records.record import Record
from boxgames_core.table.saved import write_table
from boxgames_core.table.table import PERSON, Table
from tests.player import Player, gesture, long_game, taps_for_a_move
from tests.visitor import message, pack, unpack

HOSTS = (Ours, Stock)
EVERY = 3
"""Seconds between a player's taps."""
MOST_KERNELS = 100
"""More would need more memory than a teacher's laptop has."""


def row(what, ours, stock):
    print(f"| {what} | {ours} | {stock} |", flush=True)


def started(kind, players):
    return Stock(players) if kind is Stock else Ours()


class KernelPlayer(Player):
    """The same events and pages, over a widget's comm."""

    def __init__(self, host, path):
        super().__init__(host.url, path)
        visitor = host.visit(path).connect()
        self.socket, self.board = visitor.socket, visitor.find("page")
        self.page = visitor.widgets[self.board]["page"]

    def transmit(self, event):
        content = {"comm_id": self.board, "data": {"method": "custom", "content": event}}
        self.socket.send(pack(message("comm_msg", content)))

    def listen(self):
        data = self.socket.recv(self.patience)
        self.received += len(data)
        self.page = unpack(data)[3].get("data", {}).get("state", {}).get("page", self.page)
        return self.page


def _seated(host, table):
    game = table.game.name
    if isinstance(host, Stock):
        player = KernelPlayer(host, f"en/play/{game}")
    else:
        player = Player(host.url, f"en/play/{game}").__enter__()
    player.socket.close_timeout, slot = 0.1, f"game.{game}.1"
    player.hello(**{"pace": "fast", f"current.{game}": slot, slot: write_table(table)})
    return player


def _against(game, strength, seed):
    start = GAMES[game].board.usual_start()
    return Table(Record(start), (PERSON, *[strength] * (start.players - 1)), seed=seed)


def _events(player, rng):
    """What the player taps, game after game."""
    while True:
        if 'data-do="confirm"' in player.page["html"]:
            yield {"do": "press", "name": "confirm"}
        elif "bx-is-urgent" in player.page["html"]:
            yield {"do": "press", "name": "call"}
        elif player.settle() == "over":
            yield {"do": "press", "name": "again"}
        else:
            yield from map(gesture, taps_for_a_move(player.page["save"]["text"], rng))


def _timed(player, event):
    began = time.perf_counter()
    player.tell(**event)
    return 1000 * (time.perf_counter() - began)


def crowd(options):
    sys.setswitchinterval(0.0005)  # or a player's thread waits for another's, and blames the server
    for count in options.players:
        results = [_crowd(kind, count, options.seconds) for kind in HOSTS]
        what = (f"{count} players, a tap every {EVERY} s: median; 99 %", "Their memory, a player")
        for cells in zip(what, *results, strict=True):
            row(*cells)


def _crowd(kind, count, seconds):
    """All games and strengths in equal shares. Each player waits for the computer's move."""
    if kind is Stock and count > MOST_KERNELS:
        return "not tried", "not tried"

    def play(player, number):
        laps = []
        for due, event in enumerate(_events(player, Random(number))):
            time.sleep(max(began + EVERY * (due + number / count) - time.monotonic(), 0))
            if time.monotonic() > began + seconds:
                return laps
            laps.append(_timed(player, event))
        return laps

    with started(kind, count) as host, ThreadPoolExecutor(count) as pool:
        kinds = islice(cycle(product(STRENGTHS, GAMES)), count)
        kernels, empty = host.kernels(), megabytes(host.family()[0])
        players = [_seated(host, _against(g, s, n)) for n, (s, g) in enumerate(kinds)]
        began = time.monotonic() + 2
        laps = [lap for laps in pool.map(play, players, range(count)) for lap in laps]
        each = (megabytes(host.family()[0], *kernels * (kind is Stock)) - empty) / count
        # Stock Voilà refills its pool, and those kernels are nobody's.
        whole = megabytes(*([host.family()[0], *kernels] if kind is Stock else host.family()))
        for player in players:
            player.socket.close()
    times = f"{median(laps):.0f} ms; {quantiles(laps, n=100)[-1]:.0f} ms"
    return (
        f"{times} ({len(laps):,} of {count * seconds // EVERY:,} taps were made)",
        f"{each:.2f} MB; all processes {whole:,.0f} MB",
    )


def growth(options):
    """A player in each game. The server's own process counts, and under Voilà their kernels."""

    def play(player, games):
        for event in _events(player, Random(games)):
            player.tell(**event)
            if not (games := games - (event.get("name") == "again")):
                return

    cells, marks = [], sorted({1, options.games // 2, options.games} - {0})
    for kind in HOSTS:
        with started(kind, len(GAMES)) as host, ThreadPoolExecutor(len(GAMES)) as pool:
            processes = [host.family()[0], *host.kernels() * (kind is Stock)]
            players, sizes = [_seated(host, _against(g, min(STRENGTHS), 1)) for g in GAMES], []
            for done, mark in zip([0, *marks], marks, strict=False):
                list(pool.map(play, players, [mark - done] * len(players)))
                sizes.append(f"{megabytes(*processes):.1f}")
        cells.append("; ".join(sizes) + " MB")
    row(f"Memory with four players, after {'; '.join(map(str, marks))} games each", *cells)


def long(options):
    tables = [long_game(turns) for turns in (10, options.turns // 2, options.turns)]
    results = []
    for kind in HOSTS:
        with started(kind, len(tables)) as host:
            results.append(zip(*(_late(host, table) for table in tables), strict=True))
    turns = f"10; {options.turns // 2:,}; {options.turns:,} turns"
    what = (f"A tap in backgammon after {turns}, median", f"Sent for the review of {turns}")
    for label, unit, *both in zip(what, ("ms", "MB"), *results, strict=True):
        row(label, *(f"{'; '.join(f'{x:.3g}' for x in xs)} {unit}" for xs in both))


def _late(host, table):
    player = _seated(host, table)
    laps = [_timed(player, event) for event in islice(_events(player, Random(1)), 30)]
    before = player.received
    for name in "menu", "review":
        player.tell(do="press", name=name)
    assert player.settle() == "paused"
    return median(laps), (player.received - before) / 1e6


PARTS = {part.__name__: part for part in (crowd, growth, long)}
