"""Figures and sentences that answer to sliders, cards, boards and long work.

Redrawing happens inside the control's callback. ipywidgets sends a slider's next value only once
the last one is answered, and then only the newest, so stale values never queue up.
"""

import logging
import sys
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from inspect import Parameter, signature
from typing import Any, NamedTuple

from IPython.utils.capture import capture_output
from ipywidgets import VBox, Widget, widget_serialization
from traitlets import Tuple

from boxgames_core.cards import MEDIA_TYPE
from boxgames_core.lessons import controls, results, sharing
from boxgames_core.lessons.attendant import Attendant
from boxgames_core.lessons.card import Card, Showing, Still, in_voila
from boxgames_core.lessons.card_widget import CardWidget
from boxgames_core.scene import plot
from boxgames_core.scene.markup import Markup, tag

BOARDS = "application/vnd.boxgames.boards+json"
CONTROLS = "application/vnd.boxgames.controls+json"

_VIEW = "application/vnd.jupyter.widget-view+json"
_log = logging.getLogger(__name__)
FOR_WANT_OF_ROWS = ArithmeticError, LookupError, StopIteration, TypeError, ValueError


class Live(Card):
    """Calls a function with its controls' values, and again whenever one of them changes."""

    _widgets: Any = Tuple()  # those that the function returned or displayed
    _is_seen = True
    """False where a class sees it, and no notebook does: the class asks for what it needs."""

    def __init__(
        self, language: str, function: Callable[..., Any], controls: Mapping[str, Any]
    ) -> None:
        if not callable(function):
            raise TypeError(
                f"Pass the function itself, without calling it: not a {type(function).__name__}."
            )
        self._function, self._takes = function, signature(function).parameters
        self._fixed: dict[str, Any] = {"language": language} if "language" in self._takes else {}
        self._sources: dict[str, tuple[Any, str]] = {}
        self._parts: list[results.Part] = []
        super().__init__(language)
        self._follow(controls)
        self._check_arguments()
        self._update()
        for control, trait in self._sources.values():
            control.observe(self._refresh, trait)

    def _follow(self, given: Mapping[str, Any]) -> None:
        for name, control in given.items():
            if isinstance(control, Widget):
                self._sources[name] = control, controls.trait_of(name, control)
            else:
                self._fixed[name] = control

    def _check_arguments(self) -> None:
        try:
            self._call(signature(self._function).bind, None, self._values())
        except TypeError as error:
            given = ", ".join(self._values())
            raise TypeError(
                f"The function takes ({', '.join(self._takes)}), but the controls are ({given}):"
                f" {error}. Give each control the name of an argument."
            ) from None

    def _call(self, function: Callable[..., Any], ax: object, values: Mapping[str, Any]) -> Any:
        return function(**values)

    def _values(self) -> dict[str, Any]:
        return self._fixed | {name: getattr(*source) for name, source in self._sources.items()}

    def _refresh(self, _change: object) -> None:
        if not self._is_seen:
            return
        try:
            self._update()
        except Exception as error:  # Jupyter would show it nowhere
            _log.debug("A live figure failed", exc_info=True)
            self._tell(self._say("lesson.error", error=repr(error)), "bxl-wrong")

    def _update(self) -> None:
        try:
            with plot.ONE_AT_A_TIME:
                self._draw(self._values())
        except FOR_WANT_OF_ROWS as error:
            if not self._lacks_rows():
                raise
            cause = "" if in_voila() else f" ({error!r})"  # It may be the author's own mistake.
            self._tell(self._say("controls.no_results") + cause, "bxl-note")

    def _lacks_rows(self) -> bool:
        sources = self._sources.values()
        return any(is_pooled(each, trait) and not each.results for each, trait in sources)

    def _tell(self, words: str, kind: str) -> None:
        self._parts = [results.Part(tag("p", words, class_=kind), words)]
        self._show(self._parts[0].html, announce=words)

    def _draw(self, values: Mapping[str, Any]) -> None:
        self._parts, self._widgets = self._render(values)
        self._show((part.html for part in self._parts), kind="bxl-live")

    def _render(self, values: Mapping[str, Any]) -> tuple[list[results.Part], tuple[Widget, ...]]:
        easel = plot.Easel(self._language)
        may_plot = "matplotlib.figure" in sys.modules
        with ExitStack() as stack:
            figures = stack.enter_context(easel.pyplot()) if may_plot else []
            with capture_output(stderr=False) as output:
                result = self._function(**values)
            returned = list(result) if type(result) in (list, tuple) else [result]
            figures += [each for each in returned if type(each).__name__ == "Figure"] * may_plot
            drawn = [_Drawn.of(easel.picture(each)) for each in dict.fromkeys(figures)]
        bundles = [each.data for each in output.outputs]
        shown = [f"IPY_MODEL_{bundle[_VIEW]['model_id']}" for bundle in bundles if _VIEW in bundle]
        rest = [each for each in returned if not isinstance(each, Widget) and not _is_drawn(each)]
        parts = [
            *([results.printed(output.stdout)] if output.stdout.strip() else []),
            *(results.displayed(bundle) for bundle in bundles if _VIEW not in bundle),
            *(results.Part(tag("div", d.html(), class_="bxl-figure"), d.markdown()) for d in drawn),
            *results.parts(result if len(rest) == len(returned) else rest, self._language),
        ]
        widgets = *widget_serialization["from_json"](shown, None), *returned
        return parts, tuple(each for each in widgets if isinstance(each, Widget))

    def _fit(self, narrow: bool) -> None:
        """The room in the browser has changed."""

    def _still(self) -> Still:
        return {"text/markdown": "\n\n".join(part.markdown for part in self._parts)}


