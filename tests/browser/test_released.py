"""What tests/released can check only in a browser."""

from playwright.sync_api import expect

from tests.browser.playing import settle, table_in_hand
from tests.released.samples import BROWSER, GAMES, copy_notebooks


def test_a_visitor_of_the_release_finds_language_progress_and_games(page, served):
    storage = BROWSER["localStorage"]
    page.goto(f"{served}en")
    page.evaluate("entries => { Object.assign(localStorage, entries) }", storage)
    page.goto(served)
    expect(page.locator("html")).to_have_attribute("lang", "de")
    solved = sum(key.startswith("boxgames.done.") for key in storage)
    expect(page.locator("[data-level].done")).to_have_count(solved)
    for game in GAMES:
        page.goto(f"{served}de/play/{game}")
        settle(page)
        left = BROWSER["tables"][storage[f"boxgames.current.{game}"]]
        assert table_in_hand(page, game).position.to_text() == left["position"]


def test_a_copy_of_the_releases_notebooks_is_served(page, serve, tmp_path):
    server = serve("--pupils", 0, "--notebooks", copy_notebooks(tmp_path))
    page.goto(f"{server.url}de/lesson/tictactoe-tree")
    guess = page.locator(".bxl-guess").first
    guess.locator(".bxl-choices button").first.click()
    expect(guess).to_contain_class("bxl-guessed")
    expect(page.locator(".bxl-figure img").first).to_be_visible()
