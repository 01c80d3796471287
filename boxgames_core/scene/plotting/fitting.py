"""Makes a figure's words fit: wraps them, thins out ticks, and finds what collides even so."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedFormatter, FixedLocator
from matplotlib.transforms import Bbox
from PIL import ImageOps
from PIL.Image import Image

Margins = dict[tuple[object, ...], dict[str, float]]
"""The margins that figures needed, by their size and what they had to make room for."""

_SIDES = ("left", "right", "bottom", "top", "wspace", "hspace")
_NUMERIC = re.compile(r"[\W\d]*")
_FORMULA = re.compile(r"\$[^$]+\$")
_GLUE = "\ue000"
_EDGE = 4  # points


def fit(figure: Figure, known: Margins) -> None:
    """Finding the margins is slow, so `known` remembers them."""
    _wrap_words(figure)
    _set_margins(figure, known)
    if sum(_space_ticks(axis) for ax in figure.axes if ax.axison for axis in (ax.xaxis, ax.yaxis)):
        _set_margins(figure, known)
    for ax in figure.axes:
        _keep_inside(ax.title, ax, figure)
        if ax.axison:
            _keep_inside(ax.xaxis.label, ax, figure)


def trimmed(image: Image, figure: Figure) -> Image:
    """A drawing of a fixed shape leaves blank paper above or below it when it is made narrow."""
    if all(ax.get_aspect() == "auto" and not ax.child_axes for ax in figure.axes):
        return image
    _, top, _, bottom = ImageOps.invert(image).getbbox() or (0, 0, *image.size)
    edge = round(figure.dpi / 7)
    return image.crop((0, max(top - edge, 0), image.width, min(bottom + edge, image.height)))


def titles(ax: Axes) -> list[Text]:
    return [vars(ax)[name] for name in ("_left_title", "title", "_right_title")]


def clashes(figure: Figure) -> tuple[str, ...]:
    """The words of a drawn figure that run into others, or out of the picture."""
    texts = [text for text in _all_texts(figure) if text.get_visible() and text.get_text().strip()]
    if not texts:
        return ()
    left, low, right, high = np.array([_box(text).extents for text in texts]).T
    slack = np.array([float(text.get_fontsize()) for text in texts]) * figure.dpi / 72 * 0.12
    low, high = low + slack, high - slack  # Letters do not fill their line.
    meet = ((left - slack)[:, None] < right) & (low[:, None] < high)
    is_hit = (meet & meet.T).sum(axis=1) > 1
    is_out = (left < 0) | (low < 0) | (right > figure.bbox.x1) | (high > figure.bbox.y1)
    return tuple(text.get_text() for text, bad in zip(texts, is_hit | is_out, strict=True) if bad)


def _all_texts(figure: Figure) -> Iterator[Text]:
    yield from figure.texts
    panels: list[Any] = [*figure.axes, *(inset for ax in figure.axes for inset in ax.child_axes)]
    for legend in filter(None, [*figure.legends, *(ax.get_legend() for ax in panels)]):
        yield from legend.get_texts()
    for ax in panels:
        yield from titles(ax)
        yield from filter(_shows_whole, ax.texts)
        for axis in (ax.xaxis, ax.yaxis):
            if ax.axison and axis.get_visible():
                yield axis.label
                yield from (text for text in _ticks(axis).values() if text.get_rotation() % 90 == 0)


def _shows_whole(text: Any) -> bool:
    """Words may be cut off at the axes' edge, and a point outside them is not annotated."""
    is_clipped = text.get_clip_on() and (text.get_clip_box() or text.get_clip_path())
    return not is_clipped and (not isinstance(text, Annotation) or text._check_xy())  # type: ignore[attr-defined]


def _box(text: Text) -> Bbox:
    return Text.get_window_extent(text)  # without an annotation's arrow


def _wrap_words(figure: Figure) -> None:
    width, height = figure.get_size_inches()
    for text in figure.texts:
        if text.get_text() == figure.get_suptitle():
            _wrap(text, width - 0.2)
    for ax in figure.axes:
        spec = ax.get_subplotspec()
        rows, columns = (
            spec.get_topmost_subplotspec().get_gridspec().get_geometry() if spec else (1, 1)
        )
        for title in titles(ax):
            is_centred_alone = columns == 1 and title is ax.title
            _wrap(title, width / columns - (0.2 if is_centred_alone or not ax.axison else 0.9))
        _wrap(ax.xaxis.label, width / columns - 0.4)
        _wrap(ax.yaxis.label, height / rows - 1)


def _wrap(text: Text, inches: float) -> None:
    em = 0.63 if text.get_fontweight() == "bold" else 0.54
    letters = max(int(inches * 72 / (em * float(text.get_fontsize()))), 1)
    text.set_text(_wrapped(text.get_text(), letters))


def _wrapped(words: str, letters: int) -> str:
    glued = _FORMULA.sub(lambda formula: formula[0].replace(" ", _GLUE), words)
    return "\n".join(_even_lines(line, letters) for line in glued.split("\n")).replace(_GLUE, " ")


