"""Games from outside: an installed package on the served site, and a class in a notebook."""

from playwright.sync_api import expect

from tests.browser.conftest import INSECURE_HOST
from tests.browser.playing import offers, open_board, press, settle, state, tap
from tests.homemade import NIM_CELL
from tests.installing import seeing


def follow_the_hints(page, touch):
    while state(page) == "active":
        press(page, "hint", "hint")
        best = page.locator('[data-tone="hint"] p').first.inner_text()
        touch(page, best.rpartition(" ")[2].removesuffix("."))


def learn_and_play_chomp(page, front):
    page.add_init_script('try { localStorage.setItem("boxgames.pace", "fast") } catch {}')
    page.goto(front)
    card = page.get_by_role("region", name="Schokobiss")
    expect(card).to_contain_text("Lass das schimmlige Stück übrig.")
    card.locator('a[href*="/learn/chomp"]').click()
    settle(page)
    tap(page, "e3")
    expect(page.locator('[data-tone="wrong"]')).to_contain_text("unten links")
    press(page, "retry", "!d2", "next")
    tap(page, "c2")
    expect(page.locator('[data-tone="wrong"]')).to_contain_text("c2 ist schon gegessen.")
    press(page, "!b1", "next", "answer0", "next", "first-game")
    follow_the_hints(page, tap)
    expect(page.locator(".bx-page[data-won]")).to_be_visible()
    page.locator('a[data-key="home"]').click()
    expect(card.locator('[data-state="all"]')).to_be_visible()


def test_an_installed_game_is_learnt_played_and_kept(page, serve, fifth_game):
    server = serve(env=seeing(fifth_game))
    url = server.url.replace("127.0.0.1", INSECURE_HOST)
    learn_and_play_chomp(page, f"{url}de/")
    open_board(page, f"{url}en/play/chomp")
    assert offers(page, "again")
    assert "Traceback" not in server.output and "left out" not in server.output


def test_a_class_in_a_notebook_has_a_board_even_when_it_is_defined_again(in_lab, page):
    page.set_viewport_size({"width": 1180, "height": 1800})  # clear of JupyterLab's own notices
    first_use = "from boxgames_core import advise, play\nadvise(Nim());"
    in_lab(NIM_CELL, first_use, NIM_CELL.replace("(1, 2, 3)", "(1, 2)"), "play(Nim())")
    settle(page)
    expect(page.locator(".bx-buttons button")).to_have_text(["1", "2"])
    follow_the_hints(page, lambda page, move: press(page, f"!{move}"))
    expect(page.locator(".bx-page[data-won]")).to_be_visible()
