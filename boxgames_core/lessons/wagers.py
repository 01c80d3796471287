"""Bets on one roll of two dice: one to play again and again, and a quiz that scores in points."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from boxgames_core.games.backgammon.shots import ROLLS, Roll
from boxgames_core.lessons.card import Card, Still, button
from boxgames_core.lessons.words import written
from boxgames_core.scene import materials
from boxgames_core.scene.markdown import phrase
from boxgames_core.scene.markup import Child, Markup, tag

_CORNERS = [(12, 32), (32, 12), (12, 12), (32, 32), (12, 22), (32, 22)]


@dataclass(frozen=True)
class Wager:
    """A question, and for each answer the points that it pays after each roll."""

    question: str
    options: Mapping[str, Callable[[Roll], int]]

    def expected(self, option: str) -> Fraction:
        return Fraction(sum(map(self.options[option], ROLLS)), len(ROLLS))

    def best(self) -> Fraction:
        return max(map(self.expected, self.options))


class _Betting(Card):
    def __init__(self, language: str, seed: int | None) -> None:
        super().__init__(language)
        self._dice = Random(seed)

    def _points(self, points: float | Fraction, decimals: int = 0) -> str:
        return written(points, self._language, f"{'+' if points else ''}.{decimals}f")

    def _buttons(self, wager: Wager) -> Markup:
        buttons = (button(str(i), option) for i, option in enumerate(wager.options))
        return tag("div", buttons, class_="bxl-row bxl-choices")

    def _rolled(self, roll: Roll, words: str) -> Markup:
        words_beside = tag("span", phrase(words), style="flex:1 1 10em")
        return tag("div", map(_die, roll), words_beside, class_="bxl-row")

    def _outcome(self, roll: Roll, points: int) -> str:
        return self._say("wager.rolled", a=roll[0], b=roll[1], points=self._points(points))


class Bet(_Betting):
    """The same wager as often as one likes, with an account for each answer."""

    def __init__(self, language: str, wager: Wager, seed: int | None = None) -> None:
        super().__init__(language, seed)
        self._wager = wager
        self._paid: dict[str, list[int]] = {option: [] for option in wager.options}
        self._draw()

    def _act(self, action: str, fields: Mapping[str, str]) -> None:
        if option := _chosen(self._wager, action):
            roll = self._dice.choice(ROLLS)
            self._paid[option].append(points := self._wager.options[option](roll))
            words = f"{option}. {self._outcome(roll, points)}"
            self._draw(self._rolled(roll, words), words)

    def _draw(self, last: Markup | None = None, announce: str = "") -> None:
        head = ["", self._say("wager.games"), self._say("wager.points")]
        rows = [(name, len(paid), self._points(sum(paid))) for name, paid in self._paid.items()]
        self._show(
            tag("div", self._say("wager.bet"), class_="bxl-kicker"),
            tag("p", phrase(self._wager.question), class_="bxl-question"),
            self._buttons(self._wager),
            last,
            last and _table(head, rows),
            kind="bxl-box bxl-bet",
            announce=announce,
        )

    def _still(self) -> Still:
        lines = [f"**{self._say('wager.bet')}:** {self._wager.question}", ""]
        lines += [f"- {option}" for option in self._wager.options]
        return {"text/markdown": "\n".join(f"> {line}" for line in lines)}


class Quiz(_Betting):
    """Scores each answer by its expected points, and shows beside that what the dice made of it."""

    def __init__(self, language: str, wagers: Sequence[Wager], seed: int | None = None) -> None:
        super().__init__(language, seed)
        self._wagers = list(wagers)
        self._answers: list[tuple[Wager, str, Roll]] = []
        self._asking = True
        self._ask()

    def _act(self, action: str, fields: Mapping[str, str]) -> None:
        if self._asking:
            wager = self._wagers[len(self._answers)]
            if option := _chosen(wager, action):
                self._answers.append((wager, option, self._dice.choice(ROLLS)))
                self._asking = False
                self._judge(*self._answers[-1])
        elif action == "next":
            if len(self._answers) == len(self._wagers):
                self._answers.clear()
            self._asking = True
            self._ask()

    def _ask(self) -> None:
        wager = self._wagers[len(self._answers)]
        self._frame(wager, self._buttons(wager), announce=wager.question)

    def _judge(self, wager: Wager, option: str, roll: Roll) -> None:
        cost = wager.best() - wager.expected(option)
        verdict = self._say("wager.best", option=option)
        if cost:
            verdict = self._say("wager.costs", option=option, cost=float(cost))
        rows = [(each, self._points(wager.expected(each), 2)) for each in wager.options]
        is_over = len(self._answers) == len(self._wagers)
        onwards = self._say("wager.again") if is_over else self._say("wager.next")
        self._frame(
            wager,
            tag("div", button("next", onwards, kind="main"), class_="bxl-row"),
            tag("p", verdict, class_="bxl-wrong" if cost else "bxl-right"),
            _table(["", self._say("wager.expected")], rows),
            self._rolled(roll, self._outcome(roll, wager.options[option](roll))),
            tag("p", phrase(self._score())),
            announce=verdict,
        )

    def _score(self) -> str:
        skill = sum(wager.expected(option) for wager, option, _ in self._answers)
        best = sum(wager.best() for wager, *_ in self._answers)
        paid = sum(wager.options[option](roll) for wager, option, roll in self._answers)
        scores = {"skill": self._points(skill, 2), "best": self._points(best, 2)}
        return self._say("wager.score", paid=self._points(paid), **scores)

    def _frame(self, wager: Wager, *content: Child, announce: str) -> None:
        number = len(self._answers) + self._asking
        kicker = self._say("wager.quiz", number=number, total=len(self._wagers))
        self._show(
            tag("div", kicker, class_="bxl-kicker"),
            tag("p", phrase(wager.question), class_="bxl-question"),
            *content,
            kind="bxl-box bxl-quiz",
            announce=announce,
        )

    def _still(self) -> Still:
        lines = (
            f"> {n}. {wager.question} ({' / '.join(wager.options)})"
            for n, wager in enumerate(self._wagers, 1)
        )
        return {"text/markdown": "\n".join(lines)}


def _chosen(wager: Wager, action: str) -> str | None:
    return {str(i): option for i, option in enumerate(wager.options)}.get(action)


def _table(head: Sequence[str], rows: Iterable[Sequence[str | int]]) -> Markup:
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("tr", (tag("th" if cell else "td", cell) for cell in head)), body)


def _die(face: int) -> Markup:
    spots = _CORNERS[: face - face % 2] + [(22, 22)] * (face % 2)
    return tag(
        "svg",
        materials.box(1, 1, 42, 42, 8, fill="#fff", stroke=materials.INK, stroke_width=2),
        (tag("circle", cx=x, cy=y, r=4, fill=materials.INK) for x, y in spots),
        viewBox="0 0 44 44",
        style="width:3em",
        aria_hidden="true",
    )
