"""Packages that add games, for Pythons that the tests start."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
FIFTH_GAME = ROOT / "tests" / "fifth_game"


def install_fifth_game(target):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, *offline, "--target", target, FIFTH_GAME], check=True)
    return target


def seeing(*folders):
    """What a Python needs in its environment to find these folders, and the box."""
    return {"PYTHONPATH": os.pathsep.join(map(str, [*folders, ROOT])), "PYTHONUTF8": "1"}


def run_python(script, *folders, flags=()):
    """Run a script that must succeed, in the first folder. Gives its stdout and stderr."""
    done = subprocess.run(
        [sys.executable, *flags, "-c", script],
        cwd=folders[0],
        env=os.environ | seeing(*folders),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr
