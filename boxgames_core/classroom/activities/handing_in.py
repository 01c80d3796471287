"""A board's work that was done alone, and comes in a file."""

from collections.abc import Mapping
from typing import Any

from boxgames_core.app.notebook.kept import Kept
from boxgames_core.app.notebook.opening import GameOpening, adopted, fingerprint
from boxgames_core.app.screens.learning import Learning
from boxgames_core.classroom.activities.class_box import ClassBox
from boxgames_core.classroom.activities.kinds import opening_of
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.trouble import Refused
from boxgames_core.core.course import Question


def handed_in(block: Block, entry: Mapping[str, Any]) -> dict[str, Any] | None:
    """Its state, with every game replayed. None if it is unreadable, or from another start."""
    language = block.data.get("language") or "en"
    try:
        opening = opening_of(block, language)
        text = adopted(entry, block.data, opening)
        seats = opening.seats if isinstance(opening, GameOpening) else ()
        if not (kept := Kept.from_text(text, fingerprint(opening), seats)):
            return None
        games = kept.finished_games()
    except (Refused, ValueError):
        return None
    box = ClassBox(opening, language, {"kept": text, "status": "working"}, is_teachers=False)
    are_over = all(game.position.outcome() for game in games)
    if not are_over or box.finished != games or _only_claims_success(box):
        return None
    return box.work()


def _only_claims_success(box: ClassBox) -> bool:
    if not isinstance(screen := box.screen, Learning) or isinstance(screen.level.goal, Question):
        return False
    return screen.stage == "solved" and not screen.attempt.solved
