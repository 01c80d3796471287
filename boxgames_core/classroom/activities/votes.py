"""A class's moves in one position, and the advice on it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from boxgames_core.app.screens import coaching
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.results import results
from boxgames_core.classroom.state import TEACHER
from boxgames_core.core.position import AnyPosition
from boxgames_core.core.spelling import written
from boxgames_core.games import game_of
from boxgames_core.players.advise import advise
from boxgames_core.text import say

MOST_LISTED = 5
AWAITED = {"advice": None}
"""The teacher's work on a question, from the press that asks for advice until that has come."""


class Vote(NamedTuple):
    move: str
    words: str
    pupils: int
    is_best: bool = False
    is_mistake: bool = False


def is_revealed(room: Classroom, block: Block) -> bool:
    return block.id in room.plan.revealed


def is_awaited(state: Mapping[str, Any]) -> bool:
    return state == AWAITED


def advice(room: Classroom, block: Block) -> Mapping[str, Any] | None:
    return room.state(TEACHER, block.id).get("advice") if is_revealed(room, block) else None


def advise_on(position: AnyPosition, language: str) -> dict[str, Any]:
    """Takes a while. "equal" moves are worth as much as the best, and "sound" ones no mistake."""
    game, view = game_of(position), position.view(position.turn)
    board, ranked = game.board(view), advise(view)
    best = ranked[0]
    sound = (a for a in ranked if a is best or not game.coach.is_mistake(view, best, a))
    return {
        "move": written(best.move),
        "words": say(board.move_words(best.move), language),
        "lines": [line.say(language) for line in coaching.best_move(board, best)],
        "equal": [written(each.move) for each in ranked if each.value == best.value],
        "sound": [written(each.move) for each in sound],
    }


def counted(room: Classroom, block: Block) -> list[Vote]:
    """The commonest first."""
    counts = Counter((row["value"], row["words"]) for row in results(room, block))
    found = (Vote(move, words, count) for (move, words), count in counts.items())
    return sorted(found, key=lambda vote: (-vote.pupils, vote.move))


def listed(votes: Sequence[Vote], advice: Mapping[str, Any] | None) -> list[Vote]:
    """As many as a projector has room for, and the advised move even if nobody chose it."""
    first = list(votes[:MOST_LISTED])
    if advice and advice["move"] not in (vote.move for vote in first):
        own = (vote for vote in votes if vote.move == advice["move"])
        first.append(next(own, Vote(advice["move"], advice["words"], 0)))
    return judged(first, advice)


def judged(votes: Iterable[Vote], advice: Mapping[str, Any] | None) -> list[Vote]:
    if not advice:
        return list(votes)
    best, sound = advice["equal"], advice["sound"]
    return [v._replace(is_best=v.move in best, is_mistake=v.move not in sound) for v in votes]
