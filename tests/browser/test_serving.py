"""Served pages in a browser."""

import pytest
from playwright.sync_api import expect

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
