"""Nothing is lost or counted twice. tests/browser/test_mishaps.py adds what only a browser does."""

import json
from random import Random

import pytest

from boxgames_core import (
    Backgammon,
    InvalidText,
    Record,
    Solitaire,
    TicTacToe,
    Upturn,
    bots,
)
from boxgames_core.games import GAMES
from boxgames_core.records.links import game_link, position_link
from boxgames_core.table.saved import read_table
from tests.driving import SHORT, Visit, at, choices


def among_people(game):
    start = SHORT[game]
    visit = at(start, *["person"] * start.players)
    visit.table.open_secrets = True
    visit.box.navigator.play(visit.table)
    return visit.send(do="look")


def reload(visit):
    address = visit.state["address"].partition("/box/")[2]
    return Visit(address + visit.state["resume"]["link"], visit.stored)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", GAMES)
def test_moves_undo_reloads_and_restarts_against_a_list(game, seed):
    rng, visit = Random(seed), among_people(game)
    moves, undone, finished, score = [], [], [], [0] * SHORT[game].players
    for _ in range(150):
        act = rng.choice(["move"] * 5 + ["undo", "redo", "reload", "restart", "review"])
        if act == "move" and (outcome := visit.position.outcome()):
            score = [n + outcome.points * (seat in outcome.winners) for seat, n in enumerate(score)]
            moves, undone, finished = [], [], [*finished, moves]
            assert list(visit.press("again").table.points) == score
        elif act in ("move", "restart") and not visit.position.outcome():
            view = visit.table.movers_view()
            move = bots.eager(view, view.legal_moves(), rng)
            *first, last = visit.box.screen.board.gestures(move)
            visit.tap(*first)
            if act == "restart":
                visit = Visit(f"en/play/{game}", visit.stored, **visit.state["resume"])
            visit.tap(last)
            moves, undone = [*moves, str(move)], []
        elif act == "undo" and visit.can("undo"):
            visit.press("undo")
            moves, undone = moves[:-1], [*undone, moves[-1]]
        elif act == "redo" and undone:
            visit.press("redo")
            moves, undone = [*moves, undone[-1]], undone[:-1]
        elif act == "review" and visit.can("review"):
            visit = reload(visit.press("review")).press("resume")
        else:
            visit = reload(visit)
        assert choices(visit.table.record) == moves
    kept = [
        choices(read_table(text).record) for key, text in visit.stored.items() if key[:5] == "game."
    ]
    assert sorted(kept) == sorted([*finished, moves]) and (finished or game == "upturn")


def test_an_uploaded_game_stays_in_review_at_its_move_and_the_own_game_stays_too():
    own = Visit("en/play/tictactoe").tap("1")
    position, record = (
        own.position,
        Record(TicTacToe.from_text("XX./O../O..")).play(9).play(5).play(3),
    )
    visit = reload(own.send(do="text", data=record.to_text()).press("next"))
    assert visit.box.record == record.upto(1) and visit.press("resume").position == position


def test_a_linked_game_survives_a_reload_and_leads_back_to_the_own_game():
    own = Visit("en/play/solitaire").make("d2-d4")
    record = Record(Solitaire()).play("b4-d4")
    visit = Visit(f"en/play/solitaire{game_link(record)}", own.stored)
    assert "Your own game is kept" in visit.note and reload(visit).table.record == record
    assert visit.press("own-game").position == own.position


def test_a_puzzle_that_is_being_set_up_survives_a_reload():
    visit = Visit("en/play/solitaire").press("new", "edit").tap("c1", "d1")
    assert reload(visit).box.screen.position == visit.box.screen.position != Solitaire()


def test_another_tabs_move_and_a_reset_reach_an_open_page():
    old = Visit("en/play/solitaire").make("d2-d4")
    new = Visit("en/play/solitaire", dict(old.stored)).make("b3-d3")
    assert old.send(do="stored", stored=new.stored, gone=[]).position == new.position
    course = Visit("en/learn/tictactoe").tap("3")
    course.send(do="stored", stored={}, gone=list(course.stored))
    assert not course.state["store"] and "bx-is-done" not in course.state["html"]


def test_playing_on_from_the_review_counts_a_game_once_and_another_strength_keeps_the_score():
    visit = at(TicTacToe.from_text("XX./OO./...")).tap("3")
    assert visit.press("review", "play-on").tap("3").table.points == (1, 0)
    assert visit.press("new", "seat1=3", "start").table.points == (1, 0)


def test_nobody_doubles_after_seeing_the_dice():
    visit = at(Backgammon().play("3-1")).make("8/5 6/5")
    dice = visit.make("roll").position.dice
    for visit in visit.press("undo"), reload(visit):  # noqa: B020
        assert visit.make("8/5 6/5").position.dice == dice and not visit.can("!double")


def test_undo_takes_back_no_double_whose_roll_has_been_seen():
    visit = at(Backgammon().play("3-1"), "person", "person").make("8/5 6/5").make("double")
    assert visit.press("undo").can("!double")
    visit.make("double").make("take")
    assert visit.position.dice and not visit.can("undo")
    visit.make(visit.position.legal_moves()[0]).press("undo")
    assert visit.position.stake == 2 and not visit.can("undo")


