"""The look of our matplotlib figures: legible from the back row, and on a grey printer.

A figure is a plain function that draws on an `ax` and returns it. This module gives it colours and
labels, and turns it into a picture. matplotlib loads with the first picture.
"""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeAlias

from boxgames_core.scene import materials
from boxgames_core.text import number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure
    from PIL.Image import Image

# Blue and orange differ for every kind of colour blindness, and in grey: reach for them first.
BLUE, ORANGE, GREEN, PURPLE, RED = COLOURS = ("#0b5cad", "#e08a00", "#00866b", "#a9559a", "#c23b12")
INK, GREY, PALE, PAPER = materials.INK, "#766d62", "#ddd6ca", "#ffffff"

SIZE = (8.0, 4.5)
"""In inches. Keep the width, so that lettering is the same size in all figures."""

Panels: TypeAlias = int | tuple[int, int]
"""How many axes stand side by side, or their rows and columns."""

_FAST_OCTREE = 2
_TITLE_SIZE = 16
STYLE: dict[Any, Any] = {
    "font.size": 14,
    "text.color": INK,
    "figure.facecolor": PAPER,
    "axes.facecolor": PAPER,
    "axes.titlesize": _TITLE_SIZE,
    "axes.titleweight": "bold",
    "axes.titlepad": 12,
    "axes.titley": 1.0,  # a fixed place spares matplotlib from measuring the axes at each redraw
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
    "grid.color": PALE,
    "lines.linewidth": 3,
    "lines.markersize": 9,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
}

_ONE_AT_A_TIME = RLock()  # matplotlib's settings and fonts are shared between threads


def label(
    ax: "Axes",
    words: str,
    at: tuple[float, float],
    colour: str = INK,
    offset: tuple[float, float] = (8, 0),
    **style: Any,
) -> None:
    """Name a line or a point where it is. The words stand `offset` points to that side."""
    right, up = offset
    usual: dict[str, Any] = {
        "ha": "left" if right > 0 else "right" if right < 0 else "center",
        "va": "bottom" if up > 0 else "top" if up < 0 else "center",
        "color": "#9c5c00" if colour == ORANGE else colour,  # orange letters are too pale
        "fontweight": "bold",
        "bbox": {"facecolor": PAPER, "edgecolor": "none", "alpha": 0.8, "pad": 1},
    }
    ax.annotate(words, at, offset, textcoords="offset points", **(usual | style))


def percent_axis(axis: "Axis", language: str = "en", decimals: int = 0) -> None:
    """Write an axis from 0 to 1 as percentages."""
    axis.set_major_formatter(lambda value, _: number(value, language, f".{decimals}%"))


@dataclass(frozen=True)
class Picture:
    """A figure in pixels, with its words for those who cannot see it."""

    image: "Image"
    title: str
    labels: tuple[str, ...]

    def png(self, *, small: bool = False) -> bytes:
        """With a palette it is quicker to make and a third of the size. `small` takes longer."""
        file = BytesIO()
        self.image.quantize(method=_FAST_OCTREE).save(file, "png", compress_level=9 if small else 6)
        return file.getvalue()


class Easel:
    """Draws one figure again and again. Fitting the margins is slow, so it remembers them."""

    def __init__(
        self, language: str = "en", size: tuple[float, float] = SIZE, panels: Panels = 1
    ) -> None:
        self._language = language
        self._size = size
        self._grid = (1, panels) if isinstance(panels, int) else panels
        self._margins: dict[object, dict[str, float]] = {}

    def paint(self, draw: Callable[[Any], object], dpi: int = 140) -> Picture:
        """Call `draw` with fresh axes in our style: one, or an array of them."""
        from matplotlib import rc_context
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure
        from PIL import Image

        with _ONE_AT_A_TIME, rc_context(STYLE):
            figure = Figure(self._size, dpi)
            canvas: Any = FigureCanvasAgg(figure)
            draw(figure.subplots(*self._grid))
            titles = [figure.get_suptitle(), *(ax.get_title() for ax in figure.axes)]
            self._wrap_titles(figure)
            for ax in figure.axes:
                self._write_numbers(ax.xaxis)
                self._write_numbers(ax.yaxis)
            self._fit(figure)
            canvas.draw()
            image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
        labels = tuple(text.get_text() for ax in figure.axes for text in ax.texts)
        title = " ".join(" – ".join(filter(None, titles)).split())
        return Picture(image.convert("RGB"), title, labels)

    def _wrap_titles(self, figure: "Figure") -> None:
        def wrapped(title: str, inches: float) -> str:
            letters = int(inches * 72 / (0.63 * _TITLE_SIZE))
            return "\n".join(_even_lines(line, letters) for line in title.split("\n"))

        if title := figure.get_suptitle():
            figure.suptitle(wrapped(title, self._size[0]), size=_TITLE_SIZE, weight="bold")
        for ax in figure.axes:
            room = self._size[0] / self._grid[1] - (0.9 if ax.axison else 0.2)
            ax.title.set_text(wrapped(ax.get_title(), room))

    def _write_numbers(self, axis: "Axis") -> None:
        """Give plain ticks the language's decimal mark."""
        from matplotlib.ticker import ScalarFormatter

        def written(value: float, _: object) -> str:
            value = round(float(value), 10)
            digits = number(int(value) if value.is_integer() else value, self._language)
            return digits.replace("-", "−")

        if type(axis.get_major_formatter()) is ScalarFormatter:
            axis.set_major_formatter(written)

    def _fit(self, figure: "Figure") -> None:
        shape = (figure.get_suptitle().count("\n"), *map(_what_needs_room, figure.axes))
        if shape not in self._margins:
            figure.tight_layout(pad=0.7)
            figure.set_layout_engine(None)
            sides = ("left", "right", "bottom", "top", "wspace", "hspace")
            self._margins[shape] = {side: getattr(figure.subplotpars, side) for side in sides}
        figure.subplots_adjust(**self._margins[shape])


def _even_lines(words: str, letters: int) -> str:
    """Wrap words so that no single one is left on the last line."""
    lines = len(textwrap.wrap(words, letters))
    widths = range(min(len(words) // max(lines, 1), letters) or 1, letters + 1)
    tries = (textwrap.wrap(words, width, break_long_words=False) for width in widths)
    return "\n".join(next((each for each in tries if len(each) <= lines), [words]))


def _what_needs_room(ax: "Axes") -> tuple[object, ...]:
    title_lines = len(ax.get_title().splitlines())
    if not ax.axison:
        return (title_lines,)
    ticks = ax.yaxis.get_major_formatter().format_ticks(list(ax.yaxis.get_majorticklocs()))
    return title_lines, ax.get_xlabel(), ax.get_ylabel(), max(map(len, ticks), default=0)
