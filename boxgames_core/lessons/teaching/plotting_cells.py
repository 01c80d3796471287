"""A plain cell that plots a card's `results` becomes a figure that follows them."""

import ast
from collections.abc import Mapping
from functools import cache
from typing import Any

from IPython.utils.capture import capture_output
from ipywidgets import Widget

from boxgames_core.lessons.live import Live
from boxgames_core.lessons.teaching.recording import Run, Shown
from boxgames_core.sources.syntax import SCOPES, Code, bound, root


class PlottingCell(Live):
    """Runs the cell again on a copy of the names that it had, and shows its figures alone."""

    _is_seen = False

    def __init__(self, language: str, run: Run, pooled: Mapping[str, Widget]) -> None:
        code = compile(Code(run.code).tree, "<cell>", "exec")

        def plot(**_rows: object) -> None:
            with capture_output():  # What it prints may have the pupils' names.
                exec(code, dict(run.names))

        super().__init__(language, plot, pooled)

    def _follow(self, given: Mapping[str, Any]) -> None:
        self._sources = {name: (widget, "results") for name, widget in given.items()}


def redrawing(run: Run, language: str) -> Run:
    """The run itself, unless its cell is such a one."""
    return _redrawing(run, language) if run.names else run


@cache
def _redrawing(run: Run, language: str) -> Run:
    tree = Code(run.code).tree
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    read = {root(node) for node in attributes if node.attr == "results"} - bound(tree)
    pooled = {name: it for name, it in run.names.items() if name in read and _is_pooled(it)}
    leads = any(node.attr in ("send", "classroom") for node in attributes)
    has_widget = any(isinstance(shown.thing, Widget) for shown in run.shown)
    if leads or has_widget or not (pooled and _plots(run, tree)):
        return run
    try:
        return Run(run.code, [Shown({}, PlottingCell(language, run, pooled))])
    except Exception:  # The run has this error too, and tells the teacher of it.
        return run


def _is_pooled(thing: object) -> bool:
    return isinstance(thing, Widget) and hasattr(thing, "pool")


def _plots(run: Run, tree: ast.Module) -> bool:
    """Without results, it may have stopped before it drew anything."""
    has_picture = any(kind.startswith("image/") for shown in run.shown for kind in shown.bundle)
    nodes = (node for part in tree.body if not isinstance(part, SCOPES) for node in ast.walk(part))
    called = {root(node.func) for node in nodes if isinstance(node, ast.Call)}
    return has_picture or bool(called & {"plt", "pyplot"})
