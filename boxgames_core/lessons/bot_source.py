"""A notebook's functions as a Python file that stands alone, with all that they use."""

import ast
import dis
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any


class NoSource(Exception):
    """Something cannot be written into a file. The argument is its name."""


def standing_alone(functions: Iterable[Callable[..., Any]]) -> tuple[str, str]:
    """The imports and the definitions for these functions. Each follows what it uses."""
    imports: set[str] = set()
    definitions: list[str] = []
    seen: dict[str, object] = {}

    def add(name: str, value: Any, home: dict[str, Any]) -> None:
        if name in seen:
            if seen[name] is not value:  # defined anew since, so the name means two things
                raise NoSource(name)
            return
        seen[name] = value
        if _home(value) is home:
            source = _definition(name, value)
            for used in _globals_read(compile(source, name, "exec")):
                if used in home:
                    add(used, home[used], home)
            definitions.append(source)
        elif line := _import(name, value):
            imports.add(line)
        else:
            definitions.append(_constant(name, value))

    for function in functions:
        add(function.__name__, function, _home(function) or {})
    return "\n".join(sorted(imports)), "\n\n\n".join(definitions)


def _home(value: Any) -> dict[str, Any] | None:
    """The names among which a function was defined."""
    function = inspect.unwrap(value) if callable(value) else None
    return function.__globals__ if isinstance(function, FunctionType) else None


def _definition(name: str, function: Any) -> str:
    with suppress(OSError):
        source = inspect.getsource(function).rstrip()
        if inspect.unwrap(function).__qualname__ == name and not source[0].isspace():
            return source
    raise NoSource(name)


def _globals_read(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_read(constant)


def _import(name: str, value: Any) -> str:
    real, module = getattr(value, "__name__", ""), getattr(value, "__module__", "")
    alias = "" if real == name else f" as {name}"
    if isinstance(value, ModuleType):
        return f"import {real}{alias}"
    if module != "__main__" and getattr(sys.modules.get(module), real, ...) is value:
        return f"from {module} import {real}{alias}"
    return ""


def _constant(name: str, value: object) -> str:
    with suppress(ValueError, SyntaxError):
        if ast.literal_eval(repr(value)) == value:
            return f"{name} = {value!r}"
    raise NoSource(name)