class _Drawn(NamedTuple):
    png: bytes
    size: tuple[int, int]
    inches: float
    title: str
    labels: str

    @classmethod
    def of(cls, picture: plot.Picture) -> "_Drawn":
        labels = f"{'; '.join(filter(None, picture.labels)):.400}"
        return cls(picture.png(), picture.image.size, picture.inches, picture.title, labels)

    def base64(self) -> str:
        return b64encode(self.png).decode()

    def html(self) -> Markup:
        source, (width, height) = Markup(f"data:image/png;base64,{self.base64()}"), self.size
        return tag("img", src=source, alt=self.title or self.labels, width=width, height=height)

    def classes(self) -> str:
        return "bxl-figure bxl-narrow" if self.inches <= plot.NARROW[0] else "bxl-figure"

    def markdown(self) -> str:
        return f"![](data:image/png;base64,{self.base64()})"


class LiveFigure(Live):
    def __init__(
        self,
        language: str,
        draw: Callable[..., Any],
        controls: Mapping[str, Any],
        easel: plot.Easel,
    ) -> None:
        self._easel, self._is_narrow = easel, False
        super().__init__(language, draw, controls)

    def _call(self, function: Callable[..., Any], ax: object, values: Mapping[str, Any]) -> Any:
        """The axes go to the first argument, unless that is a control's, or else to `ax`."""
        first = next(iter(self._takes.values()), None)
        if first and first.name not in values and first.kind < Parameter.KEYWORD_ONLY:
            has_default = first.default not in (Parameter.empty, None)
            return function(**values) if has_default else function(ax, **values)
        return function(**values, ax=ax) if "ax" in self._takes else function(**values)

    def _paint(self, values: Mapping[str, Any], narrow: bool) -> _Drawn:
        def draw(ax: Any) -> object:
            return self._call(self._function, ax, values)

        has_axes = self._call(lambda *ax, **more: bool(ax or "ax" in more), None, values)
        return _Drawn.of(self._easel.paint(draw, narrow=narrow, axes=has_axes))

    def _draw(self, values: Mapping[str, Any]) -> None:
        self._hang(self._paint(values, self._is_narrow))

    def _hang(self, drawn: _Drawn, *, quietly: bool = False) -> None:
        self._drawn, self._parts = drawn, []
        words = self._announcement if quietly else drawn.title
        self._show(drawn.html(), kind=drawn.classes(), announce=words)

    def _fit(self, narrow: bool) -> None:
        self._is_narrow = narrow
        if not narrow or self._parts:
            self._refresh(None)
            return
        # Those who see the very same wide picture can share its narrow one. Whoever draws that
        # makes sure first that the wide one is not out of date.
        with plot.ONE_AT_A_TIME:
            wide, values = self._drawn, self._values()
            try:
                drawn = sharing.once(
                    ("narrow", wide.png, _name(self._function)),
                    lambda: self._paint(values, narrow=True),
                    is_sound=lambda: self._paint(values, narrow=False) == wide,
                )
            except Exception:  # The wide one will do.
                _log.debug("A narrow figure failed", exc_info=True)
                self._is_narrow = False
            else:
                self._hang(drawn, quietly=True)

    def _still(self) -> Still:
        """The figure's words go along: `boxgames handouts --check` compares those, not pixels."""
        if self._parts:
            return super()._still()
        words = f"{self._drawn.title}\n{self._drawn.labels}"
        return {"image/png": self._drawn.base64(), "text/plain": words.strip()}


