import csv
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxgames_core.cards.answers import MOST_LETTERS, judge
from boxgames_core.cards.arithmetic import value_of
from boxgames_core.text import number

SAMPLES = Path(__file__).with_name("samples") / "answers.tsv"
each_language = pytest.mark.parametrize("language", ["en", "de"])

CASES = [  # The right answers; what is right; what is wrong.
    (
        ["1/4"],
        "1/4| 9 / 36|0,25|.25|0, 25|25 %|25,0%|¼|1 von 4|one in four|a quarter|ein Viertel|1 zu 4"
        "|P(X = 2) = 1/4|p≈0.25|= 1/4|1/2 of 1/2|50% von 0,5|25 per cent|250 ‰|2.5e-1|０．２５"
        "|9 out of the 36 rolls|9 Würfe von 36|1/2 · 1/2|(1/2)²|2^-2|0.5**2|\ufeff1/4\r\n|1/4.",
        "25|0.3|1/0|4|1 4|1/4 or 1/2|not 1/4|1/4 or more|1/2 = 1/4|-1/4|1/4p|1/4 +|(1/4|1,4",
    ),
    (
        ["11/36"],
        "0.31|0,306|30.6%|31 %|ca. 31 Prozent|about 0.31|1 - (5/6)^2|11/36 = 0.31|11 von 36 Würfen",
        "0.3|0.30|1/3|30.5%|31/100|0.310|11|1 1/36",
    ),
    (
        ["3/4"],
        "The answer is 3/4|Es sind 75 %|in 3 von 4 Fällen|3 times out of 4|three-quarters"
        "|a 75% chance|0,75 Punkte!",
        "it is not 3/4|the loss is 3/4|1/2 is 3/4|it is|3 times 4|three-four",
    ),
    (["1/36"], "0.03|3%|0.028|2,78 %|1/6 x 1/6|1/6 mal 1/6|1÷36", "0.0|0|0.02|0.027|1/6*6"),
    (["11/6"], "1 5/6|1⅚|1 ⅚|1 and 5/6|1+5/6|1,83|1.8", "15/6|1 1/6|2|1.9|1 5 6"),
    (["5/2"], "2½|2 1/2|two and a half|2,5 Punkte pro Spiel", "21/2|1 5/6|2 5|3"),
    (["-3/2"], "-1 1/2|−1,5|minus 1.5 points|–3/2|-(3/2)|-$1.50", "1.5|-1/2|1.5 points lost"),
    ([5478], "5478|5.478|5,478|5 478|5'478|5478,0|5,478.0|5478!", "5477|5500|5.5|54 78|5478%"),
    ([504], "9*8*7|9 × 8 × 7|9!/6!|9·8·7 = 504|504 Wege|7(9*8)", "9*8|9*8 = 504|504k|504 Mio."),
    (
        [25],
        "25 jumps|25 Sprünge|25x|25 mal|Sprünge: 25|25 €|5²",
        "25 thousand|24, 25|2 5|25 Drittel",
    ),
    ([25], "25!|25 !!|Es sind 25!|5 hoch 2|5 to the power of 2", "24!|!|25 hundreds|25 millionths"),
    ([120], "5!|120!", "5|4!"),
    (["3/2"], "anderthalb|eineinhalb|ein einhalb|one and a half|one-and-a-half|3/2!", "einhalb"),
    (["11/4"], "zwei dreiviertel|zweidreiviertel|elf Viertel", "dreiviertel|zweieinhalb"),
    (["1/12"], "ein Zwölftel|a twelfth|1 Zwölftel", "ein Elftel|1 Zwanzigstel"),
    ([200], "zweihundert|two hundred|200 Schachteln|200 paths", "200 Hundertstel"),
    ([1], "ein Sprung|1 month|1 Zettel", "a lot|ein paar|1 twelfth|1 sixteenth|ein Dreißigstel"),
    ([10.5], "10.5|21/2|zehneinhalb", "10|11"),
    ([2_500_000], "2.5 million|2,5 Mio.|2.500.000|2,500,000|2,5·10⁶", "2.5|2.5 billion"),
    ([0], "0|0,0|0 %|null|zero|-0", "0.04|.|-|0.0000000001"),
    ([1 / 6], "1/6|0.17|16.7%|1 in 6", "0.16|0.2|1/7"),
    (["d2-d4"], "D2 - D4|d2–d4|d2-d4.|„d2-d4“", "d4-d2|d2|d2-d4, d4-d2"),
    ([2, 4], "2|4|2, 4|4 and 2|2 oder 4|2;4|2 4", "3|24|2, 3|2, 3, 4|2, 2"),
    ([[1, 2, 6]], "1, 2, 6|6 2 1|1,2,6|{1; 2; 6}|1, 2 und 6", "1|1, 2|1, 2, 2|1, 2, 6, 6|126"),
    ([["1/2", 1.5]], "0,5; 1,5|1 1/2, 1/2|50% and 3/2", "0,5|1, 5"),
    (["1, 5, 9"], "1,5,9|1 5 9|1; 5 and 9", "9, 5, 1|159|1, 5"),
]


