"""Whatever happens to the kernel, the server or the tablet, the page comes back with its game."""

import os
import random
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.playing import tap
from tests.serving import until, write_notebook
from tests.visitor import taps_for_a_move

ACTIVE = "[data-seat=ready] .bx[data-ready]:not([data-asking]) [data-state=active]"
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SIX_MINUTES_PASS = "() => { const now = Date.now; Date.now = () => now() + 6 * 60_000; }"


def saved(page):
    return page.evaluate("localStorage['boxgames.' + localStorage['boxgames.current.backgammon']]")


def looks(page):
    page.wait_for_selector(ACTIVE)
    labels = "all => all.map(each => each.getAttribute('aria-label'))"
    return saved(page), page.locator("[data-spot]").evaluate_all(labels)


def play_a_turn(page):
    page.wait_for_selector(ACTIVE)
    tap(page, *taps_for_a_move(saved(page), random.Random(1)))
    page.wait_for_selector(ACTIVE)


@pytest.fixture
def start_game(page):
    def start(server):
        page.add_init_script("localStorage['boxgames.pace'] = 'fast'")
        page.goto(server.url + "en/play/backgammon")
        play_a_turn(page)
        play_a_turn(page)
        return looks(page)

    return start


def carries_on(page, before):
    assert looks(page) == before
    play_a_turn(page)
    return saved(page) != before[0]


def test_a_killed_kernel_and_a_restarted_server(page, serve, start_game):
    server = serve("--pupils", 0, "--idle", 20)
    before = start_game(server)
    with page.expect_navigation():
        for kernel in server.kernels():
            kernel.kill()
    assert carries_on(page, before)

    before = looks(page)
    server.stop()
    expect(page.locator("#bx-status")).to_contain_text("No connection")
    with page.expect_navigation(timeout=180_000):
        server.start()
    assert carries_on(page, before)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="freezes a process")
def test_a_kernel_that_hangs(page, serve, start_game):
    server = serve("--pupils", 0)
    before = start_game(server)
    [kernel] = server.kernels()
    with page.expect_navigation():
        os.kill(kernel.pid, signal.SIGSTOP)
        expect(page.locator(".bx-notice")).not_to_be_empty()
    assert carries_on(page, before)
    until(lambda: not kernel.is_running())


def test_a_sleeping_tablet_loses_its_kernel_but_not_its_game(page, serve, start_game):
    server = serve("--pupils", 0, "--idle", 8)
    before = start_game(server)
    page.evaluate(HIDE, True)
    until(lambda: not server.kernels())
    with page.expect_navigation():
        page.evaluate(HIDE, False)
    assert carries_on(page, before)


def test_an_abandoned_tab_rests_until_it_is_touched(page, serve, start_game):
    server = serve("--pupils", 0, "--idle", 20)
    before = start_game(server)
    page.evaluate(SIX_MINUTES_PASS)
    expect(page.locator("#bx-status")).to_contain_text("Tap anywhere")
    until(lambda: not server.kernels(), 15)
    expect(page.locator(".bx-board")).to_be_visible()
    with page.expect_navigation():
        page.mouse.click(300, 300)
    assert carries_on(page, before)


def test_past_the_limit_a_visitor_waits_until_a_tab_is_closed(new_page, serve):
    server = serve("--pupils", 0, "--limit", 1, "--idle", 20, base="/a/b/")
    first, second = new_page(), new_page()
    first.goto(server.url + "en/play/solitaire")
    first.wait_for_selector(ACTIVE)
    second.goto(server.url + "de/play/tictactoe")
    expect(second.locator("#bx-status")).to_contain_text("alle Plätze besetzt")
    expect(second.locator("#bx-first-look .bx-board")).to_be_visible()
    second.evaluate(SIX_MINUTES_PASS)
    first.evaluate("dispatchEvent(new Event('pagehide'))")  # All that a tablet sends.
    first.close()
    second.wait_for_selector(ACTIVE)
    with second.expect_request("**/api/kernels/*", timeout=15_000):
        pass  # The long wait does not count as being away: the page keeps its seat.
    expect(second.locator("#bx-status")).to_be_hidden()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_tablet_the_board_is_the_whole_page(new_page, served, scheme):
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme=scheme, has_touch=True)
    page.goto(served + "de/play/tictactoe")
    page.wait_for_selector(ACTIVE)
    assert page.evaluate("isSecureContext") is False
    box = page.locator(".bx").bounding_box()
    assert (box["x"], box["y"], box["width"]) == (0, 0, 360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    red = page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (red < 128) == (scheme == "dark")
    page.tap('[data-spot="5"]')
    expect(page.locator('[data-on="5"]')).to_have_count(1)
    assert page.context.cookies() == []


def test_a_teachers_lesson_has_maths_links_and_visible_errors(page, serve, tmp_path):
    button = "from ipywidgets import Button\nb = Button(description='Go')\n"
    for language in ("en", "de"):
        cells = "# Halves\n$\\frac{1}{2}$", button + "b.on_click(lambda _: 1 / 0)\nb"
        write_notebook(tmp_path / language / "halves.ipynb", *cells)
    server = serve("--pupils", 0, "--notebooks", tmp_path)
    page.goto(server.url + "en/lesson/halves")
    expect(page).to_have_title("Halves · Boxgames")
    expect(page.locator("math mfrac")).to_be_visible()
    page.wait_for_selector("[data-seat=ready]")
    page.get_by_role("button", name="Go").click()
    expect(page.locator("#bx-status")).to_contain_text("Something went wrong")
    assert "lambda" not in page.content()
    page.get_by_role("link", name="Deutsch").click()
    page.get_by_role("link", name="Alle Spiele").first.click()
    expect(page).to_have_url(server.url + "de/")


def test_a_teachers_own_widgets_need_none_of_the_parts_left_out(page, serve, tmp_path):
    double = "import ipywidgets as w\n_ = w.interact(lambda n=3: print('twice', 2 * n))"
    tabs = "w.Tab([w.HTMLMath('$x^2$'), w.Dropdown(options='ab')], titles=['One', 'Two'])"
    write_notebook(tmp_path / "en/own.ipynb", double, tabs)
    page.goto(serve("--pupils", 0, "--notebooks", tmp_path).url + "en/lesson/own")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("twice 8")).to_be_visible()
    page.get_by_role("tab", name="Two").click()
    expect(page.get_by_role("combobox")).to_be_visible()


def test_a_slow_kernel_still_shows_every_board(page, serve, tmp_path):
    """Jupyter's widgets give up on a kernel after four seconds, and on a model after two."""
    boards = ["from boxgames_core import *\nplay(TicTacToe())"] * 3
    busy = "import asyncio, time\n_ = asyncio.get_running_loop().call_later(0.3, time.sleep, 9)"
    write_notebook(tmp_path / "en/slow.ipynb", *boards, busy)
    page.goto(serve("--pupils", 0, "--notebooks", tmp_path).url + "en/lesson/slow")
    expect(page.locator(".bx[data-ready]")).to_have_count(3, timeout=90_000)
