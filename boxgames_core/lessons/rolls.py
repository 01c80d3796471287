"""Puts a rule about two dice into words, so that a question follows the function it asks about.

>>> from itertools import product
>>> rolls = list(product(range(1, 7), repeat=2))
>>> when(lambda roll: sum(roll) > 8, rolls).say("en")
'the total is at least 9'
"""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import TypeAlias

from boxgames_core.text import Text
from boxgames_core.text.wording import Words

Roll: TypeAlias = tuple[int, int]


def when(event: Callable[[Roll], object], rolls: Sequence[Roll]) -> Text:
    """The rolls for which `event` is true, as a clause that can follow "if"."""
    chosen = set(filter(event, rolls))

    def is_just(other: Callable[[Roll], object]) -> bool:
        return chosen == set(filter(other, rolls))

    if not chosen:
        return Text("rolls.never")
    if chosen == set(rolls):
        return Text("rolls.always")
    if is_just(lambda roll: roll[0] == roll[1]):
        return Text("rolls.same")
    if is_just(lambda roll: roll[0] != roll[1]):
        return Text("rolls.different")
    faces = {first for first, second in chosen if first == second}
    shown = _among(faces, {first for first, _ in rolls})
    if is_just(faces.intersection):
        return Text("rolls.either", values=_one_of([*map(str, sorted(faces))]))
    if is_just(faces.issuperset):
        return Text("rolls.both", values=shown)
    measures: dict[str, Callable[[Roll], int]] = {
        "rolls.total": sum,
        "rolls.difference": lambda roll: abs(roll[0] - roll[1]),
        "rolls.first": lambda roll: roll[0],
        "rolls.second": lambda roll: roll[1],
    }
    for key, measure in measures.items():
        values = set(map(measure, chosen))
        if chosen == {roll for roll in rolls if measure(roll) in values}:
            return Text(key, values=_among(values, set(map(measure, rolls))))
    return Text("rolls.listed", values=_one_of([f"{a}-{b}" for a, b in sorted(chosen)]))


def pays(payoff: Callable[[Roll], float | Fraction], rolls: Sequence[Roll]) -> Text:
    """Each amount that `payoff` gives, and when. The lowest is what it gives "otherwise"."""
    *higher, lowest = sorted(set(map(payoff, rolls)), reverse=True)
    if not higher:
        return Text("rolls.certain", points=_signed(lowest))

    def paying(amount: float | Fraction) -> Text:
        return when(lambda roll: payoff(roll) == amount, rolls)

    words = Text("rolls.otherwise", points=_signed(lowest))
    for amount in reversed(higher):
        words = Text("rolls.pays", points=_signed(amount), event=paying(amount), rest=words)
    return words


def _signed(amount: float | Fraction) -> Text:
    key = "rolls.plus" if amount > 0 else "rolls.minus" if amount < 0 else "rolls.zero"
    return Text(key, points=abs(float(amount)))


def _among(values: Collection[int], possible: Collection[int]) -> Words:
    if len(values) > 2:
        if all(each in values for each in possible if each >= min(values)):
            return Text("rolls.at_least", value=min(values))
        if all(each in values for each in possible if each <= max(values)):
            return Text("rolls.at_most", value=max(values))
    return _one_of([*map(str, sorted(values))])


def _one_of(items: Sequence[str]) -> Words:
    if len(items) < 2:
        return "".join(items)
    return Text("rolls.or", first=", ".join(items[:-1]), last=items[-1])
