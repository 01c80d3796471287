"""Pictures of any position: its own SVG, its own `str`, or else a card with its fields."""

from enum import Enum
from typing import Any, NamedTuple

from boxgames_core.core.literals import field_values
from boxgames_core.core.position import AnyView, View
from boxgames_core.core.typed import excerpt
from boxgames_core.plain.own_svg import OwnSvg
from boxgames_core.scene import materials
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.scene import Scene

WIDTH, MARGIN = 640, 44
INNER = WIDTH - 2 * MARGIN
MAX_CELLS, MAX_LINES, MAX_LETTERS = 900, 40, 100
MONOSPACE = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"

Part = tuple[Markup, float]
"""A drawing that is INNER wide and begins at (0, 0), and its height."""


class Portrait(NamedTuple):
    """All that is shown of a position. Without a picture or fields, that is its label."""

    label: str
    fields: list[tuple[str, list[list[str]]]]
    picture: str | None


def portrait(view: AnyView) -> Portrait:
    if charted := getattr(view, "_portrait", None):
        return Portrait(*charted())
    picture = None if type(view)._repr_svg_ is View._repr_svg_ else view._repr_svg_()
    if type(view).__str__ is not object.__str__:
        return Portrait(str(view), [], picture)
    fields = {k: v for k, v in field_values(view).items() if k not in ("turn", "players")}
    label = ", ".join(f"{name}: {_word(value)}" for name, value in fields.items())
    return Portrait(label, [(name, _rows(value)) for name, value in fields.items()], picture)


def scene(view: AnyView, shown: Portrait) -> Scene:
    label, fields, picture = shown
    if own := None if picture is None else OwnSvg(view, picture, INNER):
        parts = [(own.image(), own.height)]
    elif not fields:
        parts = [_lines(label.splitlines() or [type(view).__name__])]
    else:
        parts = [part for name, rows in fields for part in _field(name, rows)]
    height = max(sum(high for _, high in parts) + 2 * MARGIN, 280)
    top, drawn = (height - sum(high for _, high in parts)) / 2, []
    spots = own.spots((MARGIN, top)) if own else ()
    for drawing, high in parts:
        drawn.append(tag("g", drawing, transform=f"translate({MARGIN} {top:.1f})"))
        top += high
    background = join(materials.tray(WIDTH, height, materials.PAPER), drawn)
    return Scene(
        (WIDTH, height), excerpt(label, 1000) or type(view).__name__, background, spots=spots
    )


def _lines(lines: list[str]) -> Part:
    lines = [excerpt(line.expandtabs(), MAX_LETTERS) for line in lines]
    lines = [*lines[:MAX_LINES], *["…"] * (len(lines) > MAX_LINES)]
    letters = max(1, *map(len, lines))
    size = min(64, INNER / (0.62 * letters), INNER / (1.25 * len(lines)))
    left = (INNER - 0.6 * size * letters) / 2
    rows = (
        tag("text", line.replace(" ", "\xa0"), x=left, y=(row + 0.76) * 1.25 * size)
        for row, line in enumerate(lines)
    )
    drawing = tag("g", rows, font_family=MONOSPACE, font_size=float(size), fill=materials.INK)
    return drawing, 1.25 * size * len(lines)


def _field(name: str, rows: list[list[str]]) -> list[Part]:
    title = excerpt(name.replace("_", " ").strip(), 36)
    heading = materials.lettering(title, INNER / 2, 22, 26, fill=materials.DARK_WOOD), 44.0
    return [heading, _tiles(rows)]


def _rows(value: Any) -> list[list[str]]:
    """A tuple of tuples is a grid. So is a flat one of 9, 16, 25 … things."""
    if isinstance(value, frozenset):
        value = tuple(sorted(value, key=lambda item: (len(str(item)), str(item))))
        columns = 8
    elif isinstance(value, tuple):
        if value and all(type(row) is tuple for row in value):
            return [[_word(cell) for cell in row] or ["–"] for row in value]
        side = round(len(value) ** 0.5)
        columns = side if side > 2 and side * side == len(value) else 12
    else:
        return [[_word(value)]]
    cells = [_word(cell) for cell in value] or ["–"]
    return [cells[first : first + columns] for first in range(0, len(cells), columns)]


def _word(value: object) -> str:
    if isinstance(value, Enum) and type(value).__str__ is Enum.__str__:
        return str(value.name)
    return "" if value is None else str(value)


def _tiles(rows: list[list[str]]) -> Part:
    columns = max(map(len, rows))
    if columns * len(rows) > MAX_CELLS:
        return _lines([" ".join(row) for row in rows])
    rows = [[excerpt(cell, MAX_LETTERS // columns + 3) for cell in row] for row in rows]
    letters = max(1, *(len(cell) for row in rows for cell in row))
    high = min(96, INNER / max(columns, len(rows)))
    wide = min(max(high, high * (0.34 * letters + 0.3)), INNER / columns)
    size, gap = min(high * 0.52, wide * 0.86 / (0.66 * letters)), high * 0.05
    left, style = (INNER - wide * columns) / 2, {"fill": "url(#wood)", "stroke": "#a9763c"}
    tiles = [
        join(
            materials.box(x + gap, y + gap, wide - 2 * gap, high - 2 * gap, 3 * gap, **style),
            materials.lettering(cell, x + wide / 2, y + high / 2, float(size)),
        )
        for down, row in enumerate(rows)
        for right, cell in enumerate(row)
        for x, y in [(left + right * wide, down * high)]
    ]
    return join(tiles), high * len(rows) + 12
