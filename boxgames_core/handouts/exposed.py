"""Finds answers that stand in the pupils' code outside their call, as in `right = 42`."""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boxgames_core.handouts.calls import Call
from boxgames_core.handouts.names import Names, changed
from boxgames_core.sources.source import Cell
from boxgames_core.sources.syntax import COMPREHENSIONS, bound, root, used

Place = tuple[Cell, ast.expr]


class Exposed(NamedTuple):
    name: str
    places: list[Place]
    """What must go from the pupils' copy. Empty if that cannot be done without breaking it."""


class Tracer:
    def __init__(self, names: Names, calls: Sequence[Call]) -> None:
        self._names = names
        self._sealed = {node for call in calls for it in call.secrets for node in ast.walk(it)}

    def exposed(self, call: Call) -> Iterator[Exposed]:
        for secret in call.secrets:
            if (name := root(secret)) and (places := self._trace(call, name)) is not None:
                yield Exposed(name, places)

    def _trace(self, call: Call, name: str) -> list[Place] | None:
        for node in call.code.around(call.node):
            loops = node.generators if isinstance(node, COMPREHENSIONS) else [node]
            for loop in loops:
                if isinstance(loop, ast.For | ast.comprehension) and name in bound(loop.target):
                    places = self._column(call, name, loop.target, loop.iter)
                    return places if places is None or self._is_only_sealed(name, node) else []
            if isinstance(node, ast.FunctionDef | ast.Lambda) and name in bound(node.args):
                return []
            if isinstance(node, ast.FunctionDef | ast.For | ast.If | ast.With):
                values = [it for each in node.body if (it := _assigned(each, name))]
                if values and all(map(_is_literal, values)) and _is_set(name, node, len(values)):
                    is_free = self._is_only_sealed(name, node)
                    return [(call.cell, value) for value in values] if is_free else []
        place = self._definition(call, name)
        if place is None or not _is_literal(place[1]):
            return None
        later = self._after(place)
        if any(name in changed(statement) for statement in later):
            return None
        return [place] if self._is_only_sealed(name, *later) else []

    def _column(self, call: Call, name: str, target: ast.AST, rows: ast.expr) -> list[Place] | None:
        """What a loop's variable runs through."""
        parts = target.elts if isinstance(target, ast.Tuple) else []
        index = next((i for i, part in enumerate(parts) if name in bound(part)), 0)
        match rows:
            case ast.Call(ast.Name("enumerate"), [inner, *_]) if len(parts) == 2:
                return self._column(call, name, parts[1], inner) if index else None
            case ast.Call(ast.Name("zip"), columns) if len(columns) == len(parts):
                return self._column(call, name, parts[index], columns[index])
            case ast.Call(ast.Attribute(owner, "items"), []):
                rows = owner
        place: Place | None = (call.cell, rows)
        if isinstance(rows, ast.Name):
            place = self._definition(call, rows.id)
        if place is None or not isinstance(table := place[1], ast.List | ast.Tuple | ast.Dict):
            return None
        cell = place[0]
        if isinstance(rows, ast.Name) and not self._is_only_sealed(
            rows.id, *self._after(place), but=rows
        ):
            return []
        if isinstance(table, ast.Dict):
            is_value = len(parts) == 2 and isinstance(parts[1], ast.Name) and index == 1
            return [(cell, value) for value in table.values] if is_value else []
        if not parts:
            return [(cell, item) for item in table.elts]
        items = [getattr(row, "elts", ()) for row in table.elts]
        fits = isinstance(parts[index], ast.Name) and all(len(row) == len(parts) for row in items)
        return [(cell, row[index]) for row in items] if fits else []

    def _definition(self, call: Call, name: str) -> Place | None:
        origin = self._names.before(call.cell, call.node).get(name)
        value = _assigned(origin.statement, name) if origin and origin.is_for_pupils else None
        return (origin.cell, value) if origin and value else None

    def _after(self, place: Place) -> list[ast.stmt]:
        return [it for cell, it in self._names.for_pupils if cell.number >= place[0].number]

    def _is_only_sealed(self, name: str, *within: ast.AST, but: ast.AST | None = None) -> bool:
        return not any(
            isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load)
            for part in within
            if name in used(part) or isinstance(part, (ast.FunctionDef, *COMPREHENSIONS))
            for node in ast.walk(part)
            if node not in self._sealed and node is not but
        )


def _assigned(statement: ast.stmt, name: str) -> ast.expr | None:
    match statement:
        case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(ast.Name(target), _, value):
            return value if target == name else None
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            pairs = zip(targets, values, strict=False)
            return next((value for it, value in pairs if getattr(it, "id", "") == name), None)
    return None


def _is_set(name: str, within: ast.stmt, times: int) -> bool:
    """Whether a name gets a value just so often, and nothing changes that value."""
    targets = [it for it in ast.walk(within) if isinstance(it, ast.Name) and name in bound(it)]
    return len(targets) == times and name not in changed(within)


def _is_literal(node: ast.expr) -> bool:
    return used(node) <= {"Fraction", "fractions", "sealed"}
