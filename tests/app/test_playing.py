"""A game at the table, driven through the messages that a browser sends."""

from random import Random

import pytest

from boxgames_core import CHANCE, Backgammon, Record, Solitaire, Upturn, bots
from boxgames_core.app.screens.screen import CALL_TIME
from boxgames_core.games import GAMES
from boxgames_core.records.links import game_link, position_link
from tests.driving import Visit, at

every_game = pytest.mark.parametrize("game", GAMES)


def tictactoe(text, *seats, **options):
    return at(GAMES["tictactoe"].position.from_text(text), *seats, **options)


def play_out(visit, rng):
    while not visit.position.outcome():
        if visit.table.silent():
            visit.press("call")
        else:
            view = visit.table.movers_view()
            visit.make(bots.eager(view, view.legal_moves(), rng))
    return visit


@every_game
def test_a_game_by_taps_then_its_review_then_another(game):
    short = Backgammon.arrange({13: 2, 8: 2, 6: 2}, {20: 1, 8: 2, 6: 3})
    link = position_link(short) if game == "backgammon" else ""
    visit = play_out(Visit(f"de/play/{game}{link}"), Random(3))
    record, points = visit.table.record, visit.table.points
    assert visit.page.state == "over" and visit.page.headline and visit.page.prompt
    visit.press("review")
    assert "bx-chart" in visit.state["html"]
    while visit.can("next"):
        visit.press("next")
    assert visit.position == record.position
    visit.press("resume", "again")
    assert not visit.position.outcome() and visit.table.points == points


def test_a_refused_move_says_why_keeps_the_turn_and_leads_to_its_rule_and_level():
    visit = tictactoe("X../.O./...").tap("5")
    assert "already a stone on field 5" in visit.note and visit.marked("wrong") == {"5"}
    assert visit.position.to_text() == "X../.O./..." and visit.page.state == "active"
    visit.press("rule")
    assert "/box/en/rules/tictactoe#ttt.place" in visit.state["html"]
    visit.press("close", "practise")
    assert "ttt.place" in visit.box.screen.level.teaches
    assert visit.press("resume").position.to_text() == "X../.O./..."


def test_a_switch_of_language_rewords_what_is_on_the_page():
    visit = tictactoe("X../.O./...").tap("5").press("language")
    assert "Auf Feld 5" in visit.note and visit.stored["language"] == "de"
    assert visit.state["address"].endswith("/de/play/tictactoe")


@pytest.mark.parametrize(("wishes", "language"), [("xx de-CH en", "de"), ("xx", "en"), ("", "en")])
def test_without_an_address_the_browser_chooses_the_language(wishes, language):
    assert Visit("box.ipynb", languages=wishes).state["language"] == language


@every_game
def test_undo_and_redo_and_no_redo_after_a_new_move(game):
    starts = {"upturn": Upturn.arrange(row="20 40", racks=["41 42 43 44", "46 47 48"])}
    starts["backgammon"] = Backgammon().play("3-1")
    visit = at(starts.get(game, GAMES[game].board.usual_start()))
    before, moves = visit.position, visit.position.legal_moves()
    after = visit.make(moves[0], settle=False).position
    assert visit.press("undo").position == before
    assert visit.press("redo", settle=False).position == after
    changed = visit.press("undo").make(moves[1], settle=False).position
    assert not visit.can("redo")
    assert visit.send(do="press", name="redo", settle=False).position == changed


def test_undo_rolls_no_new_dice_and_takes_back_checker_by_checker():
    visit = Visit("en/play/backgammon")
    while len(visit.position.legal_moves()) < 3:
        visit.make(visit.position.legal_moves()[0])
    move, fresh = visit.position.legal_moves()[0], visit.box.screen.board
    visit.tap(*fresh.gestures(move)[:2]).press("undo")
    assert visit.box.screen.board == fresh
    record = visit.make(move).table.record
    assert visit.press("undo").make(move).table.record == record


def test_undo_stops_at_the_last_tile_dealt():
    visit = at(Upturn.arrange(row="20 40", racks=["1 2", "46 47 48"])).make("draw")
    assert len(visit.position.racks[0]) == 3 and not visit.can("undo")


