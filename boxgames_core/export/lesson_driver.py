"""Runs in the browser: makes a lesson's cards and boards from what its notebook has stored."""

import json
from typing import Any

from boxgames_core import cards
from boxgames_core.app.notebook.notebook_box import NotebookBox
from boxgames_core.app.runner import Interactive
from boxgames_core.export.driver import Driver, Page


def part(described: dict[str, Any]) -> Interactive:
    if "card" in described:
        return cards.from_data(described["card"])
    return NotebookBox.from_described(described)


def driver(page: Page, described: str) -> Driver:
    return Driver(page, part(json.loads(described)))
