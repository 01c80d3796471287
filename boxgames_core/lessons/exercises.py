"""An exercise in a notebook, where its answer may be sealed and its choices stand for values."""

from collections.abc import Mapping
from typing import Any

from boxgames_core import cards
from boxgames_core.cards.card import quoted, scrambled
from boxgames_core.lessons.card import Still
from boxgames_core.lessons.card_widget import CardWidget
from boxgames_core.lessons.guess import as_data
from boxgames_core.lessons.sealing import Solution, alike, as_number, plain
from boxgames_core.lessons.stills import Boards
from boxgames_core.lessons.words import written


class Exercise(CardWidget):
    card: cards.Exercise

    def __init__(
        self,
        language: str,
        question: str,
        solution: Solution,
        *,
        id: str,
        number: int,
        lesson: str | None,
        choices: Mapping[str, Any],
        hint: str,
        tolerance: float | None,
        boards: Boards | None,
    ) -> None:
        right = solution.answer if isinstance(solution.answer, list) else [solution.answer]
        if choices:
            right = [
                str(label)
                for label, value in choices.items()
                if any(alike(plain(value), answer) for answer in right)
            ]
        if solution.fits and not right:
            raise ValueError(
                f"The answer is none of the choices {list(choices.values())}."
                if choices
                else "The list of right answers is empty."
            )
        card = cards.Exercise(
            id=id,
            language=language,
            number=number,
            question=str(question),
            secret=scrambled([right, solution.why]),
            hint=str(hint),
            tolerance=None if tolerance is None else float(tolerance),
            picture=str(boards.html()) if boards else "",
            is_stale=not solution.fits,
            **as_data(choices),
        )
        super().__init__(card, lesson)
        self._right, self._why, self._boards = right, solution.why, boards

    def accepts(self, text: str) -> bool:
        """Whether the card would say that this is right. A choice goes by its words."""
        return self.card.accepts(str(text))

    def solution(self) -> str:
        """As Markdown, for the teacher's notes."""
        answers = "; ".join(written(_unpacked(each), self.card.language) for each in self._right)
        reason = f"\n\n{self._why}" if self._why else ""  # A dash would read as a minus.
        return f"**{self.card.title}.** {self.card.question}\n\n{quoted(f'**{answers}**{reason}')}"

    def _still(self) -> Still:
        still = super()._still()
        if self._boards:
            still["text/markdown"] += f"\n>\n{quoted(self._boards.markdown())}"
        return still


def _unpacked(answer: object) -> object:
    """A fraction travels as text, but is written as a number."""
    is_fraction = isinstance(answer, str) and str(as_number(answer)) == answer and "/" in answer
    return as_number(answer) if is_fraction else answer
