"""Live blocks in a class: each pupil's controls, the one kernel, and results flowing back."""

import datetime
import math
import re
from html import unescape
from threading import Event

import ipywidgets as stock
import pytest

from boxgames_core import Backgammon, Record, TicTacToe, bots
from boxgames_core.classroom import answering, figures, leading
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.figures import agenda, gallery
from boxgames_core.classroom.results import results
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import NotNow, Refused
from boxgames_core.lessons import Lesson
from boxgames_core.lessons.home_board import HomeBoard
from boxgames_core.lessons.teaching import attending, turns
from boxgames_core.lessons.teaching.weights import odds
from boxgames_core.lessons.workshop import FollowingBoard, Workshop
from tests.classroom.drawing import Taught
from tests.classroom.teaching import choose, write
from tests.lessons.test_workshop import RULES, sieve


@pytest.fixture
def lesson():
    return Lesson("en", "figures")


@pytest.fixture
def teach(tmp_path, monkeypatch):
    monkeypatch.setattr(attending, "REST", 0)
    monkeypatch.setattr(agenda, "MOST_AHEAD", 0)
    monkeypatch.setattr(agenda, "_SLOW", math.inf)
    monkeypatch.setattr(turns, "MOST_SECONDS", 600)
    made = []

    def start(*widgets):
        made.append(Taught(tmp_path, *widgets))
        return made[-1]

    yield start
    for each in made:
        each.school.store.close()


def echo(value):
    print(repr(value))


def words(page):
    return unescape(re.sub("<.*?>", "", page["html"])).strip()


def slider(lesson):
    return lesson.live(echo, value=stock.IntSlider(5, min=0, max=20))


CONTROLS = [
    (lambda: stock.IntSlider(7, min=0, max=20, step=5), 4, 20, [5, -1, 1.0, True, "1", None]),
    (lambda: stock.FloatSlider(0, min=0, max=1, step=0.1), 3, 0.3, [11]),
    (lambda: stock.IntSlider(0, min=0, max=10**6), 4321, 4321, [10**6 + 1]),
    (lambda: stock.FloatLogSlider(1, min=0, max=3, step=1), 2, 100.0, [4]),
    (lambda: stock.IntRangeSlider(value=(1, 2), max=9), [3, 8], (3, 8), [[8, 3], [3], 3, "38"]),
    (lambda: stock.SelectionRangeSlider(options="abc"), [1, 2], ("b", "c"), [[1, 3]]),
    (lambda: stock.Play(max=9), 9, 9, [10]),
    (lambda: stock.Dropdown(options={"x": (1,), "y": (2,)}, value=None), 1, (2,), [2, "y"]),
    (lambda: stock.RadioButtons(options=range(9)), 8, 8, [9]),
    (lambda: stock.SelectMultiple(options="abc"), [0, 2], ("a", "c"), [[0, 0], [[]], [3], 0]),
    (lambda: stock.Checkbox(), True, True, [1, "true"]),
    (lambda: stock.ToggleButton(True), False, False, [0]),
    (lambda: stock.IntText(), -12, -12, [1.5, 10**7, "1"]),
    (lambda: stock.BoundedFloatText(max=2), 1, 1.0, [2.5, float("nan"), True]),
    (lambda: stock.Text(), "<b>1+1", "<b>1+1", ["x" * 201, 1, "\ud800"]),
    (lambda: stock.ColorPicker(), "#00ff00", "#00ff00", ["green;"]),
    (lambda: stock.DatePicker(), "2024-02-29", datetime.date(2024, 2, 29), ["2023-02-29"]),
    (lambda: HomeBoard("en", "Home", (6, 5), 3), "126", (6, 2, 1), ["", "7", "1111", 66]),
]


@pytest.mark.parametrize(("make", "setting", "meant", "refused"), CONTROLS)
def test_each_pupil_sets_a_control_of_their_own(teach, lesson, make, setting, meant, refused):
    stage = lesson.live(echo, value=make())
    first = stage._live._values()["value"]
    taught = teach(stage)
    taught.set(1, setting)
    for value in refused:
        with pytest.raises(Refused, match="does not offer"):
            taught.set(1, value)
    taught.settle()
    assert words(taught.page(1)) == repr(meant)
    assert words(taught.page(2)) == words(taught.page()) == repr(first)
    assert stage._live._values()["value"] == first
    assert "<b>" not in taught.page(1)["controls"] + taught.page(1)["html"]


