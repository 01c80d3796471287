"""A guess in a notebook, where its choices stand for values."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

from boxgames_core import cards
from boxgames_core.cards.card import fingerprint
from boxgames_core.lessons.card import Still, in_voila, publish
from boxgames_core.lessons.card_widget import CardWidget
from boxgames_core.lessons.sealing import plain


def as_data(choices: Mapping[str, Any]) -> dict[str, Any]:
    """The labels, and a fingerprint of the numbers, which a translation leaves as they are."""
    numbers = [plain(value) if isinstance(value, Real) else None for value in choices.values()]
    return {"choices": list(map(str, choices)), "shape": fingerprint(numbers)}


class Guess(CardWidget):
    """Until it is answered or skipped, a served page holds back everything below it."""

    card: cards.Guess

    def __init__(
        self, language: str, question: str, choices: Mapping[str, Any], id: str, lesson: str | None
    ) -> None:
        card = cards.Guess(id=id, language=language, question=str(question), **as_data(choices))
        super().__init__(card, lesson)
        self._values, self._lesson = list(choices.values()), lesson

    def reveal(self, answer: object, remark: str = "") -> CardWidget:
        """The guess beside the answer. For a number, the nearest choice counts as right."""
        values = self._values
        if answer not in values and all(isinstance(each, Real) for each in [answer, *values]):
            answer = min(values, key=lambda value: abs(value - answer))
        if answer not in values:
            raise ValueError(f"{answer!r} is none of the choices {values}.")
        return CardWidget(self.card.verdict(values.index(answer), str(remark)), self._lesson)

    def _repr_mimebundle_(self, **options: Any) -> tuple[Still, Still]:
        if in_voila():
            publish('<div class="bxl-gate"></div>')
        return super()._repr_mimebundle_(**options)
