"""The unseen widget beside a group of controls, which does for them what ipywidgets does not."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from anywidget import AnyWidget
from ipywidgets import Widget
from traitlets import Bool, Dict

from boxgames_core import browser
from boxgames_core.lessons import controls
from boxgames_core.lessons.card import card_style, in_voila
from boxgames_core.text import Text

MOST_STOPS = 50
"""A slider with more gets buttons to step and to play."""

_PLAIN = bool, int, float, str


class Attendant(AnyWidget):
    """Keeps the controls' values in the browser, and tells whether the room is `narrow`.

    `named` gives each control a name that stays the same from one run of the notebook to the next.
    """

    _esm = browser.module("attendant.js")

    narrow = Bool().tag(sync=True)
    _duties: Any = Dict().tag(sync=True)

    def __init__(
        self, language: str, lesson: str | None, named: Mapping[Widget, str], live: Widget | None
    ) -> None:
        if not live and not in_voila():  # Otherwise the styles come with it, or with the page.
            self._css = card_style()
        words = {
            "back": Text("controls.back"),
            "forward": Text("controls.forward"),
            "play": Text("controls.play"),
            "pause": Text("controls.pause"),
            "rewind": Text("controls.rewind"),
            "repeat": Text("controls.repeat"),
            "decimal": Text("number.decimal"),
        }
        duties = {
            "lesson": lesson,
            "live": live and live.model_id,
            "controls": [_duty(control, name) for control, name in named.items()],
            "words": {key: text.say(language) for key, text in words.items()},
        }
        super().__init__(_duties=duties)
        self.add_class("bxl-attendant")


def _duty(control: Widget, name: str) -> dict[str, object]:
    duty = {"model": control.model_id, "steps": controls.stops(control) > MOST_STOPS}
    if trait := _kept_trait(control):
        # A control whose range or start was edited is another control, and starts afresh.
        start = getattr(control, trait)
        range_ = (getattr(control, side, None) for side in ("_options_labels", "min", "max"))
        marks = repr((name, getattr(control, "description", ""), start, *range_))
        fresh = {"trait": trait, "start": start, "key": sha256(marks.encode()).hexdigest()[:12]}
        duty |= vars(control).setdefault("_kept_as", fresh)  # It may serve several figures.
    return duty


def _kept_trait(control: Widget) -> str | None:
    if control.has_trait("_kept"):
        return "_kept"
    if not controls.is_stock(control) or control._model_name == "PasswordModel":
        return None
    trait = "index" if control.has_trait("index") else "value"
    value = getattr(control, trait, None)
    is_plain = isinstance(value, _PLAIN) or trait == "index" or "Range" in control._model_name
    is_output = any(kind in control._model_name for kind in ("HTML", "Label", "Progress", "Valid"))
    return trait if is_plain and not is_output else None
