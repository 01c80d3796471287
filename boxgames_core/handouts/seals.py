"""Puts seals in the place of the answers in the pupils' code."""

import ast
import builtins
import json
from collections import defaultdict
from collections.abc import Sequence

from boxgames_core.handouts.asked import Asked
from boxgames_core.handouts.calls import Call
from boxgames_core.handouts.exposed import Tracer
from boxgames_core.handouts.kernel import Report
from boxgames_core.handouts.names import Names
from boxgames_core.lessons import sealing
from boxgames_core.sources import markers
from boxgames_core.sources.source import Cell
from boxgames_core.sources.syntax import Edit, bound, used
from boxgames_core.sources.trouble import HandoutError
from boxgames_core.text import Text


class Seals:
    """Made from what the source's run has reported."""

    def __init__(self, names: Names, calls: Sequence[Call], report: Report) -> None:
        self._names, self._calls = names, calls
        self._seals: dict[Call, list[str]] = {}
        self._blanks: dict[int, set[Edit]] = defaultdict(set)
        self._blanked: set[str] = set()
        self.formulas: set[int] = set()
        """The indices of the calls whose answers follow the notebook."""
        self.remarks: list[Text] = []
        runs = {call: [a for a in report.asked if a.call == call.index] for call in calls}
        ours = [call for call in calls if runs[call] or call.lesson in report.lessons]
        tracer, open_calls = Tracer(names, ours), [call for call in ours if not _is_sealed(call)]
        for call in open_calls:
            self._blank(call, runs[call], tracer)
        for call in open_calls:
            self._seal(call, runs[call])
        self._secrets = {node for call in self._seals for node in call.secrets}
        self._find_clobbered()

    def _blank(self, call: Call, runs: Sequence[Asked], tracer: Tracer) -> None:
        """Take out the answers that stand elsewhere. The call's seal will hold them."""
        for name, places in () if runs and _all_sealed(call, runs) else tracer.exposed(call):
            if not (places and _can_be_listed(runs)):
                self.remarks.append(call.cell.remark(Text("handouts.seal.exposed", name=name)))
                continue
            for cell, node in places:
                code = self._names.code[cell.number]
                *_, statement, _ = code.around(node)
                self._blanks[cell.number].add((*code.span(node), "..."))
                self._blanked |= {name, *bound(statement)}

    def _seal(self, call: Call, runs: Sequence[Asked]) -> None:
        is_fixed = _can_be_listed(runs) and not _should_follow(call, self._names)
        if not is_fixed and self._can_follow(call):
            self._seals[call] = _formula(call, runs)
            self.formulas.add(call.index)
        elif _can_be_listed(runs):
            self._seals[call] = [f'"{_values(call, runs)}"']
        else:
            text = Text("handouts.seal.ambiguous" if runs else "handouts.seal.never_run")
            raise HandoutError(call.cell.remark(text))

    def _can_follow(self, call: Call) -> bool:
        """Whether pupils have all that the answer and its explanation are computed from."""
        known = self._names.before(call.cell, call.node)
        *_, statement, _ = call.code.around(call.node)
        own = call.code.local_names(call.node) | bound(statement)
        if not call.lesson or used(*call.secrets) & (
            self._blanked | (own if call.cell.regions else set())
        ):
            return False
        origins = {name: known.get(name) for name in used(*call.secrets) - own}
        if own & used(*call.secrets):
            origins |= {name: known[name] for name in used(statement) - own if name in known}
        return all(
            origin.is_for_pupils and not origin.needs_solving if origin else name in vars(builtins)
            for name, origin in origins.items()
        )

    def _find_clobbered(self) -> None:
        for cell, statement in self._names.for_pupils:
            secret = used(*(node for node in ast.walk(statement) if node in self._secrets))
            for name, other in self._names.clobbered(statement, used(statement) - secret).items():
                text = Text("handouts.clobbered", name=name, other=other.number)
                self.remarks.append(cell.remark(text))

    def has_seal(self, cell: Cell) -> bool:
        return any(call.cell is cell for call in self._seals)

    def code(self, cell: Cell, gap: str, *, watched: bool = False) -> str:
        """The cell as pupils get it."""
        edits = list(self._blanks[cell.number])
        for call in (call for call in self._calls if call.cell is cell):
            if call in self._seals:
                edits.append(call.sealed(self._seals[call], watched=watched))
            elif watched:
                edits.append(call.watched())
        text = self._names.code[cell.number].edited(edits)
        return markers.without(text, markers.find(text, is_code=True), gap)


def _is_sealed(call: Call) -> bool:
    match call.answer:
        case ast.Call(ast.Attribute(attr="unseal")):
            return call.why is None
    return call.why is None and sealing.is_sealed(getattr(call.answer, "value", None))


def _all_sealed(call: Call, runs: Sequence[Asked]) -> bool:
    """Whether the answers are looked up in a table of seals."""
    return "sealed(" not in call.cell.text and all(run.came_sealed for run in runs)


def _can_be_listed(runs: Sequence[Asked]) -> bool:
    """Whether there are runs, and each answer among them can be told by its question."""
    answers = {(run.marks[0], json.dumps(run.answer)) for run in runs}
    return 0 < len(answers) == len({run.marks[0] for run in runs})


def _should_follow(call: Call, names: Names) -> bool:
    """An answer that depends on nothing must not follow a question that does."""
    known = names.before(call.cell, call.node)

    def varies(node: ast.expr | None) -> bool:
        return any(
            not known[name].is_import if name in known else name not in vars(builtins)
            for name in used(node)
        )

    if call.method == "check":
        return bool(used(call.answer) & used(call.question)) and varies(call.answer)
    return varies(call.answer) or (varies(call.why) and isinstance(call.question, ast.Constant))


def _formula(call: Call, runs: Sequence[Asked]) -> list[str]:
    needs = used(*call.secrets)
    question: str | list[str] = sorted({run.marks[1] for run in runs})
    if call.method == "check":
        question = []
    elif isinstance(call.question, ast.Constant):
        question = [sealing.mark(call.question.value)]
    elif not isinstance(call.question, ast.Name):
        question, needs = call.code.of(call.question), needs | used(call.question)
    why = call.code.of(call.why) if call.why else '""'
    seal = sealing.sealed_formula(call.code.of(call.answer), why, question)
    local = ", ".join(f'"{n}": {n}' for n in sorted(needs & call.code.local_names(call.node)))
    names = f"globals() | {{{local}}}" if local else "globals()"
    return [f"{call.lesson}.unseal(", f'    "{seal}",', f"    {names},", ")"]


def _values(call: Call, runs: Sequence[Asked]) -> str:
    if call.method == "check" and runs[0].came_sealed and len(runs) == 1:
        return sealing.sealed(runs[0].answer, runs[0].why)
    return sealing.sealed_values({run.marks[0]: [run.answer, run.why] for run in runs})
