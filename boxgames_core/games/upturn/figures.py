"""Figures about Upturn. Each draws on an `ax` and returns it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from boxgames_core.games.upturn.drawing.number_line import number_line as number_line
from boxgames_core.games.upturn.rules import Upturn
from boxgames_core.games.upturn.tiles import ASCENDING, DESCENDING, NUMBERS, TWINS, is_beyond
from boxgames_core.scene import plot
from boxgames_core.scene.axes import title, write
from boxgames_core.scene.materials import INK
from boxgames_core.text import Text, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROOM = "#dcebf8"
_LABEL_HEIGHT = 7  # on the scale from 1 to 99


def zigzag(ax: "Axes", position: Upturn, language: str = "en", seat: int = 0) -> "Axes":
    """The row's latest numbers, the room that is left beyond them, and one player's numbers."""
    shown, room, step = (6, 1.5, 0.11) if plot.is_narrow(ax) else (12, 1.3, 0.07)
    row = [tile for tile in position.row if isinstance(tile, int)][-shown:]
    ax.set(xlim=(-0.7, max(len(row), 6) * room + 0.6), ylim=(-5, 105), xticks=[])
    ax.set_yticks([1, 25, 50, 75, 99])
    ax.set_xlabel(Text("luck.zigzag.axis").say(language), loc="left")
    if not row:
        return title(ax, Text("luck.zigzag.dealing"), language)

    last, direction = row[-1], position.direction
    low = last if direction == ASCENDING else 0
    high = last if direction == DESCENDING else 100
    right = ax.get_xlim()[1]
    ax.fill_between([len(row) - 1, right], low, high, color=_ROOM, linewidth=0)
    ax.plot(row, color=INK)
    for place, tile in enumerate(row):
        _tile(ax, tile, (place, tile), plot.PAPER, plot.RED if tile in TWINS else INK)

    rack = [tile for tile in position.racks[seat] if isinstance(tile, int)]
    fitting = [tile for tile in rack if is_beyond(tile, last, direction)]
    for tile, column in zip(rack, _columns(rack), strict=True):
        paper, ink = (plot.BLUE, plot.PAPER) if tile in fitting else (plot.PALE, INK)
        _tile(ax, tile, (right * (0.95 - step * column), tile), paper, ink)
    plot.label(ax, Text("luck.zigzag.rack").say(language), (right, -5), plot.BLUE, (-1, -5))
    return title(ax, Text("luck.zigzag.title", count=len(fitting), last=last), language)


def _tile(ax: "Axes", tile: int, at: tuple[float, float], paper: str, ink: str) -> None:
    box = {"boxstyle": "round,pad=0.2", "facecolor": paper, "edgecolor": plot.GREY}
    write(ax, at, str(tile), color=ink, bbox=box, size=15, weight="bold")


def _columns(rack: Sequence[int]) -> list[int]:
    """Numbers that are close together stand side by side."""
    tops: dict[int, int] = {}
    columns = []
    for tile in rack:
        free = (c for c in range(len(rack)) if c not in tops or tile - tops[c] > _LABEL_HEIGHT)
        columns.append(column := next(free))
        tops[column] = tile
    return columns


def following(
    ax: "Axes", chance: Callable[[int, int], Fraction], last: int, tiles: int, language: str = "en"
) -> "Axes":
    """How `chance(last, tiles)`, that a rack can follow, falls as an ascending row climbs."""
    for size in dict.fromkeys((1, tiles)):
        colour = plot.BLUE if size == tiles else plot.GREY
        chances = [float(chance(each, size)) for each in NUMBERS]
        ax.plot(NUMBERS, chances, color=colour, linestyle="-" if size == tiles else "--")
        words = Text("luck.tiles", count=size).say(language)
        plot.label(ax, words, (2, chances[1]), colour, (1, 5), bbox=None)
    here = float(chance(last, tiles))
    ax.vlines(last, 0, here, color=plot.ORANGE, linewidth=2)
    ax.plot(last, here, "o", color=plot.ORANGE, markersize=15, clip_on=False)
    ax.set(xlim=(0, 100), ylim=(0, 1.12), yticks=[0, 0.25, 0.5, 0.75, 1])
    ax.set_xlabel(Text("luck.follow.axis").say(language))
    ax.grid(axis="y")
    plot.percent_axis(ax.yaxis, language)
    share = number(here, language, ".1%")
    if here < 1 and share == number(1.0, language, ".1%"):
        share = Text("luck.over", share=number(0.999, language, ".1%")).say(language)
    return title(ax, Text("luck.follow.title", count=tiles, last=last, share=share), language)


def closing_runs(
    ax: "Axes", chances: Mapping[int, Fraction], last: int, twin: int, language: str = "en"
) -> "Axes":
    """The chance of each number of tiles that closing lays, and its expected value."""
    mean = float(sum(laid * chance for laid, chance in chances.items()))
    bars = ax.bar(list(chances), [float(chance) for chance in chances.values()], color=plot.BLUE)
    shares = [number(float(p), language, ".0%") if p >= 0.005 else "" for p in chances.values()]
    ax.bar_label(bars, shares, padding=3)
    top = 1.15 * max(0.4, float(max(chances.values())))
    ax.plot(mean, -0.03 * top, "^", color=plot.ORANGE, markersize=15, clip_on=False)
    ax.set(ylim=(0, top), xticks=list(chances), yticks=[])
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="x", length=0, pad=18)
    ax.set_xlabel(Text("luck.twin.axis").say(language))
    finding = Text("luck.twin.title", last=last, twin=twin, mean=number(mean, language, ".2f"))
    return title(ax, finding, language)
