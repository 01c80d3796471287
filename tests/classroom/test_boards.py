"""Each pupil's copy of a game or a course."""

import json
import re
from dataclasses import replace
from html import unescape
from itertools import count
from pathlib import Path

import pytest

from boxgames_core import Backgammon, Record, Solitaire, TicTacToe, Upturn, play
from boxgames_core.app.notebook import kept
from boxgames_core.app.notebook.opening import CourseOpening, GameOpening
from boxgames_core.classroom import activities, progress
from boxgames_core.classroom.activities import copies
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.results import results
from boxgames_core.classroom.school import School
from boxgames_core.classroom.screens.projector import Projector
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.store import Store
from boxgames_core.classroom.trouble import Refused
from boxgames_core.games import GAMES
from boxgames_core.table import table
from tests.classroom.boards import Seat, choose, machine, send_board
from tests.classroom.screening import CONTEXT
from tests.classroom.teaching import open_class
from tests.driving import SHORT, solve
from tests.homemade import Endless
from tests.widgets.test_lesson_boards import Reader

TOP_ROW = {"0": {".../.../...": {"1": 1}, "X../.O./...": {"2": 1}, "XX./.O./..O": {"3": 1}}}
"""Weights that take 1, 2 and 3 from somebody who plays 5 and 9."""


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seeds = count(1)
    monkeypatch.setattr(table.secrets, "randbits", lambda _: next(seeds))


@pytest.fixture
def room(tmp_path):
    school, room = open_class(tmp_path, "Mia", "Ben")
    yield room
    school.store.close()


def against_the_machine(room):
    room.save(parts={"weights:board": TOP_ROW})
    return send_board(room, TicTacToe(), machine, "person")


def read_only(room, on):
    room._store._database.execute(f"PRAGMA query_only={int(on)}")


@pytest.mark.parametrize("start", SHORT.values(), ids=SHORT)
def test_a_restarted_server_has_the_game_and_its_result(room, tmp_path, start):
    block = send_board(room, start)
    seat = Seat(room, 1, block)
    seat.make(seat.position.legal_moves()[0])
    school = School(Store(tmp_path))
    again = Seat(school.find(room.plan.code), 1, block)
    assert again.table == seat.table
    again.play_out()
    [row] = results(school.find(room.plan.code), block)
    school.store.close()
    assert row["name"] == "Mia" and Record.from_text(row["record"]) == again.table.record
    assert (row["value"] == "won") == (0 in again.position.outcome().winners)


def test_each_has_their_own_tiles_which_no_reload_deals_anew(room):
    block = send_board(room, Upturn())
    mia, ben = Seat(room, 1, block), Seat(room, 2, block)
    assert mia.table.record != ben.table.record
    assert Seat(room, 1, block).table == mia.table
    assert progress.status(room, 1, block) == ""


def test_no_other_rack_and_no_seed_reach_a_tablet(room):
    def sent(other_rack):
        start = Upturn.arrange("48", ["4 52 61 up", other_rack])
        block = send_board(room, start, id=other_rack)
        seat = Seat(room, 1, block).tap("52").press("menu")
        return seat.state | {"copy": None, "resume": None}, activities.shown(room, 1, block)

    assert sent("7 33 66") == sent("9 57 joker")


def test_a_tablet_can_bring_no_game_of_its_own(room):
    block = against_the_machine(room)
    won = Reader().lose()
    text = won.table.record.to_text()
    seat = Seat(room, 1, block, kept=won.kept, link="#position=XX./OO./...", stored={"a": "b"})
    seat.send(do="kept", kept=won.kept).send(do="text", data=text).send(do="link", link="#edit=x")
    seat.send(do="stored", stored={"a": "b"}).press("menu")
    assert not {"open", "share", "learn", "review"} & set(seat.buttons)
    assert 'data-do="invite"' not in seat.state["html"]
    seat.send(do="press", name="open").press("close", "new")
    assert seat.buttons == ["cancel", "confirm"]
    assert seat.table.record.moves == (1,) and not results(room, block)
    assert not room.state(1, block.id)["stored"]


def test_the_teacher_may_open_a_position_and_is_in_no_result(room):
    block = send_board(room, TicTacToe())
    Seat(room, TEACHER, block).send(do="text", data="XX./OO./...").tap("3")
    assert Record.from_text(room.state(TEACHER, block.id)["record"]).position.outcome()
    assert not results(room, block)


def test_every_game_counts_once_and_begins_where_the_lesson_does(room, monkeypatch):
    monkeypatch.setattr(kept, "MOST_FINISHED", 100)
    block = send_board(room, Record(TicTacToe()).play(1).play(4).play(2).play(5), "person", 1)
    for _ in range(3):
        Seat(room, 1, block).tap("3").press("undo")
        Seat(room, 1, block).tap("3").press("again")
    seat = Seat(room, 1, block).tap("3").press("again").tap("3")
    assert [row["value"] for row in results(room, block)] == 5 * ["won"]
    assert room.state(1, block.id)["summary"] == "5 won"
    monkeypatch.setattr(copies, "MOST_GAMES", 5)
    assert "room for no more" in seat.press("again").note


