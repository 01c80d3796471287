"""Finds the calls of `lesson.ask` and `lesson.check` in a source, and rewrites them."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from boxgames_core.handouts.names import Names
from boxgames_core.sources.source import Cell
from boxgames_core.sources.syntax import Code, Edit, lines_of

_PARAMETERS = {"ask": ("question", "answer"), "check": ("function", "cases", "expected")}
_COMMENT = re.compile("#.*")


@dataclass(frozen=True, eq=False)
class Call:
    """It looks like one of the two. Only running it tells whether its object is a lesson."""

    index: int
    cell: Cell
    code: Code
    node: ast.Call
    method: str
    question: ast.expr
    """For `check`, the cases."""
    answer: ast.expr
    why: ast.expr | None

    @property
    def secrets(self) -> list[ast.expr]:
        return [self.answer, self.why] if self.why else [self.answer]

    @property
    def lesson(self) -> str | None:
        """What the lesson is called here, if it has a name."""
        owner = ast.unparse(self.node.func).rpartition(".")[0]
        return owner if re.fullmatch(r"[\w.]+", owner) else None

    def _function(self, watched: bool) -> str:
        text = self.code.of(self.node.func)
        return f"__backstage__.watch({self.index}, {text})" if watched else text

    def watched(self) -> Edit:
        """Lets `backstage` know this call from others, and keeps the lines where they are."""
        return *self.code.span(self.node.func), self._function(watched=True)

    def sealed(self, seal: Sequence[str], *, watched: bool) -> Edit:
        """An argument a line, which formatters leave alone. `seal` is the new answer's lines."""
        indent = re.split(r"\S", self.code.line(self.node)[1])[0]
        lines = [f"{self._function(watched)}("]
        for argument, text, comment in self._arguments():
            keyword = argument if isinstance(argument, ast.keyword) else None
            value = keyword.value if keyword else argument
            if value is self.answer:
                first, *rest = seal
                new = [f"{keyword.arg}={first}" if keyword else first, *rest]
                lines += [f"    {line}" for line in (*new[:-1], f"{new[-1]},")]
            elif value is not self.why:
                lines.append(f"    {text},  {comment}".rstrip())
        return *self.code.span(self.node), f"\n{indent}".join([*lines, ")"])

    def _arguments(self) -> Iterator[tuple[ast.AST, str, str]]:
        """Each with its text, brackets included, and the comment that ends its line."""
        code, node = self.code, self.node
        arguments = sorted([*node.args, *node.keywords], key=code.span)
        spans = [code.span(argument) for argument in arguments]
        start = code.text.index("(", code.span(node.func)[1]) + 1
        ends = [following for following, _ in spans[1:]] + [code.span(node)[1] - 1]
        before = re.sub(r"\A *#.*", "", code.text[start : spans[0][0]])
        for argument, (first, last), end in zip(arguments, spans, ends, strict=True):
            gap = code.text[last:end]
            comma = _COMMENT.sub(lambda comment: " " * len(comment[0]), f"{gap}\n,").index(",")
            text = before + code.text[first:last] + _COMMENT.sub("", gap[:comma])
            comment = re.match(" *(#.*)", before := gap[comma + 1 :])
            before = before[comment.end() :] if comment else before
            yield argument, text.strip(), comment[1] if comment else ""


def find(names: Names) -> list[Call]:
    """Those that pupils get to see, in the notebook's order."""
    calls: list[Call] = []
    aliases: dict[str, str] = {}
    for cell, statement in names.for_pupils:
        code = names.code[cell.number]
        match statement:
            case ast.Assign([ast.Name(alias)], ast.Attribute(attr=method)):
                aliases[alias] = method
        for node in sorted((n for n in ast.walk(statement) if type(n) is ast.Call), key=code.span):
            method = getattr(node.func, "attr", "") or aliases.get(getattr(node.func, "id", ""), "")
            if method not in _PARAMETERS or _meets_markers(cell, lines_of(node)):
                continue
            given = dict(zip(_PARAMETERS[method], node.args, strict=False))
            given |= {keyword.arg or "**": keyword.value for keyword in node.keywords}
            question, answer = map(given.get, _PARAMETERS[method][-2:])
            if question and answer and not any(isinstance(a, ast.Starred) for a in node.args):
                why = given.get("why")
                calls.append(Call(len(calls), cell, code, node, method, question, answer, why))
    return calls


def _meets_markers(cell: Cell, lines: range) -> bool:
    return any(region.first <= lines[-1] and lines[0] <= region.last for region in cell.regions)