def test_interact_is_carried_with_its_fixed_arguments(teach):
    taught = teach(stock.interactive(lambda a, b: print(a * b), a=(0, 9), b=stock.fixed(3)))
    taught.set(1, 7)
    taught.settle()
    assert (words(taught.page(1)), words(taught.page(2))) == ("21", "12")


def test_a_control_is_shared_by_its_figures_and_outlasts_the_server(teach, lesson):
    shared = stock.IntSlider(5)
    taught = teach(lesson.live(echo, value=shared), lesson.live(lambda n: n + 100, n=shared))
    taught.set(1, 8)
    taught.set(1, 9, is_held=True)
    taught.go(2)
    taught.settle()
    assert words(taught.page(1)) == "109"
    again = Classroom(taught.room.plan, taught.school.store)
    assert list(figures.shown(again, 1, taught.block, False)["values"].values()) == [8]


def test_the_kernel_draws_what_is_wanted_once_and_the_projectors_first(teach, lesson):
    taught = teach(slider(lesson))
    for who, value in (1, 1), (1, 2), (1, 3), (2, 3), (3, 9), (TEACHER, 12):
        taught.set(who, value, is_held=True)
    taught.settle()
    assert taught.drawn() == [[12], [3], [9]]
    taught.set(3, 12)
    assert words(taught.page(3)) == "12"
    taught.set(2, 17)
    taught.room.present[2] = 0
    taught.settle()
    assert taught.drawn() == []


def test_an_idle_kernel_draws_ahead_for_the_next_figure(teach, lesson, monkeypatch):
    monkeypatch.setattr(agenda, "MOST_AHEAD", 4)
    taught = teach(lesson.note("Why?"), lesson.note("How?"), slider(lesson))
    taught.settle()
    assert taught.drawn() == [[6], [4], [7], [3]]
    taught.go(3)
    taught.set(1, 7)
    assert words(taught.page(1)) == "7"


def test_pictures_go_by_content_and_width_and_memory_is_bounded(teach, lesson, monkeypatch):
    taught = teach(lesson.figure(lambda ax, n: ax.set_title(n % 2), n=stock.IntSlider(0)))

    def name(who, value, narrow=False):
        taught.set(who, value)
        taught.page(who, narrow)
        taught.settle()
        return re.search('src="(.*?)"', taught.page(who, narrow)["html"])[1]

    odd = name(1, 1)
    assert figures.picture(taught.room, odd).contents.startswith(b"\x89PNG")
    assert name(2, 3) == odd != name(3, 1, narrow=True)
    assert "bxl-narrow" in taught.page(3, True)["html"]
    monkeypatch.setattr(gallery, "MOST_BYTES", 1)
    taught.room.present[2] = taught.room.present[3] = 0
    name(1, 2)
    taught.drawn()
    assert name(1, 1) == odd and taught.drawn() == [[1]]


def test_screens_that_want_more_than_fits_do_not_keep_the_kernel_busy(teach, lesson, monkeypatch):
    monkeypatch.setattr(gallery, "MOST_BYTES", 1)
    taught = teach(slider(lesson))
    for who in 1, 2, 3:
        taught.set(who, who)
    for _ in range(6):
        taught.turn()
    assert len(taught.drawn()) == 3
    assert [words(taught.page(who)) for who in (1, 2, 3)] == ["1", "2", "3"]


def test_without_a_kernel_the_last_picture_stays_and_the_new_one_comes_later(teach, lesson):
    taught = teach(slider(lesson))
    taught.set(1, 8)
    taught.settle()
    taught.page(1)
    taught.set(1, 9)
    assert taught.page(1)["is_awaited"] and taught.line.messages()  # which the kernel never answers
    taught.line.close()
    assert words(page := taught.page(1)) == "8" and "not running" in page["note"]
    assert not taught.page(2)["note"]
    taught.connect()
    taught.settle()
    assert words(page := taught.page(1)) == "9" and not page["note"] and not page["is_awaited"]


