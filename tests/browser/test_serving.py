"""Served pages in a browser."""

import pytest
from playwright.sync_api import expect

from tests.serving import write_notebook

ACTIVE = ".bx[data-ready]:not([data-asking]) [data-state=active]"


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
