"""The review's two small charts, as SVG, so that a pupil's kernel needs no matplotlib."""

from collections.abc import Collection, Sequence

from boxgames_core.core.advice import Tally
from boxgames_core.scene.markup import Child, Markup, tag
from boxgames_core.scene.materials import box, lettering
from boxgames_core.text import Text, number

WIDTH, HEIGHT = 400, 150
_LABEL = {"fill": "var(--bx-soft)", "font_weight": 500}


def _chart(label: str, *drawing: Child) -> Markup:
    view = f"0 0 {WIDTH} {HEIGHT}"
    return tag("svg", drawing, viewBox=view, role="img", aria_label=label, class_="bx-chart")


def chances_chart(
    chances: Sequence[float], steps: int, now: int, mistakes: Collection[int], language: str
) -> Markup:
    """The chance to win before each move, as far as it is known, with crosses at mistakes."""
    left, top, width, height = 50, 10, WIDTH - 60, HEIGHT - 20

    def x(step: int) -> float:
        return round(left + width * step / max(steps - 1, 1), 1)

    def y(chance: float) -> float:
        return round(top + height * (1 - chance), 1)

    line = " ".join(f"{x(step)},{y(chance)}" for step, chance in enumerate(chances))
    area = f"{left},{y(0)} {line} {x(max(len(chances) - 1, 0))},{y(0)}"
    crosses = "".join(
        f"M{x(step) - 5} {y(chances[step + 1]) - 5}l10 10m0-10l-10 10"
        for step in (step for step in mistakes if step + 1 < len(chances))
    )
    return _chart(
        Text("review.chart").say(language),
        box(left, top, width, height, 4, fill="var(--bx-sunk)"),
        tag("polygon", points=area, fill="var(--bx-go)", opacity=0.22),
        tag("path", d=f"M{left} {y(0.5)}h{width}", stroke="var(--bx-soft)", stroke_dasharray="3 5"),
        tag("polyline", points=line, fill="none", stroke="var(--bx-go)", stroke_width=2.5),
        tag("path", d=f"M{x(now)} {top}v{height}", stroke="var(--bx-ink)", stroke_width=2),
        tag("path", d=crosses or None, stroke="var(--bx-wrong)", stroke_width=3),
        (lettering(number(p, language, ".0%"), 24, y(p), 14, **_LABEL) for p in (0, 0.5, 1)),
    )


def tally_chart(tally: Tally, language: str) -> Markup:
    """Bars for what happened, each with a stroke at its average."""
    step, floor = WIDTH / len(tally.labels), HEIGHT - 22
    unit = (floor - 22) / max(*tally.seen, *tally.expected, 1)
    size = min(15, step * 1.5 / max(map(len, tally.labels)))
    columns = list(zip(tally.labels, tally.seen, tally.expected, strict=True))

    def column(left: float, label: str, seen: int, expected: float) -> Child:
        middle, peak = left + step / 2, floor - max(seen, expected) * unit
        stroke = f"M{left + step * 0.08:.1f} {floor - expected * unit:.1f}h{step * 0.84:.1f}"
        return (
            box(left + step * 0.2, floor - seen * unit, step * 0.6, seen * unit, 3, fill="#c9974f"),
            tag("path", d=stroke, stroke="var(--bx-ink)", stroke_width=2.5),
            lettering(seen, middle, peak - 11, size, **_LABEL),
            lettering(label, middle, floor + 12, size, fill="var(--bx-ink)"),
        )

    said = [Text("review.column", label=a, seen=b, expected=c) for a, b, c in columns]
    label = "; ".join(text.say(language) for text in said)
    return _chart(label, (column(i * step, *values) for i, values in enumerate(columns)))
