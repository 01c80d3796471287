"""The desk's buttons and forms. Each carries the message that desk.js sends for it."""

import json
from collections.abc import Mapping

from boxgames_core.scene.markup import Child, Markup, tag

Message = Mapping[str, object]


def command(message: Message, *label: Child, kind: str = "button", **more: object) -> Markup:
    return tag(
        "button", label, type="button", class_=kind, data_command=json.dumps(message), **more
    )


def switch(message: Message, is_on: bool, label: str) -> Markup:
    state = {"role": "switch", "aria_checked": str(is_on).lower()}
    return command({**message, "on": not is_on}, tag("i"), label, kind="switch", **state)


def entry_form(message: Message, label: str, action: str, **field: object) -> Markup:
    """Its one field is added to the message."""
    entry = tag("input", **{"name": "name", "autocomplete": "off", **field})
    button = tag("button", action, class_="button")
    return tag("form", tag("label", label, entry), button, data_submit=json.dumps(message))


def confirmed(label: str, warning: str, button: Markup) -> Markup:
    """The button shows only after a tap on the label, and somewhere else."""
    return tag("details", tag("summary", label), tag("p", warning), button, class_="sure")
