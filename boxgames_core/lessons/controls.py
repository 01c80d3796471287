"""Sliders and rows of buttons: ordinary ipywidgets, labelled in a lesson's language."""

from ipywidgets import Dropdown, SelectionSlider, ToggleButtons, Widget

from boxgames_core.lessons.words import Choices, labelled

_MOST_BUTTONS = 6


def slider(language: str, label: str, values: Choices, start: object, spec: str) -> Widget:
    return _control(SelectionSlider, label, labelled(values, language, spec), start)


def choice(language: str, label: str, values: Choices, start: object) -> Widget:
    options = labelled(values, language)
    kind = ToggleButtons if len(options) <= _MOST_BUTTONS else Dropdown
    return _control(kind, label, options, start)


def _control(kind: type[Widget], label: str, options: dict[str, object], start: object) -> Widget:
    control = kind(options=list(options.items()), description=label)
    if start is not None:
        control.value = start
    return control.add_class("bxl-control")
