"""Voilà's front end in our pages. Whatever befalls kernel, server or tablet, a page comes back."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.serving import until, write_notebook

READY = "[data-kernel=ready]"
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
AN_HOUR_PASSES = "() => { const now = Date.now; Date.now = () => now() + 60 * 60_000; }"
DOUBLE = "import ipywidgets as w\n_ = w.interact(lambda n=3: print('twice', 2 * n))"


@pytest.fixture
def school(serve, tmp_path):
    for language in ("en", "de"):
        write_notebook(tmp_path / language / "double.ipynb", "# Doubling", DOUBLE)
    return lambda *flags, **more: serve("--pupils", 0, "--notebooks", tmp_path, *flags, **more)


def starts_afresh(page):
    expect(page.get_by_text("twice 6")).to_be_visible(timeout=90_000)
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("twice 8")).to_be_visible()


def opened(page, server):
    page.goto(server.url + "en/lesson/double")
    starts_afresh(page)


def test_the_address_stays_as_typed_and_leaving_ends_the_kernel(page, school):
    server = school(base="/a/b/")
    page.goto(server.url + "en/")
    page.goto(address := server.url + "en/lesson/double?x=1#Doubling")
    starts_afresh(page)
    assert page.url == address
    assert page.context.cookies() == []
    page.go_back()
    expect(page).to_have_url(server.url + "en/")
    until(lambda: not server.kernels())
    page.go_forward()
    starts_afresh(page)


def test_a_killed_kernel_and_a_restarted_server(page, school):
    opened(page, server := school("--idle", 20))
    for kernel in server.kernels():
        kernel.kill()
    starts_afresh(page)
    server.stop()
    expect(page.locator("#bx-status")).to_contain_text("No connection")
    server.start()
    starts_afresh(page)
    assert "Traceback" not in server.output


def test_a_sleeping_tablet_loses_its_kernel_and_gets_another(page, school):
    opened(page, server := school("--idle", 8))
    page.evaluate(HIDE, True)
    until(lambda: not server.kernels())
    page.evaluate(HIDE, False)
    starts_afresh(page)
    assert "Traceback" not in server.output


def test_an_abandoned_tab_rests_until_it_is_touched(page, school):
    opened(page, server := school("--idle", 20))
    page.evaluate(AN_HOUR_PASSES)
    expect(page.locator("#bx-status")).to_contain_text("Tap anywhere")
    until(lambda: not server.kernels(), 15)
    expect(page.get_by_text("twice 8")).to_be_visible()
    page.mouse.click(20, 500)
    starts_afresh(page)


def test_past_the_limit_a_visitor_reads_and_waits_until_a_tab_is_closed(new_page, school):
    first, second = new_page(), new_page()
    opened(first, server := school("--limit", 1))
    second.goto(server.url + "de/lesson/double")
    expect(second.locator("#bx-status")).to_contain_text("alle Plätze besetzt")
    expect(second.get_by_role("heading", name="Doubling")).to_be_visible()
    first.evaluate("dispatchEvent(new Event('pagehide'))")  # All that a tablet sends.
    first.close()
    starts_afresh(second)
    expect(second.locator("#bx-status")).to_be_hidden()


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="freezes a process")
def test_the_box_is_the_whole_page_and_outlives_a_kernel_that_hangs(new_page, school):
    page, server = new_page(viewport={"width": 360, "height": 740}), school()
    page.goto(server.url + "box")
    page.click('[data-do*="play"][data-do*="tictactoe"]')
    page.click('.bx:not([data-asking]) [data-spot="5"]')
    expect(page.locator('[data-on="5"]')).to_have_count(1)
    box = page.locator(".bx").bounding_box()
    assert (box["x"], box["y"], box["width"]) == (0, 0, 360)
    [kernel] = server.kernels()
    with page.expect_navigation():
        os.kill(kernel.pid, signal.SIGSTOP)
    page.click('[data-do*="play"][data-do*="tictactoe"]')
    expect(page.locator('[data-on="5"]')).to_have_count(1)
    until(lambda: not kernel.is_running())


@pytest.mark.parametrize("path", ["box", "en/lesson/board"])
def test_a_safari_without_what_anywidget_calls_gets_its_board(path, page, school, tmp_path):
    write_notebook(tmp_path / "en/board.ipynb", "from boxgames_core import *\nplay(TicTacToe())")
    page.add_init_script("delete AbortSignal.any; delete AbortSignal.timeout")
    page.goto(school().url + path)
    page.wait_for_selector(".bx[data-ready]")


def test_a_teachers_lesson_has_maths_widgets_links_and_visible_errors(page, school, tmp_path):
    cells = (
        "# Halves\n$\\frac{1}{2}$",
        "import ipywidgets as w\nb = w.Button(description='Go')\nb.on_click(lambda _: 1 / 0)\nb",
        "w.Tab([w.HTMLMath('$x^2$'), w.Dropdown(options='ab')], titles=['One', 'Two'])",
        "from IPython.display import Markdown\nMarkdown('**Computed**')",
    )
    for language in ("en", "de"):
        write_notebook(tmp_path / language / "halves.ipynb", *cells)
    page.goto((server := school()).url + "en/lesson/halves")
    page.wait_for_selector(READY)
    expect(page).to_have_title("Halves · Boxgames")
    expect(page.locator(".bx-text math mfrac")).to_be_visible()
    expect(page.locator("mjx-msup")).to_be_visible()
    expect(page.locator("strong", has_text="Computed")).to_be_visible()
    page.get_by_role("tab", name="Two").click()
    expect(page.get_by_role("combobox")).to_be_visible()
    page.get_by_role("button", name="Go").click()
    expect(page.locator("#bx-status")).to_contain_text("Something went wrong")
    assert "lambda" not in page.content()
    page.get_by_role("link", name="Deutsch").click()
    page.wait_for_selector(f"[lang=de] {READY}")
    page.get_by_role("link", name="Alle Spiele").first.click()
    expect(page).to_have_url(server.url + "de/")


def test_a_slow_kernel_and_a_slow_tablet_still_show_every_board(page, school, tmp_path):
    """Jupyter's widgets give up on a kernel after four seconds, and on a model after two."""
    boards = ["from boxgames_core import *\nplay(TicTacToe())"] * 3
    busy = "import asyncio, time\n_ = asyncio.get_running_loop().call_later(0.3, time.sleep, 9)"
    write_notebook(tmp_path / "en/slow.ipynb", *boards, busy)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(school().url + "en/lesson/slow")
    expect(page.locator(".bx[data-ready]")).to_have_count(3, timeout=90_000)
