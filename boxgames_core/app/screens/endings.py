"""What the table says when a game is over."""

from collections.abc import Callable, Sequence

from boxgames_core.core.position import Outcome
from boxgames_core.games import game_of
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.page import Control, Note
from boxgames_core.table.table import Table
from boxgames_core.text import Text, Words


def headline(table: Table, outcome: Outcome, names: Sequence[Words]) -> Text:
    winners = [names[seat] for seat in outcome.winners]
    if not table.record.length:
        return Text("table.over_already")
    if not winners:
        return Text("table.draw") if len(table.seats) > 1 else Text("table.lost")
    if list(outcome.winners) == table.people and len(winners) == 1:
        return Text("table.you_win")
    return Text("table.wins", name=winners, count=len(winners))


def fatal_note(record: Record, index: int, language: str, go_back: Callable[[], None]) -> Note:
    """Shows the move that lost a puzzle."""
    position, move = record.positions[index], record.moves[index]
    board = game_of(position).board
    line = Text("table.fatal", number=index + 1, move=board(position).move_words(move))
    back = Control("go-back", Text("table.go_back"), go_back, icons.UNDO)
    return Note([line], "hint", [back], board.picture(position, language, move=move, width=220))