def test_taps_that_come_again_after_a_restart_are_made_once(room):
    block = send_board(room, TicTacToe(), "person", "person")
    seat = Seat(room, 1, block).tap("1", "2")
    where, taps = seat.state["resume"]["where"], [{"do": "press", "name": "undo"}]
    assert Seat(room, 1, block, where=where, events=taps).table.record.moves == (1,)
    Seat(room, 1, block).tap("3")
    assert Seat(room, 1, block, where=where, events=taps).table.record.moves == (1, 3)


def test_a_move_that_cannot_be_stored_is_not_shown(room):
    block = against_the_machine(room)
    seat = Seat(room, 1, block)
    read_only(room, True)
    assert seat.tap("5").table.record.moves == (1,)
    assert "could not be saved" in seat.note and str(room._store.path.parent) not in seat.note
    read_only(room, False)
    seat.tap("5", settle=False)
    read_only(room, True)
    assert seat.look().table.record.moves == (1, 5)
    read_only(room, False)
    seat.run_job()
    assert seat.look().table.record.moves == (1, 5, 2) and not seat.note


def test_a_pause_holds_the_pupil_and_the_computer(room):
    block = against_the_machine(room)
    seat = Seat(room, 1, block).tap("5", settle=False)
    lead(room, {"do": "pause", "on": True})
    assert seat.press("undo").table.record.moves == (1, 5) and "paused" in seat.note
    lead(room, {"do": "pause", "on": False})
    assert seat.look().table.record.moves == (1, 5, 2) and not seat.note


def test_a_board_that_is_not_open_or_not_installed_says_so(room):
    block = send_board(room, TicTacToe())
    room.save(replace(room.plan, step=0, reached=0))
    with pytest.raises(Refused, match="not open"):
        Seat(room, 1, block)
    with pytest.raises(Refused, match="defined in the notebook"):
        Seat(room, 1, send_board(room, Endless(), id="endless"))


def test_a_bot_plays_from_the_newest_weights(room):
    block = against_the_machine(room)
    seat = Seat(room, 1, block).tap("5", "9")
    assert results(room, block)[0]["seats"] == ["bot", "person"] and not seat.note
    room.save(parts={"weights:board": {"0": {".../.../...": {"1": 0, "8": 3}}}})
    assert seat.press("again").table.record.moves == (8,)
    assert "has moved for" in seat.tap("5").note


def test_without_weights_the_computer_plays_and_says_so(room):
    block = send_board(room, TicTacToe(), machine, "person")
    seat = Seat(room, 1, block)
    assert "built-in computer" in seat.note and "medium computer" in seat.state["html"]
    seat.play_out()
    assert results(room, block)[0]["seats"] == [2, "person"]


@pytest.mark.parametrize(("other", "is_counted"), [(1, True), ("person", False)])
def test_the_projector_counts_wins_only_against_the_computer(room, other, is_counted):
    block = send_board(room, TicTacToe.from_text("XX./OO./..."), "person", other)
    Seat(room, 1, block).make(3)
    shown = activities.pooled(room, block)
    assert "1 of 2" in shown and ("won" in shown) == is_counted
    assert room.state(1, block.id)["summary"] == ("1 won" if is_counted else "1 game")


@pytest.mark.parametrize(("start", "seats"), [("XX./OOX/OXO", ("person", 1)), ("OO./OXX/.XX", ())])
def test_wins_are_not_counted_where_the_pupil_cannot_lose(room, start, seats):
    block = send_board(room, TicTacToe.from_text(start), *seats)
    Seat(room, 1, block).make(3)
    assert "won" not in activities.pooled(room, block)
    assert room.state(1, block.id)["summary"] == "1 game"


def test_a_level_tells_who_is_wrong_stuck_or_done(room):
    level = GAMES["tictactoe"].course.level_for("ttt.three")
    block = choose(room, game="tictactoe", what="level", name=level.name)
    seat, seen = Seat(room, 1, block), [progress.status(room, 1, block)]
    right = seat.box.screen.attempt.way_on()
    for _ in range(3):
        seat = Seat(room, 1, block)
        seat.make(next(move for move in seat.position.legal_moves() if move != right))
        seen.append(progress.status(room, 1, block))
    solve(seat.press("retry"))
    assert [*seen, progress.status(room, 1, block)] == ["", "wrong", "wrong", "stuck", "done"]
    assert room.state(1, block.id)["summary"] == "solved after 3 misses"
    assert "1 of 2" in (shown := activities.pooled(room, block)) and "Mia" not in shown


@pytest.mark.parametrize("game", SHORT)
def test_a_whole_course_goes_on_where_it_was_left(room, game):
    block, levels = choose(room, game=game, what="course"), GAMES[game].course.levels
    for _ in range(2):
        solve(Seat(room, 1, block)).press("next")
    assert Seat(room, 1, block).box.screen.level is levels[2]
    assert [row["level"] for row in results(room, block)] == [each.name for each in levels[:2]]
    assert room.state(1, block.id)["summary"] == f"2 of {len(levels)} levels"


