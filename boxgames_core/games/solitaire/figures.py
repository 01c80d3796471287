"""Figures about peg solitaire. Each draws on an `ax` and returns it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import log10
from statistics import mean
from textwrap import fill
from typing import TYPE_CHECKING, Protocol

from boxgames_core.games.solitaire import keys, tables
from boxgames_core.games.solitaire.drawing.plotting import Path, dots, little_board, tree_of
from boxgames_core.games.solitaire.rules import CENTRE, HOLES, PLACE, Jump, Solitaire
from boxgames_core.scene import plot
from boxgames_core.scene.axes import canvas, discs, lines, title, write
from boxgames_core.scene.materials import INK
from boxgames_core.scene.scene import Point
from boxgames_core.text import Text, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LOST = -3.0
"""The height of "no solution left", on an axis of powers of ten."""
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SHADES = ("#1f4e8c", "#f2b544", "#f4f0e8")


class Played(Protocol):
    """A game so far, such as a Record."""

    @property
    def positions(self) -> Sequence[Solitaire]: ...

    @property
    def moves(self) -> Sequence[Jump]: ...


def _power(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED) if exponent else "1"


@lru_cache(2048)
def _height(position: Solitaire) -> float | None:
    count = tables.solutions(position)
    return None if count is None else log10(count) if count else _LOST


def _choices(ax: "Axes", winnable: Sequence[Solitaire], heights: dict[Solitaire, float]) -> None:
    """Every jump that was open: a thin line if it kept a solution, else a cross below zero."""
    good: list[tuple[Point, Point]] = []
    traps: list[Point] = []
    for x, position in enumerate(winnable):
        ends = [heights[position.play(jump)] for jump in position.legal_moves()]
        good += [((x, heights[position]), (x + 1, y)) for y in ends if y != _LOST]
        traps += [(x + 1, _LOST - 1 - 0.65 * n) for n in range(ends.count(_LOST))]
    lines(ax, good, "#9dbfe2", 1)
    dots(ax, [end for _, end in good], "o", 3.5, "#6fa0d4")
    dots(ax, traps, "x", 5, plot.RED)
    ax.set_ylim(bottom=min([_LOST - 3, *(y - 0.8 for _, y in traps)]))


def _heights(positions: Sequence[Solitaire]) -> tuple[dict[Solitaire, float], dict[int, str]]:
    """How high to draw the positions and their alternatives, and the ticks for those heights."""
    others = (p.play(j) for p in positions if _height(p) != _LOST for j in p.legal_moves())
    heights = {position: _height(position) for position in (*positions, *others)}
    known = {position: y for position, y in heights.items() if y is not None}
    if len(known) < len(heights):  # a big puzzle whose solutions are not counted
        return {position: y if y == _LOST else 6 for position, y in heights.items()}, {6: "> 0"}
    return known, {y: _power(y) for y in range(0, int(max(3, *known.values())) + 4, 3)}


def _verdict(record: Played, alive: int) -> Text:
    if not alive:
        return Text("sol.figure.path.hopeless")
    if alive <= len(record.moves):
        later = len(record.moves) - alive
        key = "sol.figure.path.lost" if later else "sol.figure.path.just_lost"
        return Text(key, number=alive, jump=str(record.moves[alive - 1]), count=later)
    if record.positions[-1].outcome():
        return Text("sol.figure.path.won" if record.moves else "sol.figure.path.solved")
    count = tables.solutions(record.positions[-1])
    return Text("sol.figure.path.alive", count=count) if count else Text("sol.remark.winnable")


def game_path(ax: "Axes", record: Played, language: str = "en") -> "Axes":
    """A game as a path through the solutions left, with the jump that lost it."""
    positions = record.positions
    heights, ticks = _heights(positions)
    ys = [heights[position] for position in positions]
    alive = sum(y != _LOST for y in ys)

    ax.plot(range(alive), ys[:alive], "o-", color=plot.BLUE, markersize=6, zorder=5)
    ax.plot(range(alive, len(ys)), ys[alive:], "o-", color=plot.GREY, markersize=6)
    ax.set_yticks([_LOST, *ticks], ["0", *ticks.values()])
    _choices(ax, positions[:alive], heights)
    ax.set_xlim(-0.6, max(len(positions[0].pegs), 6) - 0.4)
    ax.set_ylim(top=max(ticks) + 0.5)
    ax.locator_params("x", integer=True)
    ax.set_xlabel(Text("sol.figure.jumps.traps").say(language))
    ax.set_ylabel(Text("sol.figure.solutions").say(language))

    if 0 < alive < len(ys):
        ax.plot([alive - 1, alive], ys[alive - 1 : alive + 1], color=plot.ORANGE, lw=5, zorder=4)
        fatal = record.moves[alive - 1]
        board = little_board(ax, (0.72, 0.56, 0.28, 0.44), positions[alive - 1], fatal)
        caption = Text("sol.figure.fatal", number=alive).say(language)
        plot.label(board, caption, (0, 3.6), plot.ORANGE, (0, -1), size=12)
    if len(ys) - alive > 7 and positions[-1].outcome():
        stuck = Text("sol.figure.stuck").say(language)
        plot.label(ax, stuck, (len(ys) - 1, _LOST), plot.GREY, (-1, 7), size=12)
    if not record.moves and not positions[0].outcome():
        invitation = Text("sol.figure.path.empty").say(language)
        words = fill(invitation, 26) if plot.is_narrow(ax) else invitation
        ax.text(0.5, 0.5, words, color=plot.GREY, ha="center", transform=ax.transAxes)
    return title(ax, _verdict(record, alive), language)


def lost_and_stuck(ax: "Axes", games: Sequence[tuple[int, int]], language: str = "en") -> "Axes":
    """When random games were lost and when they got stuck, as bars. The dots are exact."""
    census = tables.census()
    exact = (
        [0, *(before - after for before, after in pairwise(census.random_winnable))],
        census.random_stuck,
    )
    lost, stuck = zip(*games, strict=True)
    tallest = 0.3
    for seen, chances, colour, name in (
        (lost, exact[0], plot.ORANGE, Text("sol.figure.lost")),
        (stuck, exact[1], plot.GREY, Text("sol.figure.stuck")),
    ):
        shares = {jumps: count / len(games) for jumps, count in Counter(seen).items()}
        ax.vlines(list(shares), 0, list(shares.values()), colour, lw=10, alpha=0.85)
        marker = "o" if colour == plot.ORANGE else "D"
        dots(ax, [(x, p) for x, p in enumerate(chances) if p > 0.002], marker, 5, INK)
        peak = max(range(len(chances)), key=chances.__getitem__)
        side = 34 if colour == plot.ORANGE else -34
        plot.label(ax, name.say(language), (peak, chances[peak] * 0.95), colour, (side, 0))
        tallest = max(tallest, *shares.values())
    ax.text(0.02, 0.97, Text("sol.figure.exact").say(language), transform=ax.transAxes, va="top")
    ax.set(xlim=(0, 31.5), ylim=(0, tallest * 1.05), xlabel=Text("sol.figure.jumps").say(language))
    ax.set_ylabel(Text("sol.figure.share").say(language))
    plot.percent_axis(ax.yaxis, language)
    means = {"lost": float(mean(lost)), "stuck": float(mean(stuck))}
    return title(ax, Text("sol.figure.random", count=len(games), **means), language)


def _is_whole(paths: Sequence[Path]) -> bool:
    """A search that was not cut short has a node for every jump, and the root."""
    return len(paths) == 1 + sum(len(path[-1].legal_moves()) for path in paths)


def _what_happens(paths: Sequence[Path], step: int) -> Text:
    path = paths[step - 1]
    pegs = path[-1].pegs
    if step == len(paths) and _is_whole(paths):
        wins = sum(each[-1].pegs == {CENTRE} for each in paths)
        return Text("sol.figure.step.done", step=step, count=wins)
    if pegs == {CENTRE}:
        return Text("sol.figure.step.won", step=step)
    if step == len(paths):
        return Text("sol.figure.step.cut", step=step)
    if (back := len(path) + 1 - len(paths[step])) > 0:
        return Text("sol.figure.step.back", step=step, count=back)
    return Text("sol.figure.step.on", step=step, count=len(path[-1].legal_moves()))


def search_tree(ax: "Axes", paths: Sequence[Path], step: int, language: str = "en") -> "Axes":
    """A depth-first search after so many steps, with the board that it is looking at."""
    step = min(max(step, 1), len(paths))
    tree, path = tree_of(tuple(paths[:step])), paths[step - 1]
    tree.draw(ax, paths[:step])
    xs, ys = zip(*(tree.place[path[: n + 1]] for n in range(len(path))), strict=True)
    ax.plot(xs, ys, "o-", color=plot.ORANGE, lw=3.5, markersize=7, zorder=3)
    ax.plot(xs[-1], ys[-1], "o", markersize=19, mfc="none", mec=INK, mew=2, clip_on=False)
    side = 0.33 if plot.is_narrow(ax) else 0.24
    ax.set_xlim(right=1.02 * max(tree.width, 8) / (1 - side))
    board = little_board(ax, (1 - side, 0.52, side, 0.48), path[-1])
    legend = {
        f"○ {Text('sol.figure.here').say(language)}": INK,
        f"× {Text('sol.figure.dead_end').say(language)}": plot.RED,
        f"★ {Text('sol.figure.win').say(language)}": plot.GREEN,
    }
    for row, (words, colour) in enumerate(legend.items()):
        at = (-3.3, 5 + 1.6 * row)
        plot.label(board, words, at, colour, (1, 0), annotation_clip=False, size=13)
    ax.set_ylabel(Text("sol.figure.pegs").say(language))
    return title(ax, _what_happens(paths, step), language)


def pruned_tree(
    ax: "Axes", paths: Sequence[Path], kept: Sequence[Path], language: str = "en"
) -> "Axes":
    """The part of a search tree that a cleverer search still visits."""
    tree = tree_of(tuple(paths))
    tree.draw(ax, kept)
    ax.set_ylabel(Text("sol.figure.pegs").say(language))
    finding = Text(
        "sol.figure.kept", count=len(kept), all=len(paths), saved=1 - len(kept) / len(paths)
    )
    whole = Text("sol.figure.whole" if _is_whole(paths) else "sol.figure.part", count=len(paths))
    return title(ax, finding if len(kept) < len(paths) else whole, language)


def whole_space(ax: "Axes", jumps: int = 16, language: str = "en") -> "Axes":
    """The whole game, level by level: sequences, positions, and the winnable part."""
    census = tables.census()
    for counts, colour, shade, key, at in (
        (census.sequences, plot.GREY, "#efebe4", "sol.figure.sequences", (24, 14)),
        (census.positions, plot.ORANGE, "#f9dca8", "sol.figure.positions", (23, 7.6)),
        (census.winnable, plot.BLUE, "#c5dbf1", "sol.figure.winnable", (16, 2.2)),
    ):
        heights = list(map(log10, counts))
        ax.fill_between(range(len(counts)), heights, color=shade)
        ax.plot(heights, color=colour)
        ax.plot(jumps, heights[jumps], "o", color=colour, mec="white", zorder=5, clip_on=False)
        plot.label(ax, Text(key).say(language), at, colour, (0, 0), bbox=None)
        row = {plot.GREY: 0, plot.ORANGE: 1, plot.BLUE: 2}[colour]
        words = f"{Text(key).say(language)}: {number(counts[jumps], language, ',')}"
        plot.label(ax, words, (0.3, 20.6 - 1.5 * row), colour, (1, 0), size=12, fontweight="normal")
    ax.axvline(jumps, color=INK, lw=1, ls=":", zorder=1.5)
    ax.set_yticks(range(0, 22, 3), [_power(exponent) for exponent in range(0, 22, 3)])
    ax.set(xlim=(0, 31), ylim=(0, 21.5), xlabel=Text("sol.figure.jumps").say(language))
    ax.set_ylabel(Text("sol.figure.number").say(language))
    share = census.winnable[jumps] / census.positions[jumps]
    return title(ax, Text("sol.figure.space", count=jumps, share=share), language)


def _coloured_board(
    ax: "Axes", way: int, pegs: frozenset[str], ringed: Sequence[str], stacked: bool = False
) -> None:
    right, down = (0, 7.6 * way) if stacked else (8.4 * way, 0)
    place = {hole: (x + right, y + down) for hole, (x, y) in PLACE.items()}
    fills = [_SHADES[keys.colours(hole)[way]] for hole in HOLES]
    discs(ax, [place[hole] for hole in HOLES], 0.92, facecolors=fills, edgecolors=plot.GREY, lw=0.6)
    discs(ax, [place[h] for h in sorted(pegs)], 0.44, facecolor=INK, edgecolor="white", lw=1.5)
    discs(ax, [place[hole] for hole in ringed], 1.12, facecolor="none", edgecolor=plot.RED, lw=3.5)
    for hole in ringed:
        write(ax, place[hole], hole, size=12, color="white", weight="bold")
    canvas(ax, (-3.8, 12.2), (3.7, -3.7))


def colourings(ax: "Axes", position: Solitaire, language: str = "en") -> "Axes":
    """The two ways to colour the diagonals, and how many pegs stand on each colour."""
    stacked = plot.is_narrow(ax)
    for way in (0, 1):
        _coloured_board(ax, way, position.pegs, (), stacked)
        counts = Counter(keys.colours(peg)[way] for peg in position.pegs)
        for colour, shade in enumerate(_SHADES):
            count, apart = counts[colour], 2.65 * (colour - 1)
            x, y = (6.4, 7.6 * way + 0.85 * apart - 0.4) if stacked else (8.4 * way + apart, 4.5)
            discs(ax, [(x - 0.5, y)], 0.7, facecolor=shade, edgecolor=plot.GREY, lw=0.6)
            ax.text(x, y + 0.05, str(count), size=17, weight="bold", va="center")
            parity = Text("sol.figure.odd" if count % 2 else "sol.figure.even")
            write(ax, (x, y + 0.9), parity.say(language), size=13)
    canvas(ax, (-3.8, 8.6 if stacked else 12.2), (11.3 if stacked else 5.8, -3.7))
    same = keys.class_of(keys.code_of(position.pegs)) == keys.WINNING_CLASS
    return title(ax, Text("sol.figure.colours" if same else "sol.figure.colours.other"), language)


def last_holes(ax: "Axes", language: str = "en") -> "Axes":
    """The holes that have the centre's colour in both colourings."""
    holes = [hole for hole in HOLES if keys.colours(hole) == keys.colours(CENTRE)]
    for way in (0, 1):
        _coloured_board(ax, way, frozenset(), holes)
    return title(ax, Text("sol.figure.last_holes", count=len(holes)), language)


def blank_colourings(ax: "Axes", language: str = "en") -> "Axes":
    """Both colourings without pegs, to work on by hand."""
    for way in (0, 1):
        _coloured_board(ax, way, frozenset(), ())
    return title(ax, Text("sol.figure.diagonals"), language)
