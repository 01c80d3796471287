"""A position as text, for a game without a notation of its own: `Nim(sticks=10, turn=0)`.

That looks like Python, but it is only parsed and never run. It can name nothing but the enums,
named tuples and frozen dataclasses that belong to the game.
"""

import ast
import dataclasses
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from numbers import Integral
from typing import Any, get_args, get_type_hints
from weakref import WeakKeyDictionary

from boxgames_core.core.errors import BrokenGame

_MET: WeakKeyDictionary[type, dict[str, type]] = WeakKeyDictionary()
"""For each game, the classes that its positions were seen to hold, whatever its fields claim."""


def field_values(thing: Any) -> dict[str, Any]:
    """What it takes to make a dataclass or a named tuple again."""
    if isinstance(thing, tuple):
        return dict(zip(getattr(thing, "_fields", ()), thing, strict=False))
    fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
    return {field.name: getattr(thing, field.name) for field in fields if field.init}


def write(position: object) -> str:
    met = _MET.setdefault(type(position), {})

    def text(value: Any) -> str:
        kind = type(value)
        if _is_composed(kind):
            if kind is not type(position):
                met[kind.__name__] = kind
            if not isinstance(value, Enum):
                parts = (f"{name}={text(part)}" for name, part in field_values(value).items())
                return f"{kind.__name__}({', '.join(parts)})"
            if kind.__name__ == "_Chance":
                return "CHANCE"
            if str(value.name).isidentifier():
                return f"{kind.__name__}.{value.name}"
            return f"{kind.__name__}({text(value.value)})"  # several flags at once
        if isinstance(value, tuple):
            return f"({', '.join(map(text, value))}{',' if len(value) == 1 else ''})"
        if isinstance(value, frozenset):
            return f"{{{', '.join(sorted(map(text, value)))}}}"
        if value is None or kind in (bool, float, str, bytes, Fraction, range):
            return repr(value)
        if isinstance(value, Integral):
            return str(int(value))
        promise = f"A {kind.__name__} cannot be written down: give the game to_text and from_text."
        raise BrokenGame.at(position, promise)

    return text(position)


def read(game: type, text: str, constants: dict[str, object]) -> object:
    """Raises SyntaxError for anything that `write` would not write, or what a class raises."""
    classes = {kind.__name__: kind for kind in _classes_of(game) if _is_composed(kind)}
    classes |= {"Fraction": Fraction, "range": range, **_MET.get(game, {}), game.__name__: game}
    constants = {"true": True, "false": False, "none": None, "inf": float("inf"), **constants}

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Constant(constant):
                return constant
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.Tuple(items) | ast.List(items):
                return tuple(map(value, items))
            case ast.Set(items):
                return frozenset(map(value, items))
            case ast.Dict([]):
                return frozenset()
            case ast.Name(name):
                return _named(name, constants)
            case ast.Attribute(ast.Name(name), member):
                return _named(member, getattr(_named(name, classes), "__members__", {}))
            case ast.Call(ast.Name(name), arguments, keywords):
                kind, given = _named(name, classes), [*map(value, arguments)]
                if kind is Fraction and not all(isinstance(part, int) for part in given):
                    raise SyntaxError(name)  # it would work out "1e999999999"
                known = getattr(kind, "__dataclass_fields__", getattr(kind, "_fields", ()))
                names = {field: field for field in known}
                return kind(*given, **{_named(k.arg, names): value(k.value) for k in keywords})
        raise SyntaxError(type(node).__name__)

    return value(ast.parse(text, mode="eval").body)


def _named(name: str | None, things: dict[str, Any]) -> Any:
    """In any letter case, unless that makes a difference."""
    for known in (name, *things):
        if known in things and known.lower() == str(name).lower():
            return things[known]
    raise SyntaxError(name)


def _is_composed(kind: type) -> bool:
    frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    named = issubclass(kind, tuple) and hasattr(kind, "_fields")
    return frozen or named or issubclass(kind, Enum)


def _classes_of(game: type) -> Iterator[type]:
    """Those defined beside the game, and those that its annotations name, however deeply."""
    beside = getattr(sys.modules.get(game.__module__), "__dict__", {}).values()
    yield from (c for c in list(beside) if isinstance(c, type) and c.__module__ == game.__module__)
    hints: list[Any] = [game]
    for hint in hints:
        inner = get_args(hint)
        if isinstance(hint, type):
            yield hint
            with suppress(NameError):
                inner = tuple(get_type_hints(hint).values()) if _is_composed(hint) else ()
        hints += [other for other in inner if other not in hints]
