"""Ordinary ipywidgets beside live figures, on a served page."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import Server, write_notebook

PHONE = {"width": 360, "height": 740}
CELLS = (
    """
import ipywidgets as w
import matplotlib.pyplot as plt
from boxgames_core.lessons import Lesson
from boxgames_core.lessons.home_board import HomeBoard
lesson, drawn = Lesson("de", "controls"), []
def draw(step):
    drawn.append(step)
    plt.title(f"Schritt {step} nach {drawn[-4:-1]}")
lesson.figure(draw, size=(8, 2), step=w.IntSlider(57, max=60, description="Schritt"))
""",
    """
lesson.live(
    lambda **values: f"Stand: {list(values.values())[:5]}",
    p=w.FloatSlider(0.5, max=1),
    Gitter=w.Checkbox(),
    Farbe=w.ToggleButtons(options=["rot", "blau"]),
    Name=w.Text(),
    home=HomeBoard("de", "Weiß", (6,)),
    Menü=w.Dropdown(options="ab"),
    Uhr=w.Play(),
)
""",
    "w.interact(lambda bare=3: None);",
)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    write_notebook(folder / "de" / "controls.ipynb", *CELLS)
    with Server("--pupils", 0, "--notebooks", folder) as running:
        yield running.url + "de/lesson/controls"


def expect_step(page, words):
    expect(page.locator(".bxl-figure img")).to_have_attribute("alt", re.compile(re.escape(words)))


def test_on_a_phone_controls_have_names_and_sizes_and_outlast_a_reload(new_page, address):
    page = new_page(viewport=PHONE)
    page.goto(address)
    expect(page.locator(".bxl-narrow")).to_be_visible()
    page.get_by_role("slider", name="p", exact=True).press("ArrowRight")
    expect(page.get_by_role("slider", name="p", exact=True)).to_have_attribute(
        "aria-valuetext", "0,60"
    )
    page.get_by_role("checkbox", name="Gitter").check()
    page.get_by_role("group", name="Farbe").get_by_role("button", name="blau").click()
    page.get_by_role("textbox", name="Name").fill("Ada")
    page.locator(".bxl-home [data-action='+2']").click()
    expect(settings := page.get_by_text("[0.6, True, 'blau', 'Ada', (6, 2)]")).to_be_visible()
    expect(page.get_by_role("button", name="blau", pressed=True)).to_be_visible()
    expect(page.get_by_role("slider", name="bare")).to_be_visible()
    expect(page.get_by_role("button", name="Wiederholen")).to_be_visible()
    for part in page.locator(
        ".bxl-control :is(button, select, [type=text], .slider-container)"
    ).all():
        assert part.bounding_box()["height"] >= 44
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.reload()
    expect(settings).to_be_visible()


def test_a_long_slider_plays_every_stop_and_comes_back_after_lost_messages(page, address):
    losing, lost = set(), []

    def relay(browser):
        def passer(direction, end):
            return lambda message: (
                lost.append(message) if direction in losing else end.send(message)
            )

        server = browser.connect_to_server()
        browser.on_message(passer("up", server))
        server.on_message(passer("down", browser))

    page.route_web_socket(re.compile("/channels"), relay)
    page.goto(address)
    page.get_by_role("button", name="Abspielen", exact=True).click()
    expect_step(page, "Schritt 60 nach [57, 58, 59]")
    expect(page.get_by_role("button", name="Abspielen", exact=True)).to_be_visible()
    for direction, step in (("up", 59), ("down", 58)):
        losing.add(direction)
        page.get_by_role("button", name="Einen Schritt zurück").click()
        while not (lost and (direction == "up" or any(b"idle" in each for each in lost))):
            page.evaluate("new Promise(requestAnimationFrame)")
        losing.clear()
        lost.clear()
        expect_step(page, f"Schritt {step} ")
    page.get_by_role("slider", name="Schritt").press("Home")
    expect_step(page, "Schritt 0 ")
