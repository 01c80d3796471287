"""Follows each name through a source, to know what the pupils' copy has of it."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from boxgames_core.sources.source import Cell
from boxgames_core.sources.syntax import Code, bound, lines_of, root, used


class Origin(NamedTuple):
    """Where a name last got its value."""

    cell: Cell
    statement: ast.stmt
    is_for_pupils: bool
    needs_solving: bool
    """Whether its value waits for code that pupils must write."""

    @property
    def is_import(self) -> bool:
        return isinstance(self.statement, ast.Import | ast.ImportFrom)


Known = Mapping[str, Origin]


class Names:
    def __init__(self, cells: Sequence[Cell]) -> None:
        self.code = {cell.number: Code(cell.text) for cell in cells if cell.is_code}
        self.for_pupils: list[tuple[Cell, ast.stmt]] = []
        self._before: dict[ast.AST, Known] = {}
        self._after: dict[int, Known] = {}
        self._known: dict[str, Origin] = {}
        for cell in (cell for cell in cells if cell.is_code):
            for statement in self.code[cell.number].tree.body:
                self._follow(cell, statement)
            self._after[cell.number] = dict(self._known)

    def _follow(self, cell: Cell, statement: ast.stmt) -> None:
        known, lines = self._known, lines_of(statement)
        self._before[statement] = dict(known)
        is_shown = cell.is_for_pupils and not is_cut(cell, lines)
        is_gap = cell.is_whole_solution or has_solution(cell, lines)
        needs = {name: known[name] for name in used(statement) & known.keys()}
        needs_solving = is_gap or any(origin.needs_solving for origin in needs.values())
        origin = Origin(cell, statement, is_shown, needs_solving)
        if is_shown:
            self.for_pupils.append((cell, statement))
        for name in bound(statement):
            if is_shown or not (origin.is_import and name in known and known[name].is_import):
                known[name] = origin
        for name in known.keys() & changed(statement) if is_gap else ():
            known[name] = known[name]._replace(needs_solving=not known[name].is_import)

    def before(self, cell: Cell, node: ast.AST) -> Known:
        """The names as they are when the statement round this node begins."""
        *_, statement, _ = node, *self.code[cell.number].around(node)
        return self._before[statement]

    def after(self, cell: Cell) -> Known:
        return self._after[cell.number]

    def needs_solving(self, cell: Cell) -> bool:
        statements = [statement for owner, statement in self.for_pupils if owner is cell]
        return cell.is_exercise or any(
            origin.needs_solving
            for statement in statements
            for name in used(statement)
            if (origin := self._before[statement].get(name))
        )

    def clobbered(self, statement: ast.stmt, names: set[str]) -> dict[str, Cell]:
        """Those of the names that pupils have too, but to which a teacher's cell gave a value."""
        known, earlier = self._before[statement], set()
        for _, other in self.for_pupils:
            if other is statement:
                break
            earlier |= bound(other)
        origins = {name: known[name] for name in sorted(names & earlier - bound(statement))}
        return {n: o.cell for n, o in origins.items() if not (o.is_for_pupils or o.needs_solving)}


def is_cut(cell: Cell, lines: range) -> bool:
    """Whether the lines lie wholly between two markers."""
    return any(region.first < lines[0] and lines[-1] < region.last for region in cell.regions)


def has_solution(cell: Cell, lines: range) -> bool:
    """A statement ends before the closing marker of its body, but not before the opening one."""
    solutions = (region for region in cell.regions if region.is_solution)
    return any(region.first <= lines[-1] and lines[0] <= region.last for region in solutions)


def changed(statement: ast.stmt) -> Iterator[str | None]:
    """The names whose objects it may change in place."""
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                yield root(node)
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                yield root(method)
