"""Steps through every notebook on the projector, at 1280 × 720, and says what had to shrink.

A card's step is measured twice, the second time with its results or its solution revealed.
"""

import argparse
import re
import time
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import sync_playwright

from boxgames_core.site import notebook_index
from boxgames_core.text import LANGUAGES
from tests.serving import Server, launch_chromium

_SETTLED = """async (step) => {
  const frame = () => new Promise(requestAnimationFrame);
  const main = () => document.querySelector(`main[data-step="${step}"]`);
  const isEmpty = (slot) => !slot.querySelector("img, svg") && !slot.textContent.trim();
  const isLoading = () =>
    [...main().querySelectorAll("img")].some((image) => !image.complete) ||
    [...main().querySelectorAll("[data-slot]")].some(isEmpty);
  const deadline = performance.now() + 20000;
  while ((!main() || isLoading()) && performance.now() < deadline) await frame();
  for (let n = 0; n < 3; n++) await frame();
  const parts = [main(), ...main().querySelectorAll(".class-step, .class-words, .class-drawn")];
  const over = (it) => Math.max(it.scrollHeight - it.clientHeight, it.scrollWidth - it.clientWidth);
  return [Number(main().dataset.fit), Math.max(...parts.map(over)), main().innerText];
}"""


@dataclass(frozen=True)
class Measured:
    step: int
    fit: float
    """The factor by which its type has shrunk."""
    overflow: int
    """Pixels that are out of sight even so."""
    words: str

    @property
    def fits(self):
        return self.fit == 1 and self.overflow <= 2


def measured(page, url, pictures=None):
    """Start the class at this address, and go through its steps. `pictures` begins their files."""
    page.goto(url)
    page.wait_for_selector("main[data-step]")
    page.keyboard.press("ArrowRight")
    page.wait_for_selector('main[data-step="1"] .class-columns', timeout=90_000)
    page.wait_for_selector(".class-alerts p", state="detached", timeout=90_000)  # of a slow cell
    last = int(re.findall(r"\d+", page.inner_text(".class-stepper"))[-1])
    for step in range(1, last + 1):
        views = [Measured(step, *page.evaluate(_SETTLED, step))]
        reveal = page.locator(
            "main:has(.bxl-box) ~ .class-bar [data-do=reveal]:enabled:not([data-on])"
        )
        if reveal.count():
            reveal.first.click()
            page.wait_for_selector(".class-bar [data-do=reveal][data-on]")
            views.append(Measured(step, *page.evaluate(_SETTLED, step)))
        if pictures:
            page.screenshot(path=f"{pictures}-{step:02}.png")
        yield min(views, key=lambda view: (view.fit, -view.overflow))
        page.keyboard.press("ArrowRight")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="such as de/doubling-cube (default: all)")
    parser.add_argument("--pictures", type=Path, help="a folder for a picture of each step")
    options = parser.parse_args()
    books = (book for language in LANGUAGES for book in notebook_index.notebooks(language))
    names = options.lessons or [f"{book.language}/{book.name}" for book in books]
    print("| Notebook | Seconds to start | Steps | Shrunk | Smallest | Overflowing |")
    print("|---|--:|--:|--:|--:|--:|")
    remarks = []
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        for name in names:
            language, lesson = name.split("/")
            pictures = options.pictures and options.pictures / f"{language}-{lesson}"
            with Server("--pupils=0") as server:
                page = browser.new_page(viewport={"width": 1280, "height": 720})
                began = time.monotonic()
                rest = measured(page, f"{server.url}{language}/class/{lesson}", pictures)
                first, seconds = next(rest), time.monotonic() - began
                steps = [first, *rest]
                page.close()
            shrunk = [each for each in steps if not each.fits]
            least, over = min(it.fit for it in steps), sum(it.overflow > 2 for it in steps)
            print(f"| {name} | {seconds:.1f} | {len(steps)} | {len(shrunk)} | {least} | {over} |")
            remarks += [f"{name}, step {it.step}: {it.fit}, {it.words[:90]!r}" for it in shrunk]
    print("", *remarks, sep="\n")


if __name__ == "__main__":
    main()
