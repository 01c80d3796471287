from fractions import Fraction
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxgames_core import TicTacToe
from boxgames_core.lessons import Lesson, sealed

VIEW = "application/vnd.jupyter.widget-view+json"


def press(card, action, **fields):
    card._receive(card, {"action": action, "fields": fields}, [])
    return card._html


def accepts(answer, typed, **options):
    return "bxl-solved" in press(
        Lesson().ask("?", sealed(answer), **options), "check", answer=typed
    )


def test_two_lessons_keep_their_own_language():
    german, english = Lesson("de"), Lesson("en")
    assert german.say("{:.2f} {} {}", -0.5, 255168, Fraction(1, 3)) == "−0,50 255.168 1/3"
    assert english.say("{:.2f} {}", -0.5, 255168) == "−0.50 255,168"
    assert german.slider("p", [0.25, 0.5], start=0.5).label == "0,5"


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (Fraction(1, 4), ["1/4", " 9 / 36", "0,25", ".25", "25 %", "25,0%"], ["25", "0.3", "1/0"]),
        (Fraction(11, 36), ["0.31", "0,306", "30.6%", "31 %"], ["0.3", "0.30", "1/3", "30.5%"]),
        (5478, ["5478", "5.478", "5,478", "5 478", "5'478"], ["5477", "5500", "5.5", ""]),
        (-1, ["-1", "−1", "-1,0"], ["1", "-"]),
        (0, ["0", "0,0", "0 %"], ["0.04", "."]),
        ("d2-d4", ["D2 - D4"], ["d4-d2"]),
        ([2, 4], ["2", "4"], ["3", "24"]),
    ],
)
def test_answers_as_pupils_type_them(answer, right, wrong):
    assert [typed for typed in right + wrong if accepts(answer, typed)] == right


def test_a_tolerance_replaces_the_rounding_rule():
    assert accepts(400, "385", tolerance=20)
    assert not accepts(400, "379", tolerance=20)


@given(st.text(alphabet="0123456789.,/%-+ e²٣<", max_size=8) | st.text())
def test_whatever_is_typed_gets_a_reply_and_stays_text(typed):
    html = press(Lesson().ask("?", sealed("secret", "because")), "check", answer=typed + "<img>")
    assert "bxl-wrong" in html
    assert not any(word in html for word in ("<img>", "secret", "because"))
    assert "bxl-" in press(Lesson().ask("?", 0.5), "check", answer=typed)


def test_an_exercise_hints_after_a_miss_and_explains_after_a_hit():
    card = Lesson().ask("?", sealed(2, "Because."), choices={"one": 1, "two": 2}, hint="Count.")
    assert "Count." not in card._html
    assert "Count." in press(card, "0") and "Because." not in card._html
    assert "Because." in press(card, "1")
    assert "Because." not in str(card._repr_mimebundle_())


def test_an_answer_that_is_none_of_the_choices_is_refused():
    with pytest.raises(ValueError, match="none of the choices"):
        Lesson().ask("?", 3, choices=[1, 2])


def test_running_a_cell_again_keeps_the_exercises_number():
    lesson = Lesson()
    titles = [lesson.ask(question, 1)._title for question in "aba"]
    assert titles == ["Exercise 1", "Exercise 2", "Exercise 1"]


def test_a_pupils_function_is_told_what_fails_but_not_what_is_right():
    def verdict(function):
        return Lesson().check(function, [3, 7], sealed([Fraction(1, 3), Fraction(1, 7)]))

    assert verdict(lambda n: 1 / n).startswith("✓")
    assert "(7)` returns" in verdict(lambda n: 1 / 3) and "1/7" not in verdict(lambda n: 1 / 3)
    assert "does not return" in verdict(lambda n: ...)
    assert "ZeroDivisionError" in verdict(lambda n: n / 0)


def test_a_guess_waits_and_its_verdict_follows_it():
    guess = Lesson().guess("How many?", [10, 100, 1000])
    verdict = guess.reveal(120)
    assert "bxl-waiting" in guess._html
    assert "bxl-waiting" in press(guess, "7")
    assert "bxl-guessed" in press(guess, "0") and "Your guess was: 10" in verdict._html
    press(guess, "1")
    assert "Well done" in verdict._html


def test_a_tally_stands_in_for_the_guess():
    guess = Lesson().guess("Who?", ["Dark", "Light", "Nobody"])
    verdict = guess.reveal("Nobody")
    press(guess, "tally")
    for votes in ("-3", "many", "2.5", "²", "100000"):
        assert "whole number" in press(guess, "count", **{"0": votes})
        assert "bxl-waiting" in guess._html
    assert "bxl-guessed" in press(guess, "count", **{"0": " 18", "1": "", "2": "9"})
    assert "9 of 27" in verdict._html


@pytest.mark.parametrize("message", [None, "0", {"action": 0, "fields": {}}, {"action": "0"}])
def test_a_malformed_message_changes_nothing(message):
    guess = Lesson().guess("Who?", ["Dark", "Light"])
    guess._receive(guess, message, [])
    assert "bxl-waiting" in guess._html


def test_a_figure_follows_its_control_and_survives_an_error():
    def draw(ax, n, unit, language):
        ax.set_title(f"{6 // n} {unit} {language}")

    slider = Lesson("de").slider("n", [0, 1, 2], start=1)
    stage = Lesson("de").figure(draw, n=slider, unit="m")
    bundle = stage._repr_mimebundle_()[0]
    assert bundle.keys() == {"image/png", "text/plain", VIEW} and bundle["text/plain"] == "6 m de"
    slider.value = 0
    assert "ZeroDivisionError" in stage._live._html
    slider.value = 2
    assert 'alt="3 m de"' in stage._live._html


def test_a_board_gives_its_position_or_its_record():
    lesson = Lesson()
    board = lesson.play(TicTacToe().play(5), seats=["person", "person"])
    stage = lesson.live(lambda p, record: f"{p.turn} {len(record.moves)}", p=board, record=board)
    assert "1 0" in stage._live._html and len(stage.children[0].children) == 1


def test_a_served_page_carries_no_stills(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "a")
    stage = Lesson().live(lambda: "words")
    assert stage._repr_mimebundle_()[0].keys() == {"text/plain", VIEW}


def test_endless_work_can_be_stopped_and_keeps_its_result():
    begun = Event()

    def steps():
        grown = []
        while True:
            grown[:] = ["so far"]
            yield 0.5, grown
            begun.set()

    lesson = Lesson()
    task = lesson.task("Go", steps, start=["nothing"])
    stage = lesson.live(lambda result: result[0], result=task)
    assert 'data-action="stop"' in press(task, "start")
    assert begun.wait(30)
    press(task, "stop")
    task._worker.join(30)
    assert "Stopped." in task._html and "so far" in stage._live._html


def test_work_that_fails_says_so_and_can_start_again():
    task = Lesson().task("Go", lambda: (1 / 0 for _ in "a"))
    press(task, "start")
    task._worker.join(30)
    assert "ZeroDivisionError" in task._html and 'data-action="start"' in task._html
