from fractions import Fraction

import ipywidgets as widgets
import numpy as np
import pytest
from IPython.display import HTML
from matplotlib import pyplot as plt

from boxgames_core import TicTacToe
from boxgames_core.lessons import Lesson, live
from boxgames_core.lessons.attendant import Attendant
from boxgames_core.lessons.home_board import HomeBoard
from boxgames_core.lessons.words import labelled

VIEW = "application/vnd.jupyter.widget-view+json"


def stored(widget):
    return widget._repr_mimebundle_()[0]


def attendant(stage):
    return next(child for child in stage.children if isinstance(child, Attendant))


def test_a_figure_follows_its_control_and_survives_an_error():
    def draw(ax, n, unit, language):
        ax.set_title(f"{6 // n} {unit} {language}")

    slider = Lesson("de").slider("n", [0, 1, 2], start=1)
    stage = Lesson("de").figure(draw, n=slider, unit="m")
    assert stored(stage)["text/plain"] == "6 m de" and stored(stage)["image/png"]
    slider.value = 0
    assert "ZeroDivisionError" in stage._live._html
    slider.value = 2
    assert 'alt="3 m de"' in stage._live._html


def with_pyplot(ax, n):
    plt.bar("ab", [1, n])
    plt.title(f"n = {n}")


def without_ax(n):
    plt.gca().bar("ab", [1, n])
    plt.title(f"n = {n}")
    plt.show()


def with_own_figure(n):
    figure, ax = plt.subplots()
    ax.bar("ab", [1, n])
    ax.set_title(f"n = {n}")
    figure.show()
    plt.close(figure)


def ignoring_ax(ax, n):
    plt.figure()
    without_ax(n)


def ax_last(n, ax=None):
    ax.bar("ab", [1, n])
    ax.set_title(f"n = {n}")


@pytest.mark.parametrize("draw", [with_pyplot, without_ax, with_own_figure, ignoring_ax])
def test_each_usual_way_to_draw_gives_the_same_picture_and_leaves_pyplot_alone(draw):
    before, slider = plt.get_fignums(), widgets.IntSlider(2)
    stage = Lesson().figure(draw, n=slider)
    slider.value = 3
    assert stored(stage)["image/png"] == stored(Lesson().figure(ax_last, n=3))["image/png"]
    assert plt.get_fignums() == before


@pytest.mark.parametrize("name", ["step", "max", "size", "panels", "style", "description"])
def test_a_slider_stands_for_its_value_whatever_it_is_called(name):
    stage = Lesson().figure(
        lambda ax, **values: ax.set_title(str(values)), **{name: widgets.IntSlider(7)}
    )
    assert stored(stage)["text/plain"] == str({name: 7})
    assert stage.children[0].description == name


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda lesson: lesson.figure(ax_last, n=widgets.Button()), "Button, which has no value"),
        (lambda lesson: lesson.figure(ax_last, m=widgets.IntSlider()), "name of an argument"),
        (lambda lesson: lesson.figure(None), "without calling it"),
        (lambda lesson: lesson.figure(lambda: [plt.figure().text(0, 0, c) for c in "ab"]), "2 fig"),
        (lambda lesson: lesson.controls(range(3)), "not a range"),
        (lambda lesson: lesson.slider("n", []), "no values"),
        (lambda lesson: lesson.slider("n", [1, 2], start=3), "cannot start at 3"),
        (lambda lesson: lesson.task("Go", iter([])), "without calling them"),
    ],
)
def test_a_mistake_is_named(attempt, words):
    with pytest.raises((TypeError, ValueError), match=words):
        attempt(Lesson())


def test_a_guess_stands_for_its_results_and_is_not_shown_twice():
    lesson = Lesson()
    guess = lesson.guess("Who?", ["Dark", "Light"])
    inside = lesson.live(lambda rows: len(rows), rows=guess)
    assert guess in inside.children and stored(inside)[live.BOARDS]["cards"]
    stored(guess)
    stage = lesson.figure(lambda ax, rows: ax.set_title(rows[0]["value"]), rows=guess)
    assert guess not in stage.children and "no results" in stage._live._html
    assert "IndexError" in stage._live._html
    guess.pool([{"name": "", "value": "Dark"}])
    assert 'alt="Dark"' in stage._live._html


@pytest.mark.parametrize(
    ("result", "shown"),
    [
        (0.25, "<p>0,25</p>"),
        (0, "<p>0</p>"),
        (Fraction(11, 36), "<p>11/36</p>"),
        (np.int64(25_000), "<p>25.000</p>"),
        (None, 'lang="de"></div>'),
        ([0.5, 2], "<p>0,5; 2</p>"),
        (np.array([0.5, 2]), "<p>0,5; 2</p>"),
        ({"<b>": 0.5}, "&lt;b&gt;</th><td>0,5</td>"),
        ([{"name": "<b>", "value": 0.5}], "&lt;b&gt;</td>"),
        (["<b>", TicTacToe()], "&lt;b&gt;</p>"),
        (HTML("<b>rich</b>"), "<b>rich</b>"),
        ({"<b>"}, "<pre>{&#x27;&lt;b&gt;&#x27;}</pre>"),
        (Lesson().say("one\ntwo $x^2$ {}", "<b>"), "two <math"),
    ],
)
def test_whatever_a_live_function_returns_is_shown(result, shown):
    html = Lesson("de").live(lambda: result)._live._html
    assert shown in html and "<br" not in html
    assert ("<b>" in html) == isinstance(result, HTML)


