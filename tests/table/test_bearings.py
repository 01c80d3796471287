"""Whatever happens at a table, each device is told what it means, and keeps a way on."""

from functools import cache, partial
from random import Random

import pytest

from boxgames_core import Backgammon, Solitaire, TicTacToe, Upturn
from boxgames_core.app.dealer import Dealer
from boxgames_core.app.jobs import attempt
from boxgames_core.core.errors import InvalidText
from boxgames_core.records.links import position_link
from boxgames_core.table.shared import moving, seating
from tests.sharing import Family

X_WINS = "1", "4", "2", "5", "3"


def test_a_second_invitation_keeps_the_way_back_to_the_first_table():
    ada, _ = family = Family(TicTacToe()).play("5")
    first = f"to-table {family.shared.id}"
    assert "at another table" in ada.press("menu", "own-game", "invite").words
    second = ada.box.shared
    assert ada.press("close", "menu", "open").can(first)
    assert not ada.can(f"to-table {second.id}")
    assert "2 shared tables" in ada.press("close", "my-game").reload().note
    assert "Dark (you) and Light" in ada.press("to-table").words
    assert ada.press(first).box.shared is family.shared
    assert "another table" not in ada.press("invite").words, "nobody waits at the second"
    second.close()
    ada.press("close", "menu", "open")
    assert [key for key in ada.stored if "seated" in key] == [
        f"seated.tictactoe.{family.shared.id}"
    ]


def test_a_look_at_the_invitation_has_a_way_back_and_the_link_goes_on_working():
    [ada] = family = Family(TicTacToe(), guests=0, prepare=lambda host: host.tap("5"))
    assert "Nobody has joined yet" in ada.press("close").note
    assert ada.press("own-game").can("new") and ada.box.record.length == 2
    assert family.join().seat == 1
    assert ada.press("to-table").seat == 0
    assert not ada.can("my-game")


def test_the_first_guest_ends_the_word_about_being_alone():
    ada, _ = Family(TicTacToe())
    assert not ada.note


def test_the_menu_promises_no_tutor_where_the_table_has_none():
    ada, _, watcher = Family(TicTacToe(), guests=2)
    assert "off for everybody" in ada.press("menu").words
    assert not ada.can("tutor=on") and not watcher.press("menu").can("hints")
    assert ada.press("hints", "hints=on", "close", "menu").can("tutor=on")


def test_a_rematch_swaps_the_seats_unless_luck_says_who_starts():
    ada, ben = family = Family(TicTacToe()).play(*X_WINS)
    ada.press("again")
    assert family.look().mover() is ben and family.state.points == (0, 1)
    assert "sides swapped" in ben.words
    ada, ben = family = Family(Backgammon())
    seat = ada.seat
    assert ada.press("menu", "resign", "confirm", "again").seat == seat


def test_a_saved_game_says_which_player_you_were():
    ada, ben = family = Family(TicTacToe()).play(*X_WINS[:-1])
    ben.box.close()
    ada.make("3").press("again")
    family.restart()
    assert "Dark (you) and Light (Person)" in ada.press("menu", "open").words
    assert "Dark (Person) and Light (you)" in ben.press("menu", "open").words


def test_a_racer_who_is_stuck_is_told_so():
    ada, _ = Family(Solitaire.arrange("d2 d3 a3"))
    assert "You have no move left Owl is still at it." in ada.make("d2-d4").words


def test_whoever_comes_back_hears_that_the_computer_stood_in():
    ada, ben = family = Family(TicTacToe()).play("5")
    ben.box.close()
    ada.look().press("seat1=1")
    assert family.step()
    assert ben.reload().seat == 1
    assert "the computer took over your moves" in ben.note


def test_the_tablet_in_the_middle_shows_the_board_and_offers_no_rack():
    [tablet] = family = Family(Upturn(3), "person", "person", 1, guests=0)
    tablet.press("middle")
    family.join()
    assert tablet.page.dialog
    ben = family.join()
    assert not tablet.page.dialog
    ben.box.set_present(False)
    assert "can pass this seat on" in tablet.look().press("table").words
    assert tablet.buttons == ["not-middle"]
    assert tablet.press("not-middle", "take2").seat == 2


def test_after_an_undo_it_is_your_turn():
    ada, ben = Family(TicTacToe()).play("5")
    ada.press("undo")
    assert "Dark has taken back a move" in ben.look().press("undo-agree").words
    assert "You have taken back your move. Your turn" in ada.look().words
    assert not ada.note, "on a phone, a note would hide whose turn it is"


def test_a_table_that_cannot_be_read_just_now_is_tried_again(monkeypatch):
    def fail(_):
        raise InvalidText("shared.unread")

    ada, ben = family = Family(TicTacToe())
    with monkeypatch.context() as patch:
        patch.setattr(family.tables, "find", fail)
        assert "try again" in ada.reload().reload().press("retry").words
        ben.reload()
    ben.run_job()
    assert (ada.press("retry").seat, ben.seat) == (0, 1)


