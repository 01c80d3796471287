"""A card as one pupil's tablet shows it. Neither its secret nor its seed leaves the server."""

import json
from typing import Any

from boxgames_core.cards import Card, Exercise, Guess, Tally, Verdict
from boxgames_core.cards.card import View, button, heading
from boxgames_core.cards.choices import Choices
from boxgames_core.classroom.answering import is_closed, replayed
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.screens.controls import command
from boxgames_core.classroom.screens.pooling import histogram, votes
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.text import Text


def own_card(room: Classroom, who: int, block: Block) -> dict[str, Any]:
    """For class_cards.js. The events are one text, so that a change brings only the newest."""
    card = replayed(block, room.state(who, block.id))
    view = _guess(room, who, block, card) if isinstance(card, Guess) else None
    is_unchecked = isinstance(card, Exercise) and card.events and card.events[-1]["do"] == "type"
    is_unchecked = card.is_pending if isinstance(card, Tally) else is_unchecked
    is_skipped = isinstance(card, Guess) and card.chosen is None
    return {
        "card": card.kind,
        "events": json.dumps(card.events, separators=(",", ":")),
        "html": room.placed(card.page(view)["html"]),
        "saved": "" if is_unchecked or is_skipped else _say(card, "class.card.saved"),
    }


def _guess(room: Classroom, who: int, block: Block, card: Guess) -> View:
    choices = Choices(card.choices, card.shape, card.language)
    content: list[Markup | None] = [
        heading(_say(card, "lesson.guess"), card.question),
        choices.buttons(card.chosen, closed=is_closed(room, who, block)),
    ]
    if not _may_know(room, card):
        content.append(button({"do": "skip"}, _say(card, "lesson.guess.skip"), kind="quiet"))
    elif block.id in room.plan.revealed:
        content.append(_histogram(room, card))
    elif card.is_made and card.chosen is None:
        content.append(tag("p", _say(card, "class.card.skipped"), class_="bxl-aside"))
    return View(content, "bxl-box")


def own_verdict(room: Classroom, who: int, block: Block) -> Markup:
    """It takes no taps, so it is plain HTML."""
    card = replayed(block, room.state(who, block.work_id))
    assert isinstance(card, Verdict)
    place = room.places.get(card.guess)
    if place is not None and not _may_know(room, card):
        back = command({"do": "go", "to": place}, _say(card, "class.card.to_guess"), class_="main")
        view = View([card.view().content, back], "bxl-box")
    else:
        if not card.is_made:
            card.handle({"do": "skip"})
        pooled = _histogram(room, card) if card.guess in room.plan.revealed else None
        view = View([card.view().content, pooled], "bxl-box bxl-solved")
    return Markup(card.page(view)["html"])


def _may_know(room: Classroom, card: Guess | Verdict) -> bool:
    """Who follows the teacher sees what the room sees. At one's own pace, the guess comes first."""
    return room.plan.pace == "follow" or card.is_made


def _histogram(room: Classroom, card: Guess | Verdict) -> Markup:
    title = tag("div", _say(card, "class.card.all_guesses"), class_="bxl-kicker")
    return tag("div", title, histogram(votes(room, card)), class_="class-pooled")


def _say(card: Card, key: str, /) -> str:
    return Text(key).say(card.language)
