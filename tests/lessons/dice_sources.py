"""Runs the source of a backgammon lesson in this process, perhaps with a teacher's changes."""

import ast
import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from unittest.mock import patch

from matplotlib.figure import Figure

from boxgames_core.lessons import Lesson

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CUBE, DICE = "doubling-cube", "dice-and-bearing-off"


@dataclass
class Run:
    names: dict = field(default_factory=dict)
    cards: dict = field(default_factory=dict)
    figures: dict = field(default_factory=dict)
    """The first figure that each function drew."""
    words: str = ""
    """All computed prose, and the cards' questions."""

    def title(self, draw):
        figure = self.figures[draw]
        return plain(figure.get_suptitle() or figure.axes[0].get_title())

    def labels(self, draw):
        return [text.get_text() for text in self.figures[draw].axes[0].texts]

    def verdict(self, guess):
        return plain(self.cards[f"{guess}-verdict"].card.still())


def plain(words):
    return " ".join(words.split())


@cache
def run(name, *changes, language="en"):
    """Each change is a pair of old and new code. Figures are drawn, but get no pixels."""
    cells = json.loads((NOTEBOOKS / language / "teachers" / f"{name}.ipynb").read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    for old, new in changes:
        assert "\n".join(sources).count(old) == 1, f"{old} should stand once"
        sources = [source.replace(old, new) for source in sources]
    result = Run()

    def figure(_lesson, draw, size=None, panels=1, **controls):
        values = {
            name: getattr(control, "position", getattr(control, "value", control))
            for name, control in controls.items()
        }
        draw((sheet := Figure()).subplots(1, panels), **values)
        result.figures.setdefault(draw.__name__, sheet)

    with patch.object(Lesson, "figure", figure):
        for source in sources:
            shown = _run_cell(source, result.names)
            if hasattr(shown, "card"):
                result.cards[shown.id], shown = shown, shown.card.still()
            if isinstance(shown, str):
                result.words += f"{plain(shown)}\n"
    return result


def _run_cell(source, names):
    body = ast.parse(source).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(ast.Module(body, []), "cell", "exec"), names)
    return eval(compile(ast.fix_missing_locations(ast.Expression(last)), "cell", "eval"), names)
