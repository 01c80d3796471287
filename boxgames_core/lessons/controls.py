"""Ordinary ipywidgets as a lesson's controls: labelled in its language, and fit for fingers."""

from collections.abc import Iterator

from ipywidgets import Box, DOMWidget, Dropdown, SelectionSlider, ToggleButtons, Widget

from boxgames_core.lessons.words import Choices, labelled, written
from boxgames_core.text import Text

_MOST_BUTTONS = 6
_COMMON_TRAITS = frozenset(DOMWidget.class_trait_names())


def slider(language: str, label: str, values: Choices, start: object, spec: str) -> Widget:
    return _control(SelectionSlider, label, labelled(values, language, spec), start)


def choice(language: str, label: str, values: Choices, start: object) -> Widget:
    options = labelled(values, language)
    kind = ToggleButtons if len(options) <= _MOST_BUTTONS else Dropdown
    return _control(kind, label, options, start)


def _control(kind: type[Widget], label: str, options: dict[str, object], start: object) -> Widget:
    if not options:
        raise ValueError(f"{label!r} has no values to choose from.")
    control = kind(options=list(options.items()), description=label)
    if start is not None:
        control.index = _place(start, list(options.values()), label)
    return control.add_class("bxl-control")


def _place(start: object, values: list[object], label: str) -> int:
    """0.3 is found among values such as 3 * 0.1."""
    for place, value in enumerate(values):
        if value is start or value == start:
            return place
    for place, value in enumerate(values):
        if isinstance(value, float) and isinstance(start, float) and abs(value - start) < 1e-12:
            return place
    raise ValueError(f"{label!r} cannot start at {start!r:.60}, which is none of its values.")


def is_stock(control: Widget) -> bool:
    """Whether it is one of ipywidgets' own kinds of control."""
    return control._model_module == "@jupyter-widgets/controls" and not isinstance(control, Box)


def trait_of(name: str, control: Widget) -> str:
    """What a control stands for. A board gives what the argument's name asks for: `record`, say.

    A slider that is passed as `step` or `max` still stands for its value.
    """
    asked = [] if is_stock(control) or name in _COMMON_TRAITS else [name]
    asked += ["results"] if asked == ["rows"] else []
    for trait in (*asked, "value", "position", "results"):
        if control.has_trait(trait):
            return trait
    raise TypeError(
        f"{name}= is a {type(control).__name__}, which has no value. Pass a control that has one,"
        " such as a slider, a checkbox, a card or a board, each under a name of its own."
    )


def within(control: Widget) -> Iterator[Widget]:
    """A control itself, or those in a box that only lays them out."""
    if isinstance(control, Box) and not control.has_trait("value"):
        for child in control.children:
            yield from within(child)
    else:
        yield control


def fit(control: Widget, name: str = "") -> None:
    """Give it our style and, as `interact` does, the argument's name if it has no label."""
    if is_stock(control):
        control.add_class("bxl-control")
        if control.has_trait("description") and not control.description:
            control.description = name.replace("_", " ")


def stops(control: Widget) -> int:
    """How many values a slider with one handle has, and 0 for any other control."""
    if control._model_name == "SelectionSliderModel":
        return len(control.options)
    if control._model_name in ("IntSliderModel", "FloatSliderModel") and control.step:
        return int((control.max - control.min) / control.step + 1e-9) + 1
    return 0


def setting(control: Widget, language: str) -> str:
    """A control and where it stands, in words; nothing for a board or a card."""
    if summary := getattr(control, "_summary", None):
        return str(summary())
    if not is_stock(control) or not control.has_trait("value") or not control.description:
        return ""
    value = control.label if control.has_trait("label") else control.value
    if isinstance(value, bool):
        value = Text("controls.on" if value else "controls.off")
    if control._model_name in ("PasswordModel", "FileUploadModel") or value in (None, "", ()):
        return str(control.description)
    return f"{control.description.rstrip(': ')}: {written(value, language)}"
