"""What children do to a board: tap twice, reload, go back, open a second tab."""

from random import Random

import pytest
from playwright.sync_api import expect

from boxgames_core import Backgammon, Record, TicTacToe, Upturn, bots
from boxgames_core.games import GAMES
from boxgames_core.records.links import game_link, position_link
from boxgames_core.table.saved import read_table, write_table
from boxgames_core.table.table import PERSON, Table
from tests.browser.playing import offers, open_board, press, settle, table_in_hand, tap
from tests.driving import SHORT, choices


def seated(page, url, start, **options):
    table = Table(Record(start), (PERSON,) * start.players, seed=1, **options)
    slot = f"game.{start.game}.1"
    page.goto(url)
    page.evaluate(
        "all => Object.entries(all).forEach(([key, text]) => (localStorage[key] = text))",
        {f"boxgames.{slot}": write_table(table), f"boxgames.current.{start.game}": slot},
    )
    return open_board(page, f"{url}en/play/{start.game}")


def middle(page, selector):
    box = page.locator(selector).last.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, selector):
    """The second tap comes when the first has just been answered, which is the worst time."""
    expect(page.locator(".bx-shield")).to_have_count(0)
    place = middle(page, selector)
    for _ in range(2):
        page.mouse.click(*place)
        page.wait_for_function("() => !document.querySelector('[data-asking]')")
    settle(page)


@pytest.mark.parametrize("game", GAMES)
def test_a_seeded_mix_of_mishaps_against_a_list(page, serve, game):
    rng, server, moves, finished = Random(1), serve("--pupils", 0), [], []
    tabs = [seated(page, server.url, SHORT[game], open_secrets=True)]
    acts = [
        "move",
        "move",
        "double tap",
        "double tap",
        "undo",
        "undo twice",
        "reload",
        "tab",
        "back",
    ] * 3
    for act in rng.sample([*acts, "restart"], len(acts) + 1):
        tab, table = tabs[0], table_in_hand(tabs[0], game)
        if act in ("move", "double tap") and table.position.outcome():
            double_tap(tab, '[data-do="again"]')
            moves, finished = [], [*finished, moves]
            tabs = [tab]  # another one stays with the finished game
        elif act in ("move", "double tap", "restart") and not table.position.outcome():
            view = table.movers_view()
            move = bots.eager(view, view.legal_moves(), rng)
            *first, last = table.game.board(view).gestures(move)
            tap(tab, *first)
            if act == "restart":
                server.process.kill()
                server.start()
                # Here no tab is hidden. One that came back amid a move would keep a spare copy.
                for other in (each for each in page.context.pages if each is not tab):
                    other.reload()
                    settle(other)
            if act == "double tap" and game != "solitaire":  # there it picks the peg up again
                double_tap(tab, f'[data-do="{last}"], [data-spot="{last}"]')
            else:
                tap(tab, last)
            moves.append(str(move))
        elif act.startswith("undo") and offers(tab, "undo"):
            double_tap(tab, '[data-do="undo"]') if act == "undo twice" else press(tab, "undo")
            moves.pop()
        elif act == "tab":
            tabs = tabs[::-1] if tabs[1:] else [open_board(page.context.new_page(), tab.url), tab]
            tabs[0].bring_to_front()
        elif act == "back":
            tab.locator('a[data-key="home"]').click()
            tab.wait_for_url(f"{server.url}en/")
            tab.go_back()
        else:
            tab.reload()
        settle(tabs[0])
        tabs[0].wait_for_timeout(100)
        settle(tabs[0])
        assert choices(table_in_hand(tabs[0], game).record) == moves, act
    kept = page.evaluate("Object.entries(localStorage).filter(([k]) => k.includes('.game.'))")
    assert sorted(choices(read_table(text).record) for _, text in kept) == sorted(
        [*finished, moves]
    )


def test_a_double_tap_answers_no_dialog_and_lifts_no_curtain(new_page, served):
    page = new_page(viewport={"width": 360, "height": 640})
    seated(page, served, Upturn.arrange("20 40", ["41 42", "86 87", "91 92"]))
    press(page, "unveil")
    double_tap(page, '[data-do="new"]')
    expect(page.locator("dialog")).to_contain_text("Who plays")
    press(page, "close")
    tap(page, "41")
    double_tap(page, '[data-spot="row"]')
    double_tap(page, '[data-do="call"]')
    assert offers(page, "unveil") and table_in_hand(page, "upturn").called == {0}


def test_a_review_survives_a_reload_and_back_leads_to_the_page_before(page, served):
    record = Record(TicTacToe.from_text("XX./O../O..")).play(9).play(5).play(3)
    press(open_board(page, f"{served}en/play/tictactoe{game_link(record)}"), "next")
    page.reload()
    expect(page.locator(".bx-prompt")).to_contain_text("Move 2 of 3")
    press(page, "menu", "learn")
    page.go_back()
    expect(page.locator(".bx-prompt")).to_contain_text("Move 2 of 3")


def test_a_reset_reaches_an_open_course(page, served):
    tap(open_board(page, f"{served}en/learn/tictactoe"), "3")
    expect(page.locator(".bx-is-done")).to_have_count(1)
    front = page.context.new_page()
    front.goto(f"{served}en/")
    front.locator('[data-open="reset"]').click()
    front.locator("[data-reset]").click()
    page.bring_to_front()
    expect(page.locator(".bx-is-done")).to_have_count(0)
    press(page, "next")
    assert not page.evaluate("localStorage['boxgames.done.tictactoe.place']")


def test_on_a_phone_a_near_miss_takes_the_point_beside_it(new_page, served):
    page = new_page(viewport={"width": 360, "height": 640})
    open_board(page, f"{served}en/play/backgammon{position_link(Backgammon().play('3-1'))}")
    (x, y), (beside, _) = middle(page, '[data-spot="8"]'), middle(page, '[data-spot="9"]')
    page.mouse.click(x + 0.7 * (beside - x), y)
    expect(page.locator('[data-marks~="selected"]')).to_have_attribute("data-spot", "8")


def test_a_worksheet_has_a_way_back_that_is_not_printed(page, served):
    page.goto(f"{served}de/worksheet/doubling-cube")
    page.emulate_media(media="print")
    expect(page.locator("nav")).to_be_hidden()
    page.emulate_media(media="screen")
    page.get_by_role("link", name="Für Lehrkräfte").click()
    assert page.url == f"{served}de/teachers"


def test_a_half_played_turn_outlasts_a_reload(page, served):
    open_board(page, f"{served}en/play/backgammon{position_link(Backgammon().play('3-1'))}")
    tap(page, "8", "5")
    page.reload()
    settle(page)
    tap(page, "6", "5", "!done")
    assert choices(table_in_hand(page, "backgammon").record)[0] == "8/5 6/5"
