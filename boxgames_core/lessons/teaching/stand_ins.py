"""Live functions that stand in a class for widgets which do their own drawing."""

from typing import Any

from ipywidgets import Widget, interactive

from boxgames_core.lessons.live import Live
from boxgames_core.lessons.stills import Boards
from boxgames_core.lessons.workshop import FollowingBoard
from boxgames_core.text import Text

_LAST_POSITIONS = {"tictactoe": 4, "solitaire": 2}


def for_interact(widget: interactive, language: str) -> Live:
    given = {
        each._kwarg: each if isinstance(each, Widget) else each.get_interact_value()
        for each in widget.kwargs_widgets
    }
    return Live(language, widget.f, given)


def for_following_board(board: FollowingBoard, language: str) -> Live:
    def ending(**values: object) -> Any:
        if isinstance(wanted := board._set_up(**values), str):
            return wanted
        positions = getattr(wanted[0], "positions", wanted[:1])
        last = positions[-_LAST_POSITIONS.get(positions[0].game, 1) :]
        return [Boards(language, last), Text("class.figure.still").say(language)]

    return Live(language, ending, board._controls)
