"""A question that says whether an answer is right, but never what the answer is."""

from dataclasses import dataclass, field

from boxgames_core.cards.answers import Verdict, judge
from boxgames_core.cards.card import (
    MOST_LETTERS,
    Card,
    Row,
    View,
    authored,
    button,
    heading,
    quoted,
    typed,
    unscrambled,
)
from boxgames_core.cards.choices import Choices
from boxgames_core.scene.markup import Markup, join, tag


@dataclass(kw_only=True)
class Exercise(Card):
    kind = "exercise"

    number: int
    question: str
    secret: str
    """Scrambled: all right answers (of choices, their labels), and why they are right."""
    choices: list[str] = field(default_factory=list)
    shape: str = ""
    hint: str = ""
    tolerance: float | None = None
    picture: str = ""
    """The author's HTML."""
    is_stale: bool = False
    """Whether the answer belongs to an earlier wording of the question."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._right, self._why = unscrambled(self.secret)
        self._choices = Choices(self.choices, self.shape, self.language)

    @property
    def title(self) -> str:
        return self._say("lesson.exercise", number=self.number)

    def accepts(self, text: str) -> bool:
        """Whether the card would say that this is right. A choice goes by its words."""
        return self._judge(text).is_right

    def _judge(self, text: str) -> Verdict:
        if self.is_stale:
            return Verdict(False)
        if self.choices:
            return Verdict(text.strip() in map(str.strip, self._right))
        return judge(text, self._right, self.language, self.tolerance)

    def _tries(self) -> list[str | None]:
        """None stands for a choice that is gone."""
        tries: list[str | None] = []
        for event in self.events:
            if event["do"] == "choose":
                index = self._choices.meant(event)
                tries.append(None if index is None else self.choices[index])
            elif event["do"] == "check":
                tries.append(None if self.choices else typed(event, "answer"))
        return tries

    @property
    def results(self) -> list[Row]:
        """The last answer that was checked."""
        if not (tries := [text for text in self._tries() if text != ""]) or tries[-1] is None:
            return []
        return [self._row(tries[-1], right=self.accepts(tries[-1]), tries=len(tries))]

    def view(self) -> View:
        tries, draft = self._tries(), self._typed("answer")
        last = tries[-1] if tries else None
        verdict = Verdict(False) if last is None else self._judge(last)
        is_current = bool(self.choices) or draft == last
        is_solved = verdict.is_right and is_current
        reply: Markup | None = None
        if self.is_stale:
            reply = join(self._say("lesson.exercise.stale"))
        elif last is None:
            reply = join(self._say("card.changed")) if tries else None
        elif is_current or not verdict.is_right:  # A hint stays while the answer is corrected.
            reply = self._reply(last, verdict)
        content = join(
            heading(self.title, self.question),
            self.picture and tag("div", Markup(self.picture), data_report=True),
            self._form(last, draft),
            reply and tag("p", reply, class_="bxl-reply bxl-" + ("wrong", "right")[is_solved]),
        )
        answer = authored(last or "") if self.choices else draft
        summary = None
        if answer:
            mark = "✓ " if is_solved else "✗ " if is_current and not self.is_stale else ""
            summary = tag("p", mark, answer)
        return View(content, "bxl-box" + " bxl-solved" * is_solved, summary=summary)

    def _reply(self, text: str, verdict: Verdict) -> Markup:
        if verdict.is_right:
            words = join("✓ ", self._say("lesson.exercise.right"), " ", authored(self._why))
        elif verdict.trouble:
            words = join(verdict.trouble.say(self.language))
        else:
            answer = authored(text) if self.choices else join(text)
            wrong = Markup(self._say("lesson.exercise.wrong", answer=answer))
            words = join(wrong, " ", authored(self.hint))
        if not verdict.reading:
            return words
        reading = self._say("lesson.exercise.reading", reading=verdict.reading)
        return join(words, " ", tag("span", reading, class_="bxl-reading"))

    def _form(self, last: str | None, draft: str) -> Markup:
        if self.choices:
            return self._choices.buttons(None if last is None else self.choices.index(last))
        name = self._say("lesson.exercise.answer")
        entry = tag(
            "input",
            name="answer",
            value=draft,
            aria_label=name,
            placeholder=name,
            maxlength=MOST_LETTERS,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
        )
        check = button({"do": "check"}, self._say("lesson.exercise.check"), kind="main")
        return tag("div", entry, check, class_="bxl-row")

    def still(self) -> str:
        return quoted(f"**{self.title}.** {self.question}", items=self.choices)
