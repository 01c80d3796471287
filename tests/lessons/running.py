"""Runs a lesson's cells in this process, perhaps with a teacher's changes."""

import ast
import json
import linecache
from contextlib import nullcontext
from functools import cache
from inspect import signature
from pathlib import Path
from unittest.mock import patch

from ipywidgets import Widget
from matplotlib.figure import Figure

from boxgames_core.lessons import Lesson, controls

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CUBE, DICE = "doubling-cube", "dice-and-bearing-off"


def code_cells(name, folder="en/teachers"):
    cells = json.loads((NOTEBOOKS / folder / f"{name}.ipynb").read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


class Run:
    """A lesson that ran as far as the cell that holds `until`. A change is old and new code.

    Figures are drawn once and get no pixels, which would take most of the time; unless `live`.
    """

    def __init__(self, name, *changes, folder="en/teachers", until=None, live=False):
        self._name, self._changes, self._folder = name, changes, folder
        cells = code_cells(name, folder)
        for old, new in changes:
            assert "\n".join(cells).count(old) == 1, f"{old} should stand once"
            cells = [cell.replace(old, new) for cell in cells]
        self.names, self.shown, self.figures = {"__name__": "__main__"}, [], {}
        with nullcontext() if live else patch.object(Lesson, "figure", self.figure):
            for cell in cells:
                self.shown.append(self._run(cell))
                if until and until in cell:
                    break
        self.cards = {each.id: each for each in self.shown if hasattr(each, "card")}

    def _run(self, cell):
        file = f"<cell {hash(cell)}>"
        linecache.cache[file] = len(cell), None, cell.splitlines(keepends=True), file
        tree = ast.parse(cell)
        last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, file, "exec"), self.names)
        return last and eval(compile(ast.Expression(last.value), file, "eval"), self.names)

    def figure(self, draw, /, size=None, panels=1, **values):
        """Gives the title, and keeps the first figure that each function draws."""
        for name, control in values.items():
            if isinstance(control, Widget):
                values[name] = getattr(control, controls.trait_of(name, control))
        if "language" in signature(draw).parameters:
            values["language"] = self.names["lesson"].language
        draw((sheet := Figure()).subplots(1, panels), **values)
        self.figures.setdefault(draw.__name__, sheet)
        return _title(sheet)

    def drawn(self, draw, rows):
        """The title and the axes of a figure that gets these results."""
        self.names[draw](ax := Figure().subplots(), rows)
        return _title(ax.figure), ax

    def title(self, draw):
        return _title(self.figures[draw])

    def labels(self, draw):
        return [text.get_text() for text in self.figures[draw].axes[0].texts]

    def verdict(self, guess):
        return _words(self.cards[f"{guess}-verdict"])

    @property
    def words(self):
        """All titles, sentences, questions and solutions, as they stand now."""
        return "\n".join(map(_words, self.shown))

    def lacks(self, *phrases):
        words = self.words
        return [phrase for phrase in phrases if phrase not in words]

    def accepted(self, id, *answers):
        return [answer for answer in answers if self.cards[id].accepts(answer)]

    def refused(self, answers):
        return {id: text for id, text in answers.items() if not self.cards[id].accepts(text)}

    def unlike_the_pupils_copy(self):
        """The cards and figures that turn out differently if the changes are made there."""
        folder = self._folder.removesuffix("/teachers")
        code = "\n".join(code_cells(self._name, folder))
        copy = Run(self._name, *(each for each in self._changes if each[0] in code), folder=folder)
        assert "lesson.unseal(" in code and copy.cards.keys() == self.cards.keys()
        cards = [id for id, card in copy.cards.items() if _words(card) != _words(self.cards[id])]
        return cards + [draw for draw in copy.figures if copy.title(draw) != self.title(draw)]


run = cache(Run)


def _title(figure):
    return _plain(figure.get_suptitle() or figure.axes[0].get_title())


def _words(shown):
    if hasattr(shown, "solution"):
        return _plain(shown.solution())
    if hasattr(shown, "_still"):
        still = shown._still()
        return _plain(still.get("text/markdown") or still.get("text/plain", ""))
    if hasattr(shown, "_repr_markdown_"):
        return _plain(shown._repr_markdown_())
    return _plain(shown) if isinstance(shown, str) else ""


def _plain(words):
    return " ".join(words.split())