def test_a_live_function_may_print_plot_and_make_widgets():
    def show(n):
        print("n is", n)
        return plt.plot([0, n]), widgets.Label(str(n))

    slider = widgets.IntSlider(1)
    stage = Lesson().live(show, n=slider)
    slider.value = 2
    assert "<pre>n is 2</pre>" in stage._live._html and stage._live._html.count("<img") == 1
    assert "Line2D" not in stage._live._html
    assert [child.value for child in stage.children if isinstance(child, widgets.Label)] == ["2"]


def test_a_board_gives_its_position_or_its_record_and_is_stored():
    lesson = Lesson()
    board = lesson.play(TicTacToe().play(5), seats=["person", "person"])
    stage = lesson.live(lambda p, record: f"{p.turn} {len(record.moves)}", p=board, record=board)
    assert "1 0" in stage._live._html and len(stage.children[0].children) == 1
    assert stored(stage)[live.BOARDS]["boards"] == [board.described()]


def test_a_still_names_its_controls():
    lesson = Lesson("de")
    controls = {
        "p": widgets.FloatSlider(0.5, description="Chance:"),
        "grid": widgets.Checkbox(False),
        "home": HomeBoard("de", "Weiß", (6, 2)),
        "work": lesson.task("Los", list),
    }
    names = ["Chance: 0,5", "grid: aus", "Weiß: 6, 2", "▶ Los"]
    assert stored(lesson.live(lambda **_: "", **controls))[live.CONTROLS]["controls"] == names
    assert stored(lesson.controls(controls["p"]))["text/markdown"] == "- Chance: 0,5"


def test_a_served_page_carries_no_stills(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "a")
    assert stored(Lesson().live(lambda: "words")).keys() == {"text/plain", VIEW}


@pytest.mark.parametrize(
    ("values", "spec", "labels"),
    [
        ([0.25, 0.254, 0.3], ".0%", ["25.0%", "25.4%", "30.0%"]),
        ([1.00001, 1.00002], "", ["1.00001", "1.00002"]),
        ([20_000.1, 20_000.4], "", ["20,000.1", "20,000.4"]),
        ([1, "1", 1], "", ["1", "1 (2)", "1 (3)"]),
        ([0.5, 0.5], ".1f", ["0.5", "0.5 (2)"]),
    ],
)
def test_no_value_is_lost_for_its_label(values, spec, labels):
    assert list(labelled(values, "en", spec).items()) == list(zip(labels, values, strict=True))


def test_no_value_is_lost_for_its_key():
    assert labelled({1.00001: "a", 1.00002: "b"}, "en") == {"1.00001": "a", "1.00002": "b"}


def test_only_long_sliders_get_buttons_and_only_plain_values_are_kept():
    lesson = Lesson()
    panel = lesson.controls(
        lesson.slider("a", range(50)),
        lesson.slider("b", range(51)),
        widgets.HBox([widgets.FloatSlider(max=1, step=0.02), widgets.Password()]),
    )
    duties = [(duty["steps"], duty.get("trait")) for duty in attendant(panel)._duties["controls"]]
    assert duties == [(False, "index"), (True, "index"), (True, "value"), (False, None)]


def test_a_control_is_kept_under_the_same_key_until_it_is_edited():
    def key(**options):
        stage = Lesson().live(lambda n: n, n=widgets.IntSlider(**options))
        return attendant(stage)._duties["controls"][0]["key"]

    assert key(value=3) == key(value=3)
    assert len({key(value=3), key(value=4), key(value=3, max=9)}) == 3


@pytest.mark.parametrize("kept", ["", "7", "1111111", None, [1], "٣"])
def test_a_home_board_takes_back_only_a_position_that_it_could_have_kept(kept):
    board = HomeBoard("en", "White", (6, 2))
    board.set_state({"_kept": "153"})
    board.set_state({"_kept": kept})
    assert board.position == (5, 3, 1)


def test_a_narrow_picture_is_drawn_once_for_all_who_see_the_same(monkeypatch, tmp_path):
    monkeypatch.setenv("BOXGAMES_SHARED", str(tmp_path))

    def pupil(at_first, meanwhile):
        state, widths = [at_first], []

        def draw(ax):
            widths.append(ax.figure.get_figwidth())
            ax.set_title(state[0])

        stage = Lesson().figure(draw, size=(8, 1.5))
        state[0] = meanwhile
        attendant(stage).narrow = True
        assert "bxl-narrow" in stage._live._html
        return stored(stage)["text/plain"], 5.2 in widths

    assert pupil("common", "private") == ("private", True)
    assert pupil("common", "common") == ("common", True)
    assert pupil("common", "common") == ("common", False)
    assert pupil("other", "other") == ("other", True)
