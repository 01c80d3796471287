"""A class opens a lesson that nobody warmed, all in the same instant, and starts its long work.

Beside `boxgames serve` stands stock Voilà, tuned as far as its options go. Its only cure for the
wait is to be told the lesson beforehand, so for the first lesson that stands beside it too.

One tablet on slow Wi-Fi is a real Chromium. Thirty would swamp the machine that is being measured,
so the class is played by clients that fetch the files that Chromium fetched, and then speak the
widget protocol. Their waits leave out the time that a tablet takes to run the scripts.
"""

import argparse
import math
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import pairwise
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright
from websockets.exceptions import ConnectionClosed

from benchmarks.classroom import ONLY_LOOPBACK, row, summary
from benchmarks.classroom_hosts import (
    Ours,
    Stock,
    cpu_seconds,
    download,
    megabytes,
    wait_until_idle,
)
from boxgames_core.site import notebook_index
from tests.relay import Relay
from tests.serving import launch_chromium

OURS, STOCK, PREHEATED = Ours.name, Stock.name, "stock voila, preheated"
USUAL = {
    "doubling-cube": (OURS, STOCK, PREHEATED),
    "upturn-luck": (OURS, STOCK),
    "write-a-bot": (OURS,),
}
WIFI = {"bits": 2e6, "delay": 0.1}
PATIENCE, WORK = 240, 30
"""Seconds after which a pupil gives up on the page, and on the long work."""

WATCH = """() => {
    const seen = (css) => [...document.querySelectorAll(css)].some((el) => el.checkVisibility());
    const says = seen("#bx-status, .bx-loading, #loading_text");
    const isLive = !says && Boolean(document.querySelector(".widget-slider"));
    return { text: seen("h1"), card: seen("[data-card] [data-choice]"), says, isLive };
}"""


def start(host, lesson, pupils):
    if host == PREHEATED:
        return Stock(pupils, lesson)
    return Stock() if host == STOCK else Ours(pupils)


def on_slow_wifi(browser, host, lesson):
    """Gives the figures, and the scripts and styles that the page fetched."""
    page, requests, first, silent = browser.new_page(), [], {}, 0
    page.on("requestfinished", lambda request: requests.append(request))
    with start(host, lesson, 1) as server, Relay(server.url, **WIFI) as wifi:
        wait_until_idle(server)
        server.url = wifi.url
        began = last = time.monotonic()
        page.goto(server.address(lesson), wait_until="commit", timeout=PATIENCE * 1000)
        while "isLive" not in first and last - began < PATIENCE:
            state, now = page.evaluate(WATCH), time.monotonic()
            first = {key: now - began for key in state if state[key]} | first
            silent += (now - last) * (state["text"] and not state["says"] and not state["isLive"])
            last = now
            page.wait_for_timeout(50)
        size = wifi.bytes["down"] / 1e6
        page.close()
    times = (f"{first.get(key, math.inf):.1f} s" for key in ("text", "card", "isLive"))
    figures = {
        "Text; first card; all live": "; ".join(times),
        "Looks finished, and does not say that it is loading": f"{silent:.1f} s",
        "Transferred": f"{size:.1f} MB",
    }
    own = [request for request in requests if request.url.startswith(wifi.url)]
    files = [each for each in own if each.resource_type in ("script", "stylesheet", "font")]
    return figures, [urlsplit(each.url).path for each in files]


