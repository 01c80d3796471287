"""A lesson under `boxgames serve`, beside stock `voila --preheat_kernel`, on loopback.

Both have a warm kernel for each pupil, and take turns for the same number of runs. First visits
and closed tabs use a real Chromium, in which every other host fails at once. Thirty Chromium pages
would swamp the machine that is being measured, so a class is played by clients that fetch the files
that Chromium fetched, over six connections each, and then speak the widget protocol. Their waits
leave out the time that a tablet takes to run the scripts.
"""

import argparse
import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.classroom_hosts import Meter, Ours, Stock, download, megabytes, wait_until_idle
from tests.serving import launch_chromium

HOSTS = (Ours, Stock)
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"
ARRIVING = 10
"""Seconds within which the whole class opens the page."""
PATIENCE = 90
"""Seconds after which a pupil gives up."""


def row(what, cells):
    print(f"| {what} | {' | '.join(cells)} |", flush=True)


def in_turns(runs, measure):
    """For each host, the results of its runs. They alternate, as the machine's speed drifts."""
    return list(zip(*([measure(kind) for kind in HOSTS] for _ in range(runs)), strict=True))


def open_lesson(page, host, lesson):
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(host.address(lesson), wait_until="commit")
    page.wait_for_selector(".bxl-stage .bxl-figure img", state="attached")


def first_visit(browser, kind, lesson):
    """With an empty cache."""
    page, requests = browser.new_page(), []
    page.on("requestfinished", lambda request: requests.append(request))
    with kind(1, lesson) as host, Meter(host.url) as meter:
        host.url, began = meter.url, time.monotonic()
        open_lesson(page, host, lesson)
        seconds = time.monotonic() - began
        page.wait_for_timeout(1000)
        size = sum(meter.sizes) / 1e6
        page.close()
    requests = [request for request in requests if request.url.startswith(meter.url)]
    files = [r for r in requests if r.resource_type not in ("document", "fetch", "ping")]
    return {"size": size, "seconds": seconds, "files": [urlsplit(r.url).path for r in files]}


def first_visits(browser, options):
    """Gives, for each host, the files that Chromium fetched."""
    results = in_turns(options.runs, lambda kind: first_visit(browser, kind, options.lesson))
    row("First visit: transferred", (f"{_median(runs, 'size'):.2f} MB" for runs in results))
    row("Until its figures are there", (f"{_median(runs, 'seconds'):.1f} s" for runs in results))
    return {kind: runs[0]["files"] for kind, runs in zip(HOSTS, results, strict=True)}


def a_class(options, files):
    def teach(kind):
        began = time.monotonic()
        with kind(options.pupils, options.lesson) as host:
            result = {"warming": host.warm_since - began}
            result["arriving"], pupils = arrive(host, options, files[kind])
            result["at once"] = all_slide(pupils)
            wait_until_idle(host)
            result["later"] = all_slide(pupils)
            sizes = [megabytes(kernel) for kernel in host.kernels()]
            result |= {"kernel": median(sizes), "kernels": len(sizes)}
            result["all"] = megabytes(*host.family())
            for pupil in pupils:
                pupil.socket.close_timeout = 0.1
                pupil.socket.close()
        return result

    results, count = in_turns(options.runs, teach), options.pupils
    row(f"Warming {count} kernels", (f"{_median(runs, 'warming'):.0f} s" for runs in results))
    for key, what in (
        ("arriving", f"{count} pupils in {ARRIVING} s: wait for the figures"),
        ("at once", "All move a slider as soon as the last is in"),
        ("later", "All move it again once the server is idle"),
    ):
        row(what, (summary([wait for run in runs for wait in run[key]]) for runs in results))
    for key, what, unit in (
        ("kernel", "Memory of one kernel", " MB"),
        ("all", "Memory of all processes", " MB"),
        ("kernels", "Kernels", ""),
    ):
        row(what, (f"{_median(runs, key):.0f}{unit}" for runs in results))


def arrive(host, options, files):
    """Each pupil's wait, infinite if in vain, and the pupils who got in."""
    count, began = options.pupils, time.monotonic()

    def come(number):
        due = began + number * ARRIVING / count
        time.sleep(max(due - time.monotonic(), 0))
        with suppress(Exception):
            pupil = host.visit(options.lesson, PATIENCE)
            download(host.url, files)
            if _figures(pupil.connect()):
                return time.monotonic() - due, pupil
        return math.inf, None

    with ThreadPoolExecutor(count) as pool:
        waits, pupils = zip(*pool.map(come, range(count)), strict=True)
    return waits, list(filter(None, pupils))


def all_slide(pupils):
    start = threading.Barrier(max(len(pupils), 1))

    def slide(pupil):
        slider, state = next(
            (key, state)
            for key, state in pupil.widgets.items()
            if state["_model_name"] == "SelectionSliderModel"
        )
        before, count = _figures(pupil), len(state["_options_labels"])
        state["index"] = (state["index"] + count // 3) % count
        start.wait()
        began = time.monotonic()
        with suppress(TimeoutError):
            pupil.change(slider, index=state["index"])
        return time.monotonic() - began if _figures(pupil) != before else math.inf

    with ThreadPoolExecutor(start.parties) as pool:
        return list(pool.map(slide, pupils))


def leaving(browser, options, stack):
    """Closes a tab and deserts another. Gives a function that reports, minutes later."""
    pool, watches = stack.enter_context(ThreadPoolExecutor(4)), []
    for kind in HOSTS:
        host = stack.enter_context(kind())
        open_lesson(page := browser.new_page(), host, options.lesson)
        closed = _newest(host)
        deserter = host.visit(options.lesson).connect()
        deserted = _newest(host)
        watches.append([pool.submit(_lifetime, each, options.watch) for each in (closed, deserted)])
        page.close(run_before_unload=True)
        stack.callback(deserter.socket.close)

    def report():
        for index, what in enumerate(("A closed tab's", "A sleeping tablet's")):
            row(f"{what} kernel is gone", (watch[index].result() for watch in watches))

    return report


def _newest(host):
    return max(host.kernels(), key=lambda kernel: kernel.create_time())


def _lifetime(kernel, limit):
    began = time.monotonic()
    while kernel.is_running():
        if time.monotonic() - began > limit:
            return f"not after {limit} s"
        time.sleep(0.2)
    return f"after {time.monotonic() - began:.1f} s"


def _figures(pupil):
    return [str(state) for state in pupil.widgets.values() if "data:image/png" in str(state)]


def _median(runs, key):
    return median(run[key] for run in runs)


def summary(waits):
    served = [wait for wait in waits if wait < math.inf]
    if not served:
        return f"0 of {len(waits)}"
    middle = median(waits)
    text = f"median {middle:.2f} s" if middle < math.inf else "most gave up"
    return f"{len(served)} of {len(waits)}; {text}, longest {max(served):.2f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lesson", default="en/lesson/doubling-cube")
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--runs", type=int, default=2, help="on each side")
    parser.add_argument("--watch", type=int, default=200, help="seconds, for kernels left behind")
    options = parser.parse_args()
    row(f"{options.lesson}, runs on each side: {options.runs}", (kind.name for kind in HOSTS))
    print("|---|---|---|")
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = launch_chromium(playwright, *ONLY_LOOPBACK)
        report = leaving(browser, options, stack)
        a_class(options, first_visits(browser, options))
        report()


if __name__ == "__main__":
    main()
