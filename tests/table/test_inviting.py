"""From "Invite" to the rematch: seats, sides, saved games and the way back."""

import re
from random import Random

import pytest

from boxgames_core import Backgammon, Solitaire, TicTacToe, Upturn
from boxgames_core.table.saved import read_table
from boxgames_core.table.shared import seating
from tests.driving import SHORT, Visit
from tests.sharing import Family

X_WINS = "1", "4", "2", "5", "3"


def saved_tables(device):
    slots = sorted(key for key in device.stored if key.startswith("game."))
    return [read_table(device.stored[slot]) for slot in slots]


def test_one_press_gives_the_link_and_its_code():
    [ada] = family = Family(TicTacToe(), guests=0)
    link = f"http://school.test/box/table/{family.shared.id}"
    assert re.search(f'data-invitation="{link}"[^>]*>{link}<', ada.state["html"])
    assert "bx-qr" in ada.state["html"]
    assert "after 7 days" in ada.words


def test_without_a_server_it_says_how_to_start_one():
    for visit in Visit("en/play/upturn"), Visit.to(TicTacToe()):
        html = visit.press("invite").state["html"]
        assert "needs a server" in html
        assert "boxgames serve --host" in html
        assert "data-invitation" not in html


def test_a_full_server_says_so_and_the_game_goes_on():
    family = Family(TicTacToe())
    family.tables.limit = 1
    late = family.open("en/play/tictactoe").tap("5").press("invite")
    assert "no room" in late.note
    assert late.box.record.length == 2
    assert late.page.state == "active"


def test_guests_take_free_seats_then_the_computers_and_then_watch():
    family = Family(Upturn(4), 2, "person", 1, "person", guests=4)
    assert [device.seat for device in family] == [1, 3, 0, 2, None]
    assert "You are watching" in family.devices[-1].words


def test_the_invitation_closes_once_everybody_has_come():
    [ada] = family = Family(Upturn(3), guests=0)
    family.join()
    assert ada.page.dialog
    family.join()
    assert not ada.page.dialog


def test_the_number_of_players_can_be_chosen_in_the_invitation():
    [ada] = family = Family(Upturn(), guests=0)
    ada.press("players=4")
    assert [family.join().seat for _ in range(4)] == [1, 2, 3, None]
    ada.press("table", "players=2")
    assert "a seat for everybody" in ada.note
    assert len(family.state.places) == 4


def test_the_computer_waits_for_the_first_guest_and_then_plays_its_seat():
    [ada] = family = Family(Upturn(3), 1, 1, "person", guests=0)
    assert not family.step()
    ben = family.join()
    assert (ben.seat, family.settle().state.awaited()) == (0, [0])
    family.play("draw", "keep")
    assert any(position.turn == 1 for position, _ in ada.box.record.backwards())


def test_a_game_under_way_goes_on_in_each_language():
    [ada] = family = Family(TicTacToe(), guests=0, prepare=lambda host: host.tap("5"))
    before = family.moves
    ben = family.join("de")
    assert len(before) == 2
    assert ben.box.record.moves == ada.box.record.moves
    assert "Your turn" in ada.words
    assert "Dunkel ist dran" in ben.words


def test_each_sees_backgammon_from_their_own_side():
    white, black = Family(Backgammon().play("3-1"))
    places = [{spot.name: spot.at for spot in each.page.scene.spots} for each in (white, black)]
    assert places[0]["1"] == places[1]["1"]
    assert places[0]["1"][1] > places[0]["24"][1]
    labels = [
        re.search('<[^>]*data-spot="6"[^>]*', each.state["html"])[0] for each in (white, black)
    ]
    assert "5 white" in labels[0]
    assert "5 black" in labels[1]


