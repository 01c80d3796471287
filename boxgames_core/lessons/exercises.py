"""Exercises that check themselves: a question to answer, or a function to write."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from boxgames_core.lessons.card import Card, Still, button
from boxgames_core.lessons.sealing import alike, as_number, plain, unsealed
from boxgames_core.lessons.stills import Boards
from boxgames_core.lessons.words import readings, written
from boxgames_core.scene.markdown import phrase
from boxgames_core.scene.markup import Markup, tag


class Exercise(Card):
    """A question that says whether an answer is right, but never what the answer is."""

    def __init__(
        self,
        language: str,
        number: int,
        question: str,
        answer: object,
        *,
        choices: Mapping[str, Any],
        hint: str,
        tolerance: float | None,
        boards: Boards | None,
    ) -> None:
        super().__init__(language)
        self._title = self._say("lesson.exercise", number=number)
        self._question, self._choices, self._hint = question, dict(choices), hint
        self._tolerance, self._boards = tolerance, boards
        right, self._why = unsealed(answer)
        self._right = right if isinstance(right, list) else [right]
        if choices and not any(map(self._is_right_choice, choices)):
            raise ValueError(f"The answer is none of the choices {list(choices.values())}.")
        self._draw()

    def _is_right_choice(self, label: str) -> bool:
        return any(alike(plain(self._choices[label]), right) for right in self._right)

    def _matches(self, typed: str, right: object) -> bool:
        exact = as_number(right)
        if exact is None:
            return "".join(typed.split()).casefold() == "".join(str(right).split()).casefold()
        for value, rounding in readings(typed):
            slack = 0 if exact.denominator == 1 else rounding
            allowed = slack if self._tolerance is None else self._tolerance
            if abs(value - exact) <= allowed + Fraction(1, 10**9):
                return True
        return False

    def _act(self, action: str, fields: Mapping[str, str]) -> None:
        typed = fields.get("answer", "")
        chosen = {str(i): label for i, label in enumerate(self._choices)}.get(action)
        wants_number = not self._choices and None not in map(as_number, self._right)
        if chosen is not None:
            solved = self._is_right_choice(chosen)
        else:
            solved = any(self._matches(typed, right) for right in self._right)
        if solved:
            reply = f"✓ {self._say('lesson.exercise.right')} {self._why}"
        elif wants_number and not any(readings(typed)):
            reply = self._say("lesson.exercise.not_number")
        elif wants_number and any(self._matches(f"{typed}%", right) for right in self._right):
            reply = self._say("lesson.exercise.percent")
        else:
            reply = f"{self._say('lesson.exercise.wrong', answer=chosen or typed)} {self._hint}"
        self._draw(reply, solved, chosen)

    def _draw(self, reply: str = "", solved: bool = False, chosen: str | None = None) -> None:
        self._show(
            tag("div", self._title, class_="bxl-kicker"),
            tag("p", phrase(self._question), class_="bxl-question"),
            self._boards.html() if self._boards else None,
            self._form(chosen),
            reply and tag("p", phrase(reply), class_="bxl-right" if solved else "bxl-wrong"),
            kind="bxl-box bxl-exercise" + " bxl-solved" * solved,
            announce=reply,
        )

    def _form(self, chosen: str | None) -> Markup:
        if self._choices:
            buttons = (
                button(str(i), label, aria_pressed=str(label == chosen).lower())
                for i, label in enumerate(self._choices)
            )
            return tag("div", buttons, class_="bxl-row bxl-choices")
        name = self._say("lesson.exercise.answer")
        field = tag("input", name="answer", aria_label=name, placeholder=name, autocomplete="off")
        check = button("check", self._say("lesson.exercise.check"), kind="main")
        return tag("div", field, check, class_="bxl-row")

    def _solution(self) -> str:
        """For the teacher's notes."""
        right = [label for label in self._choices if self._is_right_choice(label)]
        answers = right or [written(value, self._language) for value in self._right]
        return f"**{self._title}.** {self._question}\n\n> **{'; '.join(answers)}** – {self._why}"

    def _still(self) -> Still:
        lines = [f"**{self._title}.** {self._question}", ""]
        lines += [f"- {label}" for label in self._choices]
        if self._boards:
            lines += ["", self._boards.markdown()]
        return {"text/markdown": "\n".join(f"> {line}" for line in lines)}
