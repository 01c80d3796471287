"""Whom in a class each of a notebook's cells is for, and which of them must run."""

import re
from collections import Counter
from collections.abc import Sequence

from boxgames_core.cards.card import fingerprint
from boxgames_core.sources.source import Cell
from boxgames_core.sources.syntax import Code, bound, used


def slide_type(cell: Cell) -> str:
    slideshow = cell.metadata.get("slideshow")
    kind = slideshow.get("slide_type") if isinstance(slideshow, dict) else None
    return kind if kind in ("slide", "subslide", "fragment", "skip", "notes") else ""


def is_notes(cell: Cell) -> bool:
    return "notes" in cell.tags or (slide_type(cell) == "notes" and cell.is_for_pupils)


def is_shown(cell: Cell) -> bool:
    """What code shows that has a solution in it may be that solution."""
    has_solution = cell.is_code and cell.regions
    is_left_out = cell.kind == "raw" or slide_type(cell) in ("skip", "notes") or has_solution
    return _is_served(cell) and not is_left_out


def _is_served(cell: Cell) -> bool:
    return cell.is_for_pupils and "lab-only" not in cell.tags


def keys(cells: Sequence[Cell]) -> list[str]:
    """A name for each that no edit of another changes: its ID, or else one from its text."""
    names, seen = [], Counter[str]()
    for cell in cells:
        name = cell.id if re.fullmatch(r"[\w-]{1,64}", cell.id) else fingerprint(cell.text)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}-twin-{seen[name]}")
    return names


def to_run(cells: Sequence[Cell]) -> list[Cell]:
    """The pupils' and the notes' code, and any other that alone makes a name which they use."""
    code = [cell for cell in cells if cell.is_code and "skip-execution" not in cell.tags]
    trees = {cell.number: Code(cell.text).tree for cell in code}
    wanted = {cell.number for cell in code if _is_served(cell) or is_notes(cell)}
    made = {name for number in wanted for name in bound(trees[number])}
    missing: set[str] = set()
    for number, tree in reversed(trees.items()):
        if bound(tree) & missing:
            wanted.add(number)
        if number in wanted:
            missing |= used(tree) - made
    return [cell for cell in code if cell.number in wanted]
