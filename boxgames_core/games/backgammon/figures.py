"""Figures about dice, hits and bearing off. Each draws on an `ax` and returns it.

The lesson calls `unrolled`, and draws its charts itself. The rest is for notebooks of other
authors, and those of the first release. Figures about the doubling cube are in cube_figures.py.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from boxgames_core.games.backgammon import homes
from boxgames_core.games.backgammon.drawing import plotting
from boxgames_core.games.backgammon.drawing.plotting import Amount, written
from boxgames_core.games.backgammon.homes import Home
from boxgames_core.games.backgammon.shots import ROLLS, Roll, rolls_that_hit
from boxgames_core.scene import plot
from boxgames_core.scene.axes import box, canvas, discs, polygons, title, write
from boxgames_core.scene.materials import INK
from boxgames_core.text import Text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FARTHEST = 24


def unrolled(ax: "Axes", blot: int, held: Collection[int] = ()) -> "Axes":
    """Put the board, as one row of points, under a chart of something by distance."""
    top = ax.get_ylim()[1]
    foot, places = -0.24 * top, range(FARTHEST + 1)
    points = [[(x - 0.48, foot), (x + 0.48, foot), (x, 0.1 * foot)] for x in places]
    polygons(ax, points, ["#d9bf94", "#b08355"])
    lower, upper = 0.8 * foot, 0.48 * foot
    discs(ax, [(0, lower)], 0.95, facecolor=plot.PAPER, edgecolor=INK, lw=1.5)
    walls = [(x, y) for x in held for y in (lower, upper)]
    discs(ax, [(blot, lower), *walls], 0.95, facecolor=INK, edgecolor=INK, lw=1.5)
    ax.locator_params(axis="y", integer=True, nbins=4)
    ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= top])
    ax.set(xlim=(-0.8, FARTHEST + 0.8), ylim=(foot, top), xticks=places[::3])
    ax.spines["left"].set_bounds(0, top)
    return ax


def totals(ax: "Axes", total: int = 7, language: str = "en") -> "Axes":
    """The 36 rolls with their totals, beside the same cells piled up by total."""
    canvas(ax, (-0.6, 15.2), (0.3, 7.6), anchor="N")
    chosen = [roll for roll in ROLLS if sum(roll) == total]
    plotting.grid(ax, chosen)
    for roll in ROLLS:
        write(ax, plotting.cell(roll), str(sum(roll)), color=plot.PAPER if roll in chosen else INK)
    blocks, fills = [], []
    for each, ways in Counter(map(sum, ROLLS)).items():
        x = 7.7 + (each - 2) * 0.7
        blocks += [box(x - 0.31, 1.9 + n * 0.8, x + 0.31, 2.62 + n * 0.8) for n in range(ways)]
        fills += [plot.BLUE if each == total else plot.PALE] * ways
        write(ax, (x, 1.45), str(each), size=12)
    polygons(ax, blocks, fills)
    write(ax, (11.2, 0.7), Text("dice.total").say(language))
    words = Text("dice.totals", total=total, count=len(chosen), chance=len(chosen) / 36)
    return title(ax, words, language)


def hit_chances(
    ax: "Axes",
    distance: int = 6,
    blocked: Collection[int] = (),
    hitting: Callable[[int], Collection[Roll]] | None = None,
    language: str = "en",
) -> "Axes":
    """The board unrolled into one row. Over each point stands the number of rolls that reach it."""
    hitting = hitting or partial(rolls_that_hit, blocked=blocked)
    canvas(ax, (-0.8, FARTHEST + 0.8), (-4.9, 10.7), anchor="N")
    places = range(FARTHEST + 1)
    points = [[(x - 0.48, -3), (x + 0.48, -3), (x, -0.3)] for x in places]
    polygons(ax, points, ["#d9bf94", "#b08355"])
    discs(ax, [(0, -2.5)], 0.95, facecolor=plot.PAPER, edgecolor=INK, lw=1.5)
    walls = [(x, y) for x in blocked for y in (-2.5, -1.55)]
    discs(ax, [(distance, -2.5), *walls], 0.95, facecolor=INK, edgecolor=INK, lw=1.5)
    counts = {x: len(hitting(x)) for x in places[1:]}
    bars = [box(x - 0.4, 0, x + 0.4, count * 0.55) for x, count in counts.items()]
    polygons(ax, bars, [plot.BLUE if x == distance else plot.PALE for x in counts])
    for x, count in counts.items():
        if count or x == distance:
            write(ax, (x, count * 0.55 + 0.5), str(count), size=12)
        if x == distance or (x % 2 == 0 and abs(x - distance) > 1):
            write(ax, (x, -3.55), str(x), size=12, weight="bold" if x == distance else "normal")
    write(ax, (FARTHEST / 2, -4.55), Text("dice.distance").say(language))
    rolls = hitting(distance)
    plotting.grid(ax, rolls, corner=(16.5, 1.7), scale=1.15)
    words = Text("dice.hits", distance=distance, count=len(rolls), chance=len(rolls) / 36)
    return title(ax, words, language)


def rolls_needed(
    ax: "Axes", exact: Mapping[int, Amount], simulated: Sequence[int] = (), language: str = "en"
) -> "Axes":
    """The chance of each number of rolls, perhaps beside how often it came up in some games."""
    visible = [rolls for rolls, chance in exact.items() if chance >= 0.002]
    tally, places = Counter(simulated), range(min(visible), max(visible) + 1)
    series = [(Text("dice.exact"), plot.BLUE, [float(exact.get(n, 0)) for n in places])]
    if simulated:
        name = Text("dice.simulated", games=len(simulated))
        series.append((name, plot.ORANGE, [tally[n] / len(simulated) for n in places]))
    top, width = max(max(shares) for *_, shares in series), 0.84 / len(series)
    for index, (name, colour, shares) in enumerate(series):
        middles = [n - 0.42 + (index + 0.5) * width for n in places]
        bars, half = list(zip(middles, shares, strict=True)), width * 0.47
        polygons(ax, [box(x - half, 0, x + half, share) for x, share in bars], colour)
        for x, share in bars:
            if share >= 0.005:
                words = written(share, language, ".0%")
                write(ax, (x, share + top * 0.01), words, va="bottom", size=12)
        if simulated:
            at = (places[0] - 0.6, top * (1.36 - 0.12 * index))
            plot.label(ax, f"■ {name.say(language)}", at, colour)
    ax.set(xlim=(places[0] - 0.6, places[-1] + 0.6), ylim=(0, top * (1.45 if simulated else 1.15)))
    ax.set(xticks=places, yticks=[], xlabel=Text("dice.rolls_needed").say(language))
    ax.spines["left"].set_visible(False)
    mean = float(sum(rolls * chance for rolls, chance in exact.items()))
    if not simulated:
        return title(ax, Text("dice.mean", mean=mean), language)
    seen = sum(simulated) / len(simulated)
    return title(ax, Text("dice.means", mean=mean, seen=seen), language)


def pips_against_rolls(ax: "Axes", pips: int = 8, language: str = "en") -> "Axes":
    """Every home board of up to six checkers, and the two extremes with one pip count."""
    boards: list[Home] = [home for checkers in range(1, 7) for home in homes.every(checkers)]
    alike = sorted((home for home in boards if sum(home) == pips), key=homes.mean_rolls)
    for some, colour, size in ((boards, "#c4baa9", 4), (alike, plot.BLUE, 8)):
        ax.plot([*map(sum, some)], [*map(homes.mean_rolls, some)], "o", color=colour, ms=size)
    for home, side in ((alike[-1], 1), (alike[0], -1)):
        words = Text("dice.home", points=", ".join(map(str, home))).say(language)
        arrow = {"arrowstyle": "-", "color": plot.BLUE}
        at, align = (pips, homes.mean_rolls(home)), "center" if pips < 28 else "right"
        plot.label(ax, words, at, plot.BLUE, (0, 22 * side), arrowprops=arrow, ha=align)
    ax.set(xlim=(0, 37), ylim=(0, 5.8), xticks=range(0, 37, 6), yticks=range(6))
    ax.set(xlabel=Text("dice.pips").say(language), ylabel=Text("dice.on_average").say(language))
    low, high = homes.mean_rolls(alike[0]), homes.mean_rolls(alike[-1])
    return title(ax, Text("dice.same_pips", pips=pips, low=low, high=high), language)