def test_the_score_runs_over_several_games_and_undo_takes_a_win_back():
    visit = tictactoe("XX./OO./...").tap("3")
    assert visit.table.points == (1, 0) and visit.page.won
    assert visit.press("again").tap("3").table.points == (2, 0)
    assert visit.press("undo").table.points == (1, 0)


def test_the_new_game_dialog_seats_players_and_sets_options():
    visit = Visit("en/play/upturn").press("new", "players=3", "seat1=person", "seat2=3", "start")
    assert visit.table.seats == ("person", "person", 3)


def test_real_dice_are_entered_and_not_rolled():
    visit = Visit("en/play/backgammon").press("new", "real_dice=on", "start")
    assert visit.position == Backgammon() and visit.page.state == "active"
    assert visit.make("3-1").position == Backgammon().play("3-1")
    assert visit.press("undo").position.turn == CHANCE


def test_people_sharing_a_device_get_a_curtain():
    position = Upturn.arrange(row="20 40", racks=["41 42 43", "86 87 89"])
    visit = at(position, "person", "person")
    assert visit.page.scene is None
    visit.press("unveil")
    assert 'data-spot="42"' in visit.state["html"] and ">87<" not in visit.state["html"]
    assert visit.make("41").page.scene is None
    visit.press("unveil")
    assert 'data-spot="87"' in visit.state["html"] and ">42<" not in visit.state["html"]


@pytest.mark.parametrize(("calls", "tiles"), [(True, 1), (False, 4)])
def test_the_computer_leaves_time_to_call_and_silence_costs_three_tiles(calls, tiles):
    position = Upturn.arrange(row="20 40", racks=["41 2", "86 87 89"])
    visit = at(position, "person", 3, stored={"pace": "fast"}).make("41")
    assert visit.box.job().delay == CALL_TIME
    visit.press("call") if calls else visit.run_job()
    assert len(visit.position.racks[0]) == tiles
    assert ("penalty 0" in map(str, visit.table.record.moves)) != calls


def test_a_hint_is_a_nudge_and_then_the_move():
    visit = tictactoe("XX./OO./...").press("hint")
    assert visit.note and not visit.page.scene.arrows
    assert visit.press("hint").page.scene.arrows == [("3", "3")]


def test_the_tutor_speaks_up_about_a_mistake_only_and_lets_one_retry():
    visit = tictactoe("X.X/.O./...", stored={"tutor": "on"}).tap("7")
    assert visit.page.state == "paused" and visit.marked("last") == {"7"}
    assert Visit("en/play/tictactoe", dict(visit.stored)).position.to_text() == "X.X/.O./..."
    assert visit.press("retry").position.to_text() == "X.X/.O./..."
    assert not visit.tap("2").can("retry") and visit.position.fields.count("X") == 3


def test_a_lost_puzzle_shows_the_jump_that_lost_it_and_goes_back_there():
    record = Record(Solitaire())
    for jump in ("d2-d4", "d5-d3", "b4-d4", "d3-d5"):
        record = record.play(jump)
    visit = play_out(Visit(f"en/play/solitaire{game_link(record)}"), Random(1))
    assert "move 4" in visit.note and visit.page.note.picture
    assert visit.press("go-back").table.record == record.upto(3)


def test_the_review_finds_the_mistake_and_plays_on_from_it():
    record = Record(GAMES["tictactoe"].position())
    for field in "5219734":
        record = record.play(field)
    visit = Visit(f"en/play/tictactoe{game_link(record)}").press("mistake1")
    assert visit.page.note.tone == "wrong"
    assert visit.press("best").page.scene.arrows[0][0] in "1379"
    assert visit.press("play-on").position.to_text() == ".../.X./..."


@pytest.mark.parametrize(
    ("bot", "said"), [(lambda *_: "nonsense", "'nonsense'"), (lambda *_: 1 / 0, "ZeroDivision")]
)
def test_a_broken_bot_shows_on_the_page_and_the_game_is_safe(bot, said):
    visit = tictactoe(".../.../...")
    visit.table.seats, visit.box.visitor.in_app = ("person", bot), False
    assert said in visit.tap("5").note
    assert visit.press("undo").position.to_text() == ".../.../..."


