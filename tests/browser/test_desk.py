"""The teacher's own view in a browser: pairing a phone, live changes, and handed-in files."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_lesson_work import CELLS, READY, SAMPLE
from tests.classroom.teaching import check, deck
from tests.pupil import Kernel, Pupil, Teacher
from tests.serving import Server, write_notebook

PHONE = {"viewport": {"width": 390, "height": 844}}
LAST_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); window.line = this; }
}"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    for language in ("en", "de"):
        cells = (cell.replace("LANGUAGE", repr(language)) for cell in CELLS if "plt" not in cell)
        opening = f"from boxgames_core.lessons import Lesson\nlesson = Lesson({language!r})\nlesson"
        imports = (
            "from boxgames_core import TicTacToe\nfrom boxgames_core.lessons.wagers import Wager"
        )
        write_notebook(
            folder / language / "cards.ipynb", next(cells), f"{imports}\n{opening}", *cells
        )
    flags = "--pupils", 0, "--notebooks", folder, "--public-url", "http://school.test/box/"
    with Server(*flags, base="/box/") as running:
        yield running


def press(page, name, role="button"):
    """By the keyboard: a quick second click on one spot would count as a double tap."""
    page.get_by_role(role, name=name, exact=True).locator("visible=true").first.press("Enter")


def test_a_phone_is_paired_and_leads_while_answers_come_in(school, new_page):
    teacher = Teacher(school.url).start()
    with Kernel(school.data, teacher.code).open() as kernel:
        kernel.send(json.dumps({"do": "deck", "deck": deck(), "errors": [], "is_whole": True}))
    laptop, phone = new_page(), new_page(**PHONE)
    cookies = teacher.cookies.items()
    laptop.context.add_cookies(
        [{"name": n, "value": c.value, "url": school.url} for n, c in cookies]
    )
    desk = f"{school.url}en/classes/{teacher.code}/desk"
    laptop.goto(desk)
    laptop.locator("header [data-open=phone]").click()
    phone.add_init_script(LAST_SOCKET)
    phone.goto(desk)
    laptop.fill("[name=pin]", phone.locator("#pin:text-matches('[0-9]{4}')").inner_text())
    press(laptop, "Connect")

    press(phone, "0/5")
    press(phone, "4 6 times 7?")
    expect(laptop.locator(".task h3")).to_have_text("6 times 7?")
    with Pupil(school.url, teacher.code).join("Mai").open() as tablet:
        press(phone, "Class")
        press(phone, "here Mai")
        phone.locator(".manage > summary").press("Enter")
        name = phone.locator("dialog[open] [name=name]")
        name.fill("Mia")
        tablet.tell(block="sum", events=[check("48")])
        expect(phone.locator(".given")).to_have_text("48")
    phone.evaluate("line.close()")
    Pupil(school.url, teacher.code).join("Ben")
    expect(phone.locator("dialog[open] option")).to_have_text(["…", "Ben"])
    expect(name).to_be_focused()
    phone.keyboard.press("Enter")
    expect(laptop.locator("[data-pupil]")).to_have_text(["Mia", "Ben"])
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    press(laptop, "More")
    with laptop.expect_download() as download:
        laptop.locator("a[data-results]").press("Enter")
    assert '"Mia"' in download.value.path().read_text("utf-16")
    laptop.get_by_text("Delete this class").press("Enter")
    press(laptop, "Yes, delete the class")
    expect(phone.locator(".class-ended h1")).to_contain_text("deleted")


def test_downloaded_files_become_one_table(school, page, tmp_path):
    page.goto(f"{school.url}en/lesson/cards")
    page.wait_for_selector(READY)
    page.locator("[data-card=sum]:visible [data-choice]").first.click()
    page.once("dialog", lambda question: question.accept(" Zoë <b> "))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(own := tmp_path / download.value.suggested_filename)
    (photo := tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff")

    page.goto(f"{school.url}de/classes")
    page.set_input_files("#files input", [own, photo, SAMPLE, own])
    press(page, "Tabelle öffnen", "link")
    expect(page.locator("[data-pupil]")).to_have_text(["Zoë <b>", "work-1"])
    expect(page.locator("tbody tr:first-child td[aria-label]")).to_have_text(["✓"])
    expect(page.locator("tbody tr:last-child td[aria-label]")).to_have_text([*"✓✓✗✓✓……"])

    page.set_input_files("#files input", [own, photo])
    expect(page.locator("#files li")).to_contain_text(["photo.jpg✗ Ausgelassen", "Schon da: Zoë"])
