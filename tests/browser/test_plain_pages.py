"""The front page and the rule pages in Chromium, under `boxgames serve`."""

from playwright.sync_api import expect

from boxgames_core.games import GAMES

VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
Object.defineProperty(window, "speechSynthesis", {value: {
    getVoices: () => [{lang: "de_DE", localService: true}, {lang: "en-GB", localService: false}],
    cancel() {},
    speak: (utterance) => said.push(utterance.text),
}});
"""
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button")]
    .map((target) => target.closest(".lessons li") ?? target)
    .filter((target) => {
        const {width, height} = target.getBoundingClientRect();
        return width && Math.min(width, height) < 43.9;
    })
    .map((target) => target.outerHTML.slice(0, 100))"""


def test_the_language_is_the_browsers_until_one_is_chosen(new_page, served):
    page = new_page(locale="de-AT")
    page.goto(served)
    expect(page.locator("h1")).to_have_text("Komm, spiel mit!")
    page.goto(f"{served}de/rules/upturn#up.joker")
    page.locator('a[hreflang="en"]').click()
    expect(page).to_have_url(f"{served}en/rules/upturn#up.joker")
    expect(page.locator(":target")).to_be_in_viewport()
    page.goto(served)
    expect(page.locator("h1")).to_have_text("Come and play!")


def test_the_front_page_works_with_storage_blocked(new_page, served):
    page = new_page(locale="xx")
    page.add_init_script('Object.defineProperty(window, "localStorage", {get() { throw Error() }})')
    page.goto(served)
    page.get_by_role("link", name="Deutsch").click()
    expect(page.locator("h1")).to_have_text("Komm, spiel mit!")


def test_progress_shows_and_a_reset_asks_first_and_keeps_saved_games(page, served):
    levels = GAMES["solitaire"].course.levels
    keys = [f"done.solitaire.{level.name}" for level in levels[:2]] + ["game.solitaire.1"]
    page.goto(f"{served}en/")
    page.evaluate("keys => keys.forEach(key => localStorage.setItem(`boxgames.${key}`, 1))", keys)
    page.reload()
    progress = page.get_by_role("region", name="Peg solitaire").locator(".progress")
    for answer in "No, keep it", "Yes, reset":
        expect(progress).to_have_text(f"2 of {len(levels)} levels done")
        page.get_by_role("button", name="Reset progress").click()
        page.get_by_role("button", name=answer).click()
    expect(progress).to_have_text(f"Learn it in {len(levels)} short levels")
    assert page.evaluate("Object.keys(localStorage)") == ["boxgames.game.solitaire.1"]


def test_a_rule_is_read_aloud_only_by_a_voice_of_the_device(page, served):
    page.add_init_script(VOICES)
    rule = GAMES["tictactoe"].course.rule("ttt.three")
    page.goto(f"{served}de/rules/tictactoe")
    page.locator('[id="ttt.three"]').get_by_role("button", name="Vorlesen").click()
    assert page.evaluate("said") == [rule.title.say("de"), rule.statement.say("de")]
    page.goto(f"{served}en/rules/tictactoe")
    expect(page.locator(".speak:visible")).to_have_count(0)


def test_pages_fit_every_screen_with_targets_for_fingers(page, served):
    page.add_init_script(VOICES)
    for path in "de/", "de/rules/backgammon", "de/guide/upturn", "de/teachers":
        page.goto(served + path)
        for width in 360, 600, 820, 1180, 1920:
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
            assert page.evaluate(SMALL_TARGETS) == [], (path, width)
