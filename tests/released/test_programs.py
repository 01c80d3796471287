"""Programs written against the release keep working: its notebooks, its examples, its names."""

import ast
import doctest
import re
from inspect import Parameter, signature
from pkgutil import resolve_name

import pytest
from IPython.lib.pretty import pretty

from tests.released.samples import FROZEN, text

NOTEBOOKS = sorted(path.stem for path in FROZEN.glob("code/*.txt"))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_cell(source, names):
    """Run and draw a cell as a kernel would, but let errors through. Gives its last value."""
    *statements, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        return exec(source, names)
    exec(compile(ast.Module(statements, []), "<cell>", "exec"), names)
    value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
    for way in ("_repr_mimebundle_", "_repr_svg_", "_repr_html_", "_repr_markdown_"):
        if hasattr(value, way):
            getattr(value, way)()
    return value


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_and_computes_the_same(name):
    names = {"__name__": "__main__"}
    for cell in text(f"code/{name}.txt").split("%% cell\n")[1:]:
        source, _, result = cell.partition("%% gives\n")
        value = run_cell(source, names)
        assert not result or f"{pretty(value)}\n" == result, source


@pytest.mark.parametrize("name", ["manual.txt", "names.txt"])
def test_the_examples_give_the_same(name):
    options = {"module_relative": False, "encoding": "utf-8"}
    result = doctest.testfile(str(FROZEN / name), **options)
    assert result.attempted and not result.failed


def broken_calls(old, new):
    """Why some call that fitted the old signature would now fail, or mean something else."""
    old, new = signature(old).parameters, signature(new).parameters
    for place, (name, was) in enumerate(old.items()):
        now = new.get(name)
        if not now or now.kind not in (was.kind, Parameter.POSITIONAL_OR_KEYWORD):
            yield f"{name} is gone"
        elif was.kind < Parameter.KEYWORD_ONLY and list(new).index(name) != place:
            yield f"{name} has moved"
        elif was.default is not was.empty and (
            now.default is now.empty or was.default not in (..., now.default)
        ):
            yield f"{name} has lost its default"
    for name in new.keys() - old.keys():
        gathers = new[name].kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        if new[name].default is Parameter.empty and not gathers:
            yield f"{name} is new and required"


@pytest.mark.parametrize(
    ("new", "causes"),
    [
        (lambda a, b=1, c=2, **more: 0, []),
        (lambda a: 0, ["b is gone"]),
        (lambda a, c=2, b=1: 0, ["b has moved"]),
        (lambda a, b=2: 0, ["b has lost its default"]),
        (lambda a, b=1, *, c: 0, ["c is new and required"]),
    ],
)
def test_a_signature_may_only_grow(new, causes):
    assert list(broken_calls(lambda a, b=1: 0, new)) == causes


def test_every_public_name_takes_the_same_calls():
    broken = []
    for line in text("signatures.txt").splitlines():
        name, parameters = re.fullmatch(r"([\w.:]+)(?:\((.*)\))?", line).groups()
        found = resolve_name(name)
        if parameters is not None:
            released = eval(f"lambda {parameters}: None")
            broken += [f"{name}: {cause}" for cause in broken_calls(released, found)]
    assert broken == []
