"""`boxgames serve` beside stock `voila`, on the same notebooks, on loopback.

Taps, first visits and closed tabs use a real Chromium, in which every other host fails at once
(behind a firewall that drops requests, stock Voilà would show no board at all). Thirty Chromium
pages would swamp the machine that is being measured, so a class is played by clients that fetch
the files that Chromium fetched, over six connections each, and then speak the widget protocol.
Their waits leave out the time that a tablet takes to run the scripts.
"""

import argparse
import math
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.classroom_hosts import Meter, Ours, Stock, download, megabytes
from boxgames_core.core.advice import STRENGTHS
from boxgames_core.games import GAMES
from boxgames_core.records.links import position_link
from boxgames_core.records.record import Record
from boxgames_core.table.saved import write_table
from boxgames_core.table.table import PERSON, Table
from tests.browser import playing
from tests.serving import launch_chromium
from tests.visitor import taps_for_a_move

HOSTS = (Ours, Stock)
ARRIVING = 10
"""Seconds within which the whole class opens the page."""
PATIENCE = 90
"""Seconds after which a pupil gives up."""

# From the finger's release until the frame that shows the answer has been painted.
STOPWATCH = """
localStorage["boxgames.pace"] = "fast";
addEventListener("pointerup", (event) => {
  window.lap = new Promise((done) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => {
        const afterPaint = new MessageChannel();
        afterPaint.port1.onmessage = () => done(performance.now() - event.timeStamp);
        afterPaint.port2.postMessage(null);
      });
    });
    watcher.observe(document.querySelector(".bx"), { attributeFilter: ["data-ready"] });
  });
}, true);
"""


def row(what, ours, stock):
    print(f"| {what} | {ours} | {stock} |", flush=True)