@each_language
@pytest.mark.parametrize(("answers", "right", "wrong"), CASES, ids=[str(c[0]) for c in CASES])
def test_answers_as_pupils_type_them(answers, right, wrong, language):
    assert [t for t in right.split("|") if not judge(t, answers, language).is_right] == []
    assert [t for t in wrong.split("|") if judge(t, answers, language).is_right] == []


@each_language
def test_the_answers_that_were_once_misread(language):
    rows = list(csv.DictReader(SAMPLES.read_text("utf-8").splitlines(), delimiter="\t"))
    verdicts = [judge(row["typed"], [row["answer"]], language).is_right for row in rows]
    assert rows and verdicts == [row["right"] == "yes" for row in rows]


@pytest.mark.parametrize(
    ("typed", "language", "reading"),
    [
        ("1 1/6", "en", "7/6 ≈ 1.167"),
        ("9 von 12", "de", "3/4 = 0,75"),
        ("40 Prozent", "de", "0,4"),
        ("25 jumps", "en", "25"),
        ("99!", "en", "99"),
        ("4!", "en", "24"),
        ("1.234", "de", "1234"),
        ("1.234", "en", ""),
        ("-7", "en", ""),
    ],
)
def test_the_reading_is_shown_where_it_adds_something(typed, language, reading):
    assert judge(typed, [99], language).reading == reading


@pytest.mark.parametrize(
    ("typed", "trouble"),
    [
        (" ", "empty"),
        ("many", "not_number"),
        ("__import__('os')", "not_number"),
        ("1/0", "not_number"),
        ("3 or 4", "only_one"),
        ("1/6 + 1/6 = 11/36", "not_equal"),
        ("31", "percent_missing"),
        ("0.3", "coarse"),
        ("30.5%", "rounding"),
        ("30.4%", None),
        ("1" * (MOST_LETTERS + 1), "too_long"),
        ("9^9^9^9", "too_large"),
        ("99!*2", "too_large"),
        ("1e99", "too_large"),
        ("0.4", None),
        ("0", None),
    ],
)
def test_a_miss_names_its_cause(typed, trouble):
    verdict = judge(typed, ["11/36"], "en")
    assert not verdict.is_right
    assert (verdict.trouble and verdict.trouble.key) == (trouble and f"typed.{trouble}")


@pytest.mark.parametrize(("typed", "language"), [("25,000", "en"), ("25.000", "de")])
def test_whole_thousands_are_not_taken_for_a_foreign_decimal(typed, language):
    assert [judge(typed, [n], language).is_right for n in (25_000, 25)] == [True, False]


def test_a_tolerance_replaces_the_rounding_rule():
    assert [judge(t, [400], "en", 20).is_right for t in ("380", "379")] == [True, False]
    assert [judge(t, ["1/3"], "en", 0).is_right for t in ("1/3", "0.33")] == [True, False]


@each_language
@given(st.fractions(-50, 50, max_denominator=400), st.integers(2, 5))
def test_a_decimal_is_right_just_if_it_is_rightly_rounded(language, exact, places):
    rounded, step = round(exact, places), Fraction(1, 10**places)
    for value in (rounded - 2 * step, rounded, rounded + 2 * step):
        verdict = judge(number(float(value), language, f".{places}f"), [str(exact)], language)
        assert verdict.is_right == (value == rounded and bool(value or not exact))


def test_signs_bind_as_at_school():
    sums = {"2+3*4": 14, "-2^2": -4, "2^3^2": 512, "8/4/2": 1, "8-4-2": 2, "2*-3": -6, "3!^2": 36}
    assert {text: value_of(text) for text in sums} == sums


@given(
    st.text()
    | st.lists(st.sampled_from([*"0129.,/%-+*^!()=e²½٣; ", "of", "half", "k", "und"])).map("".join)
)
def test_any_text_gets_a_verdict(typed):
    assert not judge(typed, ["977/4093"], "de").is_right
    assert not judge(typed, ["no such word", [97, 98]], "en").is_right


def test_the_longest_and_deepest_answers_are_read():
    assert judge("(" * 49 + "7" + ")" * 49, [7], "en").is_right
    assert not judge("(" * MOST_LETTERS, [7], "en").is_right
    assert not judge("7 " + "a" * 96 + "<", [7], "en").is_right
