"""Reads a move as people and other programs write it: `8/5 6/5`, `Bar/20*, 6/0(2)`, `3-1`."""

import re
from itertools import pairwise

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.typed import excerpt, tidy
from boxgames_core.games.backgammon.moves.checkers import BAR, OFF
from boxgames_core.games.backgammon.moves.kinds import Action, Dice
from boxgames_core.games.backgammon.moves.routes import Leg

_ACTIONS = {
    **{spelling: action for action in Action for spelling in (action.value, f"{action}s")},
    **dict.fromkeys(("redouble", "redoubles"), Action.DOUBLE),
    **dict.fromkeys(("accept", "accepts"), Action.TAKE),
}
_NO_MOVE = ("no move", "no play", "cannot move", "can't move", "can’t move")
_PLACES = {str(point): point for point in range(OFF, BAR + 1)} | {"bar": BAR, "off": OFF}
_DICE = re.compile(r"([1-6]) ?[-, ]? ?([1-6])")
_CHECKER = re.compile(r"(\w+\*?(?:/\w+\*?)+)(?:\(([1-4])\)\*?)?")


def read_dice(text: str) -> Dice | None:
    found = _DICE.fullmatch(tidy(text))
    return Dice(int(found[1]), int(found[2])) if found else None


def read_move(text: str) -> Action | Dice | list[Leg]:
    """What the text says, whether or not the rules allow it."""
    words = tidy(text).lower()
    if words in _NO_MOVE:
        return []
    if move := _ACTIONS.get(words) or read_dice(words):
        return move
    parts = re.sub(r" ?([/(]) ?| (?=[*)])", r"\1", words).replace(",", " ").replace(";", " ")
    checkers = [_read_checker(part) for part in parts.split()]
    if not checkers or not all(checkers):
        raise InvalidText("bg.invalid.move", text=excerpt(tidy(text)))
    return [leg for legs in checkers for leg in legs]


def _read_checker(part: str) -> list[Leg]:
    """`24/18*/13(2)` has four legs. Something unreadable has none."""
    if not (found := _CHECKER.fullmatch(part)):
        return []
    names = found[1].replace("*", "").split("/")
    if not all(name in _PLACES for name in names) or OFF in map(_PLACES.get, names[:-1]):
        return []
    return [Leg(_PLACES[a], _PLACES[b]) for a, b in pairwise(names)] * int(found[2] or 1)
