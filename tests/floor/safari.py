"""Safari 15.4, the oldest browser that we support: a linter for it, and a stand-in."""

import subprocess
from functools import cache
from pathlib import Path

from tests.serving import program

HERE = Path(__file__).parent

_FORGET = """(({globals, members}) => {
    for (const [owner, name, isStatic] of members) {
        const holder = owner === "Window" ? globalThis : (globalThis[owner] ?? Intl[owner]);
        const places = [holder, !isStatic && holder?.prototype];
        for (const place of places) Reflect.deleteProperty(place || {}, name);
    }
    for (const name of globals) delete globalThis[name];
})"""


def _node(*arguments):
    if not (HERE / "node_modules").exists():
        subprocess.run([program("npm"), "install", "--silent"], cwd=HERE, check=True)
    command = [program("node"), *arguments]
    done = subprocess.run(command, cwd=HERE, capture_output=True, encoding="utf-8")
    assert not done.stderr
    assert done.returncode == (arguments[0] == "lint.js" and bool(done.stdout))
    return done.stdout


def lint(*paths):
    """One line for each thing in these scripts and style sheets that Safari 15.4 lacks."""
    return _node("lint.js", *paths).splitlines()


@cache
def without_newer_apis():
    """A script that deletes from a page or worker every API that came after Safari 15.4."""
    return f"{_FORGET}({_node('newer.js')});\n"
