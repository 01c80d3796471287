"""Presses a card's buttons as the browser does. A card may be in its widget."""

import json
from xml.etree.ElementTree import fromstring


def _root(card):
    return fromstring(getattr(card, "card", card).page()["html"])


def text_of(card):
    return "".join(_root(card).itertext())


def press(card, label, *typed, **named):
    """What is `typed` goes into the fields in their order."""
    root = _root(card)
    (button,) = (each for each in root.iter("button") if "".join(each.itertext()) == label)
    names = (field.get("name") for field in root.iter("input"))
    fields = dict(zip(names, typed, strict=False)) | named
    card.handle(json.loads(button.get("data-event")) | ({"fields": fields} if fields else {}))
    return card


def choose(card, *labels):
    for label in labels:
        press(card, label)
    return card