def a_class(host, lesson, count, files):
    with start(host, lesson, count) as server, ThreadPoolExecutor(count) as pool:
        wait_until_idle(server)
        began, work = time.monotonic(), cpu_seconds(server)
        arrivals = pool.map(lambda _: arrive(server, lesson, files, began), range(count))
        cards, waits, pupils = zip(*arrivals, strict=True)
        pupils = list(filter(None, pupils))
        figures = {
            "Text and first card": summary(cards),
            "All of it live": summary(waits),
            "CPU of server and kernels until then": f"{cpu_seconds(server) - work:.0f} s",
            "Memory of server and kernels (PSS)": f"{megabytes(*server.family()):,.0f} MB",
            "Memory of one kernel (PSS)": f"{median(map(megabytes, server.kernels())):.0f} MB",
        }
        for label in tasks(pupils[0]) if pupils else ():
            began, work = time.monotonic(), cpu_seconds(server)
            waits, silences = zip(*pool.map(partial(press, label, began), pupils), strict=True)
            figures[f"All press “{label}”: done within {WORK} s"] = summary(waits)
            figures[f"“{label}”: longest without news of its progress; CPU; memory"] = (
                f"{max(silences):.1f} s; {cpu_seconds(server) - work:.0f} s;"
                f" {megabytes(*server.family()):,.0f} MB"
            )
            if math.inf in waits:  # The machine is still busy with it.
                break
        for pupil in pupils:
            pupil.socket.close_timeout = 0.1
            pupil.socket.close()
    return figures


def arrive(server, lesson, files, began):
    """The waits for the first card and for the rest, infinite if in vain, and the pupil."""
    card = math.inf
    with suppress(Exception), ThreadPoolExecutor(1) as meanwhile:
        html = server.open(lesson, PATIENCE)
        if "data-card=" in html:
            card = time.monotonic() - began
        scripts = meanwhile.submit(download, server.url, files)
        pupil = server.seat(lesson, html, PATIENCE)
        scripts.result()
        if any("data:image/png" in s.get("_html", "") for s in pupil.connect().widgets.values()):
            live = time.monotonic() - began
            return min(card, live), live, pupil
    return card, math.inf, None


def tasks(pupil):
    """The widgets of long work, by their buttons' words."""
    start = re.compile(r'data-action="start".*?▶ (.*?)<')
    found = {key: start.search(state.get("_html", "")) for key, state in pupil.widgets.items()}
    return {button[1]: key for key, button in found.items() if button}


def press(label, began, pupil):
    """The wait for the whole result, and the longest for a new state of the progress bar."""
    task, moments = tasks(pupil)[label], [began]
    state, shown = pupil.widgets[task], pupil.widgets[task]["_html"]
    tap = {"method": "custom", "content": {"action": "start", "fields": {}}}
    with suppress(TimeoutError, ConnectionClosed):
        pupil.tell("comm_msg", {"comm_id": task, "data": tap})
        while (left := began + WORK - time.monotonic()) > 0 and not state["_announcement"]:
            pupil.listen(left)
            if shown != (shown := state["_html"]):
                moments.append(time.monotonic())
    moments.append(time.monotonic())
    is_whole = state["_announcement"] and 'value="1.000"' in shown
    silence = max(later - earlier for earlier, later in pairwise(moments))
    return moments[-1] - began if is_whole else math.inf, silence


def table(title, columns):
    print()
    row(title, columns)
    print("|---" * (len(columns) + 1) + "|")
    for what in next(iter(columns.values())):
        row(what, (figures.get(what, "") for figures in columns.values()))


def main():
    names = [book.name for book in notebook_index.lessons("en")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lesson", nargs="+", choices=[*names, "all"], help=", ".join(USUAL))
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--no-stock", action="store_true", help="it takes minutes for each lesson")
    options = parser.parse_args()
    plan = USUAL
    if options.lesson:
        plan = dict.fromkeys(names if "all" in options.lesson else options.lesson, (OURS, STOCK))
    if options.no_stock:
        plan = dict.fromkeys(plan, (OURS,))

    first, figures, files = next(iter(plan)), {}, {}
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, *ONLY_LOOPBACK)
        for host in plan[first][:2]:
            figures[host], files[host] = on_slow_wifi(browser, host, f"en/lesson/{first}")
    files[PREHEATED] = files.get(STOCK)
    table(f"One tablet opens `{first}` at {WIFI['bits'] / 1e6:.0f} Mbit/s", figures)
    for name, hosts in plan.items():
        lesson, count = f"en/lesson/{name}", options.pupils
        figures = {host: a_class(host, lesson, count, files[host]) for host in hosts}
        table(f"{count} pupils open `{name}`", figures)


if __name__ == "__main__":
    main()
