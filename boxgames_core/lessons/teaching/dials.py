"""A notebook's controls as data, and the values that a class's settings of them stand for."""

import datetime
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import ipywidgets as stock
from ipywidgets import Widget

from boxgames_core.cards.card import fingerprint
from boxgames_core.classroom.figures import home_board
from boxgames_core.classroom.figures.controls import scaled
from boxgames_core.lessons.controls import is_stock
from boxgames_core.lessons.home_board import HomeBoard
from boxgames_core.text import number

LARGEST = 10**6
"""What a number field without limits of its own takes, either side of zero."""
_MOST_LABELS = 300

_Reading = tuple[dict[str, Any], Callable[[Any], Any]]


@dataclass(frozen=True)
class Dial:
    widget: Widget
    trait: str
    data: dict[str, Any]
    first: Any
    """Its value when the class got it, which may lie between two stops."""
    meaning: Callable[[Any], Any]

    def value(self, setting: object) -> Any:
        """None stands for the start."""
        return self.first if setting is None else self.meaning(setting)

    def turn(self, setting: Any) -> None:
        """Move the widget itself."""
        if self.widget.has_trait("index"):  # Two choices may have one value.
            index = self.data["start"] if setting is None else setting
            self.widget.index = tuple(index) if isinstance(index, list) else index
        else:
            setattr(self.widget, self.trait, self.value(setting))


def dial(widget: Widget, place: str, language: str) -> Dial | None:
    """None if no class can have it. One whose range or start is edited gets another ID."""
    if isinstance(widget, HomeBoard):
        trait, label, reading = "position", widget._label, _home(widget)
    elif is_stock(widget) and (found := _read(widget, language)):
        trait, label, reading = "value", str(widget.description).rstrip(": "), found
    else:
        return None
    data = reading[0] | {"label": label}
    data["id"] = f"{place}:{fingerprint(data)}"
    return Dial(widget, trait, data, getattr(widget, trait), reading[1])


def _home(board: HomeBoard) -> _Reading:
    data = {"kind": "home", "most": board._most, "dark": board._dark}
    start = home_board.written(board.position)
    return data | {"start": start}, lambda text: home_board.read(text, board._most)


def _read(widget: Any, language: str) -> _Reading | None:
    name = widget._model_name
    if widget.has_trait("_options_labels"):
        return _selection(widget)
    if "Slider" in name or isinstance(widget, stock.Play):
        return _slider(widget, language)
    match widget:
        case stock.Checkbox() | stock.ToggleButton():
            return {"kind": "check", "start": widget.value}, bool
        case stock.IntText() | stock.BoundedIntText():
            return _number(widget, int)
        case stock.FloatText() | stock.BoundedFloatText():
            return _number(widget, float)
        case stock.Password():
            return None
        case stock.Text() | stock.Textarea():
            return _text("text", widget.value), str
        case stock.ColorPicker():
            return _text("color", widget.value), str
        case stock.DatePicker():
            return _text("date", widget.value), datetime.date.fromisoformat
        case stock.TimePicker():
            return _text("time", widget.value), datetime.time.fromisoformat
    return None


def _selection(widget: Any) -> _Reading:
    values, name, index = widget._options_values, widget._model_name, widget.index
    data: dict[str, Any] = {"labels": list(map(str, widget._options_labels))}
    if isinstance(index, tuple):
        data |= {"kind": "span" if "Slider" in name else "several", "start": sorted(index)}
        return data, lambda stops: tuple(values[stop] for stop in stops)
    data |= {"kind": "slider" if "Slider" in name else "choice", "start": index}
    return data, values.__getitem__


def _slider(widget: Any, language: str) -> _Reading:
    width = widget.max - widget.min
    step = widget.step or width / 100 or 1
    stops = int(width / step + 1e-9) + 1
    scale = {"min": widget.min, "step": step, "stops": stops, "spec": _spec(widget, step)}
    if is_logarithmic := widget.has_trait("base"):
        scale["base"] = widget.base
    data: dict[str, Any] = {"scale": scale}
    if stops <= _MOST_LABELS:  # With these, a browser can read out a value before it is answered.
        amounts = (number(scaled(scale, stop), language, scale["spec"]) for stop in range(stops))
        data = {"labels": [amount.replace("-", "−") for amount in amounts]}

    def nearest(value: float) -> int:
        along = math.log(value, widget.base) if is_logarithmic else value
        return int(min(max(round((along - widget.min) / step), 0), stops - 1))

    if isinstance(widget.value, tuple):
        data |= {"kind": "span", "start": list(map(nearest, widget.value))}
        return data, lambda span: tuple(scaled(scale, stop) for stop in span)
    data |= {"kind": "slider", "start": nearest(widget.value)}
    return data, lambda stop: scaled(scale, stop)


def _spec(widget: Any, step: float) -> str:
    """The widget's own format is one of d3's, which Python reads only in part."""
    own = getattr(widget, "readout_format", "d")
    if re.fullmatch(r"\+?,?(\.\d[fge%])", own) and own != ".2f":
        return str(own)
    digits = (len(f"{each:.10f}".rstrip("0").partition(".")[2]) for each in (step, widget.min))
    return f".{min(max(digits), 6)}f"


def _number(widget: Any, kind: type) -> _Reading:
    most = max(LARGEST, abs(widget.value))
    limits = {"min": getattr(widget, "min", -most), "max": getattr(widget, "max", most)}
    return {"kind": "number", "start": widget.value, "is_whole": kind is int, **limits}, kind


def _text(kind: str, value: object) -> dict[str, Any]:
    return {"kind": "text", "type": kind, "start": "" if value is None else str(value)}
