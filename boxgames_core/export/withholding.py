"""Keeps notes and solutions off the site, where a lesson's source lies among the pupils' copies."""

from typing import Any

from boxgames_core.sources import markers, source
from boxgames_core.sources.trouble import HandoutError

Stored = dict[str, Any]
"""A cell as its notebook's file has it."""


def for_pupils(cells: list[Stored]) -> list[Stored]:
    """Those of a notebook's cells that pupils may see, without their solutions."""
    return [cell for number, each in enumerate(cells, 1) if (cell := _shown(number, each))]


def _shown(number: int, stored: Stored) -> Stored | None:
    try:
        cell = source.read_cell(number, stored)
    except HandoutError:  # A slip in a tag or a marker, which may have been meant to hide it.
        return None
    if not cell.is_for_pupils:
        return None
    gapped = {"source": markers.without(cell.text, cell.regions, "..."), "outputs": []}
    return stored | gapped if cell.regions else stored
