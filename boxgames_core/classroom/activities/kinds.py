"""What a board's block holds. Its data is a notebook's, perhaps with a "use" of the class's own."""

from dataclasses import replace
from typing import Any

from boxgames_core.app.box import browser_words
from boxgames_core.app.notebook.opening import BOT, GameOpening, Opening, rebuilt
from boxgames_core.classroom.activities.lesson_bot import LessonBot, Weights
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import Refused
from boxgames_core.text import Text

QUESTION = "question"
"""Each pupil enters one move."""
POSITION = "position"
"""Each pupil plays on from the teacher's board."""
BLACKBOARD = "blackboard"
"""The teacher's own board, of which pupils get no copy."""
EDITOR = "editor"
"""A key in a blackboard's data: it opens with the editor for positions."""


def use(block: Block) -> str:
    return str(block.data.get("use", ""))


def opening_of(block: Block, language: str, weights: Weights = dict) -> Opening:
    """Raises `Refused` for a game that is not installed here, such as a notebook's own."""
    try:
        opening = rebuilt({**block.data, "seats": ()})
        if not isinstance(opening, GameOpening):
            return opening
        names = block.data.get("bot_names", {})
        seats = (
            LessonBot(seat, weights, names.get(str(seat)), language) if who == BOT else who
            for seat, who in enumerate(block.data["seats"])
        )
        return replace(opening, seats=tuple(seats))
    except (LookupError, ValueError) as error:
        raise Refused(Text("class.board.needs_notebook")) from error


def shown(room: Classroom, who: int, block: Block) -> dict[str, Any]:
    """What `mountClassBoard` needs. The block's own data may hold every rack, and stays here."""
    is_bare = who == TEACHER and use(block) == QUESTION
    return {"bare": is_bare, "words": browser_words(room.plan.language)}
