"""A backgammon home board on which the reader sets up checkers."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from traitlets import Any as AnyTrait

from boxgames_core.games.backgammon.homes import Home
from boxgames_core.lessons.card import Card, Still, button
from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, tag

_POINTS = range(6, 0, -1)
_WIDE, _TALL, _RADIUS = 60, 104, 19
_ROW = "display:grid;grid-template-columns:repeat(6,1fr);gap:2px;margin:2px 0"


class HomeBoard(Card):
    """A control for a figure. `position` is the checkers' points, from one checker to `most`."""

    position: Any = AnyTrait()
    _kept: Any = AnyTrait().tag(sync=True)  # the same as text, which the browser keeps

    def __init__(
        self, language: str, label: str, start: Home, most: int = 6, *, dark: bool = False
    ) -> None:
        if not 1 <= len(start) <= most or not set(start) <= set(_POINTS):
            raise ValueError(f"Give 1 to {most} checkers on the points 1 to 6, not {start}.")
        super().__init__(language)
        self._label, self._most, self._dark = label, most, dark
        self.observe(self._draw, "position")
        self.position = tuple(sorted(start, reverse=True))
        self.observe(self._restore, "_kept")

    def _restore(self, _change: object) -> None:
        if isinstance(self._kept, str) and re.fullmatch(f"[1-6]{{1,{self._most}}}", self._kept):
            self.position = tuple(sorted(map(int, self._kept), reverse=True))

    def _changes(self) -> dict[str, Home]:
        """What each button would leave, if it may be pressed."""
        home, changes = self.position, {}
        for point in _POINTS:
            if len(home) < self._most:
                changes[f"+{point}"] = tuple(sorted((*home, point), reverse=True))
            if point in home and len(home) > 1:
                index = home.index(point)
                changes[f"−{point}"] = home[:index] + home[index + 1 :]
        return changes

    def _act(self, action: str, fields: Mapping[str, str]) -> None:
        self.position = self._changes().get(action, self.position)

    def _draw(self, _change: object) -> None:
        def key(sign: str, point: int) -> Markup:
            works = f"{sign}{point}" in self._changes()
            return button(
                f"{sign}{point}",
                sign,
                aria_label=self._say("wager.add" if sign == "+" else "wager.remove", point=point),
                aria_disabled=None if works else "true",
                style=f"padding:0;min-width:0;opacity:{1 if works else 0.3}",
            )

        picture = tag(
            "svg",
            self._drawing(),
            viewBox=f"0 0 {6 * _WIDE} {_TALL + 22}",
            role="img",
            aria_label=self._summary(),
            style="display:block;width:100%",
        )
        count = self._say("wager.checkers", count=len(self.position), most=self._most)
        rows = (tag("div", (key(sign, point) for point in _POINTS), style=_ROW) for sign in "+−")
        heading = tag("p", tag("strong", self._label), " · ", count)
        content = tag("div", heading, picture, rows, style="max-width:19em;margin:auto")
        self._kept = "".join(map(str, self.position))
        self._show(content, kind="bxl-home", announce=self._summary())

    def _drawing(self) -> Iterator[Markup]:
        yield materials.box(0, 0, 6 * _WIDE, _TALL + 22, 8, fill="#f3e6cc")
        fill, ink = (materials.INK, "#fff") if self._dark else ("#fff", materials.INK)
        for column, point in enumerate(_POINTS):
            x, count = (column + 0.5) * _WIDE, self.position.count(point)
            corners = f"{x - 28},{_TALL} {x + 28},{_TALL} {x},4"
            yield tag("polygon", points=corners, fill=("#d9bf94", "#b08355")[point % 2])
            yield materials.lettering(str(point), x, _TALL + 11, 17, fill=materials.INK)
            step = min(2 * _RADIUS, (_TALL - 2 * _RADIUS - 4) / max(count - 1, 1))
            heights = [round(_TALL - _RADIUS - index * step) for index in range(count)]
            for y in heights:
                yield tag("circle", cx=x, cy=y, r=_RADIUS, fill=fill, stroke="#766d62")
            if count > 2:
                yield materials.lettering(str(count), x, heights[-1], 20, fill=ink)

    def _summary(self) -> str:
        return f"{self._label}: {', '.join(map(str, self.position))}"

    def _still(self) -> Still:
        return {"text/markdown": self._summary()}
