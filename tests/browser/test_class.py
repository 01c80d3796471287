"""A class from its start to its deletion: the projector and two tablets, one on a bad line."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import INSECURE_HOST
from tests.classroom.teaching import deck
from tests.pupil import Kernel
from tests.relay import Relay
from tests.serving import Server

PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def school():
    with Server("--pupils", 0, base="/school/") as running:
        yield running


def tell(kernel, **message):
    kernel.send(json.dumps({**message, "number": 1}))
    while "answers" not in json.loads(kernel.recv(60) or "{}"):
        pass


def started(page, school):
    page.goto(school.url + "en/class")
    return page.locator("[data-class-code]").get_attribute("data-class-code")


@pytest.fixture
def lesson(new_page, school):
    """The projector and the code of a class whose steps are those of `teaching.deck`."""
    projector = new_page(viewport={"width": 1280, "height": 720})
    code = started(projector, school)
    with Kernel(school.data, code).open() as kernel:
        tell(kernel, do="deck", deck=deck(), errors=[], is_whole=True)
    expect(projector.locator(".class-stepper")).to_contain_text("0 of 5")
    return projector, code


def joined(page, url, typed, name):
    page.goto(url.replace("127.0.0.1", INSECURE_HOST) + "join")
    for field, text in (("code", typed), ("name", name)):
        page.fill(f"input[name={field}]", text)
        page.keyboard.press("Enter")
    expect(page.locator(".class-me")).to_contain_text(name)
    return page


def at_step(page, number):
    expect(page.locator("#screen main")).to_have_attribute("data-step", str(number))


def choice(page, card, index):
    return page.locator(f'[data-card={card}] [data-choice="{index}"]')


def votes(page):
    return page.locator(".class-vote strong")


def test_two_pupils_guess_and_the_teacher_reveals(lesson, new_page, school):
    projector, code = lesson
    mia = joined(new_page(viewport=PHONE), school.url, f" {code[:3]} {code[3:]} ".lower(), "Mia")
    ben = joined(new_page(), school.url, f"http://school.test/join/{code}/?from=chat", "Ben")
    expect(projector.locator(".class-names")).to_contain_text("MiaBen")
    projector.keyboard.press("PageDown")
    for page in (mia, ben):
        choice(page, "guess", 1).dblclick()
        expect(choice(page, "guess", 1)).to_have_attribute("aria-pressed", "true")
    expect(projector.locator("[data-card=guess]")).to_contain_text("2 of 2 have answered")
    expect(votes(projector)).to_have_count(0)

    projector.get_by_role("button", name="Menu").click()
    projector.get_by_role("button", name="Show names with answers").click()
    projector.keyboard.press("Escape")
    projector.keyboard.press("r")
    expect(projector.locator("[data-card=guess]")).to_contain_text("Mia, Ben")
    projector.get_by_role("button", name="Hide", exact=True).click()
    projector.get_by_role("button", name="Reveal").click()
    for page in (projector, mia):
        expect(votes(page)).to_have_text(["0", "2"])
    projector.keyboard.press("Space")  # It goes on, and does not press "Reveal" again.
    at_step(ben, 2)
    mia.reload()
    mia.get_by_role("button", name="Back").click()
    expect(choice(mia, "guess", 1)).to_have_attribute("aria-pressed", "true")
    expect(projector.locator("#screen main")).to_have_attribute("data-fit", "1")

    projector.select_option("[name=pace]", label="Own pace to 4")
    expect(mia.get_by_role("button", name="Next")).to_be_visible()
    expect(ben.get_by_role("button", name="Next")).to_be_visible()
    for _ in range(4):
        ben.keyboard.press("ArrowRight")
    ben.fill("[name=answer]", "42")
    ben.keyboard.press("Enter")
    expect(ben.locator("[data-card=sum]")).to_contain_text("Right!")
    at_step(ben, 4)

    ben.click(".class-me")
    ben.get_by_role("button", name="I am somebody else").click()
    expect(ben.locator("input[name=name]")).to_be_visible()
    assert projector.request.post(f"{school.url}api/classes/{code}/delete", data={}).ok
    expect(mia.locator("h1")).to_have_text("This class has been deleted.")


def test_an_answer_outlasts_a_cut_line_a_pause_a_step_and_a_reload(lesson, new_page, school):
    projector, code = lesson
    with Relay(school.url) as relay:
        mia = joined(new_page(viewport=PHONE), relay.url, code, "Mia")
        for _ in range(2):
            projector.keyboard.press("ArrowRight")
        at_step(mia, 2)
        relay.cut()
        for _ in range(3):
            choice(mia, "bet", 1).click()
        expect(choice(mia, "bet", 1)).to_have_attribute("data-pending", "")
        expect(mia.locator("[data-card=bet]")).to_contain_text("Not sent yet")
        expect(mia.locator("[aria-pressed=true]")).to_have_count(0)
        expect(mia.locator("body")).to_contain_text("The connection is gone")

        for key in ("p", "ArrowRight"):
            projector.keyboard.press(key)
        at_step(projector, 3)
        relay.mend()
        expect(mia.get_by_text("Eyes to the front")).to_be_visible()
        mia.reload()
        expect(mia.get_by_text("Eyes to the front")).to_be_visible()
        expect(mia.locator("[data-card]")).to_be_hidden()
        projector.get_by_role("button", name="Resume").click()
        expect(mia.locator("[data-card=guess-verdict]")).to_contain_text("Best answer")
        projector.keyboard.press("ArrowLeft")
        expect(projector.locator("[data-card=bet] .class-vote strong")).to_have_text(["0", "3"])
        expect(mia.locator("[data-card=bet] tr").last).to_contain_text("Drop3−3")
        expect(choice(mia, "bet", 1)).to_have_attribute("aria-pressed", "true")


def test_a_guess_that_comes_too_late_gives_way_to_the_stored_one(lesson, new_page, school):
    projector, code = lesson
    with Relay(school.url) as relay:
        mia = joined(new_page(), relay.url, code, "Mia")
        projector.keyboard.press("ArrowRight")
        choice(mia, "guess", 0).click()
        expect(mia.locator("[data-card=guess]")).to_contain_text("Saved")
        relay.cut()
        projector.keyboard.press("r")
        expect(votes(projector)).to_have_text(["1", "0"])
        choice(mia, "guess", 1).click()
        relay.mend()
        expect(mia.locator("[data-card=guess]")).to_contain_text("The guessing is over")
        expect(choice(mia, "guess", 0)).to_have_attribute("aria-pressed", "true")
        expect(mia.locator("[data-pending]")).to_have_count(0)


def test_presses_count_while_the_lesson_is_being_prepared(page, school):
    with Kernel(school.data, started(page, school)).open() as kernel:
        tell(kernel, do="running", if_gone="It ended.")
        expect(page.locator(".class-stepper")).to_contain_text("…")
        for key in ("ArrowRight", "PageDown", "Space", "ArrowRight", "PageUp"):
            page.keyboard.press(key)
        tell(kernel, do="deck", deck=deck(), errors=[], is_whole=True)
        at_step(page, 3)
