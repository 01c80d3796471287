"""An invitation between real browsers. tests/server/tables has the rest."""

from playwright.sync_api import expect

from boxgames_core.table.saved import read_table
from tests.browser import playing
from tests.browser.conftest import INSECURE_HOST
from tests.relay import Relay


def tap(page, field):
    page.locator('.bx:not([data-asking]) [data-state="active"]').wait_for()
    page.locator(f'[data-spot="{field}"]').click()


def test_two_devices_play_through_a_reload_and_a_killed_server(new_page, serve):
    server = serve("--pupils", 0, base="/games/")
    ada, ben = new_page(), new_page(locale="de-DE", viewport={"width": 390, "height": 844})
    url = server.url.replace("127.0.0.1", INSECURE_HOST)
    playing.open_board(ada, f"{url}en/play/tictactoe").click('[data-do="invite"]')
    link = ada.get_attribute("[data-invitation]", "data-invitation")
    assert link.startswith(f"{url}table/")
    with Relay(link) as relay:
        ben.goto(relay.url)
        expect(ada.locator("dialog")).to_have_count(0)
        tap(ada, 1)
        tap(ben, 4)
        tap(ada, 2)
        ben.reload()
        ben.locator('[data-state="active"][lang="de"]').wait_for()
        relay.drop("down")  # Ben's move is stored, but he hears nothing of it, and taps on.
        ben.click('[data-spot="5"]')
        ben.click('[data-spot="6"]')
        tap(ada, 7)
        ada.locator('.bx:not([data-asking]) [data-state="waiting"]').wait_for()
        server.kill()
        server.start()
        relay.mend()
        tap(ben, 9)
        tap(ada, 3)
        for page in ada, ben:
            page.locator('[data-state="over"] [data-do="again"]').wait_for()
            saved = (text for text in page.evaluate("Object.values(localStorage)") if "{" in text)
            games = ["".join(map(str, read_table(text).record.moves)) for text in saved]
            assert [game for game in games if game] == ["1425793"]


def test_the_link_is_copied_and_a_name_is_typed(new_page, serve):
    ada = new_page(viewport={"width": 360, "height": 640}, permissions=["clipboard-read"])
    playing.open_board(ada, serve("--pupils", 0).url + "en/play/upturn").click('[data-do="invite"]')
    link = ada.text_content("[data-invitation]")
    ada.click("[data-copies]")
    expect(ada.locator(".bx-notice", has_text="opied")).to_be_visible()
    assert ada.evaluate("navigator.clipboard.readText()") == link
    ben = new_page()
    ben.goto(link)
    ben.click('[data-do="table"]')
    ben.fill("input[name=name]", "Ben")
    ben.press("input[name=name]", "Enter")
    expect(ada.locator(".bx-players")).to_contain_text("Ben")
