"""The one object through which a notebook speaks its language."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

import boxgames_core
from boxgames_core import cards
from boxgames_core.core.course import Diagram
from boxgames_core.core.position import AnyPosition
from boxgames_core.lessons import checking, controls, live, sealing, stills
from boxgames_core.lessons.card import Still, in_voila, page_style, publish
from boxgames_core.lessons.card_widget import CardWidget
from boxgames_core.lessons.exercises import Exercise
from boxgames_core.lessons.guess import Guess
from boxgames_core.lessons.live import Live, Panel, Stage
from boxgames_core.lessons.naming import Register, notebook_file, notebook_name
from boxgames_core.lessons.task import Steps, Task
from boxgames_core.lessons.teaching.recording import recording_of
from boxgames_core.lessons.wagers import Bet, Quiz, Wager
from boxgames_core.lessons.words import Choices, Prose, filled, labelled, written
from boxgames_core.scene import plot
from boxgames_core.text import known_language
from boxgames_core.widgets.board import kept_board

if TYPE_CHECKING:
    from boxgames_core.lessons.teaching.live_class import LiveClass


class Lesson:
    """Makes a notebook's boards, figures and questions. End a cell with one to show it.

    The browser keeps the reader's work under the lesson's `name`, by default the notebook's, and
    each card's `id`. The lesson itself shows as a bar that prints, downloads or deletes that work.

    >>> Lesson("de").say("{:.1%} von {}", 0.25, 255168)
    '25,0\\xa0% von 255.168'
    """

    def __init__(self, language: str = "en", name: str | None = None) -> None:
        if name is not None and not (isinstance(name, str) and name):
            raise ValueError(f"A lesson's name is a text, such as 'doubling-cube', not {name!r}.")
        self.language, self.name = known_language(language), name or notebook_name()
        self._register = Register()
        if in_voila():
            publish(page_style())
        elif notebook_file():  # A class that a later cell starts gets what is shown until then.
            recording_of(get_ipython())

    def _repr_mimebundle_(self, **options: Any) -> tuple[Still, Still]:
        bar = CardWidget(cards.Bar(id="work", language=self.language), self.name)
        return bar._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"Lesson({self.language!r}, {self.name!r})"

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
        return Panel(controls, self.language, self.name)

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
        return Stage(live.figure(self.language, draw, controls, size, panels), self.name)

    def live(self, show: Callable[..., object], /, **controls: object) -> Widget:
        """Like `figure`, for a function that returns words, a table, boards or a list of them."""
        return Stage(Live(self.language, show, controls), self.name)

    # Questions

    def guess(
        self, question: str, choices: Choices, spec: str = "", *, id: str | None = None
    ) -> Guess:
        """Ask for a guess. A served page holds back what follows until it is made."""
        labels = labelled(choices, self.language, spec)
        id = self._register.name("guess", id, question)
        return Guess(self.language, question, labels, id, self.name)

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
    ) -> Exercise:
        """An exercise. The answer is a number, a text, or a list of all that are right.

        Without a `tolerance`, a whole number must be exact, and any other rightly rounded.
        `why` is shown after the right answer, and `hint` after a wrong one.
        """
        solution = sealing.solution(answer, why, question)
        boards = None if position is None else self.boards(position)
        id = self._register.name("exercise", id, question, boards)
        return Exercise(
            self.language,
            question,
            solution,
            id=id,
            number=self._register.number(id),
            lesson=self.name,
            choices=labelled(choices, self.language),
            hint=hint,
            tolerance=tolerance,
            boards=boards,
        )

    def note(self, question: str, *, id: str | None = None) -> CardWidget:
        """A question to answer in one's own words."""
        id = self._register.name("note", id, question)
        note = cards.Note(id=id, language=self.language, question=str(question))
        return CardWidget(note, self.name)

    def tally(
        self, question: str, labels: Choices, total: int, *, id: str | None = None
    ) -> CardWidget:
        """Fields for how often each outcome came up in `total` rolls of something real."""
        id = self._register.name("tally", id, question)
        names = list(labelled(labels, self.language))
        tally = cards.Tally(
            id=id, language=self.language, question=str(question), labels=names, total=total
        )
        return CardWidget(tally, self.name)

    def draw(
        self, question: str, bag: Iterable[int | str], times: int, *, id: str | None = None
    ) -> CardWidget:
        """A button that draws blindly from the bag, and puts back what it drew."""
        id = self._register.name("draw", id, question)
        things = list(map(sealing.plain, bag))
        draw = cards.Draw(
            id=id, language=self.language, question=str(question), bag=things, times=times
        )
        return CardWidget(draw, self.name)

    def bet(self, wager: Wager, *, id: str | None = None) -> Bet:
        """A wager to play as often as one likes."""
        id = self._register.name("bet", id, wager.question)
        return Bet(self.language, wager, id=id, lesson=self.name)

    def quiz(self, wagers: Sequence[Wager], *, id: str | None = None) -> Quiz:
        """Several wagers, each scored by its expected points."""
        id = self._register.name("quiz", id, *(wager.question for wager in wagers))
        return Quiz(self.language, wagers, id=id, lesson=self.name)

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

    # A live class

    def classroom(
        self, code: str | None = None, *, new: bool = False, open_to_room: bool = False
    ) -> "LiveClass":
        """Start a live class, and show how to join it. It starts a server where none runs.

        In JupyterLab the notebook becomes the class's lesson, and goes on with its class of the
        last hours unless a `new` one is asked for. A `code` chooses the class. Only this computer
        can join until `open_to_room` is true.
        """
        from boxgames_core.lessons.teaching import live_class

        return live_class.opened(self.language, self.name, code, new, open_to_room)

    def unseal(self, text: str, names: dict[str, Any]) -> object:
        """What `boxgames handouts` puts in an answer's place, so that it follows the notebook."""
        return sealing.unseal(text, names)
