"""A notebook's cells as the pupils see them: text and outputs, never code."""

import json
import logging
import mimetypes
import re
from base64 import b64encode
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbclient.exceptions import CellExecutionError
from voila.execute import VoilaExecutor

from boxgames_core.scene.markdown import document
from boxgames_core.scene.markup import Markup, join, tag

log = logging.getLogger("boxgames")

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_NOTEBOOK_LINK = re.compile(r"(?:\./|\.\./([a-z]+)/)?([^:/]+)\.ipynb(?=#|$)")


def read(path: Path) -> Any:
    """The notebook without its saved outputs, and without the cells meant for JupyterLab."""
    notebook: Any = nbformat.reads(path.read_text(encoding="utf-8-sig"), 4)  # type: ignore[no-untyped-call]
    notebook.cells = [
        cell for cell in notebook.cells if "lab-only" not in cell.metadata.get("tags", ())
    ]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    return notebook


async def run(path: Path, kernel: Any) -> Markup:
    """Run the notebook in the kernel, up to its first error, and give its cells as HTML."""
    notebook = read(path)
    # With Voilà's four seconds, a busy machine drops outputs and pages come without their board.
    executor = VoilaExecutor(notebook, km=kernel, iopub_timeout=60, timeout=600)
    executor.show_tracebacks = True  # To the log. `_output` keeps them from the page.
    executor.reset_execution_trackers()
    client = await executor.async_start_new_kernel_client()
    try:
        for index, cell in enumerate(notebook.cells):
            try:
                await executor.async_execute_cell(cell, index, store_history=False)
            except CellExecutionError as error:
                log.error("%s, cell %d: %s", path, index + 1, plain(str(error)))
                del notebook.cells[index + 1 :]
                break
    finally:
        client.stop_channels()
    return markup(notebook, path.parent)


def plain(traceback: str) -> str:
    return _COLOUR.sub("", traceback)


def markup(notebook: Any, folder: Path) -> Markup:
    return join(_cell(cell, folder) for cell in notebook.cells)


def _cell(cell: Any, folder: Path) -> Markup | None:
    if cell.cell_type == "markdown":
        text = document(cell.source, lambda url: _relink(url, folder), cell.get("attachments"))
        return tag("div", text, class_="bx-text")
    outputs = [shown for output in cell.get("outputs", ()) if (shown := _output(output))]
    if "guess" in cell.metadata.get("tags", ()):  # The style sheet holds back all that follows.
        return tag("div", outputs, class_="bx-outputs bx-guess")
    return tag("div", outputs, class_="bx-outputs") if outputs else None


def _relink(url: str, folder: Path) -> str:
    if found := _NOTEBOOK_LINK.match(url):
        return (f"../../{found[1]}/lesson/" if found[1] else "") + found[2] + url[found.end() :]
    return url if ":" in url else _inlined(url, folder)


def _inlined(source: str, folder: Path) -> str:
    """A picture that the notebook names goes into the page, so that no file needs an address."""
    file = folder / unquote(source)
    kind = mimetypes.guess_type(file.name)[0] or ""
    if not kind.startswith("image/") or not file.is_file():
        return source
    return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"


def _output(output: Any) -> Markup | None:
    if output.output_type == "error":
        return tag("p", class_="bx-failed", role="alert")  # The page has the words.
    if output.output_type == "stream":
        return tag("pre", output.text) if output.name == "stdout" else None
    shown = {"data": output.data, "metadata": output.metadata, "trusted": True}
    return tag("div", script(shown, type="application/vnd.voila.cell-output+json"))


def script(value: object, **attributes: object) -> Markup:
    """JSON inside a page. With no `<` left in it, nothing can end the element early."""
    return tag("script", Markup(json.dumps(value).replace("<", "\\u003c")), **attributes)
