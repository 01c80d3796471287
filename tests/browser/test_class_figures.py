"""A figure's controls on real tablets, led from this process as from a script."""

import re

import ipywidgets as stock
import pytest
from playwright.sync_api import expect

from boxgames_core import TicTacToe
from boxgames_core.lessons import Lesson
from boxgames_core.lessons.home_board import HomeBoard
from boxgames_core.lessons.workshop import Workshop
from tests.lessons.test_workshop import RULES, sieve


@pytest.fixture
def lesson():
    return Lesson("en", "figures")


@pytest.fixture
def room(lesson, server, monkeypatch):
    monkeypatch.setenv("BOXGAMES_DATA", str(server.data))
    room = lesson.classroom(new=True)
    yield room
    room.close()


@pytest.fixture
def join(new_page, served, room):
    def joined(name):
        page = new_page(has_touch=True)
        page.goto(f"{served}join/{room.code}")
        page.get_by_role("textbox").fill(name)
        page.keyboard.press("Enter")
        return page

    return joined


def test_a_pupils_slider_is_their_own_and_the_old_picture_stays_until_the_new(lesson, room, join):
    size = stock.IntSlider(5, max=9, description="Size")
    room.send(lesson.figure(lambda ax, size: ax.set_title(f"Size {size}"), size=size))
    mia, ben = join("Mia"), join("Ben")
    expect(mia.get_by_alt_text("Size 5")).to_be_visible()
    mia.route("**/pictures/*", lambda route: route.abort())
    with mia.expect_event("requestfailed"):
        mia.get_by_role("slider").fill("8")
    expect(mia.locator("output")).to_have_text("8")
    expect(mia.get_by_alt_text("Size 5")).to_be_visible()
    mia.unroute("**/pictures/*")
    expect(mia.get_by_alt_text("Size 8")).to_be_visible()
    mia.reload()
    expect(mia.get_by_role("slider")).to_have_value("8")
    expect(mia.get_by_alt_text("Size 8")).to_be_visible()
    expect(ben.get_by_alt_text("Size 5")).to_be_visible()
    assert size.value == 5


def test_each_kind_of_control_and_the_workshop_take_taps(lesson, room, join):
    def say(**values):
        print(*values.values())

    room.send(
        lesson.live(
            say,
            steps=stock.IntSlider(1),
            span=stock.IntRangeSlider(value=(2, 4), max=9),
            pick=stock.ToggleButtons(options="ab"),
            menu=stock.Dropdown(options=range(10, 20)),
            some=stock.SelectMultiple(options="xyz"),
            tick=stock.Checkbox(),
            amount=stock.FloatText(),
            words=stock.Text(),
            home=HomeBoard("en", "Home", (6,)),
        )
    )
    mia = join("Mia")
    for name in ["steps: One step forward"] * 2 + ["b", "x", "z"]:
        mia.get_by_role("button", name=name, exact=True).tap()
    for point in 3, 3, 1:
        mia.get_by_label(f"Add a checker on point {point}").tap()
    mia.get_by_role("slider", name="span").first.fill("7")
    mia.get_by_role("combobox").select_option(label="13")
    mia.get_by_role("checkbox").tap()
    mia.get_by_role("spinbutton").fill("2.5")
    mia.get_by_role("textbox").fill("<i>")
    expect(mia.locator("pre")).to_have_text("3 (4, 7) b 13 ('x', 'z') True 2.5 <i> (6, 3, 3, 1)")

    room.send(Workshop(lesson, {"One": (TicTacToe(), RULES)}, sieve))
    for _ in range(2):
        mia.locator("[data-key=corner] [data-key=more]").tap()
    expect(mia.locator("pre").first).to_have_text(re.compile(r"2 \* corner"))
