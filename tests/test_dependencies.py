"""pyproject.toml declares every package that we import, and nothing else without a reason."""

import ast
import re
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PYPROJECT = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
PROJECT = tomllib.loads(PYPROJECT)["project"]
EXTRAS = PROJECT["optional-dependencies"]
LISTS = {"dependencies": PROJECT["dependencies"] + EXTRAS["rl"], "dev": EXTRAS["dev"]}
FOLDERS = {"dependencies": ["boxgames_core"], "dev": ["tests", "benchmarks"]}

OURS = {path.stem for path in ROOT.iterdir()}
OURS |= {path.parent.name for path in ROOT.glob("tests/**/__init__.py")}
each_list = pytest.mark.parametrize("section", LISTS)


def modules_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@cache
def imported(section):
    """Each package that the code imports, with a file that does."""
    packages = packages_distributions()
    return {
        canonicalize_name(packages.get(module, [module])[0]): path.relative_to(ROOT).as_posix()
        for folder in FOLDERS[section]
        for path in sorted((ROOT / folder).rglob("*.py"))
        for module in set(modules_in(path.read_bytes())) - OURS - sys.stdlib_module_names
    }


def declared(lines):
    return {canonicalize_name(each.name) for each in map(Requirement, lines)}


@each_list
def test_what_we_import_is_declared(section):
    known = declared(LISTS["dependencies"] + LISTS[section])
    advice = [
        f'{path} imports {package}: add "{package}" to `{section}` in pyproject.toml.'
        for package, path in imported(section).items()
        if package not in known
    ]
    assert not advice, "\n".join(advice)


@each_list
def test_what_we_declare_is_imported(section):
    excused = declared(re.findall(r'"(.+)", +# not imported: \S', PYPROJECT))
    excused |= declared(line for line in LISTS[section] if re.search("<.*;", line))  # held back
    advice = [
        f"Nothing in {FOLDERS[section]} imports {package}: remove it from `{section}` in "
        'pyproject.toml, or end its line with "# not imported: REASON".'
        for package in sorted(declared(LISTS[section]) - excused - set(imported(section)))
    ]
    assert not advice, "\n".join(advice)
