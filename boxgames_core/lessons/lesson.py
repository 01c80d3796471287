"""The one object through which a notebook speaks its language."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ipywidgets import Widget

import boxgames_core
from boxgames_core.core.course import Diagram
from boxgames_core.core.position import AnyPosition
from boxgames_core.lessons import checking, controls, exercises, sealing, stills, wagers
from boxgames_core.lessons.card import in_voila, page_style, publish
from boxgames_core.lessons.guess import Guess
from boxgames_core.lessons.live import Live, LiveFigure, Panel, Stage
from boxgames_core.lessons.task import Steps, Task
from boxgames_core.lessons.words import Choices, Prose, filled, labelled, written
from boxgames_core.scene import plot
from boxgames_core.text import known_language
from boxgames_core.widgets.board import kept_board


class Lesson:
    """Makes a notebook's boards, figures and questions. End a cell with one to show it.

    >>> Lesson("de").say("{:.1%} von {}", 0.25, 255168)
    '25,0\\xa0% von 255.168'
    """

    def __init__(self, language: str = "en", name: str | None = None) -> None:
        self.language, self.name = known_language(language), name
        self._exercises: dict[str, exercises.Exercise] = {}
        if in_voila():
            publish(page_style())

    # Words and still pictures

    def number(self, value: object, spec: str = "") -> str:
        """A number as this language writes it; `spec` is as in `format`."""
        return written(value, self.language, spec)

    def say(self, template: str, /, *values: object, **named: object) -> Prose:
        """Like `str.format`, with this language's numbers. It shows as Markdown."""
        return filled(self.language, template, *values, **named)

    def table(
        self, head: Sequence[str], rows: Iterable[Sequence[object]], specs: Sequence[str] = ()
    ) -> Prose:
        """A table, perhaps with a `format` spec for each column."""
        return stills.table(self.language, head, rows, specs)

    def boards(
        self, *shown: AnyPosition | Diagram, captions: Sequence[str] = (), width: int | None = None
    ) -> stills.Boards:
        """Positions side by side, each `width` pixels wide."""
        return stills.Boards(self.language, shown, captions, width)

    # Controls

    def play(self, position: Any, seats: Any = None, *, id: str | None = None) -> Widget:
        """A live board in this language. A figure can follow its `position` or `record`."""
        return kept_board(boxgames_core.play(position, self.language, seats), self.name, id)

    def learn(self, rule: str, *, id: str | None = None) -> Widget:
        """The level for a rule, or a game's whole course, in this language."""
        return kept_board(boxgames_core.learn(rule, self.language), self.name, id)

    def slider(self, label: str, values: Choices, start: object = None, spec: str = "") -> Widget:
        """A slider through the given values."""
        return controls.slider(self.language, label, values, start, spec)

    def choice(self, label: str, values: Choices, start: object = None) -> Widget:
        """A row of buttons, or a menu if there are many."""
        return controls.choice(self.language, label, values, start)

    def task(
        self,
        label: str,
        steps: Steps,
        start: object = None,
        *,
        key: Callable[[], object] | None = None,
    ) -> Task:
        """A button for long work. `steps()` yields often: (share done, result so far).

        As a figure's control, it stands for the result so far, and for `start` until it has run.
        """
        return Task(self.language, label, steps, start, key=key)

    def controls(self, *controls: Widget) -> Widget:
        """Controls on their own, for a task to read when it starts."""
        return Panel(controls)

    # What answers to them

    def figure(
        self,
        draw: Callable[..., object],
        /,
        *,
        size: tuple[float, float] = plot.SIZE,
        panels: plot.Panels = 1,
        **controls: object,
    ) -> Widget:
        """Show `draw(ax, **values)` with its controls, and redraw it when one changes.

        A control is any widget, and stands for its value. Other arguments are passed as they are,
        and so is `language`, if `draw` takes it. The figure's title is also its alt text.
        """
        easel = plot.Easel(self.language, size, panels)
        return Stage(LiveFigure(self.language, draw, controls, easel))

    def live(self, show: Callable[..., object], /, **controls: object) -> Widget:
        """Like `figure`, for a function that returns words, a table, boards or a list of them."""
        return Stage(Live(self.language, show, controls))

    # Questions

    def guess(
        self, question: str, choices: Choices, spec: str = "", *, id: str | None = None
    ) -> Guess:
        """Ask for a guess, and hold back the rest of the page until it is made."""
        return Guess(self.language, question, labelled(choices, self.language, spec))

    def ask(
        self,
        question: str,
        answer: object,
        *,
        id: str | None = None,
        why: str = "",
        choices: Choices = (),
        hint: str = "",
        tolerance: float | None = None,
        position: AnyPosition | Diagram | None = None,
    ) -> Widget:
        """An exercise. The answer is a number, a text, or a list of all that are right.

        Without a `tolerance`, a whole number must be exact, and any other rightly rounded to two
        or more digits. Pass `sealed(answer, why)` to keep the answer out of the notebook.
        """
        questions = list(dict.fromkeys([*self._exercises, key := f"{question} {position!r}"]))
        self._exercises[key] = exercises.Exercise(
            self.language,
            questions.index(key) + 1,  # running a cell again keeps its number
            question,
            sealing.sealed(*sealing.solution(answer, why, question)[:2]),
            choices=labelled(choices, self.language),
            hint=hint,
            tolerance=tolerance,
            boards=None if position is None else self.boards(position),
        )
        return self._exercises[key]

    def check(
        self,
        function: Callable[..., object],
        cases: Sequence[object],
        expected: object,
        *,
        why: str = "",
        tolerance: float | None = None,
    ) -> Prose:
        """Try a pupil's function on each case: an argument, or a tuple of them."""
        return checking.check(
            self.language, function, cases, expected, why=why, tolerance=tolerance
        )

    def unseal(self, text: str, names: dict[str, Any]) -> object:
        """What `boxgames handouts` puts in an answer's place, so that it follows the notebook."""
        return sealing.unseal(text, names)

    def note(self, question: str, *, id: str | None = None) -> Any:
        """A question to answer in one's own words."""
        return Guess(self.language, question, {})

    def bet(self, wager: wagers.Wager, *, id: str | None = None) -> Any:
        """A wager to play as often as one likes."""
        return wagers.Bet(self.language, wager)

    def quiz(self, questions: Sequence[wagers.Wager], /, *, id: str | None = None) -> Any:
        """Several wagers, each scored by its expected points."""
        return wagers.Quiz(self.language, questions)
