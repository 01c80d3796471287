"""A backgammon home board with buttons that add and remove checkers, in a notebook or a class."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.text import Text

Home: TypeAlias = tuple[int, ...]
"""The checkers' points, the highest first."""

POINTS = range(6, 0, -1)
_WIDE, _TALL, _RADIUS = 60, 104, 19
_ROW = "display:grid;grid-template-columns:repeat(6,1fr);gap:2px;margin:2px 0"


def written(home: Home) -> str:
    return "".join(map(str, home))


def read(text: str, most: int) -> Home | None:
    is_home = re.fullmatch(f"[1-6]{{1,{most}}}", text)
    return tuple(sorted(map(int, text), reverse=True)) if is_home else None


def changes(home: Home, most: int) -> dict[str, Home]:
    """What each button would leave, if it may be pressed."""
    found = {}
    for point in POINTS:
        if len(home) < most:
            found[f"+{point}"] = tuple(sorted((*home, point), reverse=True))
        if point in home and len(home) > 1:
            index = home.index(point)
            found[f"−{point}"] = home[:index] + home[index + 1 :]
    return found


def summary(label: str, home: Home) -> str:
    return f"{label}: {', '.join(map(str, home))}"


def html(language: str, label: str, home: Home, most: int, dark: bool) -> Markup:
    after = changes(home, most)

    def key(sign: str, point: int) -> Markup:
        action = f"{sign}{point}"
        words = Text("wager.add" if sign == "+" else "wager.remove", point=point)
        return tag(
            "button",
            sign,
            type="button",
            data_action=action,
            aria_label=words.say(language),
            aria_disabled=action not in after,
            style=f"padding:0;min-width:0;opacity:{1 if action in after else 0.3}",
        )

    picture = tag(
        "svg",
        _drawing(home, dark),
        viewBox=f"0 0 {6 * _WIDE} {_TALL + 22}",
        role="img",
        aria_label=summary(label, home),
        style="display:block;width:100%",
    )
    count = Text("wager.checkers", count=len(home), most=most).say(language)
    rows = (tag("div", (key(sign, point) for point in POINTS), style=_ROW) for sign in "+−")
    heading = tag("p", tag("strong", label), " · ", count)
    return tag("div", heading, picture, rows, style="max-width:19em;margin:auto")


def _drawing(home: Home, dark: bool) -> Iterator[Markup]:
    yield materials.box(0, 0, 6 * _WIDE, _TALL + 22, 8, fill="#f3e6cc")
    fill, ink = (materials.INK, "#fff") if dark else ("#fff", materials.INK)
    for column, point in enumerate(POINTS):
        x, count = (column + 0.5) * _WIDE, home.count(point)
        corners = f"{x - 28},{_TALL} {x + 28},{_TALL} {x},4"
        yield tag("polygon", points=corners, fill=("#d9bf94", "#b08355")[point % 2])
        yield materials.lettering(str(point), x, _TALL + 11, 17, fill=materials.INK)
        step = min(2 * _RADIUS, (_TALL - 2 * _RADIUS - 4) / max(count - 1, 1))
        heights = [round(_TALL - _RADIUS - index * step) for index in range(count)]
        for y in heights:
            yield tag("circle", cx=x, cy=y, r=_RADIUS, fill=fill, stroke="#766d62")
        if count > 2:
            yield materials.lettering(str(count), x, heights[-1], 20, fill=ink)