def _even_lines(words: str, letters: int) -> str:
    """Wrap words so that no single one is left on the last line."""

    def wrap(width: int) -> list[str]:
        return textwrap.wrap(
            words, width, break_long_words=False, break_on_hyphens="$" not in words
        )

    if len(words) <= letters or not (lines := len(wrap(letters))):
        return words
    tries = map(wrap, count(min(len(words) // lines, letters) or 1))
    return "\n".join(next(each for each in tries if len(each) <= lines))


def _set_margins(figure: Figure, known: Margins) -> None:
    engine = figure.get_layout_engine()
    if (engine and not engine.adjust_compatible) or not all(
        a.get_subplotspec() for a in figure.axes
    ):
        return  # It has a layout of its own.
    lines = figure.get_suptitle().count("\n") if figure.get_suptitle() else None
    shape = (*figure.get_size_inches(), lines, *map(_what_needs_room, figure.axes))
    if shape in known:
        figure.subplots_adjust(**known[shape])
    if shape not in known or any(map(_is_cut_off, figure.axes)):
        for _ in range(3):  # Words that stick out move with the axes, and may stick out still.
            before = figure.subplotpars.right
            figure.tight_layout(pad=0.7)
            if figure.subplotpars.right > min(0.9, before - 0.01):
                break
        known[shape] = {side: getattr(figure.subplotpars, side) for side in _SIDES}
    figure.set_layout_engine(None)
    figure.subplots_adjust(**known[shape])


def _is_cut_off(ax: Axes) -> bool:
    """As many letters as before may yet be wider ones."""
    box = ax.yaxis.get_tightbbox(for_layout_only=True) if ax.axison else None
    return box is not None and (box.x0 < 0 or box.x1 > ax.figure.bbox.x1)


def _what_needs_room(ax: Axes) -> tuple[object, ...]:
    legend = ax.get_legend()
    named = legend and tuple(len(text.get_text()) for text in legend.get_texts())
    above = max(len(title.get_text().splitlines()) for title in titles(ax))
    if not ax.axison:
        return above, named
    across, up = (
        list(map(str, axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))))
        for axis in (ax.xaxis, ax.yaxis)
    )
    left = max(map(len, up), default=0)
    below = max(((tick.count("\n"), len(tick)) for tick in across), default=None)
    slant = ax.xaxis.majorTicks[0].label1.get_rotation()
    return above, named, ax.get_xlabel(), ax.get_ylabel(), left, below, slant


def _ticks(axis: Axis) -> dict[float, Text]:
    """The labels that show, by their value."""
    low, high = sorted(axis.get_view_interval())
    slack = (high - low) * 1e-9
    pairs = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=False)
    return {at: text for at, text in pairs if low - slack <= at <= high + slack and text.get_text()}


def _space_ticks(axis: Axis) -> bool:
    """Leave out some numbers; wrap names, or else slant them. True if that needs more room."""
    ticks = _ticks(axis)
    texts, is_across = list(ticks.values()), axis is axis.axes.xaxis
    if axis.axes.name != "rectilinear" or not _crowd(texts, is_across):
        return False
    if all(_NUMERIC.fullmatch(text.get_text()) for text in texts) or len(texts) > 24:
        _thin(axis, ticks, is_across)
        return False
    if not is_across:
        return False
    room = axis.axes.bbox.width / len(texts) / axis.axes.figure.dpi * 72
    names = [text.get_text() for text in texts]
    letters = max(int(room / (0.6 * float(texts[0].get_fontsize()))), 1)
    axis.set_ticks(list(ticks), [_wrapped(name, letters) for name in names])
    if _crowd(list(_ticks(axis).values()), is_across):
        axis.set_ticks(list(ticks), names, rotation=40, ha="right", rotation_mode="anchor")
    return True


def _thin(axis: Axis, ticks: dict[float, Text], is_across: bool) -> None:
    """Keep every so many, on round values; of uneven ticks, each one that has room."""
    places, texts = list(ticks), list(ticks.values())
    step, kept = places[1] - places[0], list[Text]()
    if step and np.allclose(np.diff(places), step):
        for stride in (2, 5, 10, 20, 50, 100, len(texts)):
            round_ones = (i for i in range(stride) if round(places[0] / step + i, 6) % stride == 0)
            kept = texts[next(round_ones, 0) :: stride]
            if not _crowd(kept, is_across):
                break
    if len(kept) < 2:
        kept = []
        for text in texts:
            kept += [] if _crowd([*kept[-1:], text], is_across) else [text]
    if not isinstance(axis.get_major_formatter(), FixedFormatter):
        axis.set_major_locator(FixedLocator(list(axis.get_majorticklocs())))
    for text in texts:
        text.set_visible(text in kept)


def _crowd(texts: Sequence[Text], is_across: bool) -> bool:
    if len(texts) < 2 or texts[0].get_rotation() % 90:
        return False
    boxes = sorted(tuple(box.intervalx if is_across else box.intervaly) for box in map(_box, texts))
    gap = _pixels(texts[0], 4 if is_across else -2)
    return any(after[0] - before[1] < gap for before, after in pairwise(boxes))


def _keep_inside(text: Text, ax: Axes, figure: Figure) -> None:
    """Words that are centred on the axes may reach beyond the picture."""
    if text.get_text():
        ax.apply_aspect()
        box, edge = _box(text), _pixels(text, _EDGE)
        shift = max(edge - box.x0, 0) + min(figure.bbox.x1 - edge - box.x1, 0)
        text.set_x(text.get_position()[0] + shift / ax.bbox.width)


def _pixels(text: Any, points: float) -> float:
    return float(points * text.figure.dpi / 72)
