"""The games under `boxgames serve`, beside box.ipynb under stock Voilà with preheated kernels.

Both hosts drive the same `Box` and the same browser module, so the rows compare the hosts alone.
This file has the parts that need a browser; boards_crowd.py has those with many or long games.
"""

import argparse
import time
from contextlib import suppress
from random import Random
from statistics import median

from playwright.sync_api import TimeoutError, sync_playwright

from benchmarks import boards_crowd
from benchmarks.boards_crowd import HOSTS, row, started
from boxgames_core.games import GAMES
from boxgames_core.records.links import position_link
from tests.browser import playing
from tests.player import taps_for_a_move
from tests.relay import Relay
from tests.serving import launch_chromium

OUTAGE, PATIENCE = 5, 30
"""Seconds without a network; and seconds after its return until we give up."""

# From the finger's release until the end of the first frame that shows the tap as taken, and of
# the first that shows the answer.
STOPWATCH = """
localStorage["boxgames.pace"] = "fast";
addEventListener("pointerup", (event) => {
  const inNextFrame = (look) => new Promise((done) => requestAnimationFrame(() => {
    const [seen, afterPaint] = [look(), new MessageChannel()];
    afterPaint.port1.onmessage = () => done([seen, performance.now() - event.timeStamp]);
    afterPaint.port2.postMessage(null);
  }));
  const answer = new Promise((done) => {
    const watcher = new MutationObserver(() => done(inNextFrame(() => watcher.disconnect())));
    watcher.observe(document.querySelector(".bx[data-ready]"), { attributeFilter: ["data-ready"] });
  });
  const taken = inNextFrame(() => Boolean(document.querySelector("[data-taken]")));
  window.lap = Promise.all([taken, answer]).then(([a, b]) => [...a, b[1]]);
}, true);
"""


def _open(browser, host, game, url=None):
    page = browser.new_page(viewport={"width": 1180, "height": 820})
    page.set_default_timeout(120_000)
    page.add_init_script(STOPWATCH)
    address = host.address(f"en/play/{game}").replace(host.url, url or host.url)
    link = position_link(GAMES[game].board.usual_start())  # stock Voilà's address names no game
    page.goto(address + link, wait_until="commit")
    playing.settle(page)
    return page


def _tap_through(page, game, count):
    rng, laps = Random(1), []
    while len(laps) < count:
        playing.settle(page)
        if page.locator('.bx-is-urgent[data-do="call"]').count():
            playing.press(page, "call")
            continue
        over, saved = playing.state(page) == "over", page.evaluate(playing.TABLE_IN_HAND, game)
        for name in ["again"] if over else taps_for_a_move(saved, rng):
            target = "data-do" if over or name[0] == "!" else "data-spot"
            box = page.locator(f'[{target}="{name}"]').last.bounding_box()
            page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.wait_for_timeout(rng.uniform(500, 550))  # the last move's animation ends
            page.mouse.down()
            page.wait_for_timeout(rng.uniform(60, 80))
            page.mouse.up()
            laps.append(page.evaluate("lap"))
            if playing.offers(page, "confirm"):
                playing.press(page, "confirm")
    page.close()
    return laps


def taps(browser, options):
    for game in GAMES:
        cells = []
        for kind in HOSTS:
            with started(kind, 1) as host:
                laps = _tap_through(_open(browser, host, game), game, options.taps)
            cells.append(f"{median(lap[2] for lap in laps):.0f} ms")
        row(f"Tap to the answer painted, median, {game}", *cells)
    cells = []
    for kind in HOSTS:
        with started(kind, 1) as host, Relay(host.url, delay=0.15) as relay:
            page = _open(browser, host, "backgammon", relay.url)
            taken, times, _ = zip(*_tap_through(page, "backgammon", options.taps), strict=True)
        cells.append(f"{sum(taken)} of {len(taken)}, median {median(times):.0f} ms")
    row("At 150 ms: taps that show as taken in the next frame", *cells)


def visit(browser, options):
    cells = []
    for kind in HOSTS:
        runs = []
        with started(kind, options.runs) as host:
            for _ in range(options.runs):
                with Relay(host.url, delay=0.15, bits=1e6) as relay:
                    page = _open(browser, host, "backgammon", relay.url)
                    runs.append((page.evaluate("performance.now()"), sum(relay.bytes.values())))
                    page.close()
        wait, size = (median(column) / 1000 for column in zip(*runs, strict=True))
        cells.append(f"{size:,.0f} kB; {wait:.1f} s")
    row("First visit to backgammon at 1 Mbit/s and 150 ms, until it takes taps", *cells)


def outage(browser, options):
    for trouble in Relay.cut, Relay.drop:
        cells = []
        for kind in HOSTS:
            with started(kind, options.runs) as host:
                waits = [_back_after(browser, host, trouble, n) for n in range(options.runs)]
            back = [wait for wait in waits if wait is not None]
            longest = f", within {max(back):.1f} s" if back else f" in {PATIENCE} s"
            cells.append(f"{len(back)} of {len(waits)}{longest}")
        row(f"A move made during a {trouble.__name__} of {OUTAGE} s arrives", *cells)


def _back_after(browser, host, trouble, run):
    """Seconds from the network's return until the move is on the board."""
    with Relay(host.url, delay=0.15) as relay, _open(browser, host, "solitaire", relay.url) as page:
        trouble(relay)
        for spot in "d2", "d4":
            page.locator(f'[data-spot="{spot}"]').click()
        page.wait_for_timeout(1000 * OUTAGE + 370 * run)  # not always in step with the retries
        relay.mend()
        began = time.monotonic()
        with suppress(TimeoutError):
            saved = "() => sessionStorage['boxgames.tab']?.includes('d2-d4')"
            page.wait_for_function(saved, timeout=1000 * PATIENCE)
            return time.monotonic() - began
    return None


def main(arguments=None):
    in_browser = {part.__name__: part for part in (taps, visit, outage)}
    parts = [*in_browser, *boards_crowd.PARTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(parts)} (default: all)")
    parser.add_argument("--taps", type=int, default=30, help="in each game")
    parser.add_argument("--runs", type=int, default=3, help="of a visit, and of an outage")
    parser.add_argument("--games", type=int, default=50, help="of each game, for the memory")
    parser.add_argument("--players", type=int, nargs="+", default=[60, 300])
    parser.add_argument("--seconds", type=int, default=60, help="for which they play")
    parser.add_argument("--turns", type=int, default=1000, help="of the long game")
    options = parser.parse_args(arguments)
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part {', '.join(sorted(unknown))}; choose from {', '.join(parts)}")
    row("What", *(kind.name for kind in HOSTS))
    print("|---|---|---|")
    for part in options.parts or parts:
        if part in boards_crowd.PARTS:
            boards_crowd.PARTS[part](options)
            continue
        with sync_playwright() as playwright:
            only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            browser = launch_chromium(playwright, only_loopback, "--no-proxy-server")
            in_browser[part](browser, options)


if __name__ == "__main__":
    main()
