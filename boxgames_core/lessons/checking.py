"""Tries a pupil's function on some cases."""

from collections.abc import Callable, Sequence
from typing import Any

from boxgames_core.lessons.sealing import alike, plain, unsealed
from boxgames_core.lessons.words import Prose
from boxgames_core.text import Text


def check(
    language: str, function: Callable[..., object], cases: Sequence[Any], expected: object
) -> Prose:
    """Try a pupil's function on each case. Name the first that fails, but not what is right."""

    def verdict(key: str, **values: object) -> Prose:
        return Prose(Text(key, **values).say(language))

    results, why = unsealed(expected)
    for case, right in zip(cases, results, strict=True):
        arguments = case if type(case) is tuple else (case,)
        call = f"{getattr(function, '__name__', 'f')}({', '.join(map(repr, arguments))})"
        try:
            result = function(*arguments)
        except Exception as error:
            return verdict("lesson.check.error", call=call, error=repr(error))
        if result is Ellipsis or (result is None and right is not None):
            return verdict("lesson.check.empty", call=call)
        if not alike(plain(result), right):
            return verdict("lesson.check.wrong", call=call, result=repr(result)[:200])
    return verdict("lesson.check.right", count=len(cases), why=why)
