"""The transition graph of a small Markov chain, laid out from left to right."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, TypeAlias

from boxgames_core.scene.plot import BLUE, GREY, INK, PAPER
from boxgames_core.text import number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Arrows: TypeAlias = Mapping[str, Mapping[str, str]]
Curve: TypeAlias = list[complex]

_RADIUS, _COLUMN, _ROW = 0.4, 1.9, 1.5
_POINTS = 30
_BENDS = (0, *(side * bend for bend in (0.5, 0.9, 1.3, 1.8, 2.3, 2.8) for side in (1, -1)))


def transition_graph(
    ax: "Axes", arrows: Arrows, shares: Mapping[str, float] | None = None, language: str = "en"
) -> "Axes":
    """`arrows` has for each state the words on its arrow to each next state.

    An arrow leads to a state that is listed later, or is a loop. `shares` colour the states.
    Up to about eight states stay legible.
    """
    from matplotlib.patches import Circle

    places = _places(arrows)
    curves = _curves(arrows, places)
    for state, at in places.items():
        share = float(shares.get(state, 0)) if shares else 0
        tint = 0.12 + 0.88 * share if share else 0
        ax.add_patch(Circle(_xy(at), _RADIUS, facecolor=(BLUE, tint), edgecolor=INK, linewidth=2))
        words = f"{state}\n{number(share, language, '.0%')}" if share else state
        colour = PAPER if tint > 0.65 else INK
        ax.text(*_xy(at), words, color=colour, ha="center", va="center", size=13, weight="bold")
    taken = list(places.values())
    for (state, target), curve in curves.items():
        ax.plot(*zip(*map(_xy, curve[:-1]), strict=True), color=GREY, linewidth=1.6)
        head = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", _xy(curve[-1]), _xy(curve[-3]), arrowprops=head | {"mutation_scale": 20})
        others = [point for other in curves.values() if other is not curve for point in other]
        middle = sorted(range(9, _POINTS - 10), key=lambda n: abs(n - _POINTS / 2 + 1))
        taken.append(max((curve[n] for n in middle), key=lambda at: _room(at, others + taken)))
        plate = {"facecolor": PAPER, "edgecolor": "none", "pad": 1}
        words = arrows[state][target]
        ax.text(*_xy(taken[-1]), words, ha="center", va="center", size=15, bbox=plate)
    ax.set_aspect("equal")
    ax.margins(0.02, 0.07)
    ax.set_axis_off()
    return ax


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def _room(point: complex, others: Iterable[complex]) -> float:
    """Its distance from the nearest of them, as far as that matters."""
    return min([0.45, *(abs(point - other) for other in others)])


def _places(arrows: Arrows) -> dict[str, complex]:
    """A state's column is the longest way that leads to it."""
    order, depth = list(arrows), dict.fromkeys(arrows, 0)
    for place, state in enumerate(order):
        for target in arrows[state].keys() - {state}:
            if target not in order[place:]:
                raise ValueError(f"{state!r} leads to {target!r}, so list that after it.")
            depth[target] = max(depth[target], depth[state] + 1)
    places = {}
    for state in order:
        column = [other for other in order if depth[other] == depth[state]]
        height = (len(column) - 1) / 2 - column.index(state)
        places[state] = complex(_COLUMN * depth[state], _ROW * height)
    return places


def _curves(arrows: Arrows, places: Mapping[str, complex]) -> dict[tuple[str, str], Curve]:
    """The short arrows first. Each bends as little as it must to keep clear of the rest."""
    curves: dict[tuple[str, str], Curve] = {}

    def trouble(curve: Curve, ends: Sequence[str]) -> float:
        states = [at for state, at in places.items() if state not in ends]
        drawn = [point for other in curves.values() for point in other[::2]]
        touched = sum(abs(a - b) < _RADIUS + 0.15 for a, b in product(curve[::2], states))
        return 10 * touched + sum(abs(a - b) < 0.2 for a, b in product(curve[::2], drawn))

    pairs = [(state, target) for state in arrows for target in arrows[state]]
    for ends in sorted(pairs, key=lambda ends: abs(places[ends[0]] - places[ends[1]])):
        start, end = (places[state] for state in ends)
        if start == end:
            curves[ends] = _loop(start, 1j if len(arrows[ends[0]]) > 1 else 1)
        else:
            ways = {bend: _arc(start, end, bend) for bend in _BENDS}
            curves[ends] = ways[min(ways, key=lambda b: trouble(ways[b], ends) + 2 * abs(b))]
    return curves


def _arc(start: complex, end: complex, bend: float) -> Curve:
    """A Bézier curve from rim to rim."""
    along = (end - start) / abs(end - start)
    out, back = along * complex(1, bend), along * complex(-1, bend)
    a, d = start + _RADIUS * out / abs(out), end + _RADIUS * back / abs(back)
    b, c = (start + out, end + back) if bend else ((2 * a + d) / 3, (a + 2 * d) / 3)
    steps = ((1 - n / (_POINTS - 1), n / (_POINTS - 1)) for n in range(_POINTS))
    return [s**3 * a + 3 * s**2 * t * b + 3 * s * t**2 * c + t**3 * d for s, t in steps]


def _loop(at: complex, side: complex) -> Curve:
    """Most of a small circle, on that side of the state."""
    turns = (1.5 - 3 * n / (_POINTS - 1) for n in range(_POINTS))
    return [at + side * (0.51 + 0.22 * 1j**turn) for turn in turns]
