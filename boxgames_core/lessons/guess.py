"""A guess before the answer shows: the reader's own, or the tally of a whole class."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

from boxgames_core.lessons.card import Card, Still, button, in_voila, publish
from boxgames_core.scene.markdown import phrase
from boxgames_core.scene.markup import Markup, join, tag

_MOST_VOTES = 9_999


class Guess(Card):
    """Until it is answered or skipped, the page holds back everything below it."""

    def __init__(self, language: str, question: str, choices: Mapping[str, Any]) -> None:
        super().__init__(language)
        self._question = question
        self._choices = dict(choices)
        self._own: str | None = None
        self._votes: dict[str, int] = {}
        self._counting = False
        self._made = False
        self._verdicts: list[_Verdict] = []
        self._draw()

    def reveal(self, answer: object, remark: str = "") -> Card:
        """The guess beside the answer. For a number, the nearest choice counts as right."""
        right = [label for label, value in self._choices.items() if value == answer]
        if not right and isinstance(answer, Real):
            right = [min(self._choices, key=lambda label: abs(self._choices[label] - answer))]
        if not right:
            raise ValueError(f"{answer!r} is none of the choices {list(self._choices.values())}.")
        self._verdicts.append(_Verdict(self, right[0], remark))
        return self._verdicts[-1]

    def _act(self, action: str, fields: Mapping[str, str]) -> None:
        if action == "tally":
            self._counting = not self._counting
        elif action == "count":
            typed = [fields.get(str(i), "").strip() or "0" for i in range(len(self._choices))]
            if not all(votes.isdecimal() and int(votes) <= _MOST_VOTES for votes in typed):
                return self._draw(self._say("lesson.guess.not_votes", most=_MOST_VOTES))
            self._votes = dict(zip(self._choices, map(int, typed), strict=True))
            self._own, self._counting, self._made = None, False, True
        elif action == "skip":
            self._made = True
        elif label := {str(i): label for i, label in enumerate(self._choices)}.get(action):
            self._own, self._votes, self._made = label, {}, True
        for verdict in self._verdicts:
            verdict._draw()
        return self._draw()

    def _draw(self, trouble: str = "") -> None:
        note = self._say("lesson.guess.made" if self._made else "lesson.guess.waiting")
        switch = self._say("lesson.guess.alone" if self._counting else "lesson.guess.tally")
        self._show(
            tag("div", self._say("lesson.guess"), class_="bxl-kicker"),
            tag("p", phrase(self._question), class_="bxl-question"),
            self._tally_form() if self._counting else self._bars(None) or self._buttons(),
            tag("p", trouble or note, class_="bxl-wrong" if trouble else "bxl-note"),
            button("tally", switch, kind="quiet"),
            None if self._made else button("skip", self._say("lesson.guess.skip"), kind="quiet"),
            kind=f"bxl-box bxl-guess {'bxl-guessed' if self._made else 'bxl-waiting'}",
            announce=trouble or (note if self._made else ""),
        )

    def _buttons(self) -> Markup:
        buttons = (
            button(str(i), label, aria_pressed=str(label == self._own).lower())
            for i, label in enumerate(self._choices)
        )
        return tag("div", buttons, class_="bxl-row bxl-choices")

    def _tally_form(self) -> Markup:
        def field(i: int, label: str) -> Markup:
            votes = self._votes.get(label)
            return tag("label", label, tag("input", name=i, value=votes, inputmode="numeric"))

        fields = (field(i, label) for i, label in enumerate(self._choices))
        return join(
            tag("div", fields, class_="bxl-row bxl-tally"),
            button("count", self._say("lesson.guess.count"), kind="main"),
        )

    def _bars(self, right: str | None) -> Markup | None:
        most = max(self._votes.values(), default=0)

        def bar(label: str, votes: int) -> Markup:
            kind, width = "bxl-bar right" if label == right else "bxl-bar", votes / most
            return join(
                tag("strong", "✓ ", label) if label == right else tag("span", label),
                tag("div", class_=kind, style=f"width:{width:.0%}"),
                tag("strong", votes),
            )

        bars = (bar(label, votes) for label, votes in self._votes.items())
        return tag("div", bars, class_="bxl-votes") if most else None

    def _repr_mimebundle_(self, **options: Any) -> tuple[Still, Still]:
        if in_voila():
            publish('<div class="bxl-gate"></div>')
        return super()._repr_mimebundle_(**options)

    def _still(self) -> Still:
        lines = [f"**{self._say('lesson.guess')}:** {self._question}", ""]
        lines += [f"- {label}" for label in self._choices]
        return {"text/markdown": "\n".join(f"> {line}" for line in lines)}


class _Verdict(Card):
    """Looks back at a guess, once the lesson has found the answer."""

    def __init__(self, guess: Guess, right: str, remark: str) -> None:
        super().__init__(guess._language)
        self._guess, self._right, self._remark = guess, right, remark
        self._draw()

    def _answer(self) -> str:
        return f"{self._say('lesson.verdict.answer', answer=self._right)}\n{self._remark}".strip()

    def _draw(self) -> None:
        own, votes, how = self._guess._own, self._guess._votes, None
        if own == self._right:
            how = self._say("lesson.verdict.right")
        elif own is not None:
            how = self._say("lesson.verdict.wrong", guess=own)
        elif total := sum(votes.values()):
            how = self._say("lesson.verdict.class", right=votes[self._right], total=total)
        self._show(
            tag("div", self._say("lesson.verdict"), class_="bxl-kicker"),
            tag("p", phrase(self._guess._question)),
            tag("p", phrase(self._answer()), class_="bxl-right"),
            self._guess._bars(self._right),
            how and tag("p", how),
            kind="bxl-box bxl-solved",
        )

    def _still(self) -> Still:
        return {"text/markdown": f"> {self._guess._question}\n>\n> {self._answer()}"}
