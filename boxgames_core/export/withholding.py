"""Keeps notes and solutions off the site, where a lesson's source lies among the pupils' copies."""

from pathlib import Path
from typing import Any

from boxgames_core.handouts import markers, source
from boxgames_core.handouts.trouble import HandoutError

Stored = dict[str, Any]
"""A cell as its notebook's file has it."""


def for_pupils(path: Path, cells: list[Stored]) -> list[Stored]:
    """Those of a notebook's cells that pupils may see, without their solutions."""
    try:
        known = source.read(path).cells
    except HandoutError:  # perhaps a slip in a tag or a marker, so no such cell can be trusted
        return list(filter(_is_unmarked, cells))
    return [
        stored | {"source": markers.without(cell.text, cell.regions, "..."), "outputs": []}
        if cell.regions
        else stored
        for cell, stored in zip(known, cells, strict=True)
        if cell.is_for_pupils
    ]


def _is_unmarked(cell: Stored) -> bool:
    metadata, text = cell.get("metadata", {}), "".join(cell["source"])
    try:
        has_markers = bool(markers.find(text, is_code=cell["cell_type"] == "code"))
    except HandoutError:
        return False
    is_tagged = set(metadata.get("tags") or ()) - {"guess", "lab-only"} or "nbgrader" in metadata
    return not (has_markers or is_tagged)