def test_a_function_that_fails_or_never_ends_spoils_only_that_setting(teach, lesson, monkeypatch):
    def awkward(n):
        while n == 2:
            pass
        return 6 // n

    taught = teach(lesson.live(awkward, n=stock.IntSlider(1)))
    with monkeypatch.context() as patch:
        patch.setattr(turns, "MOST_SECONDS", 0.05)
        taught.set(2, 2)
        taught.settle()
    taught.set(1, 0)
    taught.set(3, 3)
    taught.settle()
    assert "ZeroDivisionError" in words(taught.page(1))
    assert "was stopped" in words(taught.page(2))
    assert words(taught.page(3)) == "2"


def test_results_reach_the_notebook_and_its_figure_is_redrawn_once_for_all(teach, lesson):
    note, heard = lesson.note("Why?", id="why"), []
    note.observe(lambda change: heard.append(len(change.new)), "results")
    taught = teach(lesson.live(lambda rows: max(row["value"] for row in rows), rows=note))
    taught.settle()
    assert "no results" in taught.page(1)["note"] and not words(taught.page(1))
    taught.drawn()
    for who, text in (2, "Because"), (1, "So"):
        answering.answer(taught.room, who, "why", [write(text)])
    taught.settle()
    assert heard == [2] and len(taught.drawn()) == 1
    assert note.results == results(taught.room, taught.room.blocks["why"])
    assert words(taught.page(3)) == words(taught.page()) == "So" and not taught.page()["note"]
    leading.lead(taught.room, {"do": "rename", "pupil": 2, "name": "Bea"})
    leading.lead(taught.room, {"do": "remove", "pupil": 1})
    taught.settle()
    assert [row["name"] for row in note.results] == ["Bea"] and words(taught.page()) == "Because"
    taught.line.close()
    leading.lead(taught.room, {"do": "remove", "pupil": 2})
    taught.connect()
    taught.settle()
    assert note.results == []


def test_a_stream_of_answers_does_not_starve_a_slider(teach, lesson):
    note = lesson.note("Why?", id="why")
    both = stock.VBox([lesson.live(lambda rows: len(rows), rows=note), slider(lesson)])
    taught = teach(both)
    taught.set(1, 9)
    for count in range(3):
        answering.answer(taught.room, 2, "why", [write("a" * (count + 1))])
        taught.turn()
    assert words(taught.page(1)) == "9"


def test_a_figure_of_a_guess_is_hidden_until_the_teacher_reveals_it(teach, lesson):
    guess = lesson.guess("Which?", ["Take", "Drop"], id="which")
    taught = teach(lesson.live(lambda rows: str([row["value"] for row in rows]), rows=guess))
    answering.answer(taught.room, 1, "which", [choose(guess.card, 1)])
    taught.settle()
    assert guess.results and "Drop" not in str([taught.page(), taught.page(2)])
    with pytest.raises(Refused):
        taught.send(2, do="reveal")
    taught.send(TEACHER, do="reveal")
    taught.settle()
    assert "Drop" in words(taught.page(2))


def test_a_figure_follows_each_pupils_own_board(teach, lesson):
    board = lesson.play(TicTacToe(), id="game")
    taught = teach(lesson.live(lambda game: game.to_text(), game=board))
    assert [block.kind for block in taught.room.steps[1].blocks] == ["board", "live"]
    taught.room.save(work={(1, "game"): {"record": Record(TicTacToe()).play(5).to_text()}})
    taught.settle()
    assert (words(taught.page(1)), words(taught.page(2))) == (".../.X./...", ".../.../...")


def test_long_work_is_the_teachers_and_all_see_how_it_goes(teach, lesson):
    size, may_end = stock.IntSlider(2, description="Size"), Event()

    def steps():
        may_end.wait(30)
        yield 1, size.value * 11

    task = lesson.task("Count", steps, start=0)
    taught = teach(lesson.controls(size), lesson.live(echo, value=task))
    with pytest.raises(Refused, match="projector"):
        taught.set(1, 9)
    taught.set(TEACHER, 7)
    assert list(taught.page(1)["values"].values()) == [7]
    assert "disabled" in taught.page(1)["controls"]
    taught.go(2)
    id = taught.block.data["controls"][0]["id"]
    with pytest.raises(Refused):
        taught.send(1, do="start", task=id)
    taught.send(TEACHER, do="start", task=id)
    taught.settle()
    assert "Stop" in taught.page()["controls"] and "0%" in taught.page(1)["controls"]
    may_end.set()
    task._worker.join()
    taught.turn()
    taught.settle()
    assert words(taught.page(1)) == "77" and "Done." in taught.page(1)["controls"]
    taught.line.close()
    with pytest.raises(Refused, match="not running"):
        taught.send(TEACHER, do="start", task=id)


