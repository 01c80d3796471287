"""The games' websocket, against a real server."""

import base64
import json
import os
import signal
import sys
from random import Random

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from boxgames_core import Record, TicTacToe, bots
from boxgames_core.games import GAMES
from boxgames_core.records.links import game_link
from tests.player import Player, state_of, taps_for_a_move
from tests.serving import Server, alive, fetch, until


@pytest.fixture(scope="module")
def server():
    with Server(base="/box/") as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def pupil(server):
    with Player(server.url, "en/play/solitaire") as player:
        player.hello()
        yield player


def jump(player):
    return "d2-d4" in player.tap("d2", "d4")["save"]["text"]


def thinkers(server):
    return [p for p in server.family() if "--multiprocessing-fork" in p.cmdline()]


@pytest.mark.parametrize("game", GAMES)
def test_a_page_shows_its_board_at_once_and_a_game_needs_no_kernel(server, game):
    page = fetch(f"{server.url}de/play/{game}").body.decode()
    assert '<html lang="de">' in page and 'class="pieces"' in page and " src=" not in page
    assert f"<title>{GAMES[game].title.say('de')} · Boxgames</title>" in page
    with Player(server.url, f"de/play/{game}") as player:
        player.hello(pace="fast")
        player.settle()
        before = player.page["moves"]
        player.tap(*taps_for_a_move(player.page["save"]["text"], Random(1)))
        assert player.page["moves"] > before or "<dialog" in player.page["html"]
        assert server.health()["seated"] == 0


def test_an_event_that_is_sent_again_on_a_new_socket_counts_once(pupil):
    pupil.send(do="touch", spot="d2")
    pupil.listen()
    pupil.connect()
    pupil.number -= 1
    pupil.send(do="touch", spot="d2")  # applied twice, it would put the peg down again
    assert "d2-d4" in pupil.tap("d4")["save"]["text"]


def test_malformed_messages_leave_the_game_alone(pupil):
    for noise in (b"\xff" * 99, "text", "{}", "[" * 100_000, '{"from": 1, "number": []}', ""):
        pupil.socket.send(noise)
    pupil.tell(do=["touch"], spot={})
    assert jump(pupil)


def test_the_largest_upload_is_read_and_a_larger_message_only_closes_the_socket(pupil):
    assert jump(pupil)
    page = pupil.tell(do="file", data=base64.b64encode(b"?" * 2_000_000).decode())
    assert "bx-trouble" in page["html"]
    with pytest.raises(ConnectionClosed):
        pupil.socket.send("x" * 5_000_000)
        pupil.tell(do="look")
    assert "d2-d4" in pupil.connect()["save"]["text"]


def test_players_and_other_sites_cannot_reach_a_game(pupil, server):
    assert jump(pupil)
    with Player(server.url, "en/play/solitaire") as other:
        assert "d2-d4" not in other.hello()["save"]["text"]
    with pytest.raises(InvalidStatus, match="403"):
        pupil.connect(origin="https://elsewhere.example")


@pytest.mark.skipif(sys.platform == "win32", reason="freezes processes")
def test_taps_are_answered_while_every_thinker_is_stuck_and_a_dead_one_is_replaced(server, pupil):
    record, rng = Record(TicTacToe()), Random(1)
    while moves := record.position.legal_moves():
        record = record.play(bots.random(record.position, moves, rng))
    with Player(server.url, "en/play/tictactoe") as first:
        first.hello(game_link(record))
        first.settle()
    stuck = thinkers(server)
    assert 0 < len(stuck) <= os.cpu_count()
    for process in stuck:
        process.suspend()
    with Player(server.url, "en/play/tictactoe") as reviewer:
        assert state_of(reviewer.hello(game_link(record))) == "waiting"
        assert jump(pupil)
        for process in stuck:
            process.kill()
        assert reviewer.settle() == "paused"
        assert "Something went wrong" not in reviewer.page["html"]


def test_past_the_limit_a_visitor_waits_but_takes_the_place_of_one_who_is_cut_off():
    with Server("--players", 1) as server, Player(server.url, "en/play/solitaire") as first:
        second = Player(server.url, "en/play/solitaire")
        with pytest.raises(ConnectionClosed, match="1013"):
            second.connect()
        first.socket.close()
        second.connect()
        second.hello()
        assert jump(second) and server.health()["playing"] == 1


def test_a_silent_page_loses_its_box_without_an_error_and_one_that_calls_keeps_it():
    with Server("--idle", 2) as server:
        silent, calling = (Player(server.url, "en/play/solitaire") for _ in range(2))
        for player in silent, calling:
            player.connect()
            player.hello()

        def only_one_is_left():
            calling.socket.send("")
            return server.health()["playing"] == 1

        until(only_one_is_left)
        assert jump(calling)
        assert not silent.connect().get("greeted")
        assert "Traceback" not in server.output


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals to a process group")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_thinker_outlives_the_server(name):
    with Server() as server:
        player = Player(server.url, "en/play/tictactoe")
        player.connect()
        player.hello(pace="fast")
        player.tap("5")
        player.settle()
        assert json.loads(player.page["save"]["text"])["stops"] == [2]
        family = thinkers(server)
        (os.killpg if name == "SIGINT" else os.kill)(server.process.pid, getattr(signal, name))
        server.process.wait(60)
        until(
            lambda: not any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in family)
        )
        assert family and "Traceback" not in server.output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its kernels")
def test_ctrl_c_amid_the_preloading_of_kernels_is_quiet(tmp_path):
    """The preloading waits in an import that comes before any line of ours."""
    (tmp_path / "sitecustomize.py").write_text(
        "import pathlib, sys, time\n"
        "here = pathlib.Path(__file__).parent\n"
        "if any('multiprocessing.forkserver' in part for part in sys.orig_argv):\n"
        "    (here / 'waiting').touch()\n"
        "    while not (here / 'go').exists():\n"
        "        time.sleep(0.01)\n"
    )
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with Server("--pupils=30", env={"PYTHONPATH": path}) as server:
        until((tmp_path / "waiting").exists)
        family = server.family()
        os.killpg(server.process.pid, signal.SIGINT)
        (tmp_path / "go").touch()
        server.process.wait(60)
        until(lambda: not alive(family))
        assert "KeyboardInterrupt" not in server.output
