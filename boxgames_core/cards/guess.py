"""A guess before the answer shows: the reader's own, or the tally of a whole class."""

from dataclasses import dataclass, field

from boxgames_core.cards.card import (
    Card,
    Event,
    Row,
    View,
    authored,
    button,
    heading,
    quoted,
    scrambled,
    typed,
    unscrambled,
)
from boxgames_core.cards.choices import Choices
from boxgames_core.scene.markup import Child, Markup, join, tag

_MOST_VOTES = 9_999
_MOST_CHOICES = 50


@dataclass
class _Poll:
    is_made: bool = False
    own: int | None = None
    first: int | None = None
    """What `own` was at first. It can be changed, even after a look at the answer."""
    votes: list[int] = field(default_factory=list)
    showing: str = "choices"
    """Or "form", or "votes"."""
    trouble: str = ""


@dataclass(kw_only=True)
class _Guessing(Card):
    question: str
    choices: list[str]
    shape: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < len(self.choices) <= _MOST_CHOICES:
            raise ValueError(f"A guess has 1 to {_MOST_CHOICES} choices, not {len(self.choices)}.")
        self._choices = Choices(self.choices, self.shape, self.language)

    @property
    def is_made(self) -> bool:
        """Or skipped."""
        return self._poll().is_made

    @property
    def chosen(self) -> int | None:
        return self._poll().own

    def _poll(self) -> _Poll:
        poll = _Poll()
        for event in self.events:
            if event["do"] != "type":
                poll.trouble = ""
            match event["do"]:
                case "choose" if (own := self._choices.meant(event)) is not None:
                    poll = _Poll(True, own, own if poll.first is None else poll.first)
                case "choose":
                    poll = _Poll(trouble=self._say("card.changed"))
                case "count":
                    poll = self._counted(poll, event)
                case "skip":
                    poll.is_made = True
                case "tally":
                    poll.showing = "form"
                case "alone":
                    poll.showing = "choices"
        return poll

    def _counted(self, poll: _Poll, event: Event) -> _Poll:
        """Fields are named after their choice's event, so votes follow a change as guesses do."""
        fields, votes = event.get("fields"), [0] * len(self.choices)
        for name in fields if isinstance(fields, dict) else ():
            count, place = typed(event, name).strip() or "0", self._place(name)
            if not (count.isdecimal() and len(count) <= len(str(_MOST_VOTES))):
                poll.trouble = self._say("lesson.guess.not_votes", most=_MOST_VOTES)
                return poll
            if place is not None:
                votes[place] = int(count)
            elif int(count):
                return _Poll(showing="form", trouble=self._say("card.changed"))
        return _Poll(True, votes=votes, showing="votes" if any(votes) else "choices")

    def _field(self, index: int) -> str:
        return f"{index}/{self.language}/{self.shape}/{self.choices[index]}"

    def _place(self, name: str) -> int | None:
        match name.split("/", 3):
            case [index, language, shape, text] if index.isdecimal() and len(index) < 3:
                about = {"text": text, "language": language, "shape": shape}
                return self._choices.meant({"choice": int(index), **about})
        return None

    def _change(self, poll: _Poll) -> Markup | None:
        if poll.first is None or poll.own is None or poll.first == poll.own:
            return None
        first, own = self.choices[poll.first], self.choices[poll.own]
        return authored(self._say("lesson.guess.changed", first=first, guess=own))

    def _bars(self, votes: list[int], right: int | None = None) -> Markup | None:
        def bar(index: int, count: int) -> Markup:
            label = authored(self.choices[index])
            kind = "bxl-vote right" if index == right else "bxl-vote"
            return join(
                tag("strong", "✓ ", label) if index == right else tag("span", label),
                tag("div", class_=kind, style=f"width:{count / max(votes):.0%}"),
                tag("strong", count),
            )

        bars = (bar(index, count) for index, count in enumerate(votes))
        return tag("div", bars, class_="bxl-votes") if any(votes) else None


