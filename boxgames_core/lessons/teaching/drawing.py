"""Draws a live block at anybody's setting, and leaves the notebook's own widgets as they are."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ipywidgets import Widget

from boxgames_core.lessons import results
from boxgames_core.lessons.live import FOR_WANT_OF_ROWS, Live, LiveFigure
from boxgames_core.lessons.teaching import turns
from boxgames_core.lessons.teaching.dials import Dial
from boxgames_core.lessons.workshop import Workshop, style
from boxgames_core.records.record import Record
from boxgames_core.scene import plot
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.text import Text

MOST_LETTERS = 3_000_000

Setting = Mapping[str, Any]
"""With "values" by control, "own" by block, and "narrow"."""

START: Setting = {"values": {}, "own": {}, "narrow": False}

_record = lru_cache(maxsize=64)(Record.from_text)


@dataclass
class Exhibit:
    """A live function, and for each of its arguments where a viewer's value comes from.

    The others are the same for all, and have the notebook's value.
    """

    live: Live
    dials: dict[str, Dial] = field(default_factory=dict)
    boards: dict[str, tuple[str, str, Record]] = field(default_factory=dict)
    """The board's ID, the trait, and the game that it opens with."""
    benches: dict[str, Workshop] = field(default_factory=dict)

    def own_blocks(self) -> list[str]:
        return [
            *(board[0] for board in self.boards.values()),
            *(b.id for b in self.benches.values()),
        ]

    def first(self) -> str:
        """The notebook has drawn this already, unless something has moved since."""
        live, now = self.live, self.live._values()
        is_at_start = (
            all(now[name] is each.first for name, each in self.dials.items())
            and all(live._sources[name][0].record is b[2] for name, b in self.boards.items())
            and not self.benches
        )
        if is_at_start and isinstance(live, LiveFigure) and not (live._parts or live._is_narrow):
            return str(tag("div", live._drawn.html(), class_=live._drawn.classes()))
        return self.draw(START)

    def draw(self, setting: Setting) -> str:
        return guarded(lambda: self._draw(setting), self.live._language)

    def _draw(self, setting: Setting) -> Child:
        live, own = self.live, setting["own"]
        values = live._values()
        for name, each in self.dials.items():
            values[name] = each.value(setting["values"].get(each.data["id"]))
        for name, (id, trait, opening) in self.boards.items():
            record = _record(own[id]) if id in own else opening
            values[name] = record if trait == "record" else record.position
        with ExitStack() as stack:
            for name, bench in self.benches.items():
                values[name] = stack.enter_context(bench._as_built(own.get(bench.id, ())))
            try:
                return self._render(values, setting["narrow"])
            except FOR_WANT_OF_ROWS:
                if not live._lacks_rows():
                    raise
                return tag("div", class_="bxf-blank")  # The server says why.

    def _render(self, values: Mapping[str, Any], narrow: bool) -> Child:
        live = self.live
        if isinstance(live, LiveFigure):
            drawn = live._paint(values, narrow)
            return tag("div", drawn.html(), class_=drawn.classes())
        parts, widgets = live._render(values)
        stills = (still(widget, live._language) for widget in widgets)
        return tag("div", (part.html for part in parts), stills, class_="bxl-live")


def bench_page(workshop: Workshop, setting: Setting) -> str:
    bench = workshop._bench.after(setting["own"].get(workshop.id, ()))
    return guarded(
        lambda: (tag("style", Markup(style())), Markup(bench.page()["html"])), bench.language
    )


def still(widget: Widget, language: str) -> Markup:
    """What a saved notebook would show, and that it is no more than that."""
    bundle = widget._repr_mimebundle_() or {}
    bundles = [bundle[0] if isinstance(bundle, tuple) else bundle]
    for output in getattr(widget, "outputs", ()):
        bundles.append(output.get("data") or {"text/html": tag("pre", output.get("text", ""))})
    rich = (each for each in bundles if any(map(_is_rich, each)))
    shown = [results.displayed(each).html for each in rich]
    words = Text(
        "class.figure.still" if shown else "class.figure.absent", kind=type(widget).__name__
    )
    return tag("div", shown, tag("p", words.say(language), class_="bxf-note"), class_="bxl-live")


def _is_rich(media_type: str) -> bool:
    return media_type.startswith(("image/", "text/")) and media_type != "text/plain"


def guarded(draw: Callable[[], Child], language: str) -> str:
    """A fault in the teacher's function shows in its picture's place."""
    try:
        with plot.ONE_AT_A_TIME, turns.time_limit():
            html = str(join(draw()))
        if len(html) <= MOST_LETTERS:
            return html
        words = Text("class.figure.too_large")
    except turns.TooSlow:
        words = Text("class.figure.too_slow", seconds=turns.MOST_SECONDS)
    except (Exception, SystemExit) as error:
        words = Text("lesson.error", error=f"{error!r:.500}")
    return str(tag("p", words.say(language), class_="bxl-wrong"))
