"""Chromium without the APIs that came after Safari 15.4, and with the manners of iOS."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import open_board, play_to_the_end, press, settle, tap
from tests.browser.test_lessons import make_all_guesses, opened
from tests.floor.safari import without_newer_apis

SPEECH_OF_IOS = """
window.said = [];
let allowed = false;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
Object.defineProperty(window, "speechSynthesis", {value: {
    getVoices: () => [{lang: "en-GB", localService: true}],
    cancel() {},
    speak(utterance) {
        allowed ||= ["click", "touchend", "keydown"].includes(window.event?.type);
        if (allowed && utterance.text) said.push(utterance.text), utterance.onstart?.();
    },
}});
"""


@pytest.fixture
def page(new_page):
    page = new_page()
    page.add_init_script(without_newer_apis())
    yield page
    assert page.evaluate("typeof DecompressionStream") == "undefined"


def test_a_game(page, served):
    open_board(page, f"{served}en/play/tictactoe")
    play_to_the_end(page, "tictactoe")
    expect(page.get_by_text("too old")).to_have_count(0)


def test_a_lesson(page, served):
    opened(page, f"{served}en/lesson/tictactoe-tree")
    make_all_guesses(page)
    expect(page.locator(".bx[data-ready] .bx-board").first).to_be_visible()


def test_a_board_in_jupyterlab(in_lab):
    page = in_lab("from boxgames_core import *", "play(TicTacToe())")
    settle(page)
    tap(page, "5")
    expect(page.locator('[data-spot][aria-label*="free"]')).to_have_count(7)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("en/", "too old"),
        ("de/play/upturn", "zu alt"),
        ("en/lesson/tictactoe-tree", "too old"),
    ],
)
def test_a_browser_that_is_older_still_is_told_so(page, served, path, words):
    page.add_init_script("delete window.HTMLDialogElement")
    page.goto(served + path)
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_in_viewport()


def test_what_was_not_spoken_is_spoken_at_the_first_touch(page, served):
    page.add_init_script(SPEECH_OF_IOS + 'localStorage.setItem("boxgames.easy", "on")')
    open_board(page, f"{served}en/play/solitaire")
    assert page.evaluate("said") == []
    page.locator(".bx-players").click()
    assert "Your turn" in " ".join(page.evaluate("said"))


def test_the_tap_that_switches_reading_aloud_on_lets_the_answer_be_spoken(page, served):
    page.add_init_script(SPEECH_OF_IOS)
    open_board(page, f"{served}en/play/solitaire")
    press(page, "menu", "easy=on", "close")
    tap(page, "d2")
    assert page.evaluate("said")
