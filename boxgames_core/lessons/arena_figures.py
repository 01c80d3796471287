"""Figures about telling luck from skill, for any game. Each draws on an `ax` and returns it."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import sqrt
from typing import TYPE_CHECKING, TypeAlias

from boxgames_core.scene import plot
from boxgames_core.scene.materials import INK
from boxgames_core.text import Text, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Estimate: TypeAlias = tuple[float, float, float]
"""A measured share, and the low and the high end of its interval."""

_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_BAND = "#e9e4db"
_HALF_A_LETTER = 0.009  # of the axes' width


def luck_funnel(
    ax: "Axes", results: Mapping[str, Sequence[bool]], games: int, language: str = "en"
) -> "Axes":
    """Each player's share of wins so far, over the range 1/2 ± 1/√n of two equal players."""
    counts = range(1, games + 1)
    low, high = ([0.5 + side / sqrt(n) for n in counts] for side in (-1, 1))
    ax.fill_between(counts, low, high, color=_BAND, linewidth=0)
    ax.hlines(0.5, 0, games, color=plot.GREY, linewidth=1)
    shares = {
        name: [wins / n for n, wins in enumerate(accumulate(map(int, won[:games])), start=1)]
        for name, won in results.items()
    }
    heights = _apart([line[-1] for line in shares.values()], 0.14)
    for (name, line), height, colour in zip(shares.items(), heights, plot.COLOURS, strict=False):
        ax.plot(counts, line, color=colour, linewidth=2.5)
        plot.label(ax, f"{name}\n{number(line[-1], language, '.0%')}", (games, height), colour)
    words = Text("luck.funnel.band").say(language)
    ax.text(0.99, 0.02, words, transform=ax.transAxes, ha="right", color=plot.GREY)
    ax.set(xlim=(0, games * 1.24), ylim=(0, 1), yticks=_QUARTERS)
    ax.set_xticks([tick for tick in ax.get_xticks() if tick <= games and tick % 1 == 0])
    ax.set_xlabel(Text("luck.games").say(language))
    ax.set_ylabel(Text("luck.funnel.axis").say(language))
    plot.percent_axis(ax.yaxis, language)
    outside = sum(abs(line[-1] - 0.5) > 1 / sqrt(games) + 1e-9 for line in shares.values())
    title = Text("luck.funnel.outside", count=outside, games=games)
    ax.set_title((title if outside else Text("luck.funnel.inside", games=games)).say(language))
    return ax


def _apart(heights: Sequence[float], gap: float) -> list[float]:
    """Heights for labels, in the same order and at least `gap` apart."""
    moved, floor = list(heights), gap
    for index in sorted(range(len(heights)), key=heights.__getitem__):
        moved[index] = max(heights[index], floor)
        floor = moved[index] + gap
    excess = max(0.0, floor - gap / 2 - 1)
    return [height - excess for height in moved]


def telling_apart(
    ax: "Axes", equal: Sequence[float], better: Sequence[float], needed: int, language: str = "en"
) -> "Axes":
    """The chances of 0, 1, 2 ... wins for two players. `needed` wins count as a sign of skill."""
    games = len(equal) - 1
    edges = [(wins - 0.5) / games for wins in range(games + 2)]
    top = max(*equal, *better)
    if needed <= games:
        ax.stairs(better[needed:], edges[needed:], fill=True, color=plot.BLUE, alpha=0.3)
    for chances, colour, key, side in (
        (equal, plot.GREY, "luck.apart.equal", -1),
        (better, plot.BLUE, "luck.apart.better", 1),
    ):
        ax.stairs(chances, edges, color=colour, linewidth=2.5)
        peak = max(range(games + 1), key=chances.__getitem__)
        at = (peak / games, chances[peak])
        plot.label(ax, Text(key).say(language), at, colour, (8 * side, 4))
    ax.vlines(edges[needed], 0, 1.2 * top, color=plot.ORANGE, linestyle="--")
    words = Text("luck.apart.needed", wins=needed).say(language)
    plot.label(ax, words, (edges[needed], 1.2 * top), plot.ORANGE, (0, 2))
    ax.set(xlim=(0.1, 1.05), ylim=(0, 1.35 * top), xticks=_QUARTERS[1:], yticks=[])
    ax.set_xlabel(Text("luck.funnel.axis").say(language))
    ax.set_ylabel(Text("luck.apart.axis").say(language))
    plot.percent_axis(ax.xaxis, language)
    found = sum(better[needed:])
    share = number(min(found, 0.99), language, ".0%")
    share = Text("luck.over", share=share).say(language) if found > 0.99 else share
    ax.set_title(Text("luck.apart.title", games=games, share=share).say(language))
    return ax


def standings(
    ax: "Axes", rows: Mapping[str, Estimate], axis: str, language: str = "en", title: str = ""
) -> "Axes":
    """Shares with their intervals. The usual title says whether the best is clearly ahead."""
    for place, (name, (share, low, high)) in enumerate(rows.items()):
        ax.hlines(place, low, high, color=plot.BLUE, linewidth=9, alpha=0.4)
        ax.plot(share, place, "o", color=plot.BLUE, markersize=11, clip_on=False)
        words = f"{name}: {number(share, language, '.0%')}"
        half = len(words) * _HALF_A_LETTER
        plot.label(ax, words, (min(max(share, half), 1 - half), place), INK, (0, 9))
    ax.set(xlim=(0, 1), ylim=(max(len(rows), 2) - 0.6, -0.8), xticks=_QUARTERS, yticks=[])
    ax.set_xlabel(axis)
    ax.spines["left"].set_visible(False)
    ax.grid(axis="x")
    plot.percent_axis(ax.xaxis, language)
    ax.set_title(title or _finding(rows).say(language))
    return ax


def _finding(rows: Mapping[str, Estimate]) -> Text:
    if not rows:
        return Text("luck.standings.empty")
    (name, (_, low, high)), *others = sorted(rows.items(), key=lambda row: -row[1][0])
    if not others:
        return Text("luck.standings.alone", low=low, high=high)
    if all(low > other_high for _, (_, _, other_high) in others):
        return Text("luck.standings.clear", name=name)
    return Text("luck.standings.unclear")


def coverage(ax: "Axes", runs: Sequence[Estimate], truth: float, language: str = "en") -> "Axes":
    """The intervals of many runs of one experiment, and which of them miss the true value."""
    missed = 0
    for is_hit, colour, marker in ((True, plot.BLUE, "o"), (False, plot.ORANGE, "X")):
        chosen = [
            (i, *run) for i, run in enumerate(runs, 1) if (run[1] <= truth <= run[2]) == is_hit
        ]
        if chosen:
            places, shares, lows, highs = zip(*chosen, strict=True)
            ax.vlines(places, lows, highs, color=colour, linewidth=2.5 if is_hit else 4)
            ax.plot(places, shares, marker, color=colour, markersize=6 if is_hit else 11)
        missed = len(chosen)
    ax.axhline(truth, color=INK, linewidth=1.5)
    words = Text("luck.coverage.truth", share=truth).say(language)
    plot.label(ax, words, (len(runs) + 0.5, truth), INK, (4, 3))
    ax.set(xlim=(0, len(runs) * 1.2), ylim=(0.25, 1), yticks=_QUARTERS[1:])
    ax.set_xticks([1, len(runs) // 2, len(runs)])
    ax.set_xlabel(Text("luck.coverage.axis").say(language))
    plot.percent_axis(ax.yaxis, language)
    title = Text("luck.coverage.title", hits=len(runs) - missed, runs=len(runs))
    ax.set_title(title.say(language))
    return ax
