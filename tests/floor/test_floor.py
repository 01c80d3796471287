"""The linter with which .ci/run holds our scripts and style sheets to Safari 15.4."""

import sys
from pathlib import Path

import pytest

from tests.floor.safari import lint

pytestmark = pytest.mark.xdist_group("floor")

TOO_NEW = {
    "any.js": "AbortSignal.any([]);",
    "stream.js": 'new DecompressionStream("gzip");',
    "idle.js": "window.requestIdleCallback(print);",
    "worker.js": "onmessageerror = print;",
    "popover.js": "document.body.togglePopover();",
    "sorted.js": "[2, 1].toSorted();",
    "lookbehind.js": "/(?<=a)b/;",
    "built.js": 'new RegExp("(?<!a)b");',
    "block.js": "class A { static {} }",
    "flag.js": "/a/v;",
    "arrow.es5.js": "(() => 1)();",
    "unit.css": "a { --room: calc(100cqw - 1em); }",
    "container.css": "@container (min-width: 1px) { a { top: 0; } }",
    "mix.css": "a { color: color-mix(in srgb, red, blue); }",
    "alt.css": 'a::after { content: "*" / ""; }',
    "range.css": "@media (width < 1px) { a { top: 0; } }",
    "nested.css": "a { b { top: 0; } }",
    "subgrid.css": "a { grid-template-rows: subgrid; }",
    "selector.css": "a:popover-open { top: 0; }",
}
OLD_ENOUGH = {
    "old.js": "[1].findLast(Object.hasOwn)?.at(-1); structuredClone(AbortSignal.abort());",
    "old.css": "@media (min-width: 1px) { a:has(b) { height: min(1svh, 1em); } }",
}


def test_the_linter_tells_the_new_from_the_old(tmp_path):
    for name, code in (TOO_NEW | OLD_ENOUGH).items():
        (tmp_path / name).write_text(code)
    findings = "\n".join(lint(tmp_path))
    assert [name for name in TOO_NEW | OLD_ENOUGH if f"{name}:1:" in findings] == [*TOO_NEW]


def test_anywidget_needs_only_what_our_polyfills_add():
    folder = Path(sys.prefix, "share/jupyter/labextensions/anywidget")
    findings = lint(folder)
    assert {line.split(": ")[1].split()[0] for line in findings} == {
        "'AbortSignal.any'",
        "'AbortSignal.timeout'",
        "'navigator.scheduling'",  # only where it exists
        "'toArray'",  # its own method
    }
