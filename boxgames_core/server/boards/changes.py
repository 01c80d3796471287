"""Says what has changed between two pages, so that a tap costs a few hundred bytes.

A change is `[value]` for a new value, `{field: change}` for some fields of a dict, or two or more
parts that make up a string: new text, and `[start, end]` for a slice of the old string.
served.js puts the page together again.
"""

from itertools import accumulate
from typing import Any

_WORTH_A_SLICE = 16


def changes(old: object, new: object) -> Any:
    """How to get from one JSON value to another.

    >>> changes({"n": 1, "text": 200 * "a"}, {"n": 1, "text": 200 * "a" + "b"})
    {'text': [[0, 200], 'b', [200, 200]]}
    """
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: changes(old[key], new[key]) for key in new if old[key] != new[key]}
    if isinstance(old, str) and isinstance(new, str) and len(old) >= 200 and _counts_alike(old):
        start = _common_start(old, new)
        tail = _common_start(old[start:][::-1], new[start:][::-1])
        end = len(old) - tail
        between = _reusing(old[start:end], start, new[start : len(new) - tail])
        return [[0, start], *between, [end, len(old)]]
    return [new]


def _counts_alike(text: str) -> bool:
    """JavaScript counts an emoji as two characters, and would slice in other places."""
    return text.isascii() or len(text.encode("utf-16-le", "surrogatepass")) == 2 * len(text)


def _common_start(a: str, b: str) -> int:
    low, high = 0, min(len(a), len(b))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if a[low:middle] == b[low:middle] else (low, middle - 1)
    return low


def _reusing(old: str, offset: int, new: str) -> list[Any]:
    """The new text, tag by tag, with slices for the runs of tags that the old one has too."""
    known = _tags(old)
    places = dict(zip(known, accumulate(map(len, known), initial=0), strict=False))
    parts: list[Any] = []
    cursor = None
    for tag in _tags(new):
        if cursor is not None and old.startswith(tag, cursor):
            cursor += len(tag)
            parts[-1][1] = offset + cursor
        elif len(tag) >= _WORTH_A_SLICE and tag in places:
            cursor = places[tag] + len(tag)
            parts.append([offset + places[tag], offset + cursor])
        elif cursor is None and parts:
            parts[-1] += tag
        else:
            cursor = None
            parts.append(tag)
    return parts


def _tags(markup: str) -> list[str]:
    first, *others = markup.split("<")
    return [first] + ["<" + other for other in others]
