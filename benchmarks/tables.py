"""Shared tables: how soon a move shows on the other device, at one table and at many."""

import argparse
import asyncio
import gc
import sys
from itertools import cycle, islice
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.boards_crowd import EVERY, row
from benchmarks.classroom_hosts import Ours, megabytes
from benchmarks.tables_crowd import Crowd
from benchmarks.tables_script import Script
from boxgames_core.games import GAMES
from tests.serving import Process, free_port, launch_chromium

# `lap` gives the clock at the end of the first frame that shows the next page.
STOPWATCH = """
const clock = (time) => performance.timeOrigin + time;
addEventListener("pointerup", (event) => (window.released = clock(event.timeStamp)), true);
window.arm = () => void (window.lap = new Promise((done) => {
  const watcher = new MutationObserver(() => requestAnimationFrame(() => {
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => done(clock(performance.now()));
    afterPaint.port2.postMessage(watcher.disconnect());
  }));
  watcher.observe(document.querySelector(".bx[data-ready]"), { attributeFilter: ["data-ready"] });
}));
"""
ANSWERED = '.bx[data-ready]:not([data-asking]) .bx-page:not([data-state="waiting"])'


class BareRelay(Process):
    def __init__(self):
        port = free_port()
        command = [sys.executable, "-m", "benchmarks.tables_relay", port]
        super().__init__(command, f"http://127.0.0.1:{port}/")


def _medians(laps):
    return (
        "; ".join(f"{median(laps[game]):.{int(median(laps[game]) < 9.5)}f}" for game in GAMES)
        + " ms"
    )


def _tail(laps):
    return f"{median(laps):.1f} ms; {quantiles(laps, n=100)[-1]:.1f} ms"


def browsers(options):
    other, own = {}, {}
    with Ours() as server, sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = launch_chromium(playwright, only_loopback, "--no-proxy-server")
        for game in GAMES:
            (script := Script.of(game, options.moves, 0)).set_up(server)
            pages = [_open(browser, server, script, device) for device in script.devices]
            other[game], own[game] = zip(*(_move(pages, m) for m in script.moves), strict=True)
            assert script.is_stored(server)
            for page in pages:
                page.context.close()
    what = f"In Chromium, a move is painted, median of {options.moves}: {'; '.join(GAMES)}"
    row(what, _medians(other), f"On the mover's own device {_medians(own)}")


def _open(browser, server, script, device):
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.add_init_script(f'localStorage["boxgames-device"] = "{device}"; {STOPWATCH}')
    page.goto(f"{server.url}table/{script.id}")
    page.locator(".bx[data-ready]").wait_for()
    return page


def _point_at(page, tap):
    target = f'[data-do="{tap["name"]}"]' if "name" in tap else f'[data-spot="{tap["spot"]}"]'
    box = page.locator(target).last.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.evaluate('document.querySelector(".bx-shield")?.remove()')
    page.mouse.down()


def _move(pages, move):
    """From the finger's release until the other page, and the mover's, has painted the move."""
    mover, other = pages[move.seat], pages[1 - move.seat]
    for tap in move.taps:
        mover.locator(ANSWERED).wait_for()
        if tap is move.taps[-1]:
            mover.wait_for_timeout(450)  # pieces have stopped sliding
            for page in pages:
                page.evaluate("arm()")
        _point_at(mover, tap)
        mover.mouse.up()
    painted = [page.evaluate("lap") for page in (other, mover)]
    released = mover.evaluate("released")
    for seat in move.calls:
        pages[seat].click('[data-do="call"]')
    return [time - released for time in painted]


def protocol(options):
    cells = []
    for kind in Ours, BareRelay:
        with kind() as server:
            laps = {}
            for game in GAMES:
                laps |= _played(server, [Script.of(game, 30, 0)], every=0.03).shown
        cells.append(_medians(laps))
    what = f"The other device has a move, median of 30: {'; '.join(GAMES)}"
    row(what, cells[0], f"A bare relay {cells[1]}")


def _played(server, scripts, every, **hooks):
    for script in scripts if isinstance(server, Ours) else ():
        script.set_up(server)
    gc.freeze()  # or the clients pause to look through their scripts, and blame the server
    asyncio.run((crowd := Crowd(server.url, scripts, every)).play(**hooks))
    assert not isinstance(server, Ours) or all(script.is_stored(server) for script in scripts)
    return crowd


def crowd(options):
    games = islice(cycle(GAMES), options.tables)
    scripts = [Script.of(game, options.seconds // EVERY, n) for n, game in enumerate(games)]
    what = (
        f"{options.tables} tables, the other device has a move: median; 99 %",
        "A tap is answered: median; 99 %",
        "Moves made; the latest began behind its time by",
        "The server's CPU time a move",
        "Its memory: a table; all processes",
    )
    ours, relay = (_crowd(kind, scripts) for kind in (Ours, BareRelay))
    for label, cell, peer in zip(what, ours, relay, strict=True):
        row(label, cell, f"A bare relay {peer}")


def _crowd(kind, scripts):
    def note():
        notes.append(
            (sum(process.cpu_times()[:2]), megabytes(process), megabytes(*server.family()))
        )

    with kind() as server:
        process, notes = server.family()[0], []
        note()
        played = _played(server, scripts, EVERY, before=note, after=note)
    (_, empty, _), (began, _, _), (ended, full, whole) = notes
    shown = [lap for laps in played.shown.values() for lap in laps]
    return (
        _tail(shown),
        _tail(played.taps),
        f"{len(shown):,}; {played.latest:.2f} s",
        f"{1000 * (ended - began) / len(shown):.1f} ms",
        f"{(full - empty) / len(scripts):.2f} MB; {whole:.0f} MB",
    )


def main(arguments=None):
    parts = {part.__name__: part for part in (browsers, protocol, crowd)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(parts)} (default: all)")
    parser.add_argument("--moves", type=int, default=12, help="in each game, in the browsers")
    parser.add_argument("--tables", type=int, default=150)
    parser.add_argument("--seconds", type=int, default=36, help="for which they play")
    options = parser.parse_args(arguments)
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part {', '.join(sorted(unknown))}; choose from {', '.join(parts)}")
    row("What", "Ours", "Beside it")
    print("|---|---|---|")
    for part in options.parts or parts:
        parts[part](options)


if __name__ == "__main__":
    main()
