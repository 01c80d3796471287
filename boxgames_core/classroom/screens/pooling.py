"""What a class has answered, as bars."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from boxgames_core.cards import Guess, Verdict
from boxgames_core.cards.card import authored
from boxgames_core.classroom import seats
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.results import results
from boxgames_core.scene.markup import Child, Markup, tag


@dataclass(frozen=True)
class Bar:
    label: Child
    pupils: Sequence[int]
    is_right: bool = False


def votes(room: Classroom, card: Guess | Verdict) -> list[Bar]:
    """One bar a choice. Only a verdict knows the right one."""
    guess, right = (card.guess, card.right) if isinstance(card, Verdict) else (card.id, None)
    rows = results(room, room.blocks[guess]) if guess in room.blocks else []
    return [
        Bar(authored(label), [row["pupil"] for row in rows if row["value"] == label], n == right)
        for n, label in enumerate(card.choices)
    ]


def histogram(bars: Iterable[Bar], names: dict[int, str] | None = None, of: int = 0) -> Markup:
    """A full bar stands for `of` pupils, or else for the longest."""
    bars = list(bars)
    most = max(1, of, *(len(bar.pupils) for bar in bars))

    def row(bar: Bar) -> Markup:
        filled = tag("div", style=f"width:{len(bar.pupils) / most:.0%}")
        who = names and bar.pupils and ", ".join(names[pupil] for pupil in bar.pupils)
        return tag(
            "div",
            tag("span", "✓ " if bar.is_right else None, bar.label),
            tag("div", filled, class_="class-track"),
            tag("strong", len(bar.pupils)),
            tag("small", who) if who else None,
            class_="class-vote right" if bar.is_right else "class-vote",
        )

    return tag("div", map(row, bars), class_="class-votes", data_key="votes")


def shown_names(room: Classroom) -> dict[int, str]:
    """For the projector: none, unless the teacher asks."""
    return seats.labels(room) if room.plan.shows_names else {}
