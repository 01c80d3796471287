"""A pupil's work on every kind of card: kept by the browser, printed, handed in and deleted."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.playing import settle
from tests.serving import Server, write_notebook

SAMPLE = Path(__file__).parents[1] / "cards/samples/work-1.json"
READY = "[data-kernel=ready]"
CELLS = (
    "# Every card",
    """import matplotlib.pyplot as plt
from boxgames_core import TicTacToe
from boxgames_core.lessons import Lesson
from boxgames_core.lessons.wagers import Wager
lesson = Lesson(LANGUAGE)
lesson""",
    """guess = lesson.guess("Which sum is rolled most often?", [2, 7, 12], id="sum")
guess""",
    """def votes(rows):
    plt.bar([row["value"] for row in rows], 1)
    plt.title(" ".join(f"{row['name']}: {row['value']}" for row in rows) or "No votes")
lesson.figure(votes, size=(8, 2), rows=guess)""",
    "guess.reveal(7)",
    r"""lesson.ask(r"What is $\frac{5}{6} + 1$?", 11 / 6, id="plus", why="Six sixths are one.")""",
    """lesson.ask("Which is even?", 4, choices=[3, 4], id="even")""",
    """lesson.note("Why seven?", id="why")""",
    """wager = Wager("A double?", {"Yes": lambda r: 5 if r[0] == r[1] else -1, "No": lambda r: 0})
lesson.bet(wager, id="double")""",
    """lesson.quiz([wager, Wager("High?", {"Yes": max, "No": min})], id="quiz")""",
    """lesson.live(lambda n: 111 * n, n=lesson.slider("Stones", range(1, 9)))""",
    """lesson.play(TicTacToe(), ["person", "person"], id="game")""",
)


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    for language in ("en", "de"):
        cells = (cell.replace("LANGUAGE", repr(language)) for cell in CELLS)
        write_notebook(folder / language / "cards.ipynb", *cells)
    with Server("--pupils", 0, "--notebooks", folder) as running:
        yield running


def opened(page, school):
    page.goto(school.url + "en/lesson/cards")
    page.wait_for_selector(READY)
    return page


def card(page, id):
    return page.locator(f'[data-card="{id}"]:visible')


def choice(page, id, place):
    return card(page, id).locator(f'[data-choice="{place}"]')


def do_the_work(page):
    choice(page, "sum", 1).click()
    card(page, "plus").get_by_role("textbox").fill("1 5/6")
    card(page, "plus").get_by_role("textbox").press("Enter")
    choice(page, "even", 0).click()
    card(page, "why").get_by_role("textbox").fill("Six ways, <b>more</b> than any other")
    choice(page, "double", 0).click(click_count=3)
    choice(page, "quiz", 1).click()
    page.get_by_role("slider").press("ArrowRight")
    page.locator('.bx[data-ready] [data-spot="5"]').click()
    settle(page)


def expect_the_work(page):
    for id, place in (("sum", 1), ("even", 0), ("double", 0), ("quiz", 1)):
        expect(choice(page, id, place)).to_have_attribute("aria-pressed", "true")
    expect(card(page, "plus")).to_contain_class("bxl-solved")
    expect(card(page, "plus").get_by_role("textbox")).to_have_value("1 5/6")
    expect(card(page, "why").get_by_role("textbox")).to_have_value(
        "Six ways, <b>more</b> than any other"
    )
    expect(card(page, "double").get_by_role("row", name="Yes 3")).to_be_visible()
    expect(page.locator('.bxl-figure img[alt$=": 7"]')).to_be_visible()
    expect(page.locator('.bx[data-ready] [data-on="5"]')).to_be_visible()


def test_work_outlasts_a_link_a_reload_and_a_language_and_shows_in_a_second_tab(page, school):
    second = opened(page.context.new_page(), school)
    do_the_work(opened(page, school))
    for tab in (page, second):
        expect_the_work(tab)
    second.close()
    expect(card(page, "plus").locator("mfrac")).to_be_visible()
    expect(card(page, "plus")).to_contain_text("Read as: 11/6")
    page.get_by_role("link", name="All games").first.click()
    page.wait_for_url(school.url + "en/")
    page.go_back()
    page.wait_for_selector(READY)
    expect_the_work(page)
    page.get_by_role("link", name="Deutsch").click()
    page.wait_for_selector(f"[lang=de] {READY}")
    expect_the_work(page)
    expect(page.get_by_text("222", exact=True)).to_be_visible()


def test_work_of_version_1_opens_prints_downloads_and_is_deleted(page, school):
    sample = json.loads(SAMPLE.read_text("utf-8"))
    page.goto(school.url + "en/")
    page.evaluate(
        """entries => Object.entries(entries).forEach(([key, value]) =>
            localStorage.setItem(`boxgames.lesson.cards.${key}`, JSON.stringify(value)))""",
        sample["entries"],
    )
    expect_the_work(opened(page, school))
    page.evaluate("() => { window.print = () => document.body.dataset.printed = '' }")
    page.get_by_role("button", name="Print").click()
    page.wait_for_selector("[data-printed]")
    page.emulate_media(media="print")
    expect(card(page, "sum")).to_have_count(0)
    printed = page.locator(".bxl-report").inner_text()
    for words in ("Every card", "✓ 1 5/6", "✗ 3", "<b>more</b>", "A double?", "latest game: 5"):
        assert words in printed
    page.emulate_media(media="screen")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    reader = page.context.new_page()
    reader.set_content(download.value.path().read_text("utf-8"))
    assert reader.locator(".bxl-report").inner_text() == printed
    data = json.loads(reader.locator("#boxgames-work").text_content())
    assert data | {"date": sample["date"]} == sample
    reader.close()

    page.get_by_role("button", name="Start afresh").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Delete").click()
    page.wait_for_selector(READY)
    expect(card(page, "sum")).to_contain_class("bxl-waiting")
    keys = page.evaluate("Object.keys(localStorage).filter(key => key.includes('.cards.'))")
    assert keys == ["boxgames.lesson.cards.afresh"]


def test_double_clicks_leave_a_quiz_its_score(page, school):
    choice(opened(page, school), "sum", 0).click()
    quiz = card(page, "quiz")
    choice(page, "quiz", 0).dblclick()
    quiz.locator("button.main").dblclick()
    expect(quiz).to_contain_text("High?")
    expect(quiz.locator('[aria-pressed="true"]')).to_have_count(0)
    choice(page, "quiz", 0).click()
    expect(quiz).to_contain_text("+4.47")
    quiz.get_by_role("button", name="again").dblclick()
    expect(quiz).to_contain_text("round before: +4.47")
    expect(quiz.locator('[aria-pressed="true"]')).to_have_count(0)
