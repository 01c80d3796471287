"""The coach's part at the table: what it finds out for hints and the tutor, and how it says it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boxgames_core.core.advice import Advice, Nudge
from boxgames_core.core.position import AnyView
from boxgames_core.games import game_of
from boxgames_core.players.advise import advise
from boxgames_core.scene.board import Board
from boxgames_core.table.tutor import Verdict
from boxgames_core.text import Text


@dataclass(frozen=True)
class Study:
    """What the coach makes of a view. It is worked out while the player is still thinking."""

    advice: Sequence[Advice[Any]]
    nudge: Nudge
    remark: Text | None


def study(view: AnyView) -> Study:
    coach, advice = game_of(view).coach, advise(view)
    return Study(advice, coach.nudge(view, advice[0]), coach.remark(view))


def reasons(advice: Advice[Any]) -> Text:
    """An advice's reasons, run together as one text."""
    first, *others = advice._reasons()
    for reason in others:
        first = Text("text.then", first=first, second=reason)
    return first


def best_move(board: Board[Any], best: Advice[Any]) -> list[Text]:
    """In a puzzle that no move wins, none is the best."""
    key = "hint.any" if board.view.players == 1 and best.value <= 0 else "hint.best"
    return [Text(key, move=board.move_words(best.move)), reasons(best)]


def warning(verdict: Verdict) -> list[Text]:
    return [Text("tutor.mistake"), reasons(verdict.played)]
