"""A shared table's boards as small pictures, which show no secret."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from boxgames_core.app.screens.shared.telling import names
from boxgames_core.scene.board import Look
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.scene.svg import render
from boxgames_core.table.shared.state import State
from boxgames_core.text import Words, say


def picture(state: State, language: str, seat: int = 0, width: int = 200) -> Markup | None:
    """In a race, it is the board of `seat`."""
    board = state.game.board
    if (view := board.public(state.table_of(seat).position)) is None:
        return None
    look = Look[Any](language, names=names(state), onlooker=True)
    return render(replace(board(view).scene(look), spots=()), language, width=width)


def gallery(state: State, language: str, captions: Sequence[Words]) -> Markup:
    """Every racer's board."""
    figures = (
        tag("figure", picture(state, language, seat), tag("figcaption", say(caption, language)))
        for seat, caption in enumerate(captions)
    )
    return tag("div", figures, class_="bx-gallery")
