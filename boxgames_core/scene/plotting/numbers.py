"""Gives the numbers in a figure a language's own marks."""

import re
from math import isclose
from typing import Any

from matplotlib import ticker
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text

from boxgames_core.text import number

_ENGLISH = (ticker.PercentFormatter, ticker.StrMethodFormatter, ticker.FormatStrFormatter)
_NUMBER = re.compile(r"[-+−]?\d+(\.\d+)?%?")
_LAST_ZERO = re.compile(r"(?:([.,]\d+)|[.,])0(?=\s?%)")
_PERHAPS_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}\.\d{3}")


def localise(figure: Figure, language: str) -> None:
    """Ticks, and labels that are one number. Doing it twice changes nothing."""
    for ax in figure.axes:
        _write_ticks(ax.xaxis, language)
        _write_ticks(ax.yaxis, language)
        for text in ax.texts:
            if _is_english_number(text):
                text.set_text(_translated(text.get_text(), language))


class _Translated(ticker.Formatter):
    def __init__(self, english: ticker.Formatter, language: str) -> None:
        self._english, self._language = english, language

    def __call__(self, value: float, place: int | None = None) -> str:
        return _translated(self._english(value, place), self._language)

    def format_ticks(self, values: list[float]) -> list[str]:
        """Left to itself, matplotlib writes 40.0%, 50.0%."""
        ticks = super().format_ticks(values)
        if getattr(self._english, "decimals", 0) is None:
            while ticks and all(_LAST_ZERO.search(tick) for tick in ticks):
                ticks = [_LAST_ZERO.sub(lambda zero: zero[1] or "", tick) for tick in ticks]
        return ticks


def _write_ticks(axis: Axis, language: str) -> None:
    def written(value: float, _: object) -> str:
        value = float(f"{value:.12g}") if abs(value) > 1e-14 else 0.0
        is_whole = value.is_integer() and abs(value) < 1e15
        return number(int(value) if is_whole else value, language).replace("-", "−")

    formatter = axis.get_major_formatter()
    if type(formatter) is ticker.ScalarFormatter:
        axis.set_major_formatter(written)
    elif isinstance(formatter, _ENGLISH):
        axis.set_major_formatter(_Translated(formatter, language))


def _is_english_number(text: Text) -> bool:
    """`1.125` may be German already, unless it stands at that value, as a bar's label does."""
    words = text.get_text()
    if not _PERHAPS_THOUSANDS.fullmatch(words):
        return bool(_NUMBER.fullmatch(words))
    value = float(words.replace("−", "-"))
    place: Any = getattr(text, "xy", None) or text.get_position()
    return any(isinstance(at, float) and isclose(at, value, abs_tol=1e-3) for at in place)


def _translated(words: str, language: str) -> str:
    thousands, decimal = re.findall(r"\D+", number(1000.5, language, ",.1f"))
    marks = {".": decimal, ",": thousands, "%": number(0, language, ".0%")[1:], "-": "−"}
    return re.sub(r"(?<=\d)([.,](?=\d)|%)|^-(?=\d)", lambda mark: marks[mark[0]], words)
