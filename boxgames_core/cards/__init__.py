"""A lesson's questions as plain objects: each takes events and gives a page.

A card is made from JSON data. Its state is a seed and a list of events, which the browser keeps.
"""

from collections.abc import Mapping
from typing import Any

from boxgames_core.cards.bar import Bar
from boxgames_core.cards.card import MEDIA_TYPE, VERSION, Card
from boxgames_core.cards.draw import Draw
from boxgames_core.cards.exercise import Exercise
from boxgames_core.cards.guess import Guess, Verdict
from boxgames_core.cards.note import Note
from boxgames_core.cards.tally import Tally
from boxgames_core.cards.wagers import Bet, Quiz

__all__ = [
    "MEDIA_TYPE",
    "Bar",
    "Bet",
    "Card",
    "Draw",
    "Exercise",
    "Guess",
    "Note",
    "Quiz",
    "Tally",
    "Verdict",
    "from_data",
]

_KINDS = {card.kind: card for card in (Guess, Verdict, Exercise, Note, Bet, Quiz, Tally, Draw, Bar)}


def from_data(data: Mapping[str, Any]) -> Card:
    """A fresh copy of the card whose `data()` this is.

    >>> from_data(Note(id="why", language="en", question="Why?").data())
    Note(id='why', language='en', question='Why?')
    """
    fields = dict(data)
    if (version := fields.pop("version", None)) != VERSION:
        raise ValueError(f"This Boxgames reads cards of version {VERSION}, not {version!r}.")
    try:
        card: Card = _KINDS[fields.pop("kind")](**fields)
        card.page()
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"This is not the data of a card: {error!r}") from error
    return card
