"""The way from a game into its editor, which gives no secret away."""

from functools import partial
from typing import Any

from boxgames_core.app.screens.screen import Navigation
from boxgames_core.scene import icons
from boxgames_core.scene.editor import Editor
from boxgames_core.scene.page import Control
from boxgames_core.table.table import Table
from boxgames_core.text import Text


def editor_at(table: Table) -> Editor[Any] | None:
    """The table's position. Of a game with secrets, it has only what all at this device know."""
    if not (editor := table.game.editor):
        return None
    known = [] if table.needs_curtain else table.people
    seats = range(table.position.players) if table.keeps_secrets else ()
    return editor.of(table.position, hidden=[seat for seat in seats if seat not in known])


def controls(navigation: Navigation, table: Table) -> list[Control]:
    """The button, for a game that has an editor."""
    if not (editor := editor_at(table)):
        return []
    edit = partial(navigation.edit, table.game, editor)
    return [Control("edit", Text("new.edit"), edit, icons.PENCIL)]
