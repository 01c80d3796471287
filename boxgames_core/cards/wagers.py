"""Bets on one roll of two dice: one to play again and again, and a quiz that scores in points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import TypedDict

from boxgames_core.cards.card import (
    Card,
    Row,
    View,
    authored,
    button,
    fingerprint,
    heading,
    quoted,
)
from boxgames_core.cards.choices import Choices
from boxgames_core.scene import materials
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.text import number

_CORNERS = [(12, 32), (32, 12), (12, 12), (32, 32), (12, 22), (32, 22)]


class Payoffs(TypedDict):
    """A wager as data."""

    question: str
    choices: list[str]
    rolls: list[list[int]]
    """Pairs of faces that are equally likely: 36, with ordinary dice."""
    points: list[list[float]]
    """For each choice, what it pays after each roll."""


@dataclass(frozen=True)
class _Game:
    wager: Payoffs
    choice: int
    roll: int

    @property
    def label(self) -> str:
        return self.wager["choices"][self.choice]

    @property
    def faces(self) -> list[int]:
        return list(self.wager["rolls"][self.roll])

    @property
    def points(self) -> float:
        return self.wager["points"][self.choice][self.roll]

    @property
    def expected(self) -> Fraction:
        return expected_points(self.wager)[self.choice]

    @property
    def best(self) -> Fraction:
        return max(expected_points(self.wager))


@dataclass(kw_only=True)
class _Betting(Card):
    dice: int | None = None
    """A seed that gives every reader the same rolls."""

    def _check(self, wager: Payoffs) -> None:
        sizes = [len(points) for points in wager["points"]]
        if not wager["rolls"] or any(len(roll) != 2 for roll in wager["rolls"]):
            raise ValueError("A wager needs rolls of two dice.")
        if not sizes or sizes != [len(wager["rolls"])] * len(wager["choices"]):
            raise ValueError("A wager needs choices, each with its points after every roll.")

    def _choices(self, wager: Payoffs) -> Choices:
        return Choices(wager["choices"], fingerprint(wager["points"]), self.language)

    def _play(self, wager: Payoffs, choice: int, count: int) -> _Game:
        """Rolls by `random()`, which gives the same numbers in every version of Python."""
        seed = self.seed if self.dice is None else self.dice
        return _Game(wager, choice, int(Random(f"{seed!a} {count}").random() * len(wager["rolls"])))

    def points(self, points: float | Fraction, decimals: int | None = None) -> str:
        """Written with their sign."""
        if decimals is None:
            decimals = next((n for n in (0, 1) if round(points, n) == round(points, 2)), 2)
        spec = f"{'+' if round(points, 8) else 'z'}.{decimals}f"
        return number(float(points), self.language, spec).replace("-", "−")

    def _outcome(self, game: _Game) -> str:
        a, b = game.faces
        return self._say("wager.rolled", a=a, b=b, points=self.points(game.points))

    def _rolled(self, game: _Game, *words: Child, reply: bool = False) -> Markup:
        beside = tag("span", words, class_="bxl-beside-dice" + " bxl-reply" * reply)
        return tag("div", map(_die, game.faces), beside, class_="bxl-row")

    def _result(self, game: _Game, **more: object) -> Row:
        return self._row(game.points, choice=game.label, roll=game.faces, **more)


@dataclass(kw_only=True)
class Bet(_Betting):
    """The same wager as often as one likes, with an account for each answer."""

    kind = "bet"
    taps = "each"

    wager: Payoffs

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check(self.wager)

    def _games(self) -> list[_Game]:
        choices = self._choices(self.wager)
        meant = (choices.meant(event) for event in self.events if event["do"] == "choose")
        return [self._play(self.wager, c, n) for n, c in enumerate(meant) if c is not None]

    @property
    def results(self) -> list[Row]:
        """One row a game. Its value is the points."""
        return [self._result(game) for game in self._games()]

    def view(self) -> View:
        games = self._games()
        content = [
            heading(self._say("wager.bet"), self.wager["question"]),
            self._choices(self.wager).buttons(games[-1].choice if games else None),
        ]
        if not games:
            return View(content, "bxl-box")
        rows = []
        for choice, label in enumerate(self.wager["choices"]):
            paid = [game.points for game in games if game.choice == choice]
            rows.append((authored(label), len(paid), self.points(sum(paid))))
        account = table(["", self._say("wager.games"), self._say("wager.points")], rows)
        last = games[-1]
        rolled = self._rolled(last, authored(last.label), ". ", self._outcome(last), reply=True)
        return View([content, rolled, account], "bxl-box", summary=account)

    def still(self) -> str:
        question = f"**{self._say('wager.bet')}:** {self.wager['question']}"
        return quoted(question, items=self.wager["choices"])


@dataclass
class _Progress:
    rounds: list[list[_Game]] = field(default_factory=lambda: [[]])
    is_asking: bool = True
    has_changed: bool = False

    @property
    def place(self) -> list[int]:
        """The round and the question on show, from 0. An event counts only at its own place."""
        return [len(self.rounds) - 1, len(self.rounds[-1]) - (not self.is_asking)]


@dataclass(kw_only=True)
class Quiz(_Betting):
    """Scores each answer by its expected points, and shows beside that what the dice made of it."""

    kind = "quiz"
    taps = "first"

    wagers: list[Payoffs]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.wagers:
            raise ValueError("A quiz needs at least one wager.")
        for wager in self.wagers:
            self._check(wager)

    def _progress(self) -> _Progress:
        progress, rows = _Progress(), [self._choices(wager) for wager in self.wagers]
        for event in self.events:
            if event.get("at") != progress.place:
                continue
            rounds, index = progress.place
            if event["do"] == "choose" and progress.is_asking:
                # Several questions may have the same choices, so their points must match too.
                choice = rows[index].meant(event)
                progress.has_changed = choice is None or event.get("shape") != rows[index].shape
                if choice is not None and not progress.has_changed:
                    count = rounds * len(rows) + index
                    progress.rounds[-1].append(self._play(self.wagers[index], choice, count))
                    progress.is_asking = False
            elif event["do"] == "next" and not progress.is_asking:
                progress.is_asking = True
                if index + 1 == len(rows):
                    progress.rounds.append([])
        return progress

    @property
    def results(self) -> list[Row]:
        """One row for each question that is answered in the present round."""
        games = enumerate(self._progress().rounds[-1], 1)
        return [self._result(g, question=n, expected=float(g.expected)) for n, g in games]

    def view(self) -> View:
        progress = self._progress()
        *earlier, games = progress.rounds
        wager = self.wagers[index := progress.place[1]]
        kicker = self._say("wager.quiz", number=index + 1, total=len(self.wagers))
        chosen = None if progress.is_asking else games[-1].choice
        content = [
            heading(kicker, wager["question"], report=False),
            self._choices(wager).buttons(chosen, closed=not progress.is_asking, at=progress.place),
            tag("p", self._say("card.changed"), class_="bxl-wrong") if progress.has_changed else "",
            None if progress.is_asking else self._judged(games, progress.place),
            self._earlier(earlier),
        ]
        return View(content, "bxl-box", summary=self._summary(progress.rounds))

    def _judged(self, games: list[_Game], place: list[int]) -> Markup:
        game = games[-1]
        verdict = self._say("wager.best", option=game.label)
        if cost := game.best - game.expected:
            verdict = self._say("wager.costs", option=game.label, cost=float(cost))
        worth = zip(game.wager["choices"], expected_points(game.wager), strict=True)
        rows = [(authored(label), self.points(points, 2)) for label, points in worth]
        onwards = button({"do": "next", "at": place}, self._say("wager.next"), kind="main")
        if len(games) == len(self.wagers):
            onwards = button({"do": "next", "at": place}, self._say("wager.again"))
        return join(
            tag("p", authored(verdict), class_=f"bxl-reply bxl-{'wrong' if cost else 'right'}"),
            table(["", self._say("wager.expected")], rows),
            self._rolled(game, self._outcome(game)),
            self._score(games),
            tag("div", onwards, class_="bxl-row"),
        )

    def _score(self, games: list[_Game]) -> Markup:
        skill = self.points(sum(game.expected for game in games), 2)
        best = self.points(sum(game.best for game in games), 2)
        paid = self.points(sum(game.points for game in games))
        return tag("p", authored(self._say("wager.score", skill=skill, best=best, paid=paid)))

    def _earlier(self, rounds: list[list[_Game]]) -> Markup | None:
        scores = [self.points(sum(game.expected for game in games), 2) for games in rounds]
        words = self._say("lesson.quiz.earlier", count=len(scores), scores=" · ".join(scores))
        return tag("p", words, class_="bxl-aside") if rounds else None

    def _summary(self, rounds: list[list[_Game]]) -> Markup | None:
        if not (begun := [games for games in rounds if games]):
            return None
        *earlier, games = begun
        rows = (
            (authored(g.wager["question"]), authored(g.label), "✓" if g.expected == g.best else "✗")
            for g in games
        )
        title = tag("div", self._say("lesson.quiz"), class_="bxl-kicker")
        return join(title, table([], rows), self._score(games), self._earlier(earlier))

    def still(self) -> str:
        numbered = enumerate(self.wagers, 1)
        return quoted(*(f"{n}. {w['question']} ({' / '.join(w['choices'])})" for n, w in numbered))


def expected_points(wager: Payoffs) -> list[Fraction]:
    """Rounded, so that payoffs such as 0.1 cannot make one of two equal choices the better."""
    return [Fraction(round(sum(paid) * 10**8), len(paid) * 10**8) for paid in wager["points"]]


def table(head: Sequence[str], rows: Iterable[Sequence[str | int]]) -> Markup:
    first = tag("tr", (tag("th" if cell else "td", cell) for cell in head)) if head else None
    return tag("table", first, (tag("tr", (tag("td", cell) for cell in row)) for row in rows))


def _die(face: int) -> Markup:
    spots = _CORNERS[: face - face % 2] + [(22, 22)] * (face % 2)
    pips = (tag("circle", cx=x, cy=y, r=4, fill=materials.INK) for x, y in spots)
    return tag(
        "svg",
        materials.box(1, 1, 42, 42, 8, fill="#fff", stroke=materials.INK, stroke_width=2),
        pips if 0 <= face <= 6 else materials.lettering(str(face), 22, 22, 22, fill=materials.INK),
        viewBox="0 0 44 44",
        class_="bxl-die",
        aria_hidden="true",
    )
