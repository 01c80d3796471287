"""Blind draws from a bag, one for each tap."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from boxgames_core.cards.card import Card, Row, View, button, heading, quoted
from boxgames_core.scene.markup import Markup, join, tag

_MOST_TIMES = 100


@dataclass(kw_only=True)
class Draw(Card):
    """What is drawn goes back into the bag."""

    kind = "draw"
    taps = "each"

    question: str
    bag: list[int | str]
    times: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.bag or any(type(thing) not in (int, str) for thing in self.bag):
            raise ValueError(f"A bag holds whole numbers or texts, not {self.bag!r:.80}.")
        if type(self.times) is not int or not 0 < self.times <= _MOST_TIMES:
            raise ValueError(f"A reader draws 1 to {_MOST_TIMES} times, not {self.times!r}.")

    def _drawn(self) -> list[int | str]:
        """By `random()`, which gives the same numbers in every version of Python."""
        rng, taps = Random(ascii(self.seed)), sum(event["do"] == "draw" for event in self.events)
        return [self.bag[int(rng.random() * len(self.bag))] for _ in range(min(taps, self.times))]

    @property
    def results(self) -> list[Row]:
        """One row a draw."""
        return [self._row(thing) for thing in self._drawn()]

    def view(self) -> View:
        drawn = self._drawn()
        left = self.times - len(drawn)
        label = self._say("draw.next" if left else "draw.done")
        content = join(
            heading(self._say("draw.kicker"), self.question),
            button({"do": "draw"}, label, kind="main", aria_disabled=not left),
            tiles(drawn, left),
            tag("p", drawn[-1], class_="bxl-voice bxl-reply") if drawn else None,
        )
        summary = tag("p", ", ".join(map(str, drawn))) if drawn else None
        return View(content, "bxl-box" + " bxl-solved" * (not left), summary=summary)

    def still(self) -> str:
        return quoted(f"**{self._say('draw.kicker')}:** {self.question}")


def tiles(drawn: Iterable[int | str], left: int = 0) -> Markup:
    """With an empty place for each draw that is `left`."""
    places = (tag("span", class_="bxl-place") for _ in range(left))
    return tag("div", (tag("span", thing) for thing in drawn), places, class_="bxl-tiles")