@pytest.mark.parametrize("way", [("undo",), ("new", "seat0=1", "play-on")])
def test_a_new_game_overwrites_none_that_a_person_has_played(way):
    visit = Visit("en/play/tictactoe").tap("5").press(*way)
    slot = visit.state["save"]["slot"]
    assert visit.press("new", "start").state["save"]["slot"] != slot


def test_a_new_game_takes_the_place_of_an_untouched_one_but_not_of_a_position_set_up():
    own = Solitaire.arrange("c1 d1 e2")
    for visit, is_kept in (Visit("en/play/solitaire"), False), (at(own), True):
        slot = visit.state["save"]["slot"]
        assert (visit.press("new", "start").state["save"]["slot"] != slot) == is_kept


@pytest.mark.parametrize("gammons", [False, True])
@pytest.mark.parametrize("cube", [False, True])
def test_sharing_says_when_its_text_would_open_as_another_game(cube, gammons):
    position = Backgammon(cube, gammons).play("3-1")
    warned = "no extra points" in at(position).press("menu", "share").state["html"]
    pasted = Visit("en/play/backgammon").send(do="text", data=position.to_text())
    assert warned == (pasted.position != position)


def two_people_and_a_last_tile():
    position = Upturn.arrange("20 40", ["41 2", "86 87 89 91"])
    return at(position, "person", "person").press("unveil").make("41")


def test_the_next_player_cannot_take_a_penalty_back():
    visit = two_people_and_a_last_tile().press("unveil").make("86")
    assert len(visit.position.racks[0]) == 4
    visit.press("unveil").send(do="press", name="undo")
    assert len(visit.position.racks[0]) == 4


def test_undo_and_redo_keep_a_call():
    visit = at(Upturn.arrange("20 40", ["41 2", "86 87 89"])).make("41").press("call", settle=False)
    assert not visit.press("undo").press("redo", settle=False).table.silent()


def test_undo_in_a_course_takes_back_one_move():
    visit = Visit("en/learn/solitaire")
    level = next(level for level in visit.box.screen.levels if level.moves > 2)
    screen = visit.press(f"level {level.name}").box.screen
    after_one = visit.make(screen.attempt.way_on()).position
    assert visit.make(screen.attempt.way_on()).press("undo").position == after_one


def test_each_saved_game_has_a_picture_its_players_and_its_date_and_the_oldest_can_be_reached():
    text = Visit("en/play/tictactoe").tap("5").state["save"]["text"]
    stored = {f"game.tictactoe.{number:03}": text for number in range(500)}
    visit = Visit("en/play/tictactoe", stored).press("menu", "open")
    entry = visit.state["html"].split("data-entry")[2]
    assert (
        "<svg" in entry and "Light (easy computer)" in entry and json.loads(text)["date"] in entry
    )
    while visit.can("older"):
        visit.press("older")
    assert visit.press("open game.tictactoe.000").table.record.moves[0] == 5


def test_a_bot_of_ones_own_is_not_asked_for_a_move_that_is_undone():
    visit, asked = at(TicTacToe()), []
    visit.table.seats = ("person", lambda view, moves, rng: asked.append(view) or moves[0])
    visit.box.visitor.in_app = False
    assert not visit.tap("5", settle=False).box.job().work
    assert not visit.press("undo").box.job() and not asked
    assert visit.tap("5").position.to_text() == "O../.X./..." and len(asked) == 1


@pytest.mark.parametrize("fields", ["O........", "XX.......", "XXXOOO...", "XXXOO.O.."])
def test_an_impossible_tictactoe_is_refused(fields):
    with pytest.raises(InvalidText):
        TicTacToe(fields)


def test_a_long_name_is_refused_in_code_and_shortened_in_a_file():
    with pytest.raises(ValueError, match="at most 200"):
        Record(TicTacToe(), ["x" * 201])
    text = Record(TicTacToe(), ["Ada"]).to_text().replace("Ada", "x" * 5000)
    assert Record.from_text(text).players == ("x" * 199 + "…",)


@pytest.mark.parametrize("suffix", ["txt", "mat"])
def test_half_an_emoji_in_a_name_saves(tmp_path, suffix):
    record = Record(Backgammon(), ["A\ud83d", "B"]).play("3-1").play("8/5 6/5")
    record.save(path := tmp_path / f"game.{suffix}")
    assert Record.load(path).players == ("A\ufffd", "B")
    text = record.to_text().replace("\ufffd", "\\ud83d")
    assert json.dumps(
        Visit("en/play/backgammon").send(do="text", data=text).state, ensure_ascii=False
    ).encode()


def test_a_shared_puzzle_that_is_solved_already_is_no_win():
    visit = Visit(f"en/play/solitaire{position_link(Solitaire.arrange('d4'))}")
    assert not visit.page.won and "You win" not in visit.state["html"]
