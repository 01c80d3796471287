"""The pupils' copy as a notebook."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote, unquote

from boxgames_core.handouts import stamps
from boxgames_core.handouts.kernel import Output
from boxgames_core.sources import pictures
from boxgames_core.sources.places import Places, relinked
from boxgames_core.sources.source import Cell, Source

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
_OF_NOTEBOOK = ("authors", "rise", "title", "voila")
_OF_CELL = ("deletable", "editable", "format", "jupyter", "nbgrader", "raw_mimetype", "slideshow")
"""The metadata that is handed on. The rest may hold a widget's state, or pair two files."""


def notebook(
    source: Source, texts: Mapping[int, str], outputs: Mapping[int, Sequence[Output]]
) -> bytes:
    """`texts` and `outputs` are by the cells' numbers."""
    places, count = Places.of(source.path), 0
    cells: list[dict[str, Any]] = []
    for cell in (cell for cell in source.cells if cell.number in texts):
        text = texts[cell.number]
        stored: dict[str, Any] = {"cell_type": cell.kind, "metadata": _metadata(cell, text)}
        if cell.is_code:
            count += bool(text.strip())
            stored["execution_count"] = count if text.strip() else None
            stored["outputs"] = _stills(outputs[cell.number], count)
        elif cell.kind == "markdown":
            text, attachments = _with_pictures(cell, text, places)
            stored |= {"attachments": attachments} if attachments else {}
        is_usable = re.fullmatch(r"[\w-]{1,64}", cell.id, re.ASCII) and (
            sum(other.id == cell.id for other in source.cells) == 1
        )
        stored["id"] = cell.id if is_usable else f"handout-{cell.number}"
        cells.append(stored | {"source": text.splitlines(keepends=True)})
    metadata = {key: source.metadata[key] for key in _OF_NOTEBOOK if key in source.metadata}
    metadata |= {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    metadata["boxgames"] = source.about | {"copy": {"version": 1, "digest": stamps.of_cells(cells)}}
    content = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    text = json.dumps(content, ensure_ascii=False, indent=1, sort_keys=True)
    return f"{text}\n".encode(errors="replace")


def _metadata(cell: Cell, text: str) -> dict[str, Any]:
    metadata = {key: cell.metadata[key] for key in _OF_CELL if key in cell.metadata}
    tags = cell.tags - {"solution"} | ({"guess"} if cell.is_code and ".guess(" in text else set())
    return metadata | ({"tags": sorted(tags)} if tags else {})


def _with_pictures(cell: Cell, text: str, places: Places) -> tuple[str, dict[str, Any]]:
    """Pictures from the teachers' folder are pasted in. Those of a solution are left behind."""
    attachments: dict[str, Any] = {}

    def relink(address: str) -> str:
        target = places.target(address)
        is_private = target and pictures.is_picture(target) and places.is_teachers(target)
        if target and is_private and (picture := pictures.embedded(target)):
            name = f"{len(attachments) + 1}-{quote(target.name).replace('%', '')}"
            attachments[name] = dict([picture])
            return f"attachment:{name}"
        return places.link(address, places.copy)

    text = relinked(text, relink)
    pasted = {n: it for n, it in cell.attachments.items() if f"attachment:{n}" in unquote(text)}
    return text, pasted | attachments


def _stills(outputs: Sequence[Output], count: int) -> list[Output]:
    """The outputs without what differs from run to run, or would reopen as "model not found"."""
    stills: list[Output] = []
    for output in steady(outputs):
        if "execution_count" in output:
            output["execution_count"] = count
        if "text" in output:
            output["text"] = output["text"].splitlines(keepends=True)
        data = output.get("data", {})
        if data.pop(_WIDGET_VIEW, None) and "image/png" in data:
            output["metadata"] = {"image/png": {"width": 720}} | output["metadata"]
        for kind in (kind for kind in data if kind.startswith("text/") or kind == "image/svg+xml"):
            data[kind] = data[kind].splitlines(keepends=True)
        stills.append(output)
    return stills


def steady(outputs: Sequence[Output]) -> list[Output]:
    """Copies, without warnings and addresses in memory, and with printed text in one piece."""
    kept: list[Output] = []
    for output in json.loads(re.sub(r" at 0x[0-9a-fA-F]{6,}", "", json.dumps(outputs))):
        if output.get("name") == "stderr":
            continue
        if output["output_type"] == "error":
            output["traceback"] = [f"{output['ename']}: {output['evalue']}"]
        if "text" in output and kept and "text" in kept[-1]:
            kept[-1]["text"] += output["text"]
        else:
            kept.append(output)
    return kept