class Classroom:
    def __init__(self, browser, options):
        self.browser, self.options = browser, options
        self.first_visit = cache(self._first_visit)

    def open(self, host, path, page=None):
        page = page or self.browser.new_page(viewport={"width": 1180, "height": 820})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(host.address(path))
        shown = ".bxl-figure img" if "/lesson/" in path else ".bx[data-ready]"
        page.wait_for_selector(shown, state="attached")
        page.wait_for_selector("[data-asking]", state="detached")
        return page

    def _first_visit(self, kind, path):
        """The bytes of a visit with an empty cache, and the files among them."""
        page, requests = self.browser.new_page(), []
        page.on("requestfinished", lambda request: requests.append(request))
        with kind() as host, Meter(host.url) as meter:
            host.url = meter.url
            self.open(host, path, page).wait_for_timeout(1000)
            total = sum(meter.sizes)
            page.close()
        requests = [request for request in requests if request.url.startswith(meter.url)]
        files = [r for r in requests if r.resource_type not in ("document", "fetch", "ping")]
        return total, [urlsplit(request.url).path for request in files]

    # The parts

    def visit(self):
        for path in ("en/play/backgammon", self.options.lesson):
            sizes = (self.first_visit(kind, path)[0] / 1e6 for kind in HOSTS)
            row(f"First visit, {path}", *(f"{size:.2f} MB" for size in sizes))

    def taps(self):
        laps = {}
        for kind in HOSTS:
            with kind() as host:
                for game in GAMES:
                    laps[kind, game] = median(self._tap_through(host, game))
        for game in GAMES:
            row(f"Tap to paint, median, {game}", *(f"{laps[k, game]:.0f} ms" for k in HOSTS))

    def _tap_through(self, host, game):
        page, rng, laps = self.browser.new_page(), random.Random(1), []
        page.set_viewport_size({"width": 1180, "height": 820})
        page.add_init_script(STOPWATCH)
        self.open(host, f"en/play/{game}", page)
        # Stock Voilà's address names no game, so both get theirs by a link.
        link = position_link(GAMES[game].board.usual_start())
        serial = page.get_attribute(".bx[data-ready]", "data-ready")
        page.evaluate("link => { location.hash = link }", link)
        page.wait_for_selector(f'.bx[data-ready]:not([data-ready="{serial}"])')
        while len(laps) < self.options.taps:
            playing.settle(page)
            if page.locator('.bx-is-urgent[data-do="call"]').count():
                playing.press(page, "call")
                continue
            over, saved = playing.state(page) == "over", page.evaluate(playing.TABLE_IN_HAND, game)
            for name in ["again"] if over else taps_for_a_move(saved, rng):
                page.wait_for_timeout(rng.uniform(80, 120))
                target = "data-do" if over or name[0] == "!" else "data-spot"
                page.locator(f'[{target}="{name}"]').last.click(force=True)
                laps.append(page.evaluate("lap"))
        page.close()
        return laps

    def games(self):
        paths = [f"en/play/{game}" for game in GAMES]
        results = []
        for kind in HOSTS:
            files = self.first_visit(kind, "en/play/backgammon")[1]
            with kind(self.options.pupils) as host:
                waits, pupils = self._arrive(host, paths, files, _has_board)
                results.append((_summary(waits), _whole(host, pupils)))
        count = self.options.pupils
        row(f"{count} pupils in {ARRIVING} s: wait for a board", *(r[0] for r in results))
        row("Their memory: a kernel; all processes", *(r[1] for r in results))

    def lesson(self):
        path, results = self.options.lesson, []
        for kind in HOSTS:
            files = self.first_visit(kind, path)[1]
            with kind(self.options.pupils, path) as host:
                waits, pupils = self._arrive(host, [path], files, _figures)
                start = threading.Barrier(max(len(pupils), 1))
                with ThreadPoolExecutor(start.parties) as pool:
                    answers = list(pool.map(_slide, pupils, [start] * len(pupils)))
                results.append((_summary(waits), _summary(answers), _whole(host, pupils)))
        count = self.options.pupils
        row(f"{count} pupils on {path}: wait for its figures", *(r[0] for r in results))
        row("All move a slider at once", *(r[1] for r in results))
        row("Their memory: a kernel; all processes", *(r[2] for r in results))

    def _arrive(self, host, paths, files, is_there):
        """Each pupil's wait, infinite if in vain, and the pupils who got in."""
        count, began = self.options.pupils, time.monotonic()

        def arrive(number):
            due = began + number * ARRIVING / count
            time.sleep(max(due - time.monotonic(), 0))
            with suppress(Exception):
                pupil = host.seat(paths[number % len(paths)], PATIENCE)
                download(host.url, files)
                if "widget-view+json" in pupil.html and is_there(pupil.connect()):
                    return time.monotonic() - due, pupil
            return math.inf, None

        with ThreadPoolExecutor(count) as pool:
            waits, pupils = zip(*pool.map(arrive, range(count)), strict=True)
        return waits, list(filter(None, pupils))

    def memory(self):
        """One pupil a game, all at once. Stock Voilà runs the same code, so it plays fewer."""
        results = {}
        for kind, games in zip(HOSTS, (self.options.games, 3), strict=True):
            with kind() as host, ThreadPoolExecutor(len(GAMES)) as pool:
                seated = []
                for game in GAMES:
                    before = set(host.kernels())
                    pupil = host.seat(f"en/play/{game}").connect()
                    seated.append((game, pupil, *set(host.kernels()) - before))
                playing = [pool.submit(_play, *seat, games) for seat in seated]
                results[kind] = [each.result() for each in playing]
        for game, *both in zip(GAMES, *results.values(), strict=True):
            row(f"A kernel's memory, {game}, strongest bot", *both)

    def leaving(self, stack):
        """Closes a tab and deserts another. Gives a function that reports, minutes later."""
        pool, watches = ThreadPoolExecutor(4), []
        for kind in HOSTS:
            host = stack.enter_context(kind())
            page = self.open(host, "en/play/tictactoe")
            [closed] = host.kernels()
            deserter = host.seat("en/play/tictactoe").connect()
            [deserted] = set(host.kernels()) - {closed}
            watches.append([pool.submit(_lifetime, kernel) for kernel in (closed, deserted)])
            page.close(run_before_unload=True)
            stack.callback(deserter.socket.close)

        def report():
            for index, what in enumerate(("A closed tab's", "A sleeping tablet's")):
                row(f"{what} kernel is gone", *(watch[index].result() for watch in watches))

        return report


