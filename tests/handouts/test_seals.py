from base64 import urlsafe_b64encode
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from boxgames_core.lessons import Lesson, checking, sealed, sealing

THIRD = Fraction(1, 3)


def seal(text):
    return "sealed:" + urlsafe_b64encode(text.encode()).decode()


def passes(result, expected, **options):
    return Lesson().check(lambda _: result, [0], expected, **options).startswith("✓")


def listed(right):
    mark = sealing.mark(checking.question([0]))
    return sealing.sealed_values({mark: [checking.exact_results([right]), ""]})


@pytest.mark.parametrize("form", [lambda right: [right], listed, lambda right: sealed([right])])
@pytest.mark.parametrize(
    ("result", "right", "is_right"),
    [
        *((0.1 + 0.2 - 0.3, 0, True), (0, 0.1 + 0.2 - 0.3, True), (1e-6, 0, False)),
        *(("1", 1, False), (1, "1", False), (True, 1, True), (2, True, False)),
        *(("0.5", 0.5, False), ("1/2", 0.5, False), (["1"], [1], False), ("1.0", "1", False)),
        *((1.0, 1, True), (1 / 3, THIRD, True), (THIRD, THIRD, True), (0.333, THIRD, False)),
        *((10**20 + 1, 10**20, False), (Decimal("0.5"), 0.5, True), (10**400, 1.0, False)),
        *((np.True_, True, True), (np.array([1, 2]), (1, 2), True), ({2, 1}, {1, 2}, True)),
        *(({1: THIRD}, {1: 1 / 3}, True), ({1: 2}, {1: 2, 3: 4}, False), ([1], [1, 1], False)),
        *((np.inf, np.inf, True), (np.nan, 0.0, False), (None, None, True)),
    ],
)
def test_check_compares_numbers_by_value_and_tells_types_apart(form, result, right, is_right):
    assert passes(result, form(right)) == is_right


@pytest.mark.parametrize(("result", "right"), [("1/3", THIRD), (THIRD, "1/3"), ({"1": 2}, {1: 2})])
def test_text_is_neither_a_fraction_nor_another_key(result, right):
    assert not passes(result, [right]) and not passes(result, listed(right))
    assert passes(right, listed(right))


def test_the_tolerance_is_absolute():
    assert passes(0.4, [0.3], tolerance=0.1) and passes(101, [100], tolerance=1)
    assert not passes(1e6 + 0.5, [1e6], tolerance=0.1) and not passes(1e-12, [0], tolerance=0)
    with pytest.raises(ValueError, match="tolerance"):
        passes(1, [1], tolerance=-1)


def test_results_must_belong_to_the_cases():
    assert "cases have changed" in Lesson().check(abs, [0, 1], listed(0))
    with pytest.raises(ValueError, match="2 cases"):
        Lesson().check(abs, [0, 1], [0])


@pytest.mark.parametrize(
    "stored",
    [
        '["1/3","So."]',
        '{"version":2,"values":{"bc1d4e76":["1/3","So."]}}',
        '{"version":2,"formula":["third","\'So.\'"],"marks":["bc1d4e76"]}',
        '{"version":2,"formula":["third","\'So.\'"],"question":"\'How much?\'"}',
    ],
)
def test_each_stored_form_opens(stored):
    answer = sealing.unseal(seal(stored), {"third": THIRD})
    assert sealing.solution(answer, "", "How\n much?") == ("1/3", "So.", True)
    assert sealing.solution(answer, "", "How many?").fits == stored.startswith("[")


def test_a_formula_knows_a_question_by_its_template():
    marks = sealing.marks(Lesson().say("Half of {}?", 2))[1:]
    answer = sealing.unseal(sealing.sealed_formula("n / 2", "''", marks), {"n": 6})
    assert sealing.solution(answer, "", Lesson().say("Half of {}?", 6)) == (3, "", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sealed:abc", "damaged"),
        (seal('{"version":3}'), "newer version"),
        (sealing.sealed_formula("1 / 0", "''", []), "lesson.unseal"),
    ],
)
def test_a_seal_that_cannot_be_opened_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        sealing.solution(text)
