"""What the browser keeps, and how games get in and out."""

from playwright.sync_api import expect

from boxgames_core import Record
from tests.browser.playing import open_board, press, settle, table_in_hand, tap


def moves(page):
    return [str(move) for move in table_in_hand(page, "solitaire").record.moves]


def test_two_tabs_that_move_at_the_same_time_keep_both_games(page, served):
    address = f"{served}en/play/solitaire"
    page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    tap(open_board(page, address), "d2", "d4")
    other = open_board(page.context.new_page(), address)
    tap(other, "b3", "d3")
    tap(page, "f3", "d3")
    for tab, last in (other, "b3-d3"), (page, "f3-d3"):
        tab.reload()
        settle(tab)
        assert moves(tab) == ["d2-d4", last]
    kept = page.evaluate("Object.entries(localStorage).filter(([k]) => k.includes('.game.'))")
    assert sorted("b3-d3" in text for _, text in kept) == [False, True]


def test_a_tab_with_a_course_goes_on_to_the_game_that_another_tab_plays(page, served):
    tap(open_board(page, f"{served}en/play/solitaire"), "d2", "d4")
    course = open_board(page.context.new_page(), f"{served}en/learn/solitaire")
    tap(page, "b3", "d3")
    press(page, "new", "start")
    tap(page, "f4", "d4")
    course.bring_to_front()
    course.wait_for_timeout(500)
    press(course, "menu", "play")
    assert moves(course) == ["f4-d4"]


def test_with_storage_blocked_play_works_and_even_survives_a_reload(page, served):
    page.add_init_script("""
        for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {get() { throw new DOMException("blocked") }});
    """)
    open_board(page, f"{served}en/play/solitaire")
    expect(page.locator(".bx-notice")).to_contain_text("stores nothing")
    tap(page, "d2", "d4")
    page.reload()
    expect(page.locator('[data-spot="d4"]')).to_have_attribute("data-marks", "last")


def test_an_unreadable_game_is_reported_and_never_overwritten(page, served):
    page.goto(served)
    page.evaluate("""() => {
        localStorage["boxgames.current.solitaire"] = "game.solitaire.old";
        localStorage["boxgames.game.solitaire.old"] = "{broken";
    }""")
    open_board(page, f"{served}en/play/solitaire")
    expect(page.locator(".bx-note")).to_contain_text("It is kept")
    tap(page, "d2", "d4")
    assert page.evaluate('localStorage["boxgames.game.solitaire.old"]') == "{broken"


def test_download_upload_and_links(page, new_page, served, tmp_path):
    tap(open_board(page, f"{served}en/play/solitaire"), "d2", "d4")
    press(page, "menu", "share")
    expect(page.locator(".bx-qr")).to_have_count(2)
    link = page.locator('[data-copy="game"]').input_value()
    with page.expect_download() as download:
        page.locator("a[download]").click()
    record = Record.load(download.value.path())
    assert moves(open_board(new_page(), link)) == ["d2-d4"] == [*map(str, record.moves)]

    name, path = "<img src=x onerror=alert(1)>", tmp_path / "game.txt"
    path.write_text(Record(record.start, [name]).play("f4-d4").to_text(), encoding="utf-16")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "menu", "open")
    page.locator("[data-upload]").set_input_files(path)
    expect(page.locator(".bx-players")).to_contain_text(name)
    assert moves(page) == ["f4-d4"] and page.locator(".bx img").count() == 0

    path.write_bytes(b" " * 2_000_001)
    press(page, "menu", "open")
    page.locator("[data-upload]").set_input_files(path)
    expect(page.locator(".bx-notice")).to_contain_text("at most 2 MB")
