"""A lesson's cards and boards as blocks of a class."""

import re
from dataclasses import asdict
from typing import Any

from boxgames_core import cards
from boxgames_core.app.notebook.notebook_box import NotebookBox
from boxgames_core.app.notebook.opening import GameOpening
from boxgames_core.classroom.deck import Block
from boxgames_core.core.advice import FAIR, GENTLE, STRONG
from boxgames_core.lessons.card_widget import CardWidget
from boxgames_core.lessons.exercises import Exercise
from boxgames_core.lessons.teaching.attending import Opponents
from boxgames_core.lessons.teaching.weights import open_positions
from boxgames_core.players import bots
from boxgames_core.scene.markdown import prose
from boxgames_core.text import Text
from boxgames_core.widgets.board import BoardWidget

_BUILT_IN: dict[object, int] = {bots.gentle: GENTLE, bots.fair: FAIR, bots.strong: STRONG}


def card_block(widget: CardWidget) -> dict[str, Any]:
    title = solution = ""
    match card := widget.card:
        case cards.Verdict():
            solution = prose(card.answer().replace("\n", "\n\n", 1))
        case cards.Exercise():
            title = f"{card.title}: {card.question}"
            solution = _answer(widget) if isinstance(widget, Exercise) else ""
        case cards.Guess() | cards.Note() | cards.Tally() | cards.Draw():
            title = card.question
        case cards.Bet():
            title = card.wager["question"]
        case cards.Quiz():
            title = card.wagers[0]["question"]
            best = (f"- {wager['question']} **{_best(wager)}**" for wager in card.wagers)
            solution = prose("\n".join(best))
    plain = " ".join(title.replace("**", "").replace("`", "").split())
    return asdict(Block(card.id, "card", card.data(), plain, str(solution)))


def _answer(exercise: Exercise) -> str:
    """Without the question, which stands above it."""
    quoted = exercise.solution().rpartition("\n\n")[2]
    return prose(re.sub("(?m)^> ?", "", quoted))


def _best(wager: Any) -> str:
    totals = dict(zip(wager["choices"], map(sum, wager["points"]), strict=True))
    return " = ".join(name for name in totals if totals[name] > max(totals.values()) - 1e-9)


def board_block(
    board: BoardWidget, place: str, language: str
) -> tuple[dict[str, Any], Opponents | None] | None:
    """With the notebook's bots on it, if any. None if no tablet can play it."""
    if not isinstance(box := board._box, NotebookBox) or not (data := board.described()):
        return None
    opening, opponents = box.opening, None
    if isinstance(opening, GameOpening):
        data["seats"] = [
            _BUILT_IN.get(seat, word) if callable(seat) else word
            for seat, word in zip(opening.seats, data["seats"], strict=True)
        ]
        seats = enumerate(opening.seats)
        if own := {n: seat for n, seat in seats if callable(seat) and seat not in _BUILT_IN}:
            if open_positions(opening.record.start) is None:
                return None
            data["bot_names"] = {str(n): getattr(bot, "__name__", "bot") for n, bot in own.items()}
            opponents = Opponents(opening.record.start, own)
    kind = "board" if isinstance(opening, GameOpening) else "course"
    title = Text(f"class.figure.{kind}", game=opening.game.title).say(language)
    id = data["kept"]["id"] if data["kept"] else place
    return asdict(Block(id, "board", data, title)), opponents
