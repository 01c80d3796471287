"""In a game with secrets, nothing shows, shares or speaks them without everybody being told."""

from collections.abc import Callable
from dataclasses import replace

from boxgames_core.app.screens.screen import Navigation, confirmation
from boxgames_core.scene.page import Page
from boxgames_core.table.table import Table
from boxgames_core.text import Text, Words


def exposing(navigation: Navigation, table: Table, how: Text, go_on: Callable[[], object]) -> None:
    """Do something that gives secrets away. The table asks first, and remembers it."""

    def agree() -> None:
        table.exposed = True
        go_on()

    if table.keeps_secrets:
        lines = [how, Text("secrets.all_are_told")]
        navigation.ask(confirmation(navigation, lines, Text("secrets.agree"), agree))
    else:
        go_on()


def discreet(page: Page, table: Table, prompt: Text | None) -> Page:
    """A page of a game among several people: it tells them of a breach, and commits none."""
    if not table.keeps_secrets or len(table.people) < 2:
        return page
    warning = [Text("secrets.exposed")] if table.exposed else []
    if not page.scene:  # everybody sees and hears the curtain
        told = Text("text.then", first=page.prompt or "", second=warning[0]) if warning else None
        return replace(page, prompt=told or page.prompt)
    aloud: list[Words | None] = [*page.story]
    if page.note:
        aloud += page.note.lines if page.note.public else [Text("secrets.read_it")]
    aloud += [page.headline, prompt if page.state == "active" else None]
    return replace(page, story=[*page.story, *warning], aloud=[*filter(None, aloud)])
