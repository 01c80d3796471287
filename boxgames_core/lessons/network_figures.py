"""Figures for the step from a box for each position to a network that judges them all."""

from collections.abc import Callable, Sequence
from textwrap import fill
from typing import TYPE_CHECKING

from boxgames_core.games.backgammon.engine import network, weights
from boxgames_core.games.backgammon.engine.features import POINT_INPUTS
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.scene import plot
from boxgames_core.text import Text, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def layer_sizes() -> list[int]:
    """How many numbers go into our network, pass through each of its layers, and come out."""
    layers = weights.read_layers(weights.DATA / "judge.bin")
    return [len(layers[0].weights) // layers[0].width - 1, *(layer.width for layer in layers)]


def neuron_fit(
    ax: "Axes",
    examples: Sequence[tuple[float, float]],
    estimate: Callable[[float], float],
    language: str = "en",
) -> "Axes":
    """Known winning chances by the lead in a race, and a neuron's estimate of them."""
    leads, chances = zip(*examples, strict=True)
    across = [lead / 2 for lead in range(2 * int(min(leads)), 2 * int(max(leads)) + 1)]
    ax.plot(leads, chances, "o", ms=6, mew=0, alpha=0.7, color=plot.ORANGE)
    ax.plot(across, [estimate(lead) for lead in across], color=plot.BLUE)
    plot.label(ax, Text("lesson.net.exact").say(language), (0, 0.88), plot.ORANGE, (-1, 0))
    at = (across[-8], estimate(across[-8]))
    plot.label(ax, Text("lesson.net.neuron").say(language), at, plot.BLUE, (0, -14))
    ax.set(ylim=(-0.03, 1.03), yticks=[0, 0.5, 1], xlabel=Text("lesson.net.lead").say(language))
    ax.set_ylabel(Text("lesson.net.chance").say(language))
    plot.percent_axis(ax.yaxis, language)
    error = sum(abs(estimate(lead) - chance) for lead, chance in examples) / len(examples)
    ax.set_title(Text("lesson.net.error", error=100 * error).say(language))
    return ax


def network_view(ax: "Axes", position: Backgammon, language: str = "en") -> "Axes":
    """The inputs that stand for the checkers, and what the network makes of the position."""
    ax.set(xlim=(-0.5, 26), ylim=(-4.2, 11.4))
    ax.set_axis_off()
    names = (Text("lesson.net.white"), Text("lesson.net.black"))
    for checkers, name, top in zip(position.checkers, names, (9.6, 4.2), strict=True):
        ax.text(0.5, top + 0.75, name.say(language), size=13)
        lamps = [
            (point, top - row, min(lit, 1))
            for point, amount in enumerate(checkers, start=1)
            for row, lit in enumerate(POINT_INPUTS[amount])
        ]
        across, up, brightness = zip(*lamps, strict=True)
        ax.scatter(across, up, s=130, color=plot.PALE, linewidths=0)
        ax.scatter(across, up, s=[130 * lit for lit in brightness], color=plot.BLUE, linewidths=0)
    chance = _white_wins(position)
    ax.barh(-3.2, 25, 1.3, left=0.5, color=plot.INK)
    ax.barh(-3.2, 25 * chance, 1.3, left=0.5, color="white", edgecolor=plot.INK)
    # Outside the axes, whose texts a handout stores: this one changes with retraining.
    verdict = Text("lesson.net.verdict", chance=number(chance, language, ".0%"))
    words = fill(verdict.say(language), 30 if plot.is_narrow(ax) else 70)
    ax.figure.text(0.5, -2.1, words, transform=ax.transData, weight="bold")
    ax.set_title(Text("lesson.net.title").say(language))
    return ax


def _white_wins(position: Backgammon) -> float:
    if outcome := position.outcome():
        return float(outcome.winners == (0,))
    chance = float(network.chances(*position._sides).win)
    return 1 - chance if position.on_roll else chance
