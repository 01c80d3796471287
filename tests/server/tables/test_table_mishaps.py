"""Invitations, absences, a restart and a full disk, against a real server."""

import sys

import psutil
import pytest

from boxgames_core import Record, TicTacToe
from boxgames_core.table.table import PERSON, Table
from tests.guests import Guest, leave, put, seated, stored, stored_text, table_of_two
from tests.player import state_of
from tests.serving import Server, fetch, until


def moves(server, id):
    return [str(move) for move in stored(server, id).record().moves]


def test_an_invitation_leads_to_its_game_and_a_preview_takes_no_seat(family_server):
    with Guest(family_server.url, "backgammon") as host:
        host.hello()
        link = host.invite()
        assert "only on this computer" in host.page["html"]
    id = link.removeprefix(f"{family_server.url}table/")
    for typed in link, f"{link}/", f"{link}).", link.replace(id, id.upper()):
        page = fetch(typed, Accept_Language="de").body.decode()
        assert "Eine Einladung zu Backgammon" in page
        assert f'href="/box/de/play/backgammon#table={id}"' in page
    assert len(stored(family_server, id).people) == 1
    assert host.device not in stored_text(family_server, id)
    gone = fetch(link[:-1])
    assert gone.status == 404 and "for 30 days" in gone.body.decode()


def test_a_damaged_or_expired_table_is_gone_and_the_server_goes_on(family_server):
    id, *players = table_of_two(family_server.url, "tictactoe")
    put(family_server, "damaged", "tictactoe", stored_text(family_server, id)[:-9])
    put(family_server, "expired", "tictactoe", stored_text(family_server, id), days_ago=31)
    for other in "damaged", "expired":
        guest = Guest(family_server.url, "tictactoe").follow(other)
        assert "not here any more" in guest.page["html"]
        leave(guest)
    until(lambda: stored_text(family_server, "expired") is None)
    players[0].tap("5")
    assert moves(family_server, id) == ["5"]
    leave(*players)


def test_the_computer_moves_once_for_all_pages_and_goes_on_after_a_restart(family_server):
    server = family_server
    id, [player] = seated(server, Table(Record(TicTacToe()), (PERSON, 3), seed=1))
    watcher = Guest(server.url, "tictactoe").follow(f"{id}.watch")
    player.tap("5")
    server.kill()
    server.start()
    for guest in watcher, player:
        guest.come_back()
    assert player.settle() == "active"
    assert watcher.until(lambda page: page["moves"] == 2)
    assert moves(server, id)[0] == "5" and stored(server, id).changes == (2,)
    leave(player, watcher)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_move_that_the_disk_refuses_is_shown_to_nobody_and_can_be_made_again(family_server):
    id, host, guest = table_of_two(family_server.url, "tictactoe")
    process = psutil.Process(family_server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    with Guest(family_server.url, "solitaire") as other:
        other.hello()
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        try:
            assert "could not store" in host.tap("5")["html"]
            assert "could not store" in other.press("invite")["html"] and other.page["save"]
        finally:
            process.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert host.page["moves"] == guest.tell(do="look")["moves"] == 0
    host.tap("1")
    assert guest.until(lambda page: page["moves"]) and moves(family_server, id) == ["1"]
    leave(host, guest)


def test_whoever_falls_silent_or_leaves_is_away_and_a_deserted_table_has_no_dealer():
    with Server("--pupils", 0, "--idle", 4, "--tables", 1) as server:
        id, host, guest = table_of_two(server.url, "tictactoe")

        def is_away():
            return "away" in host.tell(do="look")["html"]

        until(is_away)
        guest.come_back()
        until(lambda: guest.tell(do="look") and not is_away())
        leave(guest)
        until(is_away)
        assert server.health()["tables"] == 1
        leave(host)
        until(lambda: not server.health()["tables"])
        with Guest(server.url, "upturn") as other:
            other.hello()
            assert "no room" in other.press("invite")["html"]
        assert state_of(Guest(server.url, "tictactoe", host.device).follow(id).page) == "active"
