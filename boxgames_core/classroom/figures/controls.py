"""Controls as data: which values each takes, and how it looks.

Each has an "id", a "kind", a "label" and its "start". A value is, by kind:

- slider: the number of a stop; span: two of them. The stops have "labels", or a "scale".
- choice: the number of one of its "labels"; several: a list of them.
- check: a truth value. number: one from "min" to "max". text: a text of its "type".
- home: the points of up to "most" checkers, as digits.
- task: none. It is the teacher's button for long work.
"""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import date, time
from typing import Any, TypeAlias

from boxgames_core.classroom.figures import home_board
from boxgames_core.scene.markup import Child, Markup, tag
from boxgames_core.text import Text, number

Control: TypeAlias = Mapping[str, Any]

MOST_LETTERS = 200
_MOST_BUTTONS = 6


def accepts(control: Control, value: object) -> bool:
    match control["kind"], value:
        case "slider" | "choice", _:
            return _is_stop(control, value)
        case "span", [int(low), int(high)]:
            return _is_stop(control, low) and _is_stop(control, high) and low <= high
        case "several", list(chosen):
            return all(_is_stop(control, each) for each in chosen) and chosen == sorted({*chosen})
        case "check", bool():
            return True
        case "number", int(amount) | float(amount) if not isinstance(amount, bool):
            is_within = control["min"] <= amount <= control["max"]
            return bool(is_within and (not control["is_whole"] or isinstance(amount, int)))
        case "text", str(text):
            return len(text) <= MOST_LETTERS and _is_text(control["type"], text)
        case "home", str(text):
            return home_board.read(text, control["most"]) is not None
    return False


def _is_stop(control: Control, value: object) -> bool:
    return type(value) is int and 0 <= value < _stops(control)


def _stops(control: Control) -> int:
    return len(control["labels"]) if "labels" in control else int(control["scale"]["stops"])


def _is_text(kind: str, text: str) -> bool:
    try:
        text.encode()
        if kind in ("date", "time"):
            (date if kind == "date" else time).fromisoformat(text)
    except ValueError:
        return False
    return kind != "color" or bool(re.fullmatch("#[0-9a-f]{6}", text))


def others(control: Control, value: Any) -> Iterator[Any]:
    """The values that one move leads to, the likeliest first, if they can be listed."""
    match control["kind"]:
        case "slider" | "choice":
            here, stops = value or 0, _stops(control)
            for away in range(max(here + 1, stops - here)):
                near = dict.fromkeys([here + away, here - away])
                yield from (stop for stop in near if 0 <= stop < stops and stop != value)
        case "check":
            yield not value
        case "home":
            home = home_board.read(value, control["most"]) or ()
            yield from map(home_board.written, home_board.changes(home, control["most"]).values())


def html(control: Control, value: Any, language: str, *, is_open: bool) -> Markup:
    return tag(
        "fieldset",
        _content(control, value, language),
        class_=f"bxf-control bxf-{control['kind']}",
        data_key=control["id"],
        data_control=control["id"],
        data_most=control.get("most"),
        aria_label=control["label"],
        disabled=not is_open,
    )


def _content(control: Control, value: Any, language: str) -> Child:
    name = tag("span", control["label"], class_="bxf-label")
    match control["kind"]:
        case "slider" | "span":
            return name, _slider(control, value, language)
        case "choice" if len(control["labels"]) > _MOST_BUTTONS:
            labels = enumerate(control["labels"])
            options = [tag("option", each, value=n, selected=n == value) for n, each in labels]
            blank = tag("option", selected=True, disabled=True) if value is None else None
            return tag("label", name, tag("select", blank, options))
        case "choice" | "several":
            return name, tag("div", _choices(control, value), class_="bxf-choices")
        case "check":
            return tag("label", tag("input", type="checkbox", checked=bool(value)), name)
        case "number":
            limits = {side: str(control[side]) for side in ("min", "max")}
            step = 1 if control["is_whole"] else "any"
            field = tag("input", type="number", value=str(value), step=step, **limits)
            return tag("label", name, field)
        case "text":
            field = tag("input", type=control["type"], value=value, maxlength=MOST_LETTERS)
            return tag("label", name, field)
    home = home_board.read(value, control["most"]) or ()
    return home_board.html(language, control["label"], home, control["most"], control["dark"])


def _slider(control: Control, value: Any, language: str) -> Child:
    stops = value if control["kind"] == "span" else [value]
    words = [_readout(control, stop, language) for stop in stops]
    handles = [
        tag(
            "input",
            type="range",
            max=_stops(control) - 1,
            value=stop,
            aria_label=control["label"],
            aria_valuetext=readout,
        )
        for stop, readout in zip(stops, words, strict=True)
    ]

    def step(by: int, sign: str, key: str) -> Child:
        label = f"{control['label']}: {Text(key).say(language)}"
        button = tag("button", sign, type="button", data_by=by, aria_label=label)
        return button if len(stops) == 1 else None

    back, forward = step(-1, "−", "controls.back"), step(1, "+", "controls.forward")
    labels = json.dumps(control["labels"], ensure_ascii=False) if "labels" in control else None
    track = tag("div", back, handles, forward, class_="bxf-track", data_labels=labels)
    return tag("output", " – ".join(words)), track


def _readout(control: Control, stop: int, language: str) -> str:
    if "labels" in control:
        return str(control["labels"][stop])
    scale = control["scale"]
    return number(scaled(scale, stop), language, scale["spec"]).replace("-", "−")


def scaled(scale: Mapping[str, Any], stop: int) -> Any:
    """The number at a slider's stop.

    >>> scaled({"min": 0, "step": 0.1}, 3), scaled({"min": -1, "step": 1, "base": 10.0}, 3)
    (0.3, 100.0)
    """
    amount = round(scale["min"] + stop * scale["step"], 12)
    return scale["base"] ** amount if "base" in scale else amount


def _choices(control: Control, value: Any) -> Iterator[Markup]:
    chosen = value if control["kind"] == "several" else [value]
    for stop, label in enumerate(control["labels"]):
        yield tag(
            "button", label, type="button", data_stop=stop, aria_pressed=stop in chosen or "false"
        )
