from fractions import Fraction
from itertools import product

import pytest

from boxgames_core.lessons.rolls import pays, when

ROLLS = list(product(range(1, 7), repeat=2))


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (lambda roll: 7 in roll, "the dice do the impossible"),
        (lambda roll: True, "any roll comes"),
        (lambda roll: len(set(roll)) == 1, "both dice show the same number"),
        (lambda roll: len(set(roll)) == 2, "the dice show different numbers"),
        (lambda roll: min(roll) <= 3, "at least one die shows 1, 2 or 3"),
        (lambda roll: max(roll) <= 4, "each die shows at most 4"),
        (lambda roll: roll == (6, 6), "each die shows 6"),
        (lambda roll: sum(roll) in (2, 3, 12), "the total is 2, 3 or 12"),
        (lambda roll: max(roll) - min(roll) > 2, "the dice differ by at least 3"),
        (lambda roll: roll[0] % 2, "the first die shows 1, 3 or 5"),
        (lambda roll: roll[1] == 2, "the second die shows 2"),
        (lambda roll: roll[0] * roll[1] == 4, "the roll is 1-4, 2-2 or 4-1"),
    ],
)
def test_an_event_in_words(event, words):
    assert when(event, ROLLS).say("en") == words


def test_a_payoff_with_three_amounts():
    def payoff(roll):
        return Fraction(5, 2) if roll == (6, 6) else 0 if sum(roll) == 7 else -1

    assert pays(payoff, ROLLS).say("de") == (
        "+2,5, wenn jeder Würfel 6 zeigt, 0, wenn die Augensumme 7 ist, und sonst −1"
    )
