"""JupyterLab on a copy of the notebooks that is the user's to change."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from boxgames_core.server import children
from boxgames_core.site import notebook_index

_LEDGER = ".boxgames-copies.json"
"""Remembers what each file was when we copied it, to tell later whether it was changed."""


def copy_notebooks(folder: Path, source: Path = notebook_index.SHIPPED) -> list[Path]:
    """Add what is missing and renew what is untouched. Gives the files that the user changed."""
    folder.mkdir(parents=True, exist_ok=True)
    if folder.resolve().is_relative_to(source.resolve()):
        return []
    ledger = _read_ledger(folder / _LEDGER)
    kept = []
    for original in sorted(source.rglob("*")):
        name = original.relative_to(source)
        if not original.is_file() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        copy, contents = folder / name, original.read_bytes()
        present = _digest(copy.read_bytes()) if copy.exists() else None
        if present not in (None, _digest(contents), ledger.get(name.as_posix())):
            kept.append(name)
            continue
        if present != _digest(contents):
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(contents)
        ledger[name.as_posix()] = _digest(contents)
    (folder / _LEDGER).write_text(json.dumps(ledger, indent=1), encoding="utf-8")
    return kept


def open_lab(folder: Path, options: Sequence[str]) -> int:
    command = [
        sys.executable,
        *("-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        # These three would ask hosts on the internet.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        *options,
    ]
    environment = os.environ | children.environment()
    if sys.platform != "win32":
        sys.stdout.flush()
        os.execve(sys.executable, command, environment)  # Signals then reach JupyterLab itself.
    return subprocess.call(command, env=environment)


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def _read_ledger(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}  # Then every file that differs counts as changed.