@pytest.mark.parametrize(("others", "sizes"), [(["1 2"], (2, 4)), (["1 2", "3 4"], (2, 2, 2))])
def test_gifts_go_out_by_themselves_only_where_there_is_no_choice(others, sizes):
    visit = at(Upturn.arrange(row="20 40", racks=["41 44 6 7", *others])).make(
        "close 44", settle=False
    )
    while visit.page.state == "waiting" and visit.position.turn == 0:
        visit.run_job()
    assert visit.position.view(0).rack_sizes == sizes


def test_the_tutor_judges_in_the_background_and_a_mistake_may_be_kept():
    visit = tictactoe("X.X/.O./...", "person", "person")
    visit.box.visitor.store("tutor", "on")
    assert visit.tap("7", settle=False).page.state == "waiting"
    visit.run_job()
    assert visit.press("on").position.to_text() == "X.X/.O./O.."


def test_neither_undo_nor_a_reload_nor_sharing_shows_a_rack_behind_the_curtain():
    position = Upturn.arrange(row="20 40", racks=["41 42 43", "86 87 89", "91 92 93"])
    visit = at(position, "person", "person", "person").press("unveil").make("41")
    assert visit.press("undo").page.scene is None
    assert "#position" not in visit.press("menu", "share").state["html"]

    visit.table.seats = (1, "person", "person")
    visit.box.navigator.play(visit.table)
    assert visit.send(do="look", settle=False).page.scene is None
    assert visit.send(do="look").table.record.moves and visit.page.scene is None


def test_undo_and_redo_do_not_make_the_call():
    visit = at(Upturn.arrange(row="20 40", racks=["41 2", "86 87 89"])).make("41")
    assert visit.press("undo", "redo").table.silent() == [0]


def test_playing_on_from_the_review_keeps_the_game():
    visit = tictactoe("XX./OO./...").tap("3")
    slot, text = visit.state["save"]["slot"], visit.state["save"]["text"]
    visit.press("review", "play-on").tap("9")
    assert visit.stored[slot] == text


def test_putting_the_real_dice_away_leaves_a_game_that_reloads():
    visit = Visit("en/play/backgammon").press("new", "real_dice=on", "start").make("3-1")
    visit.press("undo", "new", "real_dice=off", "play-on")
    assert Visit("en/play/backgammon", dict(visit.stored)).table == visit.table


def test_a_remark_on_a_position_outlasts_the_computers_moves():
    visit = Visit("en/play/backgammon#position=XGID=-b----E-C---eE---c-e----B-:0:0:1:00:1:2:0:5:10")
    visit.table.seats = (1, "person") if visit.table.people == [0] else ("person", 1)
    assert "ignored" in visit.send(do="look").note and visit.table.record.moves


def test_a_pasted_position_counts_gammons_until_they_are_switched_off():
    visit = Visit("en/play/backgammon").send(do="text", data="4HPwATDgc/ABMA:cAkAAAAAAAAA")
    pasted, slots = visit.position, set(visit.stored)
    assert pasted.gammons and "Gammons count" in visit.note
    assert [control.chosen for control in visit.page.note.controls] == [False, True]
    visit.press("gammons=off")
    assert (visit.position.checkers, visit.position.gammons) == (pasted.checkers, False)
    assert set(visit.stored) == slots
    visit = Visit("en/play/backgammon", visit.stored).press("gammons=on")
    assert visit.position == pasted
    assert not visit.make("roll").can("gammons=off")


def test_a_link_keeps_its_meaning_and_a_usual_game_has_no_switch():
    visit = Visit("en/play/backgammon#position=4HPwATDgc/ABMA:cAkAAAAAAAAA")
    assert not visit.position.gammons and visit.can("gammons=on")
    assert not Visit("en/play/backgammon").can("gammons=on")


def test_a_bot_may_change_its_list_of_moves_as_in_the_arena():
    visit = tictactoe(".../.../...")
    visit.table.seats, visit.box.visitor.in_app = ("person", lambda _, m, __: m.pop()), False
    assert visit.tap("5").position.to_text() == ".../.X./..O"
