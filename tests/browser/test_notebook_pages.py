"""Voilà's front end in our pages. Whatever befalls kernel, server or tablet, a page comes back."""

import os
import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.relay import Relay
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


def test_a_page_lives_on_while_a_slow_link_loads(page, school):
    opened(page, school())
    page.wait_for_selector(READY)
    page.evaluate("dispatchEvent(new Event('beforeunload'))")
    assert not page.evaluate("jupyterapp.widgetManager.kernel.isDisposed")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("twice 10")).to_be_visible()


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


# One of our lessons, as a pupil meets it

LESSON = "en/lesson/doubling-cube"
CHOSEN = ".bxl-guess [data-choice][aria-pressed=true]:visible"
STAGE = ".bx-live .bxl-stage:has(.bxl-figure img):has([role=slider]):visible"


def guess_all(page):
    while (waiting := page.locator(".bxl-guess.bxl-waiting:visible")).count():
        chosen = page.locator(CHOSEN).count()
        waiting.locator("[data-choice]").last.press("Enter")
        expect(page.locator(CHOSEN)).to_have_count(chosen + 1)


def slide(page, key):
    """Gives a check that the figure has followed."""
    picture = page.locator(STAGE).first.locator(".bxl-figure img")
    before = picture.get_attribute("src")
    page.locator(STAGE).first.get_by_role("slider").first.press(key)
    return lambda: expect(picture).not_to_have_attribute("src", before, timeout=90_000)


def test_cards_take_answers_before_the_kernel_is_there_and_the_rest_says_so(page, server):
    held = []
    page.route("**/api/seats/*", lambda route: held.append(route))
    page.goto(server.url + LESSON)
    expect(page.locator("#bx-status")).to_be_visible()
    expect(page.locator(".bxl-guess:visible")).to_have_count(1)
    expect(page.locator(".bx-guess ~ :visible")).to_have_count(0)
    guess_all(page)
    chosen = page.locator(CHOSEN).all_inner_texts()
    expect(page.locator(".bx-stored:has(.bx-control)").first).to_contain_text("Still loading")
    field = page.locator(".bxl-exercise input:visible").first
    expect(page.locator(".bx-stored:has(.bxl-exercise)").first).to_contain_text("answer already")
    field.fill("1/")

    page.unroute("**/api/seats/*")  # which lets the held request go on
    page.wait_for_selector(READY, timeout=120_000)
    expect(page.locator(".bx-loading, .bx-stored")).to_have_count(0)
    expect(page.locator("#bx-status")).to_be_hidden()
    assert page.locator(CHOSEN).all_inner_texts() == chosen
    page.keyboard.type("3")
    expect(field).to_have_value("1/3")
    expect(field).to_be_in_viewport()


def test_a_slider_outlasts_a_dropout_and_work_outlasts_kernel_sleep_and_server(page, serve):
    server = serve("--pupils", 0, "--idle", 20)

    @contextmanager
    def comes_back():
        with page.expect_navigation(timeout=120_000):
            yield
        page.wait_for_selector(READY, timeout=120_000)
        assert page.locator(CHOSEN).all_inner_texts() == chosen
        expect(field).to_have_value("1/3")
        expect(handle).to_have_attribute("aria-valuenow", setting)

    with Relay(server.url) as wifi:
        page.goto(wifi.url + LESSON)
        page.wait_for_selector(READY, timeout=120_000)
        guess_all(page)
        chosen = page.locator(CHOSEN).all_inner_texts()
        (field := page.locator(".bxl-exercise input:visible").first).fill("1/3")
        handle = page.locator(STAGE).first.get_by_role("slider").first

        wifi.drop()
        has_followed = slide(page, "End")
        expect(page.locator("#bx-status")).to_contain_text("No connection")
        wifi.mend()
        has_followed()
        page.wait_for_selector(READY, timeout=120_000)
        slide(page, "ArrowLeft")()
        setting = handle.get_attribute("aria-valuenow")

        with comes_back():
            for kernel in server.kernels():
                kernel.kill()
        with comes_back():
            page.evaluate(HIDE, True)
            until(lambda: not server.health()["seated"] and not server.kernels())
            page.evaluate(HIDE, False)
        with comes_back():
            server.stop()
            expect(page.locator("#bx-status")).to_contain_text("No connection")
            server.start()
        slide(page, "Home")()
    assert "Traceback" not in server.output