@dataclass(kw_only=True)
class Guess(_Guessing):
    """Until it is answered or skipped, a page holds back everything below it."""

    kind = "guess"

    def verdict(self, right: int, remark: str = "") -> "Verdict":
        return Verdict(
            id=f"{self.id[:90]}-verdict",
            guess=self.id,
            language=self.language,
            question=self.question,
            choices=self.choices,
            shape=self.shape,
            secret=scrambled([right, remark]),
        )

    @property
    def results(self) -> list[Row]:
        """The reader's guess, or one row for each of the class's votes."""
        if (poll := self._poll()).own is not None:
            return [self._row(self.choices[poll.own])]
        counted = zip(self.choices, poll.votes, strict=False)
        return [{"name": "", "value": label} for label, count in counted for _ in range(count)]

    def view(self) -> View:
        poll = self._poll()
        other = ("tally", self._say("lesson.guess.tally"))
        if poll.showing == "form":
            form, other = self._form(poll), ("alone", self._say("lesson.guess.alone"))
        else:
            bars = self._bars(poll.votes) if poll.showing == "votes" else None
            form = bars or self._choices.buttons(poll.own)
        content = join(
            heading(self._say("lesson.guess"), self.question),
            form,
            poll.trouble and tag("p", poll.trouble, class_="bxl-wrong bxl-reply"),
            # The style sheet shows one of each pair, so a tap has its effect before any answer.
            tag("p", self._say("lesson.guess.waiting"), class_="bxl-aside bxl-before"),
            tag("p", self._say("lesson.guess.made"), class_="bxl-aside bxl-after bxl-reply"),
            button({"do": other[0]}, other[1], kind="quiet", data_key="switch"),
            button({"do": "skip"}, self._say("lesson.guess.skip"), kind="quiet bxl-before"),
        )
        own = None if poll.own is None else self._change(poll) or authored(self.choices[poll.own])
        state = "bxl-guessed" if poll.is_made else "bxl-waiting"
        return View(content, f"bxl-box {state}", tag("p", own) if own else self._bars(poll.votes))

    def _form(self, poll: _Poll) -> Markup:
        def votes(index: int, label: str) -> Markup:
            count = poll.votes[index] if poll.votes else None
            entry = tag("input", name=self._field(index), value=count, inputmode="numeric")
            return tag("label", tag("span", authored(label)), entry)

        fields = (votes(index, label) for index, label in enumerate(self.choices))
        return join(
            tag("div", fields, class_="bxl-row bxl-tally"),
            button({"do": "count"}, self._say("lesson.guess.count"), kind="main"),
        )

    def still(self) -> str:
        return quoted(f"**{self._say('lesson.guess')}:** {self.question}", items=self.choices)


@dataclass(kw_only=True)
class Verdict(_Guessing):
    """Looks back at a guess. It gets that guess's events, and tells nothing before it is made."""

    kind = "verdict"

    guess: str
    """The guess's ID."""
    secret: str

    @property
    def right(self) -> int:
        return int(unscrambled(self.secret)[0])

    def answer(self) -> str:
        """As Markdown, with the author's remark."""
        right, remark = unscrambled(self.secret)
        return f"{self._say('lesson.verdict.answer', answer=self.choices[right])}\n{remark}".strip()

    def view(self) -> View:
        poll, right = self._poll(), self.right
        head = heading(self._say("lesson.verdict"), self.question, report=False)
        if not poll.is_made:
            later = tag("p", self._say("lesson.verdict.later"), class_="bxl-aside")
            return View([head, later], "bxl-box")
        how: Child = None
        if change := self._change(poll):
            how = change
        elif poll.own == right:
            how = self._say("lesson.verdict.right")
        elif poll.own is not None:
            how = authored(self._say("lesson.verdict.wrong", guess=self.choices[poll.own]))
        elif total := sum(poll.votes):
            how = self._say("lesson.verdict.class", right=poll.votes[right], total=total)
        answer = tag("p", authored(self.answer()), class_="bxl-right")
        content = [head, answer, self._bars(poll.votes, right), how and tag("p", how)]
        return View(content, "bxl-box bxl-solved")

    def still(self) -> str:
        return quoted(self.question, "", self.answer())
