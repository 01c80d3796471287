"""Boards for notebooks."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING

from boxgames_core.app.box import Box
from boxgames_core.app.notebook.notebook_box import NotebookBox
from boxgames_core.app.notebook.opening import CourseOpening, GameOpening
from boxgames_core.core.advice import STRENGTHS
from boxgames_core.core.position import AnyPosition, check_start
from boxgames_core.games import GAMES
from boxgames_core.records.record import Record
from boxgames_core.table.table import PERSON, Seat

if TYPE_CHECKING:
    from boxgames_core.widgets.board import BoardWidget

__all__ = ["app", "learn", "play"]


def play(
    position: AnyPosition | Record, language: str | None = None, seats: Sequence[Seat] | None = None
) -> "BoardWidget":
    """A board with a game from here. A finished record opens in the review.

    `seats` has one entry a player: "person", a computer's strength from 1 to 3, or a bot.
    Without it, you have the next move against the gentlest opponents. Without a `language`,
    the browser's counts. The board's `.position` and `.record` follow the game, and
    `.finished` gains each game that is played to its end, once. `.results` has a dict for each.
    """
    record = position if isinstance(position, Record) else Record(position)
    check_start(record.position)
    if seats is not None:
        _check_seats(seats, record.position.players)
    return _widget(NotebookBox(GameOpening(record, tuple(seats or ())), language))


def learn(topic: str, language: str | None = None) -> "BoardWidget":
    """The level for a rule, such as "bg.overshoot", or with a game's name its whole course."""
    topic = str(topic).strip().lower()
    if whole := GAMES.get(topic.replace("-", "")):
        if "learn" not in whole.pages:
            raise ValueError(f"The game {whole.name!r} has no course.")
        return _widget(NotebookBox(CourseOpening(whole), language))
    for game in GAMES.values():
        if level := game.course.level_for(topic):
            return _widget(NotebookBox(CourseOpening(game, level), language))
        if reason := game.course.needs_no_level.get(topic):
            raise ValueError(f"The rule {topic!r} has no level. {reason}")
    known = [*GAMES, *(rule.id for game in GAMES.values() for rule in game.course.rules)]
    near = get_close_matches(topic, known) or [*GAMES]
    raise ValueError(f"There is no game or rule {topic!r}. Did you mean {' or '.join(near)}?")


def app() -> "BoardWidget":
    """The pupils' app: every game, to learn or to play, with games kept in the browser."""
    return _widget(Box())


def _check_seats(seats: Sequence[Seat], players: int) -> None:
    if isinstance(seats, str) or len(seats) != players:
        raise ValueError(f"This game needs a list of {players} seats, not {seats!r}.")
    for seat in seats:
        if not (callable(seat) or seat in (PERSON, *STRENGTHS)):
            raise ValueError(f'A seat is "person", 1, 2, 3 or a bot, not {seat!r}.')


def _widget(box: Box) -> "BoardWidget":
    from boxgames_core.widgets.board import BoardWidget  # the static site has no ipywidgets

    return BoardWidget(box)
