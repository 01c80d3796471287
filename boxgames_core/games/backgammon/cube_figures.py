"""Figures about expected value and the doubling cube. Each draws on an `ax` and returns it.

The lesson calls `ladder`, and draws its charts itself. The rest is for notebooks of other authors,
and those of the first release.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from boxgames_core.games.backgammon.drawing import plotting
from boxgames_core.games.backgammon.drawing.plotting import Amount, written
from boxgames_core.games.backgammon.shots import ROLLS, Roll
from boxgames_core.scene import plot
from boxgames_core.scene.axes import box, canvas, polygons, title, write
from boxgames_core.scene.materials import INK
from boxgames_core.text import Text, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_POINTS_ON_A_LINE = 250


def payoffs(ax: "Axes", winning: Collection[Roll], language: str = "en") -> "Axes":
    """What each of the 36 rolls pays after a take, and the sum beside that of 36 drops."""
    canvas(ax, (-0.6, 15.2), (0.3, 7.6), anchor="N")
    plotting.grid(ax, winning)
    for roll in ROLLS:
        words, colour = ("+2", plot.PAPER) if roll in winning else ("−2", INK)
        write(ax, plotting.cell(roll), words, color=colour, size=13)
    wins, losses = len(winning), 36 - len(winning)
    taken = 2 * wins - 2 * losses
    take = f"{wins} · (+2) + {losses} · (−2) = {written(taken, language, '+.0f')}"
    accounts = (
        (Text("stakes.take_36"), take, taken, plot.BLUE, 6.9),
        (Text("stakes.drop_36"), "36 · (−1) = −36", -36, plot.ORANGE, 3.2),
    )
    for name, sum_, total, colour, y in accounts:
        plot.label(ax, name.say(language), (7.3, y), colour, (1, 0), size=15)
        write(ax, (7.3, y - 0.9), sum_, ha="left", size=15)
        mean = Text("stakes.a_game", points=written(total / 36, language, "+.2f"))
        write(ax, (7.3, y - 1.8), mean.say(language), ha="left", size=15, weight="bold")
    verdicts = (Text("stakes.grid.equal"), Text("stakes.grid.take"), Text("stakes.grid.drop"))
    finding = verdicts[(taken > -36) - (taken < -36)]
    return title(ax, Text("stakes.grid", wins=wins, finding=finding), language)


def running_averages(
    ax: "Axes", runs: Sequence[Sequence[int]], games: int, expected: Amount, language: str = "en"
) -> "Axes":
    """Each run's average after 1, 2, ... games, closing in on the expected value."""
    played = [*range(1, games, -(-games // _MOST_POINTS_ON_A_LINE)), games]
    ends = []
    for run in runs:
        sums = list(accumulate(run[:games]))
        ax.plot(played, [sums[n - 1] / n for n in played], color=plot.BLUE, lw=1.6, alpha=0.6)
        ends.append(sums[-1] / games)
    mean = Text("stakes.expected", points=written(expected, language))
    for level, words, colour, side in (
        (float(expected), mean, INK, 1),
        (-1, Text("stakes.always_drop"), plot.ORANGE, -1),
    ):
        ax.plot([0, games], [level, level], "--", color=colour, lw=2.5)
        plot.label(ax, words.say(language), (games, level), colour, (6, side))
    _quick_axes(ax, games, language)
    low, high = (written(end, language, "+.2f") for end in (min(ends), max(ends)))
    return title(ax, Text("stakes.averages", games=games, low=low, high=high), language)


def _quick_axes(ax: "Axes", games: int, language: str) -> None:
    """A whole class moves this slider at once, and matplotlib's own ticks are slow to make."""
    ax.set_axis_off()
    ax.set(xlim=(-0.15 * games, 1.42 * games), ylim=(-2.65, 2.2))
    ax.plot([0, 0, games], [2.1, -2.1, -2.1], color=plot.GREY, lw=1)
    for points in range(-2, 3):
        write(ax, (-0.012 * games, points), written(points, language, "+.0f"), ha="right")
    write(ax, (-0.13 * games, 0), Text("stakes.average").say(language), rotation=90)
    write(ax, (0, -2.4), "0")
    write(ax, (games / 2, -2.4), Text("stakes.games").say(language))
    write(ax, (games, -2.4), number(games, language))


def ladder(ax: "Axes", doubles: int = 0, language: str = "en") -> "Axes":
    """The cube's faces in order, each under a bar as tall as the stake that it stands for."""
    narrow = plot.is_narrow(ax)
    top = 9.8 if narrow else 5.4
    canvas(ax, (-1.2, 15.8), (-2.7, top), anchor="N")
    for step in range(7):
        x, stake, now = 0.4 + step * 2.3, 2**step, step == doubles
        fill = plot.BLUE if now else plot.PALE
        polygons(ax, [box(x - 0.7, 0, x + 0.7, stake / 14)], fill)
        write(ax, (x, stake / 14 + 0.4), str(stake), weight="bold" if now else "normal")
        face = box(x - 0.7, -1.7, x + 0.7, -0.3)
        polygons(ax, [face], plot.BLUE if now else plot.PAPER, INK)
        shown, colour = str(stake if step else 64), plot.PAPER if now else INK
        write(ax, (x, -1.03), shown, size=13 if narrow else 20, weight="bold", color=colour)
        if step and not narrow:
            write(ax, (x - 1.15, -1), "→", color=plot.GREY)
    write(ax, (7.3, -2.35), Text("stakes.faces").say(language), size=12 if narrow else 14)
    stake = 2**doubles
    holder = Text("stakes.ladder.you") if doubles % 2 else Text("stakes.ladder.other")
    words = Text("stakes.ladder.offer", stake=stake, old=stake // 2, holder=holder)
    remark = words if doubles else Text("stakes.ladder.start")
    ax.text(-0.3, top - 0.5, remark.say(language), va="top", size=13 if narrow else 14)
    return title(ax, Text("stakes.ladder", face=stake if doubles else 64, stake=stake), language)


def take_or_drop(
    ax: "Axes", chance: Amount | None = None, cash_point: Amount = 1, language: str = "en"
) -> "Axes":
    """Expected points against the taker's chance, who wins on reaching `cash_point`."""
    cash = float(cash_point)
    even = cash / 4
    ax.axvspan(even, 1, color=plot.BLUE, alpha=0.07, lw=0)
    ax.plot([0, 1], [0, 0], color=plot.PALE, lw=1)
    if cash < 1:
        ax.plot([0, 1], [-2, 2], ":", color=plot.GREY, lw=2)
        plot.label(ax, Text("stakes.dead").say(language), (0.6, 0.4), plot.GREY, (6, -6))
    ax.plot([0, cash, 1], [-2, 2, 2], color=plot.BLUE)
    ax.plot([0, 1], [-1, -1], "--", color=plot.ORANGE)
    ax.plot([even, even], [-2.2, -1], ":", color=INK, lw=1.5)
    plot.label(ax, Text("stakes.take").say(language), (0.85 * cash, 1.4), plot.BLUE, (-8, 4))
    plot.label(ax, Text("stakes.drop").say(language), (0.9, -1), plot.ORANGE, (0, -8))
    if chance is not None:
        at = (float(chance), min(4 * float(chance) / cash - 2, 2))
        ax.plot(*at, "o", color=INK, ms=12, clip_on=False)
        side = (-8, 8) if 0.12 < at[0] < 0.7 else (0, -16) if at[0] >= 0.7 else (14, -1)
        plot.label(ax, written(at[1], language, "+.2f"), at, INK, side)
    ax.set(
        xlim=(0, 1.04), ylim=(-2.2, 2.2), xticks=(0, even, 0.5, 1 - even, 1), yticks=range(-2, 3)
    )
    ax.set(xlabel=Text("stakes.chance").say(language), ylabel=Text("stakes.points").say(language))
    plot.percent_axis(ax.xaxis, language)
    return title(ax, Text("stakes.lines", games=round(1 / even, 1)), language)


def _bars(ax: "Axes", values: Mapping[str, Amount], chosen: int | None, language: str) -> None:
    """One bar for each value, with its name above it."""
    low, high = min(0, *map(float, values.values())), max(0, *map(float, values.values()))
    for row, (name, value) in enumerate(values.items()):
        stands_out = chosen in (None, row)
        ax.barh(-row, float(value), 0.42, color=plot.BLUE if stands_out else plot.PALE)
        words = f"{name}: {written(value, language, '+.3f')}"
        write(ax, (low, 0.42 - row), words, ha="left", weight="bold" if chosen == row else "normal")
        ax.plot([0, 0], [-row - 0.26, 0.26 - row], color=INK, lw=1.5)
    ax.set(xlim=(low - 0.02, high + 0.02), ylim=(0.6 - len(values), 0.7))
    ax.set_axis_off()


def decision(
    ax: "Axes", chance: Amount, wait: Amount, taken: Amount, language: str = "en"
) -> "Axes":
    """What not doubling, a take and a drop are each worth to the player who may double."""
    gain, excess = round(min(float(taken), 1) - float(wait), 9), round(float(taken) - 1, 9)
    if gain <= 0:
        chosen, finding = 0, Text("stakes.do.wait") if gain else Text("stakes.do.same")
    elif excess > 0:
        chosen, finding = 2, Text("stakes.do.drop")
    else:
        chosen, finding = 1, Text("stakes.do.take") if excess else Text("stakes.do.either")
    names = (Text("stakes.wait"), Text("stakes.taken"), Text("stakes.dropped"))
    values = {name.say(language): v for name, v in zip(names, (wait, taken, 1), strict=True)}
    _bars(ax, values, chosen, language)
    return title(ax, Text("stakes.decision", chance=float(chance), finding=finding), language)


def windows(
    ax: "Axes",
    wait: Sequence[float],
    take: Sequence[float],
    drop: Sequence[float],
    language: str = "en",
) -> "Axes":
    """The winning chances of many positions, sorted by what the players should do in them."""
    names = (Text("stakes.wait"), Text("stakes.taken"), Text("stakes.dropped"))
    colours = (plot.GREY, plot.BLUE, plot.ORANGE)
    for row, chances in enumerate((wait, take, drop)):
        marks = sorted({round(chance, 3) for chance in chances})
        ax.vlines(marks, -row - 0.2, -row + 0.2, color=colours[row], lw=1.5)
        at = ((0.41, 0.62, 1)[row], 0.22 - row)
        plot.label(ax, names[row].say(language), at, colours[row], ((1, 0, -1)[row], 3))
    for edge in (0.5, 0.75):
        ax.axvline(edge, color=INK, lw=1, ls=":", zorder=0)
    ax.set(xlim=(0.4, 1.02), ylim=(-2.4, 0.65), xticks=(0.5, 0.75, 1), yticks=[])
    ax.set_xlabel(Text("stakes.white_chance").say(language))
    ax.spines["left"].set_visible(False)
    plot.percent_axis(ax.xaxis, language)
    return title(ax, Text("stakes.windows", low=min(take), high=max(take)), language)


def ownership(
    ax: "Axes", mine: Amount, centred: Amount, theirs: Amount, language: str = "en"
) -> "Axes":
    """One position's value for White, with the cube in each of its three places."""
    names = (Text("stakes.owner.white"), Text("stakes.owner.nobody"), Text("stakes.owner.black"))
    values = zip(names, (mine, centred, theirs), strict=True)
    _bars(ax, {name.say(language): value for name, value in values}, None, language)
    return title(ax, Text("stakes.ownership", worth=float(mine - theirs)), language)


def walks(
    ax: "Axes", paths: Sequence[Sequence[int]], goal: int, shown: int = 12, language: str = "en"
) -> "Axes":
    """Winning chances in percent that drift until they reach 0 or the goal."""
    for path in sorted(paths[:shown], key=lambda path: path[-1]):
        colour = plot.BLUE if path[-1] else "#b5ac9f"
        chances = [percent / 100 for percent in path]
        ax.plot(chances, "-o", color=colour, lw=1.8, markevery=[-1], clip_on=False)
    ax.axhline(goal / 100, color=INK, ls="--", lw=1.5)
    plot.label(ax, Text("stakes.cash").say(language), (0, goal / 100), INK, (6, 6))
    ax.set(xlim=(0, None), ylim=(0, 1), xticks=[], yticks=[0, paths[0][0] / 100, goal / 100, 1])
    ax.set(xlabel=Text("stakes.time").say(language), ylabel=Text("stakes.chance").say(language))
    plot.percent_axis(ax.yaxis, language)
    share = sum(path[-1] >= goal for path in paths) / len(paths)
    words = Text("stakes.walks", share=share, games=len(paths), exact=paths[0][0] / goal)
    return title(ax, words, language)


def spread(ax: "Axes", results: Mapping[int, Amount], language: str = "en") -> "Axes":
    """The chance of winning and of losing each stake. The rare ones from 8 up share a bar."""
    points = (-8, -4, -2, -1, 1, 2, 4, 8)
    shares = [
        float(sum(chance for result, chance in results.items() if max(-8, min(result, 8)) == each))
        for each in points
    ]
    fills = [plot.BLUE if each > 0 else plot.ORANGE for each in points]
    ax.bar(range(len(points)), shares, color=fills)
    for x, share in enumerate(shares):
        if share:
            words = written(max(share, 0.001), language, ".1%")
            write(ax, (x, share + 0.008), "<" * (share < 0.001) + words, va="bottom", size=12)
    ax.set_xticks(range(len(points)), ["≤ −8", "−4", "−2", "−1", "+1", "+2", "+4", "≥ +8"])
    ax.set(ylim=(0, max(shares) * 1.12), yticks=[])
    ax.set_xlabel(Text("stakes.result").say(language))
    ax.spines["left"].set_visible(False)
    wins = float(sum(chance for each, chance in results.items() if each > 0))
    mean = round(float(sum(each * chance for each, chance in results.items())), 9)
    finding = Text("stakes.spread", wins=wins, points=written(mean, language, "+.2f"))
    return title(ax, finding, language)