def test_a_drawing_waits_for_the_teachers_cell_and_results_do_not(teach, lesson, monkeypatch):
    note = lesson.note("Why?", id="why")
    taught = teach(stock.VBox([note, slider(lesson)]))
    answering.answer(taught.room, 1, "why", [write("So")])
    taught.set(1, 3)
    with monkeypatch.context() as patch:
        patch.setattr(turns.CellWatch, "is_busy", True)
        taught.settle()
    assert note.results and taught.page(1)["is_awaited"]
    taught.settle()
    assert words(taught.page(1)) == "3"


def test_a_paused_class_moves_no_control(teach, lesson):
    taught = teach(slider(lesson))
    leading.lead(taught.room, {"do": "pause", "on": True})
    with pytest.raises(NotNow):
        taught.set(1, 3)


LATE = TicTacToe.from_text("XO./.X./..O")


def test_each_pupil_builds_a_bot_plays_it_and_is_in_the_results(teach, lesson):
    workshop = Workshop(lesson, {"One": (LATE, RULES)}, sieve)

    def against(design):
        return design.start, [workshop.player(design.game), "person"]

    taught = teach(workshop, FollowingBoard(lesson, against, id="mine", design=workshop))
    taught.send(1, do="events", events=[{"do": "add", "game": 0, "rule": "late"}])
    taught.send(2, do="events", events=[{"do": "more", "game": 0, "rule": "corner"}])
    taught.settle()
    assert "rules = [late]" in words(taught.page(1)) and "rules = []" in words(taught.page(3))
    assert [(row["name"], row["value"]) for row in workshop.results] == [
        ("Ada", "Late"),
        ("Ben", "1·Corner"),
    ]
    assert workshop.results == results(taught.room, taught.block)
    assert workshop.design_of(workshop.results[1]).weights == (("corner", 1),)
    assert workshop.design("One").name == ""
    taught.go(2)
    taught.settle()
    tables = (figures.weights(taught.room, who, taught.block) for who in (1, 2, 3))
    assert [list(table["0"][LATE.to_text()]) for table in tables] == [
        ["8"],
        ["3", "7"],
        ["3", "4", "6", "7", "8"],
    ]


def test_a_bot_that_learns_from_the_class_is_weighed_again(teach, lesson):
    def learner(view, moves, rng):
        return rng.choices(moves, [1 + len(board.finished) * (move == 3) for move in moves])[0]

    board = lesson.play(LATE, seats=[learner, "person"], id="machine")
    taught = teach(board)
    taught.settle()
    game = Record(LATE).play(4).play(3).play(6).to_text()
    taught.room.save(work={(who, "machine"): {"results": [{"record": game}]} for who in (1, 2)})
    taught.settle()
    weights = taught.room.parts["weights:machine"]["0"][LATE.to_text()]
    assert weights == {"3": 3, "4": 1, "6": 1, "7": 1, "8": 1}
    assert taught.block.data["bot_names"] == {"0": "learner"}


def test_a_bots_odds_are_exact_where_they_can_be_and_sampled_otherwise():
    empty = TicTacToe()
    assert odds(lambda view, moves, rng: 10 - rng.choice([5, 1, 1]), empty) == {"5": 1, "9": 2}
    assert odds(lambda view, moves, rng: 5, empty) == {"5": 1}
    assert odds(lambda view, moves, rng: 12, empty) == {}
    sampled = odds(lambda view, moves, rng: 1 if rng.random() < 0.5 else rng.choice([2]), empty)
    assert sampled.keys() == {"1", "2"}


def test_what_cannot_be_carried_says_so(teach, lesson):
    taught = teach(
        lesson.play(Backgammon(), seats=["person", lambda view, moves, rng: moves[0]]),
        stock.FileUpload(),
        lesson.live(echo, value=stock.Password(description="Word")),
        lesson.play(Backgammon(), seats=["person", bots.fair]),
    )
    own_bot, upload, fixed, built_in = (step.blocks[0].data for step in taught.room.steps[1:])
    assert "<img" in own_bot["html"] and "only a picture" in own_bot["html"]
    assert "FileUpload" in upload["html"]
    assert "Word" in fixed["remark"] and not fixed["controls"]
    assert built_in["seats"] == ["person", 2]
