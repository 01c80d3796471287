"""Every game and course in Chromium."""

import pytest
from playwright.sync_api import expect

from boxgames_core import Upturn
from boxgames_core.games import GAMES
from boxgames_core.records.links import position_link
from tests.browser import playing
from tests.browser.playing import open_board, press, settle, table_in_hand, tap

every_game = pytest.mark.parametrize("game", GAMES)
SIZES = [(360, 740), (820, 1180), (1180, 820), (1920, 1080)]


def assert_fits(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator(".bx[data-ready] .bx-board").bounding_box()["width"] > 280


@every_game
def test_a_game_from_the_front_page_to_its_end(page, served, game):
    page.add_init_script('localStorage.setItem("boxgames.pace", "fast")')
    page.goto(served)
    page.locator(f'a[href$="/en/play/{game}"]').first.click()
    settle(page)
    assert_fits(page)
    page.set_viewport_size({"width": 820, "height": 600})
    points = playing.play_to_the_end(page, game).points
    press(page, "again")
    table = table_in_hand(page, game)
    assert not table.position.outcome() and table.points == points


@every_game
def test_a_course_from_start_to_finish(new_page, served, game):
    page = new_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    playing.finish_course(open_board(page, f"{served}de/learn/{game}"), game)
    press(page, "first-game")
    assert page.url.endswith(f"/de/play/{game}")
    page.goto(f"{served}de/")
    expect(page.get_by_text("Alle Aufgaben geschafft!")).to_have_count(1)


def test_a_game_in_jupyterlab(in_lab):
    page = in_lab("from boxgames_core import *", "Solitaire()", "play(TicTacToe())")
    settle(page)
    expect(page.locator(".jp-RenderedSVG img")).to_have_count(1)
    while playing.state(page) != "over":
        page.locator('[data-spot][aria-label*="free"]').first.click()
        settle(page)
    expect(page.locator('[data-do="again"]')).to_be_visible()


def test_a_game_by_keyboard_alone(page, served):
    open_board(page, f"{served}en/play/solitaire#position=....o...ooo.....o......o.........")

    def focused():
        return page.evaluate("document.activeElement.dataset.spot")

    def walk_to(hole):
        while (here := focused()) != hole:
            sideways = here[0] != hole[0] and here[1] in "345"
            if sideways:
                page.keyboard.press("ArrowRight" if here[0] < hole[0] else "ArrowLeft")
            else:
                row = hole[1] if here[0] == hole[0] else "4"
                page.keyboard.press("ArrowDown" if here[1] < row else "ArrowUp")
            assert focused() != here

    while not focused():
        page.keyboard.press("Tab")
    while not (position := table_in_hand(page, "solitaire").position).outcome():
        for hole in str(GAMES["solitaire"].coach.advise(position)[0].move).split("-"):
            walk_to(hole)
            page.keyboard.press("Enter")
            settle(page)
            assert focused() == hole
    expect(page.get_by_role("status").last).to_contain_text("You win!")
    page.keyboard.press("Control+z")
    settle(page)
    assert playing.state(page) == "active"


def test_drag_by_mouse_and_by_finger_and_pieces_slide(new_page, served):
    page = open_board(new_page(has_touch=True), f"{served}en/play/solitaire")

    def middle(spot):
        box = page.locator(f'[data-spot="{spot}"]').bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    page.mouse.move(**middle("d2"))
    page.mouse.down()
    page.mouse.move(**middle("d4"), steps=3)
    expect(page.locator('[data-marks~="target"]')).to_have_attribute("data-spot", "d4")
    page.mouse.up()
    settle(page)
    finger = page.context.new_cdp_session(page)
    for kind, spots in ("Start", ["b3"]), ("Move", ["c3"]), ("Move", ["d3"]), ("End", []):
        points = [middle(spot) for spot in spots]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator('[data-spot="d3"]')).to_have_attribute("data-marks", "last")
    assert [*map(str, table_in_hand(page, "solitaire").record.moves)] == ["d2-d4", "b3-d3"]

    count_slides = """() => {
        const animate = Element.prototype.animate;
        window.slides = 0;
        Element.prototype.animate = function (...all) { slides++; return animate.apply(this, all) };
    }"""
    page.evaluate(count_slides)
    press(page, "undo")
    slides = page.evaluate("slides")
    page.emulate_media(reduced_motion="reduce")
    press(page, "undo")
    assert 0 < slides == page.evaluate("slides")


def test_a_refusal_is_announced_and_the_language_switches_in_mid_game(new_page, served):
    page = open_board(new_page(locale="de-DE"), f"{served}de/play/tictactoe")
    tap(page, "5", "5")
    expect(page.get_by_role("status").last).to_contain_text("Auf Feld 5 liegt schon ein Stein")
    press(page, "language")
    expect(page.locator(".bx-note")).to_contain_text("already a stone on field 5")
    assert page.url.endswith("/en/play/tictactoe")
    assert page.evaluate("document.documentElement.lang") == "en"


def test_a_rack_of_seventy_tiles_stays_usable_on_a_phone(page, served):
    numbers = [n for n in range(1, 100) if n % 5 and n not in (18, 38, 53)]
    rack = " ".join(map(str, numbers[3:73]))
    position = Upturn.arrange(row="1 2", racks=[rack, "3 99"])
    open_board(page, f"{served}en/play/upturn{position_link(position)}")
    assert_fits(page)
    page.set_viewport_size({"width": 360, "height": 740})
    last = str(numbers[72])
    page.wait_for_function(
        "() => document.querySelector('.bx-board > svg').viewBox.baseVal.height > 1000"
    )
    expect(page.locator(f'[data-spot="{last}"]')).to_be_in_viewport(ratio=1)
    tap(page, *GAMES["upturn"].board(position.view(0)).gestures(position.read_move(last)))
    assert str(table_in_hand(page, "upturn").record.moves[0]) == last


FAKE_VOICE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
Object.defineProperty(window, "speechSynthesis", {value: {
    getVoices: () => [{lang: "de-DE", localService: true}, {lang: "en-GB", localService: false}],
    cancel() {},
    speak: (utterance) => said.push(utterance.text),
}});
"""


def test_among_several_people_the_loudspeaker_names_a_move_only_once_it_is_made(page, served):
    page.add_init_script(FAKE_VOICE)
    start = Upturn.arrange("20 40", ["44 51 52", "86 87"])
    open_board(page, f"{served}de/play/upturn{position_link(start)}")
    press(page, "new", "seat1=person", "play-on", "unveil")
    tap(page, "44")
    press(page, "easy")
    close = page.locator('[data-do="!close 44"]')
    name = close.text_content().strip()
    close.dispatch_event("pointerdown")
    assert "Tipp" in page.evaluate("said") and name not in page.evaluate("said")
    press(page, "!close 44")
    assert name in page.evaluate("said")


def test_reading_aloud_needs_a_voice_of_the_device_and_is_automatic_for_non_readers(page, served):
    page.add_init_script(FAKE_VOICE)
    open_board(page, f"{served}de/play/tictactoe")
    assert page.evaluate("said") == []
    press(page, "easy")
    assert {"Du bist dran", "Tipp"} <= set(page.evaluate("said.splice(0)"))
    tap(page, "5", "5")
    assert any("liegt schon ein Stein" in line for line in page.evaluate("said.splice(0)"))
    press(page, "undo", "menu", "pace=slow")
    assert {"Zurück", "Menü", "langsam"} <= set(page.evaluate("said.splice(0)"))
    press(page, "close", "quiet", "language", "easy")
    expect(page.locator(".bx-notice")).to_contain_text("no voice")