def _has_board(pupil):
    return "bx-board" in pupil.hello()["html"]


def _figures(pupil):
    return [str(state) for state in pupil.widgets.values() if "data:image/png" in str(state)]


def _slide(pupil, start):
    slider, state = next(
        (key, state)
        for key, state in pupil.widgets.items()
        if state["_model_name"] == "SelectionSliderModel"
    )
    before, count = _figures(pupil), len(state["_options_labels"])
    start.wait()
    began = time.monotonic()
    with suppress(TimeoutError):
        pupil.change(slider, index=(state["index"] + count // 2) % count)
    return time.monotonic() - began if _figures(pupil) != before else math.inf


def _summary(waits):
    served = [wait for wait in waits if wait < math.inf]
    middle = median(waits) if served else math.inf
    text = f"median {middle:.2f} s" if middle < math.inf else "most gave up"
    return f"{len(served)} of {len(waits)}; {text}, longest {max(served, default=0):.2f} s"


def _whole(host, pupils):
    sizes = [megabytes(kernel) for kernel in host.kernels()]
    text = f"{median(sizes):.0f} MB; {megabytes(*host.family()):.0f} MB with {len(sizes)} kernels"
    for pupil in pupils:
        pupil.socket.close_timeout = 0.1
        pupil.socket.close()
    return text


def _play(game, pupil, kernel, games):
    """Random moves against the strongest bot, for so many games or four minutes."""
    start, slot, rng = GAMES[game].board.usual_start(), f"game.{game}.1", random.Random(1)
    seats = (PERSON, *[max(STRENGTHS)] * (start.players - 1))
    saved = write_table(Table(Record(start), seats, seed=1))
    pupil.hello(**{"pace": "fast", f"current.{game}": slot, slot: saved})
    sizes, deadline = [], time.monotonic() + 240
    while len(sizes) < games and (time.monotonic() < deadline or not sizes):
        if pupil.settle() == "over":
            sizes.append(megabytes(kernel))
            pupil.tell(do="press", name="again")
            continue
        for name in taps_for_a_move(pupil.page["save"]["text"], rng):
            if 'data-do="confirm"' in pupil.tap(name)["html"]:
                pupil.tell(do="press", name="confirm")
        if "bx-is-urgent" in pupil.page["html"]:
            pupil.tell(do="press", name="call")
    pupil.socket.close()
    counts = sorted({1, min(10, len(sizes)), len(sizes)})
    return ", ".join(f"{sizes[count - 1]:.1f} MB after {count}" for count in counts)


def _lifetime(kernel, limit=200):
    began = time.monotonic()
    while kernel.is_running():
        if time.monotonic() - began > limit:
            return f"not after {limit} s"
        time.sleep(0.2)
    return f"after {time.monotonic() - began:.1f} s"


def main(arguments=None):
    parts = ("visit", "taps", "games", "lesson", "memory", "leaving")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(parts)} (default: all)")
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--taps", type=int, default=30, help="in each game")
    parser.add_argument("--games", type=int, default=50, help="of each game, for the memory")
    parser.add_argument("--lesson", default="en/lesson/doubling-cube")
    options = parser.parse_args(arguments)
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part {', '.join(sorted(unknown))}; choose from {', '.join(parts)}")
    chosen = options.parts or parts
    row("What", *(kind.name for kind in HOSTS))
    print("|---|---|---|")
    with sync_playwright() as playwright, ExitStack() as stack:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        classroom = Classroom(
            launch_chromium(playwright, only_loopback, "--no-proxy-server"), options
        )
        report = classroom.leaving(stack) if "leaving" in chosen else None
        for part in parts[:-1]:
            if part in chosen:
                getattr(classroom, part)()
        if report:
            report()


if __name__ == "__main__":
    main()