def test_a_computers_move_that_fails_is_tried_again_after_longer_and_longer_pauses():
    [ada] = family = Family(TicTacToe(), guests=0)
    ada.press("close").make("5")
    dealer, pauses = Dealer(family.shared), []
    for _ in range(3):
        dealer.finish(dealer.job(), OSError("the pool broke"))
        pauses.append((pause := dealer.job()).delay)
        dealer.finish(pause, None)
    assert pauses == [2, 4, 8]
    dealer.finish(job := dealer.job(), attempt(job.work))
    assert len(family.moves) == 2


@pytest.mark.parametrize("start", [Upturn(2), Backgammon(cube=False)._turn_of(0)])
def test_a_rematch_swaps_the_seats_where_luck_only_deals_or_rolls(start):
    ada, ben = family = Family(start).settle()
    assert ada.press("menu", "resign", "confirm", "again").seat == 1
    assert family.settle().mover() is ben and family.state.points == (1, 0)


def test_a_reload_in_the_review_keeps_the_way_to_the_rematch():
    ada, ben = Family(TicTacToe()).play(*X_WINS)
    assert ben.press("review").reload().can("resume") and not ben.can("to-table")
    ada.press("again")
    assert "A new game has begun" in ben.look().note
    assert ben.reload().can("next")
    assert ben.press("to-table").page.state == "active"


def test_a_rematch_is_announced_even_if_it_begins_while_the_page_catches_up(monkeypatch):
    ada, ben = family = Family(TicTacToe()).play(*X_WINS)
    ben.press("review")
    begin_once = cache(partial(family.shared.change, moving.begin, ada.member))
    monkeypatch.setattr(family.shared, "attend", lambda *_: begin_once())
    assert "A new game has begun" in ben.look().note


def test_an_invitation_does_not_speak_of_a_game_that_is_over():
    ada, ben = Family(TicTacToe()).play(*X_WINS[:-1])
    ben.press("menu", "own-game")
    ada.make("3")
    assert "another table" not in ben.press("invite").words


def test_only_one_player_of_a_saved_game_is_you():
    ada, ben = family = Family(TicTacToe()).play(*X_WINS[:3])
    ben.box.set_present(False)
    ada.look().press("seat1=1")
    family.play_out(Random(0))
    assert "Dark (Person) and Light (you)" in ben.press("menu", "open").words


def test_a_saved_game_forgets_your_seat_once_the_players_are_changed():
    ada, _ = Family(TicTacToe()).play(*X_WINS)
    [slot] = (key for key, text in ada.stored.items() if '"own"' in text)
    ada.press("menu", "open", f"open {slot}", "undo", "new", "seat0=1", "play-on")
    assert "Dark (easy computer) and Light (you)" in ada.press("menu", "open").words


def test_a_host_at_their_own_game_hears_of_the_first_guest():
    [ada] = family = Family(TicTacToe(), guests=0)
    ada.press("close", "own-game").reload().press("new", "start")
    assert "invitation" not in ada.look().note
    family.join()
    assert "Somebody has followed your invitation" in ada.note
    assert ada.press("to-table").box.shared is family.shared and not ada.note


def test_a_host_who_leaves_their_seat_in_another_tab_hears_of_no_guest():
    [ada] = family = Family(TicTacToe(), guests=0)
    ada.press("close", "own-game")
    family.shared.change(seating.leave, ada.member)
    assert "invitation" not in ada.look().note


def test_the_tablet_in_the_middle_finds_its_table_again_until_it_gets_up():
    [tablet] = family = Family(Upturn(2), "person", "person", guests=0)
    tablet.press("middle")
    family.join(), family.join()
    again = family.open("en/play/upturn", tablet.stored)
    assert again.box.shared is family.shared and again.box.screen.middle
    again.press("table", "not-middle")
    assert not family.open("en/play/upturn", again.stored).box.shared


def test_a_reload_keeps_a_linked_position_although_a_table_waits():
    ada, _ = family = Family(TicTacToe()).play("5")
    puzzle = TicTacToe().play("1").play("2")
    ada.__init__(family, f"en/play/tictactoe{position_link(puzzle)}", ada.member, ada.stored)
    assert ada.reload().position == puzzle and ada.can("to-table")


def test_whoever_asks_to_undo_can_pass_on_the_seat_of_somebody_who_is_away():
    ada, ben, cem = family = Family(Solitaire(), guests=2)
    cem.box.close()
    ada.make("d2-d4").press("undo")
    assert not ada.can("seat2=person"), "Ben is there to answer"
    assert "Waiting for an answer from Frog" in ben.look().press("undo-agree").note
    ada.look().press("seat2=person", "undo")
    ben.look().press("undo-agree")
    assert family.state.tables[0].record.length == 0


def test_playing_as_somebody_keeps_their_name():
    ada, _ = family = Family(TicTacToe())
    ada.send(do="name", data="Mum").box.close()
    newcomer = family.join()
    assert "Play as Mum" in newcomer.state["html"]
    assert newcomer.press("take0").seat == 0 and family.state.places[0].name == "Mum"
