"""A card as the projector shows it: the question, and what the class has made of it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from boxgames_core import cards
from boxgames_core.cards.card import authored, heading
from boxgames_core.cards.draw import tiles
from boxgames_core.cards.wagers import expected_points, table
from boxgames_core.classroom import progress
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.results import results
from boxgames_core.classroom.screens.controls import command
from boxgames_core.classroom.screens.pooling import Bar, histogram, shown_names, votes
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.text import Text

NOTES_AT_ONCE = 4
_NOTE_LETTERS = 150
_ANSWER_LETTERS = 30
_WRONG_ANSWERS = 3
_TILES_AT_ONCE = 10
_FIGURES = re.compile(r"[\d\s.,;:/%+*()−-]+")


def answered(room: Classroom, block: Block) -> int:
    return sum(bool(progress.standing(room, who, block).rows) for who in room.pupils)


@dataclass(frozen=True)
class PooledCard:
    room: Classroom
    block: Block
    language: str
    leaf: int = 0
    """Which of the notes are on show."""

    @property
    def is_revealed(self) -> bool:
        return self.block.work_id in self.room.plan.revealed

    def html(self) -> Markup:
        content: Child = None
        match card := cards.from_data(self.block.data):
            case cards.Guess() | cards.Verdict():
                content = self._guess(card)
            case cards.Exercise():
                content = self._exercise(card)
            case cards.Note():
                content = self._note(card)
            case cards.Bet():
                content = self._bet(card)
            case cards.Quiz():
                content = self._quiz(card)
            case cards.Tally():
                content = self._tally(card)
            case cards.Draw():
                content = self._draw(card)
            case _:
                return Markup()
        look = f"bxl bxl-box bxl-{card.kind}" + " bxl-solved" * (card.kind == "verdict")
        return tag("div", content, class_=look, data_card=card.id, data_key=f"card {card.id}")

    def _say(self, key: str, /, **values: object) -> str:
        return Text(key, **values).say(self.language)

    def _count(self, *more: Child) -> Markup:
        count, total = answered(self.room, self.block), len(self.room.pupils)
        filled = tag("div", style=f"width:{count / max(total, 1):.0%}")
        words = self._say("class.screen.answered", count=count, total=total)
        meter = tag("div", filled, class_="class-track")
        return tag("div", meter, tag("strong", words), more, class_="class-count", data_key="count")

    def _choices(self, labels: Sequence[str]) -> Markup | None:
        items = [tag("li", authored(label), data_choice=n) for n, label in enumerate(labels)]
        return tag("ul", items, class_="class-choices") if items else None

    def _guess(self, card: cards.Guess | cards.Verdict) -> Child:
        is_verdict = isinstance(card, cards.Verdict)
        kicker = self._say("lesson.verdict") if is_verdict else self._say("class.card.guess")
        head = heading(kicker, card.question)
        bars = histogram(votes(self.room, card), shown_names(self.room))
        if isinstance(card, cards.Verdict):
            return head, bars, tag("p", authored(card.answer()), class_="bxl-right")
        return (
            (head, bars) if self.is_revealed else (head, self._choices(card.choices), self._count())
        )

    def _exercise(self, card: cards.Exercise) -> Child:
        room, head = self.room, heading(card.title, card.question)
        right = [who for who in room.pupils if progress.status(room, who, self.block) == "done"]
        if self.is_revealed:
            return self._pictured(card, head, self._answers(card, right)), self._solution(card)
        solved = tag("span", self._say("class.card.right", count=len(right)))
        return self._pictured(card, head, self._choices(card.choices), self._count(solved))

    def _pictured(self, card: cards.Exercise, *content: Child) -> Child:
        if not card.picture:
            return content
        picture = Markup(self.room.placed(card.picture))
        beside = tag("div", picture, class_="class-picture", data_small=self.is_revealed)
        return tag("div", tag("div", content), beside, class_="class-pictured")

    def _answers(self, card: cards.Exercise, right: list[int]) -> Markup:
        """Words that only one pupil has typed may be anything, and are for the teacher alone."""
        bars = [Bar(self._say("class.card.solved"), right, is_right=True)]
        wrong = progress.wrong_answers(self.room, self.block)
        fit = [it for it in wrong if card.choices or it.is_shared or _FIGURES.fullmatch(it.text)]
        for text, pupils, _ in fit[:_WRONG_ANSWERS]:
            label = authored(text) if card.choices else _clipped(text, _ANSWER_LETTERS)
            bars.append(Bar(join("✗ ", label), pupils))
        return histogram(bars, shown_names(self.room))

    def _solution(self, card: cards.Exercise) -> Markup | None:
        """One from an answer sheet repeats the question, and then quotes the answer."""
        html = self.room.placed(self.block.solution)
        if html.startswith(f"<p><strong>{card.title}") and "<blockquote>" in html:
            html = html[html.index("<blockquote>") :]
        return tag("div", Markup(html), class_="bxl-right class-solution") if html else None

    def _note(self, card: cards.Note) -> Child:
        head, rows = (
            heading(self._say("lesson.note"), card.question),
            results(self.room, self.block),
        )
        if not (self.is_revealed and rows):
            return head, self._count()
        names, leaves = shown_names(self.room), -(-len(rows) // NOTES_AT_ONCE)
        first = self.leaf % leaves * NOTES_AT_ONCE
        shown = rows[first : first + NOTES_AT_ONCE]
        notes = (
            tag("li", _clipped(row["value"], _NOTE_LETTERS), tag("small", names.get(row["pupil"])))
            for row in shown
        )
        which = self._say(
            "class.card.notes", first=first + 1, last=first + len(shown), total=len(rows)
        )
        more = command({"do": "leaf", "to": self.leaf + 1}, self._say("class.card.more_notes"))
        pager = tag("div", tag("span", which), more, class_="class-count") if leaves > 1 else None
        return head, tag("ul", notes, class_="class-notes"), pager

    def _tally(self, card: cards.Tally) -> Child:
        counts = [row["value"] for row in results(self.room, self.block)]
        sums = [sum(each[n] for each in counts) for n in range(len(card.labels))]
        head = heading(self._say("tally.kicker"), card.question)
        return head, card.counted(sums) if self.is_revealed else None, self._count()

    def _draw(self, card: cards.Draw) -> Child:
        """Revealed, it shows what the first few pupils drew last."""
        last = {row["pupil"]: row["value"] for row in results(self.room, self.block)}
        shown = tiles([*last.values()][:_TILES_AT_ONCE]) if self.is_revealed else None
        return heading(self._say("draw.kicker"), card.question), shown, self._count()

    def _bet(self, card: cards.Bet) -> Child:
        """The account would give the better choice away, so until the reveal it counts games."""
        games, labels = results(self.room, self.block), card.wager["choices"]
        head = heading(self._say("class.card.bet"), card.wager["question"])
        played = [[game for game in games if game["choice"] == label] for label in labels]
        if not self.is_revealed:
            players = ([game["pupil"] for game in each] for each in played)
            return head, histogram(map(Bar, map(authored, labels), players)), self._count()
        rows: list[list[str | int]] = []
        for label, each, exact in zip(labels, played, expected_points(card.wager), strict=True):
            paid = sum(game["value"] for game in each)
            mean = card.points(paid / len(each), 2) if each else "–"
            rows.append(
                [authored(label), len(each), card.points(paid), mean, card.points(exact, 2)]
            )
        columns = ("wager.games", "wager.points", "class.card.mean", "wager.expected")
        return head, table(["", *map(self._say, columns)], rows)

    def _quiz(self, card: cards.Quiz) -> Child:
        """Only each pupil's first round counts."""
        room = self.room
        rows = [
            (who, r) for who in room.pupils for r in progress.standing(room, who, self.block).rows
        ]
        bars = []
        for number in range(1, len(card.wagers) + 1):
            given = [(who, row) for who, row in rows if row["question"] == number]
            pupils = [who for who, row in given if row["right"] or not self.is_revealed]
            bars.append(Bar(self._say("class.card.question", number=number), pupils))
        kicker, pooled = self._say("lesson.quiz"), histogram(bars, of=len(room.pupils))
        if not self.is_revealed:
            return heading(kicker, self._say("class.card.quiz.answered")), pooled
        asked = Counter(row["question"] for _, row in rows)
        best = sum(max(expected_points(card.wagers[n - 1])) * count for n, count in asked.items())
        score = self._say(
            "class.card.quiz.score",
            skill=card.points(sum(row["expected"] for _, row in rows), 2),
            best=card.points(best, 2),
            paid=card.points(sum(row["value"] for _, row in rows)),
        )
        head = heading(kicker, self._say("class.card.quiz.right"))
        return head, pooled, tag("p", authored(score), class_="bxl-right")


def _clipped(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
