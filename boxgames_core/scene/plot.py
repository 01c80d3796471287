"""The look of our matplotlib figures: legible from the back row, and on a grey printer.

A figure is a plain function that draws on an `ax` and returns it. This module gives it colours and
labels, and turns it into a picture. matplotlib loads with the first picture.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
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

    from boxgames_core.scene.plotting.fitting import Margins

# Blue and orange differ for every kind of colour blindness, and in grey: reach for them first.
BLUE, ORANGE, GREEN, PURPLE, RED = COLOURS = ("#0b5cad", "#e08a00", "#00866b", "#a9559a", "#c23b12")
INK, GREY, PALE, PAPER = materials.INK, "#766d62", "#ddd6ca", "#ffffff"

SIZE = (8.0, 4.5)
"""In inches. Keep the width, so that lettering is the same size in all figures."""

NARROW = (5.2, 6.4)
"""The widths that are tried for a phone. The narrower a figure, the larger its lettering looks."""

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
    "legend.fontsize": 13,
    "legend.edgecolor": "none",
    "legend.framealpha": 0.85,
    "legend.handlelength": 1.5,
    "legend.columnspacing": 1.2,
    "legend.labelspacing": 0.35,
    "figure.titlesize": _TITLE_SIZE,
    "figure.titleweight": "bold",
    "axes.ymargin": 0.08,  # room for a bar's label
}

ONE_AT_A_TIME = RLock()
"""matplotlib's settings and fonts are shared between threads."""


def is_narrow(ax: "Axes") -> bool:
    """Whether the figure is being drawn for a phone."""
    return ax.figure.bbox.width / ax.figure.dpi < NARROW[-1] - 0.01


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
    inches: float = SIZE[0]
    clashes: tuple[str, ...] = ()
    """Of a narrow figure, the words that collided in its narrowest form."""

    def png(self, *, small: bool = False) -> bytes:
        """With a palette it is quicker to make and a third of the size. `small` takes longer."""
        file = BytesIO()
        self.image.quantize(method=_FAST_OCTREE).save(file, "png", compress_level=9 if small else 6)
        return file.getvalue()


class Easel:
    """Draws one figure again and again, and remembers what made it fit."""

    def __init__(
        self, language: str = "en", size: tuple[float, float] = SIZE, panels: Panels = 1
    ) -> None:
        self._language = language
        self._size = size
        self._grid = (1, panels) if isinstance(panels, int) else panels
        self._margins: Margins = {}
        self._widths = [*(width for width in NARROW if width < size[0]), size[0]]
        self._unavoidable = 0  # clashes that more width does not cure

    def paint(
        self,
        draw: Callable[[Any], object],
        dpi: int = 140,
        *,
        narrow: bool = False,
        axes: bool = True,
    ) -> Picture:
        """Call `draw` with fresh axes in our style: one, or an array of them.

        It may also use pyplot, and make a figure of its own; without `axes` it has to. A `narrow`
        picture is for a phone: as narrow as it can be without its words colliding.
        """
        if not narrow:
            return self._paint(draw, dpi, None, axes)
        tries, has_margins = [], any(shape[0] == self._widths[0] for shape in self._margins)
        for width in self._widths:
            tries.append(self._paint(draw, dpi, width, axes))
            if len(tries[-1].clashes) > self._unavoidable and has_margins:
                self._margins.clear()  # They were made for other words.
                tries[-1], has_margins = self._paint(draw, dpi, width, axes), False
            if len(tries[-1].clashes) <= self._unavoidable:
                break
        best = min(tries, key=lambda picture: len(picture.clashes))
        del self._widths[: tries.index(best)]  # or the figure would jump while a slider moves
        self._unavoidable = max(self._unavoidable, len(best.clashes))
        return replace(best, clashes=tries[0].clashes)

    @contextmanager
    def pyplot(self, dpi: int = 140) -> Iterator[list["Figure"]]:
        """Meanwhile pyplot draws in our style, and its figures go into the list."""
        from boxgames_core.scene.plotting.capture import captured

        own: dict[Any, Any] = {"figure.figsize": self._size, "figure.dpi": dpi}
        with ONE_AT_A_TIME, captured(STYLE | own) as figures:
            yield figures

    def picture(self, figure: "Figure", *, narrow: bool = False) -> Picture:
        """Finish a figure that is drawn. In a `narrow` one, look for words that collide."""
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from PIL import Image

        from boxgames_core.scene.plotting import fitting, numbers

        canvas: Any = FigureCanvasAgg(figure)
        titles = [text.get_text() for ax in figure.axes for text in fitting.titles(ax)]
        names = [name for ax in figure.axes for name in (ax.get_ylabel(), ax.get_xlabel())]
        words = [figure.get_suptitle(), *titles]
        title = " ".join(" – ".join(filter(None, words if any(words) else names)).split())
        numbers.localise(figure, self._language)
        fitting.fit(figure, self._margins)
        canvas.draw()
        image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
        labels = tuple(text.get_text() for ax in figure.axes for text in ax.texts)
        image = fitting.trimmed(image.convert("RGB"), figure) if narrow else image.convert("RGB")
        clashes = fitting.clashes(figure) if narrow else ()
        return Picture(image, title, labels, figure.get_figwidth(), clashes)

    def _paint(
        self, draw: Callable[[Any], object], dpi: int, width: float | None, axes: bool
    ) -> Picture:
        from matplotlib import pyplot
        from matplotlib.figure import Figure

        from boxgames_core.scene.plotting.capture import is_blank

        size, grid = self._size, self._grid
        if width is not None and width < size[0]:
            dpi = round(dpi * 1.2)
            size = (width, size[1] + 0.3)  # for the title's extra line
            if grid[0] == 1 < grid[1]:
                size, grid = (width, 0.75 * size[1] * grid[1]), grid[::-1]
        with self.pyplot(dpi) as figures:
            ours = pyplot.figure(figsize=size)
            result = draw(ours.subplots(*grid) if axes else None)
            made = dict.fromkeys([*figures, result] if isinstance(result, Figure) else figures)
            figure, *more = [each for each in made if not is_blank(each)] or figures[-1:]
            if more:
                raise ValueError(
                    f"This draws {1 + len(more)} figures. Draw one, with several panels if need be."
                )
            if figure is not ours:
                figure.set_dpi(dpi)
                if size != self._size:
                    figure.set_figwidth(min(size[0], figure.get_figwidth()))
            return self.picture(figure, narrow=width is not None)
