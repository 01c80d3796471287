"""A tournament from the projector's menu to its final standings."""

from playwright.sync_api import expect

from tests.browser.playing import settle


def test_two_phones_play_a_tournament_and_the_projector_follows(serve, new_page):
    server = serve("--pupils=0")
    projector = new_page(viewport={"width": 1280, "height": 720})
    projector.goto(server.url + "en/class")
    code = projector.locator("[data-class-code]").first.get_attribute("data-class-code")
    phones = {}
    for name in ("Ada", "Ben"):
        phone = phones[name] = new_page(viewport={"width": 390, "height": 844})
        phone.goto(f"{server.url}join/{code}")
        phone.fill("input[name=name]", name)
        phone.keyboard.press("Enter")
        expect(phone.locator(".class-waiting")).to_be_visible()

    projector.locator(".class-bar [data-open=send]").click()
    projector.get_by_text("Tic-tac-toe").click()
    projector.get_by_role("button", name="Set up a tournament").click()
    expect(projector.get_by_text("2 players are ready")).to_be_visible()
    for label in ("Show the names", "300 s", "Start"):
        projector.locator("main").get_by_role("button", name=label).click()
    projector.locator(".cup-game").click()
    first, second = (projector.locator(".cup-large .cup-players span span").nth(n) for n in (0, 1))
    order = [first.inner_text(), second.inner_text()]
    expect(phones[order[0]].locator(".cup-strip")).to_contain_text(f"against {order[1]}Your time")

    for count, spot in enumerate("14253"):
        settle(phone := phones[order[count % 2]])
        phone.locator(f'[data-spot="{spot}"]').click()
    expect(phones[order[0]].get_by_text(f"You won against {order[1]}!")).to_be_visible()
    projector.get_by_text("End the tournament").click()
    projector.get_by_role("button", name="Show the final standings").click()
    expect(projector.locator(".cup-final li").first).to_have_text(f"1.{order[0]}1")
    expect(projector.locator(".cup-luck")).to_contain_text("won 1 of 1")
    with projector.expect_download() as download:
        projector.locator("a[data-games]").click()
    assert "Game: tictactoe" in download.value.path().read_text("utf-16")
