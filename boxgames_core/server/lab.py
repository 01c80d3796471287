"""JupyterLab on a copy of the notebooks that is the user's to change."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from boxgames_core.server import children
from boxgames_core.site import notebook_index
from boxgames_core.text import terminal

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


def start_page(folder: Path, language: str) -> str:
    """JupyterLab's address of the start notebook, in this language if there is one."""
    names = (f"start-{each}.ipynb" for each in (language, "en"))
    return next((f"/lab/tree/{name}" for name in names if (folder / name).is_file()), "/lab")


def trust_ours(folder: Path, source: Path = notebook_index.SHIPPED) -> None:
    """Sign the notebooks that are as we ship them, or JupyterLab would hide their boards."""
    import nbformat.sign

    notary: Any = nbformat.sign.NotebookNotary()  # type: ignore[no-untyped-call]
    for original in source.glob("*/*.ipynb"):
        copy, contents = folder / original.relative_to(source), original.read_bytes()
        if copy.is_file() and copy.read_bytes() == contents:
            notary.sign(nbformat.v4.reads(contents.decode()))  # type: ignore[no-untyped-call]
    notary.store.close()


def open_lab(folder: Path, options: Sequence[str]) -> int:
    with suppress(OSError):  # Jupyter will say that it has no folder to write in.
        trust_ours(folder)
    if not any("default_url" in option for option in options):
        options = [f"--LabApp.default_url={start_page(folder, terminal.language())}", *options]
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
