"""A cell's Python as a tree, magics and all, and which names each part of it binds and uses."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

Edit = tuple[int, int, str]
"""From where to where in a text, and what stands there instead."""

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, *COMPREHENSIONS)

_OTHER_LANGUAGE = re.compile(r"%%(?!(time|timeit|capture|prun)\b)")
_MAGIC = re.compile(r"(\s*)(?:([\w\s,]+=)\s*[%!].*|[%!?].*|.*\?\s*)")


class Code:
    """Code that cannot be read as Python has no statements."""

    def __init__(self, text: str) -> None:
        self.text, self._lines = text, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self.tree = _parsed(self._lines)
        self._parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    def span(self, node: Any) -> tuple[int, int]:
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column: int) -> int:
        """The tree counts columns in bytes."""
        before = self._lines[line - 1].encode()[:column]
        return self._starts[line - 1] + len(before.decode(errors="ignore"))

    def of(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def line(self, node: ast.expr | ast.stmt) -> tuple[int, str]:
        """Where the node's first line starts, and that line."""
        return self._starts[node.lineno - 1], self._lines[node.lineno - 1]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        while parent := self._parents.get(node):
            yield (node := parent)

    def local_names(self, node: ast.AST) -> set[str]:
        scopes = (scope for scope in self.around(node) if isinstance(scope, SCOPES))
        return {name for scope in scopes for name in _own(scope)}

    def edited(self, edits: Iterable[Edit]) -> str:
        """An edit within another is dropped."""
        parts, done = [], 0
        for start, end, new in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
            if start >= done:
                parts += [self.text[done:start], new]
                done = end
        return "".join(parts) + self.text[done:]


def _parsed(original: list[str]) -> ast.Module:
    lines = [] if _OTHER_LANGUAGE.match(original[0]) else list(original)
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(lines))
        except (SyntaxError, ValueError) as error:
            index = min(getattr(error, "lineno", None) or 1, len(lines)) - 1
            if not (magic := _MAGIC.fullmatch(lines[index])):
                return ast.parse("")
            lines[index] = f"{magic[1]}{magic[2] or ''}()"


def lines_of(node: ast.stmt | ast.expr) -> range:
    """Counted from 0."""
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return range(first - 1, node.end_lineno or first)


def bound(node: ast.AST) -> set[str]:
    """The names that it gives a value in its own scope."""
    match node:
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias():
            return {node.asname or node.name.split(".")[0]}
        case ast.arg():
            return {node.arg}
    return set() if isinstance(node, SCOPES) else _own(node)


def _own(node: ast.AST) -> set[str]:
    return {name for child in ast.iter_child_nodes(node) for name in bound(child)}


def used(*nodes: ast.AST | None) -> set[str]:
    """The names that they take from outside."""
    names = set()
    for node in filter(None, nodes):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names.add(node.id)
        inner = used(*ast.iter_child_nodes(node))
        names |= inner - _own(node) if isinstance(node, SCOPES) else inner
    return names


def root(node: ast.AST | None) -> str | None:
    """The `a` in `a`, `a[0]` or `a.b`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