def test_a_puzzle_is_done_once_it_is_solved_even_after_an_undo(room):
    block = send_board(room, Solitaire.arrange("d2 d3"))
    seat = Seat(room, 1, block).tap("d3", "d1")
    assert progress.status(room, 1, block) == "wrong"
    seat.press("undo").tap("d2", "d4")
    assert progress.status(room, 1, block) == "done"


def test_every_button_of_the_chooser_opens_a_board_and_a_repeat_adds_no_step(room):
    found = re.findall('data-command="(.*?)"', activities.chooser(room, "de"))
    commands, before = [json.loads(unescape(each)) for each in found], len(room.steps)
    tournaments = [command for command in commands if command["do"] == "tournament"]
    commands = [command for command in commands if command not in tournaments]
    for command in 2 * commands:
        assert Seat(room, TEACHER, choose(room, **command)).page.scene
    for command in 2 * tournaments:
        Projector(room, CONTEXT).act(command)
        assert room.steps[room.plan.step].tournament
    assert len(room.steps) == before + len(commands) + len(tournaments)
    ways = {"blackboard", "editor", "game", "course", "level", "puzzle"}
    assert {c["what"] for c in commands} == ways


@pytest.mark.parametrize("more", [{}, {"game": "chess"}, {"game": "upturn", "what": "puzzle"}])
def test_what_cannot_be_sent_is_refused(room, more):
    with pytest.raises(Refused):
        choose(room, **more)


def test_pupils_play_on_from_the_teachers_board(room):
    own = choose(room, game="tictactoe", what="blackboard")
    with pytest.raises(Refused, match="projector"):
        Seat(room, 1, own)
    teacher = Seat(room, TEACHER, own).tap("1", "4", "2", "5", "9")
    block = choose(room, what="position", block=own.id)
    assert Seat(room, 1, block).tap("6").page.won
    teacher.tap("6")
    with pytest.raises(Refused, match="is over"):
        choose(room, what="position", block=own.id)


def test_two_tablets_of_one_pupil_lose_no_game(room):
    block = against_the_machine(room)
    Seat(room, 1, block).tap("5", "9")
    seat = Seat(room, 2, block)
    older = room.state(1, block.id)
    assert activities.merged(block, older, room.state(2, block.id), "en") == older
    seat.tap("5", "9")
    room.save(work={(2, block.id): activities.merged(block, older, room.state(2, block.id), "en")})
    assert room.state(2, block.id)["summary"] == "2 lost"
    seat.look().press("again").tap("5", "9")
    assert room.state(2, block.id)["summary"] == "3 lost"


def test_a_hand_in_is_judged_by_its_moves(room):
    block = against_the_machine(room)
    entry = json.loads(Reader().lose().kept)
    state = activities.handed_in(block, entry)
    assert (state["status"], [row["value"] for row in state["results"]]) == ("done", ["lost"])
    unfinished = Record(TicTacToe()).play(1).to_text()
    for wrong in ({"start": "other"}, {"finished": [unfinished]}, {"finished": ["?"]}, {"bots": 1}):
        assert activities.handed_in(block, entry | wrong) is None

    game = GAMES["solitaire"]
    block = choose(room, game=game.name, what="level", name=game.course.levels[0].name)
    entry = json.loads(solve(Reader(CourseOpening(game, game.course.levels[0]))).kept)
    assert activities.handed_in(block, entry)["status"] == "done"
    assert activities.handed_in(block, entry | {"level": entry["level"] | {"moves": []}}) is None


def test_a_notebooks_board_has_its_own_results_and_then_the_classes(room):
    reader = Reader(GameOpening(Record(TicTacToe()), (machine, "person"))).lose()
    [row] = reader.reloaded().box.results
    assert (row["value"], row["seat"], row["moves"]) == ("lost", 1, 5)

    board, block = play(TicTacToe.from_text("XX./OO./..."), "de"), against_the_machine(room)
    board._receive(None, {"do": "touch", "spot": "3"}, None)
    assert [(row["name"], row["value"]) for row in board.results] == [("Du", "won")]
    for who in (2, 1):
        Seat(room, who, block).tap("5", "9")
    board.pool(results(room, block))
    board._receive(None, {"do": "look"}, None)
    board.close()
    assert [row["name"] for row in board.results] == ["Ben", "Mia"]
    assert board.finished == 2 * reader.box.finished


def test_a_game_in_hand_can_be_read_by_figures(room):
    block = send_board(room, Backgammon())
    seat = Seat(room, 1, block)
    assert Record.from_text(room.state(1, block.id)["record"]) == seat.table.record


def test_work_that_this_version_has_stored_goes_on(room):
    sample = Path(__file__).parent / "samples/board-work-1.json"
    block = send_board(room, TicTacToe(), "person", "person")
    room.save(work={(1, block.id): json.loads(sample.read_text(encoding="utf-8"))})
    Seat(room, 1, block).tap("1", "9", "2", "8", "3")
    assert [row["value"] for row in results(room, block)] == ["won", "lost"]
