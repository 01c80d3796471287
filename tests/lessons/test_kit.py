import json
from fractions import Fraction
from types import SimpleNamespace

import pytest

from boxgames_core import TicTacToe
from boxgames_core.cards import MEDIA_TYPE, from_data
from boxgames_core.lessons import Lesson, naming, sealed, sealing
from tests.cards.tapping import choose, press, text_of

VIEW = "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def run_cell(monkeypatch):
    """What follows a call counts as a new run of that cell in JupyterLab."""
    requests = []
    shell = SimpleNamespace(get_parent=lambda: requests[-1])
    monkeypatch.setattr(naming, "get_ipython", lambda: shell)

    def run(cell):
        header, metadata = {"msg_id": str(len(requests))}, {"cellId": cell}
        requests.append({"header": header, "metadata": metadata, "content": {"code": "..."}})

    return run


def test_two_lessons_keep_their_own_language():
    german, english = Lesson("de"), Lesson("en")
    assert german.say("{:.2f} {} {}", -0.5, 255168, Fraction(1, 3)) == "−0,50 255.168 1/3"
    assert english.say("{:.2f} {}", -0.5, 255168) == "−0.50 255,168"
    assert german.slider("p", [0.25, 0.5], start=0.5).label == "0,5"


def test_a_lesson_is_named_after_its_notebook(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "/home/me/en/my.lesson.ipynb")
    assert (Lesson().name, Lesson("en", "own").name) == ("my.lesson", "own")
    assert Lesson("en", "own")._repr_mimebundle_()[0][MEDIA_TYPE]["lesson"] == "own"


@pytest.mark.parametrize("id", ["", 3, "x" * 101])
def test_a_bad_id_is_refused(id):
    with pytest.raises(ValueError, match="An id is a text"):
        Lesson().note("?", id=id)


def test_an_exercise_judges_by_its_answer_sealed_or_not():
    for answer in (Fraction(11, 6), sealed(Fraction(11, 6))):
        card = Lesson().ask("?", answer)
        assert card.accepts("1 5/6") and not card.accepts("1 1/6")
    card = Lesson().ask("?", 400, tolerance=20)
    assert card.accepts("385") and not card.accepts("379")
    card = Lesson("de").ask("?", [0.5, 2], choices=[0.5, 1, 2])
    assert [card.accepts(label) for label in ("0,5", "1", "2")] == [True, False, True]


def test_an_answer_that_is_none_of_the_choices_is_refused():
    with pytest.raises(ValueError, match="none of the choices"):
        Lesson().ask("?", 3, choices=[1, 2])
    with pytest.raises(ValueError, match="none of the choices"):
        Lesson().guess("?", ["a", "b"]).reveal(3)


def test_a_rewritten_question_is_not_judged_by_its_old_seal():
    seal = sealing.sealed_values({sealing.mark("2 + 2?"): [4, ""]})
    assert Lesson().ask("2 + 2?", seal).accepts("4")
    card = Lesson().ask("2 + 3?", seal, choices=[5, 6])
    assert "cannot be checked" in text_of(card) and not card.accepts("4")


def test_an_exercise_with_an_id_keeps_its_number_when_it_is_edited():
    lesson = Lesson()
    cards = [lesson.ask(words, 1, id=id) for words, id in ("aa", "bb", "Aa", ("c", None))]
    assert [card.card.number for card in cards] == [1, 2, 1, 3]
    assert cards[2].solution() == "**Exercise 1.** A\n\n> **1**"


def test_an_exercise_without_an_id_keeps_its_cells_number(run_cell):
    lesson, numbers = Lesson(), []
    for cell, questions in [("top", "ab"), ("below", "c"), ("top", "aB"), ("below", "C")]:
        run_cell(cell)
        numbers += [lesson.ask(question, 1).card.number for question in questions]
    assert numbers == [1, 2, 3, 1, 2, 3]


def test_a_card_without_an_id_keeps_its_work_when_another_is_put_before_it(run_cell):
    def ids(*cells):
        lesson = Lesson()
        return [run_cell(cell) or lesson.note(question).id for cell, question in cells]

    why, twin, again = ids(("a", "Why?"), ("b", "Why?"), ("a", "Why?"))
    assert why == again != twin
    assert ids(("c", "How?"), ("a", "Why?"))[1] == why


def test_a_copied_cell_is_warned_of_its_id(run_cell):
    lesson = Lesson()
    run_cell("first")
    lesson.note("Why?", id="why")
    run_cell("copy")
    with pytest.warns(UserWarning, match="share their answers"):
        lesson.note("How?", id="why")


def test_the_nearest_choice_is_the_best_guess():
    guess = Lesson().guess("How many?", [10, 100, 1000])
    verdict = guess.reveal(120)
    verdict.handle(choose(guess, "100").card.events[0])
    assert "Well done" in text_of(verdict)


def test_a_guess_by_numbers_follows_a_change_of_language():
    english, german = (Lesson(each).guess("?", [0.5, 1.5], id="g") for each in ("en", "de"))
    changed = Lesson("de").guess("?", [1.5, 2.5], id="g")
    for card in (german, changed):
        card.handle(choose(english, "1.5").card.events[0])
    assert german.results == [{"name": "Du", "value": "1,5"}] and changed.results == []


def test_a_card_is_a_control():
    lesson, seen = Lesson(), []
    card = lesson.ask("?", 4)
    lesson.live(lambda rows: seen.append([row["value"] for row in rows]) or "", rows=card)
    press(card, "Check", "5")
    card.handle({"do": "type", "fields": {"answer": "6"}})
    assert seen == [[], ["5"]] and card.value == card.results


def test_a_saved_card_can_be_read_and_run_but_gives_nothing_away():
    card = Lesson("en", "mine").ask("Where?", 987, id="e", why="Because.", position=TicTacToe())
    bundle = press(card, "Check", "987")._repr_mimebundle_()[0]
    assert bundle.keys() == {"text/plain", "text/markdown", MEDIA_TYPE, VIEW}
    assert bundle["text/markdown"].startswith("> **Exercise 1.** Where?\n>\n> ![](data:")
    assert "Because." not in json.dumps(bundle) and "bxl-solved" not in json.dumps(bundle)
    assert from_data(bundle[MEDIA_TYPE]["card"]).accepts("987")


def test_a_served_page_carries_no_stills(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "a")
    assert Lesson().note("?")._repr_mimebundle_()[0].keys() == {"text/plain", VIEW}


def test_a_pupils_function_is_told_what_fails_but_not_what_is_right():
    def verdict(function):
        return Lesson().check(function, [3, 7], sealed([Fraction(1, 3), Fraction(1, 7)]))

    assert verdict(lambda n: 1 / n).startswith("✓")
    assert "(7)` returns" in verdict(lambda n: 1 / 3) and "1/7" not in verdict(lambda n: 1 / 3)
    assert "does not return" in verdict(lambda n: ...)
    assert "ZeroDivisionError" in verdict(lambda n: n / 0)