class Stage(Showing, VBox):  # type: ignore[misc]
    """Something live with its controls: sliders above it, and a board beside it."""

    def __init__(self, live: Live, lesson: str | None = None) -> None:
        self._live = live
        names = {control: name for name, (control, _) in live._sources.items()}
        for control, name in names.items():
            controls.fit(control, name)
        sources, own = live._sources.values(), _name(live._function)
        here = (each for each, trait in sources if _stands_here(each, trait, own))
        self._controls = list(dict.fromkeys(here))
        boards = [control for control in self._controls if control.has_trait("position")]
        named = {control: f"{_name(live._function)} {names[control]}" for control in self._controls}
        attendant = Attendant(live._language, lesson, named, live)
        attendant.observe(lambda change: live._fit(change.new), "narrow")
        above = [control for control in self._controls if control not in boards]
        super().__init__()
        column = VBox() if boards else self

        def fill(_change: object = None) -> None:
            column.children = [*above, live, *live._widgets, attendant]

        fill()
        live.observe(fill, "_widgets")
        self.add_class("bxl-stage")
        if boards:
            self.children = [VBox(boards), column]
            self.add_class("bxl-beside")

    def _still(self) -> Still:
        still = self._live._still()
        if self._live._sources:
            games = (each.described() for each in self._controls if hasattr(each, "described"))
            cards = [card._still()[MEDIA_TYPE] for card in filter(_is_card, self._controls)]
            still[BOARDS] = {"boards": list(filter(None, games)), "cards": cards}
        if settings := _settings(self._controls, self._live._language):
            still[CONTROLS] = {"version": 1, "controls": settings}
        return still


class Panel(Showing, VBox):  # type: ignore[misc]
    """Controls, one below the other."""

    def __init__(
        self, given: Sequence[Widget], language: str = "en", lesson: str | None = None
    ) -> None:
        if strangers := [each for each in given if not isinstance(each, Widget)]:
            raise TypeError(f"A control is a widget, not a {type(strangers[0]).__name__}.")
        self._language = language
        self._controls = [control for each in given for control in controls.within(each)]
        for control in self._controls:
            controls.fit(control)
        named = {control: str(place) for place, control in enumerate(self._controls)}
        super().__init__([*given, Attendant(language, lesson, named, None)])
        self.add_class("bxl-stage")

    def _still(self) -> Still:
        settings = _settings(self._controls, self._language)
        return {"text/markdown": "\n".join(f"- {setting}" for setting in settings)}


def figure(
    language: str, draw: Callable[..., Any], given: Mapping[str, Any], size: Any, panels: Any
) -> LiveFigure:
    """A control may be called `size` or `panels`, and is then a control like any other."""
    if isinstance(size, Widget):
        given, size = {**given, "size": size}, plot.SIZE
    if isinstance(panels, Widget):
        given, panels = {**given, "panels": panels}, 1
    return LiveFigure(language, draw, given, plot.Easel(language, size, panels))


def _name(function: object) -> str:
    return str(getattr(function, "__name__", ""))


def _settings(given: Sequence[Widget], language: str) -> list[str]:
    return [words for control in given if (words := controls.setting(control, language))]


def _is_card(control: Widget) -> bool:
    return isinstance(control, CardWidget)


def is_pooled(control: Widget, trait: str) -> bool:
    """Whether it stands for results, which in a class are everybody's."""
    is_rows = trait in ("results", "finished") or (trait == "value" and type(control.value) is list)
    return is_rows and hasattr(control, "pool")


def _stands_here(control: Widget, trait: str, function: str) -> bool:
    """What gives results is shown once: by itself, or with the first function that follows it.

    That goes by its name, so that its cell can be run again.
    """
    if not _is_card(control) and not is_pooled(control, trait):
        return True
    return not control._was_shown and vars(control).setdefault("_stands_with", function) == function


def _is_drawn(result: Any) -> bool:
    """What matplotlib's calls return is in the figure already."""
    first = result[-1] if type(result) in (list, tuple) and result else result
    return type(first).__module__.startswith("matplotlib.")