@pytest.mark.parametrize("game", SHORT)
def test_a_finished_game_is_saved_reviewed_and_played_again(game):
    family = Family(SHORT[game], guests=SHORT[game].players - 1 or 1).play_out(Random(3))
    outcome = family.state.outcome()
    for device in family:
        assert family.state.record(device.seat) in [table.record for table in saved_tables(device)]
    ada, ben, *_ = family
    assert ben.press("review").can("next")
    ada.press("again")
    assert not family.state.outcome()
    assert ben.look().can("next"), "the review stays"
    assert ben.press("to-table").page.state in ("active", "waiting")
    points = [ben.page.players[device.seat].points or 0 for device in family.look()]
    assert points == [outcome.points * (seat in outcome.winners) for seat in range(len(points))]


def test_whoever_was_away_at_the_end_still_gets_the_game():
    ada, ben = family = Family(TicTacToe()).play(*X_WINS[:-1])
    ben.box.close()
    ada.make("3").press("again")
    assert not saved_tables(ben)
    assert [table.position.outcome().winners for table in saved_tables(ben.reload())] == [(0,)]
    assert not family.state.outcome()


def test_giving_up_loses_the_stake_and_is_saved_as_the_result():
    start = Backgammon.arrange({6: 5}, {1: 2, 8: 2}, dice=(2, 1))
    white, black = family = Family(start).play("6/3", "double", "take")
    white.press("table", "resign", "confirm")
    assert "You win! White has given up." in black.look().words
    assert family.state.points == (0, 2)
    [slot] = (key for key in black.stored if key.startswith("game."))
    assert read_table(black.stored[slot]).record.result.winners == (1,)
    assert black.press("menu", "open", f"open {slot}").can("next")


def test_racers_have_the_same_puzzle_and_see_each_others_progress():
    start = Solitaire.arrange("d2 d3 d5 c3 b3")
    ada, ben = family = Family(start, prepare=lambda host: host.make("d2-d4"))
    assert ada.position == ben.position != start
    ben.make("d5-d3")
    family.look()
    assert [player.details[0].say() for player in ada.page.players] == ["4 pegs", "3 pegs"]
    assert ada.page.state == ben.page.state == "active"


def test_the_first_to_solve_the_puzzle_wins_the_race():
    ada, ben = Family(Solitaire.arrange("d2 d3"))
    assert "You win" in ben.make("d2-d4").words
    assert "Owl solved the puzzle first" in ada.look().words


def test_a_late_visitor_does_not_reopen_a_race_that_is_decided():
    ada, ben = family = Family(Solitaire())
    ben.press("menu", "resign", "confirm")
    cleo = family.join()
    assert "You win" in ada.words
    ada.press("again")
    assert cleo.look().press("take2").seat == 2


def test_a_racer_may_tap_ahead_of_the_pages():
    ada, _ = Family(Solitaire())
    seen = ada.state["at"]
    for spot in "d2", "d4", "f3", "d3":
        ada.send(do="touch", spot=spot, at=seen)
    assert ada.box.record.length == 2


def test_the_inviting_tablet_becomes_the_table_in_the_middle():
    [tablet] = family = Family(SHORT["upturn"], guests=0)
    assert "data-invitation" in tablet.press("middle").state["html"]
    assert [family.join().seat for _ in range(3)] == [0, 1, 2]
    assert not tablet.page.dialog
    spots = {spot.name for spot in tablet.reload().page.scene.spots}
    assert spots == {"seat0", "seat1", "seat2", "pool", "row", "48"}
    assert tablet.box.screen.middle


def test_names_are_optional_tidied_and_remembered():
    ada, ben = family = Family(TicTacToe())
    ada.send(do="name", data="\ufeff <b>Ada</b>\n")
    assert "&lt;b&gt;Ada" in ben.look().state["html"]
    assert "at most 16" in ada.send(do="name", data="x" * 17).note
    assert family.state.record().players == ("<b>Ada</b>", "")
    assert Family(TicTacToe(), stored=ada.stored, guests=0).state.places[0].name == "<b>Ada</b>"


