"""Bets on one roll of two dice: one to play again and again, and a quiz that scores in points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from boxgames_core import cards
from boxgames_core.cards.card import fingerprint
from boxgames_core.cards.wagers import Payoffs
from boxgames_core.games.backgammon.shots import ROLLS, Roll
from boxgames_core.lessons.card_widget import CardWidget


@dataclass(frozen=True)
class Wager:
    """A question, and for each answer the points that it pays after each roll.

    The `rolls` are equally likely.
    """

    question: str
    options: Mapping[str, Callable[[Roll], float | Fraction]]
    rolls: Sequence[Roll] = ROLLS

    def expected(self, option: str) -> Fraction:
        return Fraction(sum(map(self.options[option], self.rolls))) / len(self.rolls)

    def best(self) -> Fraction:
        return max(map(self.expected, self.options))

    def payoffs(self) -> Payoffs:
        """As JSON can hold it."""
        paid = ([float(pays(roll)) for roll in self.rolls] for pays in self.options.values())
        return {
            "question": str(self.question),
            "choices": list(map(str, self.options)),
            "rolls": [list(map(int, roll)) for roll in self.rolls],
            "points": [[int(p) if p.is_integer() else p for p in points] for points in paid],
        }


class Bet(CardWidget):
    """The same wager as often as one likes. With a `seed`, everybody gets the same rolls."""

    def __init__(
        self,
        language: str,
        wager: Wager,
        seed: int | None = None,
        *,
        id: str | None = None,
        lesson: str | None = None,
    ) -> None:
        id = f"bet-{fingerprint(str(wager.question))}" if id is None else id
        card = cards.Bet(id=id, language=language, wager=wager.payoffs(), dice=seed)
        super().__init__(card, lesson)


class Quiz(CardWidget):
    """Scores each answer by its expected points, and shows beside that what the dice made of it."""

    def __init__(
        self,
        language: str,
        wagers: Sequence[Wager],
        seed: int | None = None,
        *,
        id: str | None = None,
        lesson: str | None = None,
    ) -> None:
        payoffs = [wager.payoffs() for wager in wagers]
        id = f"quiz-{fingerprint([each['question'] for each in payoffs])}" if id is None else id
        super().__init__(cards.Quiz(id=id, language=language, wagers=payoffs, dice=seed), lesson)
