"""School Wi-Fi: whatever happens to the line, the server or the tablet, each tap counts once."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import open_board, press, settle, table_in_hand, tap
from tests.relay import Relay
from tests.serving import until

HIDE = (
    """hidden => Object.defineProperty(document, "hidden", { value: hidden, configurable: true })"""
)


@pytest.fixture
def wifi(server):
    with Relay(server.url, delay=0.15) as relay:
        yield relay


def moves(page):
    return [str(move) for move in table_in_hand(page, "solitaire").record.moves]


def touch(page, *spots):
    for spot in spots:
        page.locator(f'[data-spot="{spot}"]').click()


def picked_up(page):
    return page.locator('[data-marks~="selected"]')


@pytest.mark.parametrize(
    "trouble",
    [Relay.cut, Relay.drop, lambda relay: relay.drop("down")],
    ids=["cut", "dropped", "only the answers dropped"],
)
def test_taps_during_an_outage_show_as_taken_and_count_once(page, wifi, trouble):
    open_board(page, f"{wifi.url}en/play/solitaire")
    page.evaluate("window.neverReloaded = true")
    trouble(wifi)
    touch(page, "d2", "d2", "d4", "b3", "b3", "b3")  # with the second taps of impatience
    assert page.locator("[data-taken]").count() == 3
    expect(page.locator(".bx-notice")).to_contain_text("connection is gone")
    wifi.mend()
    settle(page)
    assert moves(page) == ["d2-d4"] and page.evaluate("neverReloaded")
    expect(picked_up(page)).to_have_attribute("data-spot", "b3")
    expect(page.locator("[data-taken], .bx-notice:not(:empty)")).to_have_count(0)


def test_the_computers_move_arrives_although_the_line_died_while_it_thought(page, wifi):
    page.goto(f"{wifi.url}en/play/tictactoe")
    settle(page)
    touch(page, "5")
    page.locator('.bx:not([data-asking]) [data-state="waiting"]').wait_for()
    wifi.drop()
    wifi.mend()
    settle(page)
    assert table_in_hand(page, "tictactoe").record.length == 2


def test_a_line_so_slow_that_every_answer_is_overdue_still_carries_a_game(page, server):
    with Relay(server.url, delay=1.5, bits=150_000) as relay:
        tap(open_board(page, f"{relay.url}en/play/solitaire"), "d2", "d4")
        assert moves(page) == ["d2-d4"]


def test_a_restarted_server_takes_over_the_peg_in_hand_and_the_tap_it_missed(page, serve):
    server = serve()
    tap(open_board(page, f"{server.url}en/play/solitaire"), "d2", "d4", "b3")
    server.process.kill()
    touch(page, "d3")
    server.start()
    settle(page)
    assert moves(page) == ["d2-d4", "b3-d3"]


def test_a_sleeping_tablet_loses_its_box_but_not_its_level(page, serve):
    server = serve("--idle", 2)
    press(open_board(page, f"{server.url}en/learn/tictactoe"), "level fork")
    page.evaluate(HIDE, True)
    until(lambda: server.health()["playing"] == 0)
    page.evaluate(HIDE, False)
    tap(page, "7")
    expect(page.locator('[data-tone="good"]')).to_be_visible()
    assert page.evaluate("localStorage['boxgames.done.tictactoe.fork']") == "1"
    assert "Traceback" not in server.output


def test_past_the_limit_a_visitor_waits_until_a_tab_is_closed(new_page, serve):
    server = serve("--players", 1, base="/a/b/")
    first, second = open_board(new_page(), f"{server.url}en/play/solitaire"), new_page()
    second.goto(f"{server.url}de/play/tictactoe")
    expect(second.locator(".bx-notice")).to_contain_text("alle Plätze besetzt")
    expect(second.locator(".bx-still .bx-board")).to_be_visible()
    first.goto("about:blank")
    settle(second)
    expect(second.locator(".bx-notice")).to_be_empty()


def test_a_first_visit_to_a_board_is_at_most_100_kilobytes(page, server):
    with Relay(server.url) as relay:
        open_board(page, f"{relay.url}en/play/backgammon")
        assert 20_000 < sum(relay.bytes.values()) <= 100_000


def test_a_game_that_was_put_aside_opens_whole(page, served):
    tap(open_board(page, f"{served}en/play/solitaire"), "d2", "d4")
    [slot] = page.evaluate("[localStorage['boxgames.current.solitaire']]")
    press(page, "new", "start")
    for reload in (False, True):
        if reload:
            press(page, "new", "start")
            page.reload()
            settle(page)
        assert moves(page) == []
        press(page, "menu", "open", f"open {slot}")
        assert moves(page) == ["d2-d4"]


def test_quick_steps_through_a_review_all_count(page, wifi):
    tap(open_board(page, f"{wifi.url}en/play/solitaire"), "d2", "d4", "b3", "d3")
    press(page, "menu", "review", "next", "next")
    wifi.drop()
    for _ in range(2):
        page.locator('[data-do="previous"]').click()
    wifi.mend()
    settle(page)
    expect(page.locator('[data-do="previous"]')).to_be_disabled()


def test_a_board_in_jupyterlab_sends_a_lost_tap_again(in_lab, page):
    page.add_init_script(
        """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) {
            if (window.lose && new TextDecoder().decode(data).includes('"touch"')) lose = false;
            else send.call(this, data);
        }"""
    )
    settle(in_lab("from boxgames_core import *", "play(Solitaire())"))
    page.evaluate("window.lose = true")
    touch(page, "d2", "d4")
    expect(page.locator('[data-do="undo"]')).to_be_enabled()
    assert not page.evaluate("lose")
