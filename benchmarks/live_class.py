"""A live class of thirty on loopback, beside thirty pupils under stock `voila --preheat_kernel`.

Pupils and projectors are threads that speak the pages' protocol and fetch their pictures, on the
cores that the server uses. Their waits leave out the time that a tablet takes to paint.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks import classroom
from benchmarks.classroom import ARRIVING, ONLY_LOOPBACK, row
from benchmarks.classroom_hosts import Stock, megabytes, wait_until_idle
from benchmarks.live_class_members import LESSON, LiveClass
from tests.serving import Server, launch_chromium

PUPILS = 30
TAP_EVERY = 3
"""Seconds."""


def spread(waits, percent=95):
    late = quantiles(waits, n=100, method="inclusive")[percent - 1]
    return f"median {median(waits) * 1000:,.0f} ms; {percent} % {late * 1000:,.0f} ms"


@contextmanager
def one_class(arriving):
    with Server() as server, LiveClass(server) as room:
        room.joining = room.fill(PUPILS, arriving)
        room.await_lesson()
        yield server, room


def a_lesson():
    """The pupils join while the notebook is still running."""
    with one_class(ARRIVING) as (server, room):
        row(f"{PUPILS} join within {ARRIVING} s", [spread(room.joining)])
        row("Their guesses, within 3 s, show on the projector", [spread(room.guess(0, 3))])
        row("Their guesses, in one instant", [spread(room.guess(1, 0))])
        row("A bet changes the projector's pooled figure", [spread(room.bet_one_by_one())])
        room.show(room.widest_slider().step - 1)
        wait_until_idle(server)
        row("All move a slider at once, each to another stop", [spread(room.slide(1))])
        row("All move it to a stop that another has seen", [spread(room.slide(2))])
        memory = 0
        for step in range(1, len(room.deck.steps) + 1):
            room.show(step)
            room.stay(1)
            memory = max(memory, megabytes(*server.family()))
        row("Memory of all processes, the most over all steps", [f"{memory:.0f} MB"])


def a_sudden_slider():
    """The teacher jumps to the slider the moment that the notebook has run."""
    with one_class(0) as (_, room):
        row("The same slider, with no time to draw ahead", [spread(room.slide(1))])


def many_classes(count, seconds):
    with Server() as server, ExitStack() as stack:
        rooms = [stack.enter_context(LiveClass(server)) for _ in range(count)]
        for room in rooms:
            room.fill(PUPILS, 0)
        for room in rooms:
            room.await_lesson()
        with ThreadPoolExecutor(count) as pool:
            each = list(pool.map(lambda room: room.keep_betting(seconds, TAP_EVERY), rooms))
        waits = [wait for waits in each for wait in waits]
        row(f"{count} classes bet, and redraw their pooled figures", [spread(waits, 99)])
        row("Their memory", [f"{megabytes(*server.family()):.0f} MB"])
        server.kill()
        stored = sum(room.stored_bets() for room in rooms)
        row("Bets answered; in the file after a kill", [f"{len(waits):,}; {stored:,}"])


def stock():
    options = argparse.Namespace(lesson=f"en/lesson/{LESSON}", pupils=PUPILS, runs=1)
    with sync_playwright() as playwright, launch_chromium(playwright, *ONLY_LOOPBACK) as browser:
        files = classroom.first_visit(browser, Stock, options.lesson)["files"]
    with Stock(PUPILS, options.lesson) as host:
        memory = megabytes(*host.family())
        waits, pupils = classroom.arrive(host, options, files)
        row(f"Stock: {PUPILS} join within {ARRIVING} s", [classroom.summary(waits)])
        wait_until_idle(host)
        row("Stock: all move a slider at once", [spread(classroom.all_slide(pupils))])
        after = megabytes(*host.family())
        row("Stock: memory, preheated; with its pool refilled", [f"{memory:.0f}; {after:.0f} MB"])
        for pupil in pupils:
            pupil.socket.close_timeout = 0.1
            pupil.socket.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=10)
    parser.add_argument("--seconds", type=int, default=60, help="for which they bet")
    parser.add_argument("--no-stock", action="store_true")
    options = parser.parse_args()
    row(LESSON, ["Measured"])
    print("|---|---|")
    a_lesson()
    a_sudden_slider()
    if options.classes:
        many_classes(options.classes, options.seconds)
    if not options.no_stock:
        stock()


if __name__ == "__main__":
    main()
