"""In a game with secrets, nothing shows, shares or speaks them without everybody being told."""

from collections.abc import Callable
from dataclasses import replace

from boxgames_core.app.screens.screen import Navigation, confirmation
from boxgames_core.scene.page import Page
from boxgames_core.table.table import Table
from boxgames_core.text import Text, Words


def exposing(navigation: Navigation, table: Table, how: Text, go_on: Callable[[], object]) -> None:
    """Do something that gives secrets away. The table remembers it, and asks any others."""

    def agree() -> None:
        table.exposed |= table.game.board.secrets  # even if it is over: undo may reopen it
        go_on()

    if table.needs_curtain:
        lines = [how, Text("secrets.all_are_told")]
        navigation.ask(confirmation(navigation, lines, Text("secrets.agree"), agree))
    else:
        agree()


def discreet(page: Page, table: Table, prompt: Text | None) -> Page:
    """A page of a game among several people: it tells them of a breach, and commits none."""
    if not table.needs_curtain:
        return page
    warning = [Text("secrets.exposed")] if table.exposed else []
    if not page.scene:  # everybody sees and hears the curtain
        told = Text("text.then", first=page.prompt or "", second=warning[0]) if warning else None
        return replace(page, prompt=told or page.prompt)
    aloud: list[Words | None] = [*page.story]
    if page.note:
        instead = Text("secrets.refused" if page.note.tone == "wrong" else "secrets.read_it")
        aloud += page.note.lines if page.note.public else [instead]
    aloud += [page.headline, prompt if page.state == "active" else None]
    return replace(page, story=[*page.story, *warning], aloud=[*filter(None, aloud)])
