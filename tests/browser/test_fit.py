"""The board, what has just happened and the next button are on screen together, everywhere."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain

import pytest

from boxgames_core import browser as module
from boxgames_core.scene.html import Writer
from boxgames_core.scene.markup import Markup
from boxgames_core.scene.scene import Scene
from tests.screens import every_state, shared_states

SIZES = (360, 640), (390, 844), (667, 375), (844, 390), (1024, 600), (820, 1180), (1180, 820)
SIZES += ((1280, 720),)
LEAST_BOARD = 180
"""Pixels along the board's shorter side."""
FAULTS = """(pages) => pages.map((html) => {
    const content = document.querySelector(".bx-content");
    content.innerHTML = html;
    const isShown = (element) => element.offsetWidth;
    const shown = (selector) => [...content.querySelectorAll(selector)].filter(isShown);
    const words = shown(".bx-task, .bx-prompt, .bx-note, .bx-story");
    const isNudge = shown("[data-tone=hint]:not(:has(button))")[0];
    const tools = innerHeight > 480 ? ".bx-tools > *" : isNudge ? "[data-do=hint]" : ".none";
    const buttons = shown(`:is(.bx-bar, .bx-buttons, .bx-note .bx-row) > .bx-button, ${tools}`);
    const parts = [...shown(".bx-board"), ...words, ...buttons];
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const name = (n) => parts[n].dataset.key;
    const faults = words.length ? [] : ["no words"];
    boxes.forEach((a, n) => {
        const beyond = Math.max(-a.top, -a.left, a.right - innerWidth, a.bottom - innerHeight);
        if (beyond > 1) faults.push(`${name(n)} is ${Math.round(beyond)} px off screen`);
        if (parts[n].scrollWidth > a.width + 2) faults.push(`${name(n)} is too narrow`);
        if (Math.min(a.width, a.height) < 43.5 && parts[n].type) faults.push(`${name(n)} is small`);
        boxes.slice(0, n).forEach((b, m) => {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1 && !parts[m].contains(parts[n]))
                faults.push(`${name(n)} covers ${name(m)}`);
        });
    });
    const svg = content.querySelector(".bx-board > svg");
    const { width, height } = svg?.viewBox.baseVal ?? {};
    const side = svg?.getScreenCTM().a * Math.min(width, height);
    if (svg && side < LEAST_BOARD) faults.push(`the board has ${Math.round(side)} px`);
    return faults;
})""".replace("LEAST_BOARD", str(LEAST_BOARD))


def empty_app(page, size):
    """Gives the room that the style sheet leaves for a board."""
    page.set_viewport_size({"width": size[0], "height": size[1]})
    parts = '<div class="bx-content"></div><div class="bx-room"></div>'
    styles = module.stylesheet("app.css") + "* { animation: none !important }"
    page.set_content(f'<!doctype html><style>{styles}</style><div class="bx bx-app">{parts}</div>')
    return tuple(page.locator(".bx-room").evaluate("e => [e.clientWidth, e.clientHeight]"))


@pytest.fixture(scope="module")
def pages(browser, luck):
    """For each size, each state's HTML with its words, in both languages. The boards are blank."""
    with browser.new_page() as page:
        rooms = {size: empty_app(page, size) for size in SIZES}
    luck.seed(0)
    found, seen = defaultdict(dict), set()
    for visit in chain(every_state(), shared_states()):
        box, page = visit.box, visit.page
        key = (*visit.state["spoken"], *visit.buttons, visit.state["easy"])
        if page.dialog or key in seen:
            continue
        seen.add(key)
        for size, room in rooms.items():
            box.handle({"do": "room", "room": list(room)})
            for language in "en", "de":
                box.visitor.language = language
                box.handle({"do": "look"})
                writer, page = Writer(language), box.current()
                outline = page.scene and Scene(page.scene.size, "", Markup(""))
                found[size][str(writer.page(replace(page, scene=outline)))] = writer.spoken(page)
        box.visitor.language = "en"
        visit.send(do="look", settle=False)
    return found


def test_every_state_fits_every_screen(page, pages):
    faults = []
    for size, states in pages.items():
        assert len(states) > 1000
        empty_app(page, size)
        found = page.evaluate(FAULTS, list(states))
        faults += [(size, f, words) for words, f in zip(states.values(), found, strict=True) if f]
    assert not faults, f"{len(faults)} states, such as {faults[:: len(faults) // 5 + 1]}"
