"""The static site beside `boxgames serve`, in the same Chromium, on loopback.

    python -m benchmarks.static_site [--taps N] [--visits N] [--site FOLDER] [GAME ...]

Each visit is a new browser's first, so the site is still storing itself for offline use. Both
hosts get the same seeds and the same player, and take turns at going first.
First board: CPU is that of all the browser's processes until the board takes taps. MB is what the
page's resource timing says came over HTTP until then; the static site is on
`python -m http.server`, which compresses nothing.
Tap: from the pointer's release until Python's answer is in the page, and until it is painted.
Reply: from the tap that ends a turn until the player may act again, against the strongest
opponent with its pauses switched off. It includes the cube, the roll and fetching tables.
"""

import argparse
import json
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from boxgames_core import Record, export
from boxgames_core.core.advice import STRONG
from boxgames_core.games import GAMES
from boxgames_core.table.saved import write_table
from boxgames_core.table.table import PERSON, Table
from tests.browser import playing
from tests.serving import Process, Server, free_port, launch_chromium

PAUSE = 0.15
"""Seconds from an answer to the next tap: a very quick player."""

STOPWATCH = """
window.times = {answers: [], taps: [], replies: [], playable: null};
let tapped = null, replyFrom = null;
addEventListener("pointerup", (event) => (tapped = event.timeStamp), true);
const painted = (list, since) =>
    requestAnimationFrame(() => setTimeout(() => list.push(performance.now() - since)));
new MutationObserver(() => {
    times.playable ??= performance.now();
    if (document.querySelector("[data-asking]")) return;
    const waiting = document.querySelector(".bx[data-ready] [data-state=waiting]");
    const computers = document.querySelector(".bx[data-ready] .bx-players li + li[aria-current]");
    if (tapped) times.answers.push(performance.now() - tapped), painted(times.taps, tapped);
    if (tapped && waiting && computers) replyFrom = tapped;
    if (replyFrom && !waiting) painted(times.replies, replyFrom);
    if (!waiting) replyFrom = null;
    tapped = null;
}).observe(document, {subtree: true, attributeFilter: ["data-ready"]});
"""
TRANSFERRED = """() => performance.getEntries()
    .filter((entry) => entry.transferSize && entry.startTime <= times.playable)
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


class EnoughTaps(Exception):
    pass


def browser_cpu():
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in process.name().lower():
                seconds += sum(process.cpu_times()[:2])
    return seconds


def storing_a_new_game(game, seed):
    start = GAMES[game].board.usual_start()
    table = Table(Record(start), (PERSON, *[STRONG] * (start.players - 1)), seed)
    slot = f"game.{game}.6b2e4f10a1b2c3"
    stored = json.dumps({"pace": "fast", f"current.{game}": slot, slot: write_table(table)})
    return f"for (const [k, v] of Object.entries({stored})) localStorage[`boxgames.${{k}}`] = v;"


def play(page, game, taps):
    def tap(page, *gestures):
        for gesture in gestures:
            if page.evaluate("times.taps.length") >= taps:
                raise EnoughTaps
            time.sleep(PAUSE)
            playing.tap(page, gesture)

    with suppress(EnoughTaps):
        while True:
            playing.play_to_the_end(page, game, tap)
            playing.press(page, "again")


def visit(playwright, url, game, seed, taps):
    """One visitor's first board and first taps."""
    with launch_chromium(playwright) as browser:
        page = browser.new_page(viewport={"width": 1180, "height": 820})
        page.set_default_timeout(120_000)
        page.add_init_script(storing_a_new_game(game, seed) + STOPWATCH)
        time.sleep(2)  # the browser's own start is not the page's cost
        before = browser_cpu()
        page.goto(f"{url}en/play/{game}", wait_until="commit")
        page.wait_for_function("window.times?.playable")
        cpu, size = browser_cpu() - before, page.evaluate(TRANSFERRED)
        playing.settle(page)
        play(page, game, taps)
        times = page.evaluate("times")
        return times | {"playable": [times["playable"] / 1000], "cpu": [cpu], "MB": [size / 1e6]}


def spread(times):
    if len(times) < 2:
        return "none"
    return f"{median(times):.0f} / {quantiles(times, n=20, method='inclusive')[-1]:.0f}"


def compare(playwright, hosts, options):
    print("\nTimes in ms are the median / 95 %.\n")
    print("| Game | Host | First board, s | CPU, s | MB | Answered | Painted | Taps | Reply |")
    print("|---" * 9 + "|")
    for game in options.games or GAMES:
        found = {host: defaultdict(list) for host in hosts}
        for seed in range(options.visits):
            for host in sorted(hosts, reverse=seed % 2):
                for name, values in visit(
                    playwright, hosts[host], game, seed, options.taps
                ).items():
                    found[host][name] += values
        for host, figures in found.items():
            first = (f"{median(figures[name]):.2f}" for name in ("playable", "cpu", "MB"))
            taps = spread(figures["answers"]), spread(figures["taps"]), len(figures["taps"])
            cells = game, host, *first, *taps, spread(figures["replies"])
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: all")
    parser.add_argument("--taps", type=int, default=50, help="taps a visit")
    parser.add_argument("--visits", type=int, default=2, help="visits a game and host")
    parser.add_argument("--site", type=Path, help="an export, to save making one")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if not options.site and export.main([scratch]):
            sys.exit(1)
        port, folder = free_port(), options.site or scratch
        command = [sys.executable, "-m", "http.server", port, "-b", "127.0.0.1", "-d", folder]
        with (
            Process(command, f"http://127.0.0.1:{port}/") as static,
            Server("--pupils", 1).warmed() as served,
            sync_playwright() as playwright,
        ):
            compare(playwright, {"static": static.url, "served": served.url}, options)


if __name__ == "__main__":
    main()
