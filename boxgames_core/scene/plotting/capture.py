"""Lets `plt.` calls draw for us, apart from the notebook's own figures."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import pyplot, rc_context
from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


class _Backend:
    """Shows nothing, and keeps each figure, even one that is closed."""

    FigureCanvas = FigureCanvasAgg

    def __init__(self) -> None:
        self.figures: list[Figure] = []

    def new_figure_manager(self, number: int, FigureClass: Any = Figure, **options: Any) -> Any:
        return self.new_figure_manager_given_figure(number, FigureClass(**options))

    def new_figure_manager_given_figure(self, number: int, figure: Figure) -> Any:
        self.figures.append(figure)
        manager: Any = FigureCanvasAgg.new_manager(figure, number)
        manager.show = self.show
        return manager

    def show(self, *_: object, **__: object) -> None:
        pass

    draw_if_interactive = show


@contextmanager
def captured(settings: dict[Any, Any]) -> Iterator[list[Figure]]:
    """Gives a list that grows by each figure which pyplot makes meanwhile."""
    backend, module = _Backend(), vars(pyplot)
    before = module["_backend_mod"], Gcf.figs
    module["_backend_mod"], Gcf.figs = backend, OrderedDict()
    try:
        with rc_context(settings | {"interactive": False, "figure.hooks": []}):
            yield backend.figures
    finally:
        module["_backend_mod"], Gcf.figs = before


def is_blank(figure: Figure) -> bool:
    marked = (ax.has_data() or ax.texts or ax.get_title() or ax.child_axes for ax in figure.axes)
    return not (any(marked) or figure.texts)
