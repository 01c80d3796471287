import json
import subprocess
import sys
from collections import Counter
from html.parser import HTMLParser
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boxgames_core.app.runner import Runner
from boxgames_core.cards import Bar, Bet, Draw, Exercise, Guess, Note, Quiz, Tally, from_data
from boxgames_core.cards.card import MOST_EVENTS, MOST_LETTERS, scrambled
from tests.cards.tapping import choose, press, text_of

ROLLS = [list(roll) for roll in product(range(1, 7), repeat=2)]


def wager(question, **options):
    points = [[pays(roll) for roll in ROLLS] for pays in options.values()]
    return {"question": question, "choices": list(options), "rolls": ROLLS, "points": points}


A_ONE = wager("A 1?", Take=lambda roll: 2 if 1 in roll else -2, Drop=lambda roll: -1)
CERTAIN = wager("Sure?", Take=lambda roll: 3, Drop=lambda roll: 0)


def guess(*choices, language="en", shape="s"):
    choices = list(choices or ("Dark", "Light", "Nobody"))
    return Guess(id="who", language=language, question="Who?", choices=choices, shape=shape)


def exercise(*right, why="Because.", **more):
    secret = scrambled([right, why])
    return Exercise(id="e", language="en", number=1, question="?", secret=secret, **more)


def quiz(*wagers, language="en"):
    return Quiz(id="q", language=language, wagers=list(wagers))


def replayed(events, card, seed="1"):
    card.handle({"do": "replay", "seed": seed, "events": events, "mark": "m"})
    return card


def values(card):
    return [row["value"] for row in card.results]


def every_kind():
    return [
        guess(),
        guess().verdict(1, "Because."),
        exercise("1/4"),
        exercise("b", choices=["a", "b"]),
        Note(id="n", language="de", question="Warum?"),
        Bet(id="b", language="en", wager=A_ONE),
        quiz(A_ONE, CERTAIN),
        Tally(id="t", language="de", question="Wie oft?", labels=["a", "b"], total=3),
        Draw(id="d", language="en", question="Which?", bag=[1, "a"], times=2),
        Bar(id="work", language="de"),
    ]


@pytest.mark.parametrize("card", every_kind(), ids=lambda card: card.kind)
def test_a_copy_from_json_shows_the_same_and_hides_its_answers(card):
    stored = json.dumps(card.described("lesson"))
    copy = from_data(json.loads(stored)["card"])
    assert (copy.data(), copy.page()) == (card.data(), card.page())
    assert (f'data-card="{card.id}"' in copy.page()["html"]) == (card.kind != "bar")
    assert "Because" not in stored and "1/4" not in stored


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"kind": "riddle"}, {"choices": None}, {"choices": []}, {"id": ""}]
)
def test_damaged_data_is_refused(change):
    with pytest.raises(ValueError, match=r"version|not the data|1 to"):
        from_data(guess().data() | change)


def test_cards_load_with_the_standard_library_alone():
    code = (
        "import sys; before = set(sys.modules); import boxgames_core.cards\n"
        "new = {name.partition('.')[0] for name in set(sys.modules) - before}\n"
        "print(*new - sys.stdlib_module_names)"
    )
    found = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert found.stdout.split() == ["boxgames_core"]


def test_a_runner_can_drive_a_card():
    class Host:
        def show(self, page):
            self.page = page

    card, host = Bet(id="b", language="en", wager=CERTAIN), Host()
    runner = Runner(card, host)
    tap = {"do": "choose", "text": "Take", "language": "en", "from": "a", "number": 1}
    runner.receive(tap)
    runner.receive(tap)
    assert values(card) == [3] and "+3" in host.page["html"]


_JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.sampled_from(["en", "s", "Take"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)
_EVENTS = st.fixed_dictionaries(
    {"do": st.sampled_from(["choose", "count", "check", "type", "next", "tally"]) | _JSON},
    optional=dict.fromkeys(["choice", "text", "language", "shape", "at", "fields"], _JSON),
)


@settings(max_examples=40, derandomize=True)
@given(st.lists(_EVENTS | _JSON, max_size=4))
def test_no_event_breaks_a_card(events):
    for card in every_kind():
        assert replayed(events, card).page()["mark"] == "m"
        assert all({"name", "value"} <= row.keys() for row in card.results)


def test_what_a_pupil_types_stays_text():
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag not in ("img", "math", "strong")

    text = '"></textarea><img> **a** $b$ \ud800'
    note = Note(id="n", language="en", question="?")
    note.handle({"do": "type", "fields": {"note": text}})
    for card in (note, press(exercise("x"), "Check", answer=text)):
        page = card.page()
        assert "**a** $b$" in page["summary"]
        Tags().feed((page["html"] + page["summary"]).encode().decode())


def test_a_verdict_tells_nothing_before_its_guess_is_made():
    card = guess()
    verdict = card.verdict(2, "It is a draw.")
    assert "bxl-waiting" in card.page()["html"] and "Nobody" not in text_of(verdict)
    replayed(choose(card, "Dark").events, verdict)
    assert "bxl-guessed" in card.page()["html"] and values(card) == ["Dark"]
    assert "It is a draw." in text_of(verdict) and "Your guess was: Dark" in text_of(verdict)
    assert "Well done" in text_of(replayed(choose(guess(), "Nobody").events, verdict))
    changed = text_of(replayed(choose(card, "Nobody").events, verdict))
    assert "First you guessed: Dark" in changed and "Well done" not in changed
    assert "Dark" in card.page()["summary"] and values(card) == ["Nobody"]
    skipped = press(guess(), "Skip")
    assert "It is a draw." in text_of(replayed(skipped.events, verdict)) and not skipped.results


def test_a_tally_stands_in_for_the_guess_and_follows_its_choices():
    card = press(guess(), "Enter the class's votes")
    for votes in ("-3", "many", "2.5", "²", "10000"):
        assert "whole number" in text_of(press(card, "Show the votes", votes))
        assert "bxl-waiting" in card.page()["html"]
    press(card, "Show the votes", " 18", "", "9")
    assert Counter(values(card)) == {"Dark": 18, "Nobody": 9}
    assert "9 of 27" in text_of(replayed(card.events, card.verdict(2)))
    assert Counter(values(replayed(card.events, guess("Nobody", "Dark")))) == Counter(values(card))
    assert values(replayed(card.events, guess("A", "B", "C", language="de"))).count("C") == 9
    assert "has changed" in text_of(replayed(card.events, guess("Dark", "Light", "Both")))


def test_a_guess_follows_a_translation_but_is_not_misread_after_a_change():
    events = choose(guess(), "Light").events
    assert values(replayed(events, guess("Dunkel", "Hell", "Keiner", language="de"))) == ["Hell"]
    assert values(replayed(events, guess("Both", "Dark", "Light", shape="t"))) == ["Light"]
    assert values(replayed(events, guess("Beide", "Dunkel", language="de", shape="t"))) == []
    changed = replayed(events, guess("Dark", "Both", "Nobody"))
    assert "has changed" in text_of(changed) and "bxl-waiting" in changed.page()["html"]
    assert "has changed" not in text_of(choose(changed, "Both"))


def test_an_exercise_hints_after_a_miss_and_explains_after_a_hit():
    card = exercise("two", choices=["one", "two"], hint="Count.")
    assert "Count." not in text_of(card)
    assert "Count." in text_of(choose(card, "one")) and "Because." not in text_of(card)
    assert "Because." in text_of(choose(card, "two"))
    assert card.results == [{"name": "You", "value": "two", "right": True, "tries": 2}]


def test_an_exercise_shows_its_reading_and_vouches_only_for_what_was_checked():
    card = press(exercise("11/6"), "Check", answer="1 5/6")
    assert "Right!" in text_of(card) and "Read as: 11/6" in text_of(card)
    card.handle({"do": "type", "fields": {"answer": "7"}})
    assert "Right!" not in text_of(card) and card.page()["summary"] == "<p>7</p>"
    assert 'value="7"' in card.page()["html"] and values(card) == ["1 5/6"]


def test_kept_answers_are_judged_by_the_answer_of_today():
    events = press(exercise(4), "Check", answer="4").events
    assert "not it yet" in text_of(replayed(events, exercise(5)))
    stale = replayed(events, exercise(4, is_stale=True))
    assert "cannot be checked" in text_of(stale) and "Right!" not in text_of(stale)


def test_questions_have_formulas():
    assert "<mfrac>" in Note(id="n", language="en", question=r"Why $\frac{1}{4}$?").page()["html"]


def test_a_note_is_one_event_however_long_it_is_typed():
    note = Note(id="n", language="en", question="?")
    for text in ("B", "Be", "x" * (MOST_LETTERS + 1)):
        note.handle({"do": "type", "fields": {"note": text}})
    assert len(note.events) == 1 and values(note) == ["x" * MOST_LETTERS]


def test_a_bet_keeps_an_account_for_each_answer():
    card = Bet(id="b", language="en", wager=CERTAIN)
    html = choose(card, "Take", "Take", "Drop").page()["html"]
    assert "<td>Take</td><td>2</td><td>+6</td>" in html
    assert "<td>Drop</td><td>1</td><td>0</td>" in html


def test_the_dice_are_fair_follow_the_seed_and_end_at_the_limit():
    card = Bet(id="b", language="en", wager=A_ONE)
    events = choose(card, "Take").events * (MOST_EVENTS + 5)
    first, other, again = (replayed(events, card, seed).results for seed in "aba")
    assert first == again != other and len(first) == MOST_EVENTS
    assert all(row["value"] == (2 if 1 in row["roll"] else -2) for row in first)
    counts = Counter(tuple(row["roll"]) for row in first)
    assert len(counts) == 36 and max(counts.values()) < 50


def test_a_quiz_scores_the_decision_whatever_the_dice_do():
    for seed in "abcde":
        card = replayed([], quiz(A_ONE, CERTAIN, language="de"), seed)
        assert "0,78" not in text_of(card)
        assert "verschenkst du im Mittel 0,22" in text_of(choose(card, "Drop"))
        words = text_of(choose(press(card, "Nächste Frage"), "Take"))
        assert "+2,00 erwartete Punkte" in words and "Möglich waren +2,22" in words


def test_a_repeated_tap_neither_answers_twice_nor_skips_nor_wipes_the_score():
    card = choose(press(choose(quiz(A_ONE, CERTAIN), "Drop"), "Next question"), "Take")
    first, onwards, second = card.events
    assert "question 2 of 2" in text_of(replayed([first, onwards, onwards, first], card))
    assert len(card.results) == 1
    replayed([first, first, onwards, second, second, onwards], card)
    assert "Your score: +2.00" in text_of(card)
    assert "round before: +2.00" in text_of(press(card, "Start again"))
    assert "Sure?" in card.page()["summary"]


def test_a_quiz_does_not_give_an_answer_to_another_question_with_the_same_choices():
    swapped = replayed(choose(quiz(A_ONE, CERTAIN), "Drop").events, quiz(CERTAIN, A_ONE))
    assert not swapped.results and "has changed" in text_of(swapped)
    assert values(choose(swapped, "Take")) == [3] and "has changed" not in text_of(swapped)