def test_a_guests_own_game_is_kept_and_so_is_their_seat():
    family = Family(TicTacToe(), guests=0)
    stored = Visit("en/play/tictactoe").tap("5").stored
    ben = family.join(stored=stored)
    ben.path = "en/play/tictactoe"
    ben.state["resume"]["link"] = ""
    assert ben.reload().seat == 1, "the bare address leads to the table"
    ben.press("menu", "own-game")
    assert ben.box.record.moves[0] == 5
    assert family.shared.away() == [1]
    assert ben.reload().box.record.moves[0] == 5
    assert ben.press("to-table").seat == 1


@pytest.mark.parametrize("id", ["0123456789abcdef0123", "", "x" * 5000, "../<b>"])
def test_an_unknown_table_offers_a_new_game(id):
    visit = Family(TicTacToe()).open(f"en/play/upturn#table={id}")
    assert "not here any more" in visit.words
    assert visit.press("start").table.game.name == "upturn"


def test_a_table_that_expires_says_so_to_those_who_are_there():
    ada, _ = family = Family(TicTacToe())
    family.shared.close()
    assert "not here any more" in ada.look().words


# Seats that are left


def test_all_see_who_is_away():
    ada, ben, watcher = family = Family(TicTacToe(), guests=2).play("5")
    ben.box.set_present(False)
    assert all("Light is next, but away" in each.look().words for each in (ada, watcher))
    ben.box.set_present(True)
    assert not any(player.absent for each in family.look() for player in each.page.players)


def test_a_second_tab_has_the_same_seat():
    _, ben = family = Family(TicTacToe()).play("5")
    first = ben.box
    ben.__init__(family, f"{ben.path}#table={family.shared.id}", ben.member)
    first.close()
    assert (ben.seat, family.shared.away()) == (1, [])


def test_the_computer_stands_in_until_the_owner_is_back():
    ada, ben = family = Family(TicTacToe()).play("5")
    ben.box.set_present(False)
    ada.look().tap("1").press("seat1=1")
    assert len(family.settle().moves) == 2
    ben.box.set_present(True)
    assert "the computer took over your moves" in ben.look().words
    assert ben.press("take1").seat == 1
    assert family.state.seats == ("person", "person")


def test_another_device_takes_a_seat_that_was_left_and_the_owner_gets_it_back():
    _, ben, cleo = Family(TicTacToe(), guests=2)
    assert not cleo.can("take1")
    ben.box.set_present(False)
    assert cleo.look().press("take1").seat == 1
    assert ben.reload().seat is None
    assert "passed on" in ben.words
    assert ben.press("take1").seat == 1
    assert (cleo.look().seat, cleo.can("take1")) == (None, False)
    assert "you stood in for is back" in cleo.words


def test_a_rack_goes_to_a_watcher_only_if_a_player_frees_the_seat():
    ada, ben, cleo = Family(Upturn(), guests=2)
    ben.box.set_present(False)
    assert not cleo.look().can("take1")
    ada.look().press("table", "seat1=person")
    assert cleo.look().press("take1").seat == 1


def test_a_seat_whose_owner_has_just_come_back_is_not_given_away():
    ada, ben = family = Family(TicTacToe()).play("5")
    ben.box.set_present(False)
    assert ada.look().can("seat1=1")
    ben.box.set_present(True)
    ada.send(do="press", name="seat1=1")
    assert family.state.people == [0, 1]


def test_whoever_leaves_watches_even_after_a_reload():
    _, ben = family = Family(TicTacToe())
    assert ben.press("table", "leave", "confirm").reload().seat is None
    assert family.join().seat == 1


def test_a_race_that_ended_with_a_leaver_stays_ended():
    ada, ben = family = Family(Solitaire.arrange("d1 d2 g5"))
    ada.make("d1-d3")
    family.shared.change(seating.leave, ben.member)
    ended = family.state.outcome()
    assert ended and family.join().seat is None and family.state.outcome() == ended


def test_a_stand_in_does_not_consent_for_whoever_is_away():
    ada, ben = family = Family(TicTacToe()).play("5", "1")
    assert ada.can("undo")
    ben.box.set_present(False)
    family.shared.hand_over(ada.member, 1, 1)
    assert not ada.look().can("undo")
