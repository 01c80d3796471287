"""A board in a few words, for the work that a pupil prints or downloads."""

from boxgames_core.app.screens import endings
from boxgames_core.app.screens.learning import Learning
from boxgames_core.app.screens.screen import Screen
from boxgames_core.core.spelling import written
from boxgames_core.table.table import Table
from boxgames_core.text import Text, Words, say

MOST_LISTED = 40
"""Moves. A longer game is only counted, and so is one with luck, which may hold secrets."""


def readable(screen: Screen, table: Table | None, finished: int) -> dict[str, str] | None:
    language, lines = screen.visitor.language, list[Words]()
    if isinstance(screen, Learning) and screen.stage == "solved":
        lines.append(Text("site.board.solved", title=screen.level.text("title")))
    if table and table.game == screen.game and (record := table.record).length:
        is_listed = record.length <= MOST_LISTED and not record.chance_moves
        count = record.length - record.chance_moves
        moves = ", ".join(map(written, record.moves)) if is_listed else ""
        lines.append(
            Text("site.board.moves", moves=moves) if moves else Text("site.board.count", n=count)
        )
        if outcome := record.position.outcome():
            lines.append(endings.headline(table, outcome, screen.names(record)))
    if finished:
        lines.append(Text("site.board.finished", n=finished))
    text = "\n".join(say(line, language) for line in lines)
    return {"title": say(screen.game.title, language), "text": text} if text else None
