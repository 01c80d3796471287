"""Lets the Pythons that we start import this very package.

An editable install leaves only a .pth file to say where the package is, and Python may ignore it:
on Windows it misreads an umlaut in the path, and it skips a file that iCloud has marked as hidden.
"""

import os
import site
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]


def environment() -> dict[str, str]:
    """What to add to the environment of a kernel, or of any other Python that we start."""
    searched = [*site.getsitepackages(), site.getusersitepackages()]
    if any(Path(folder).resolve() == _ROOT for folder in searched):
        return {}  # In PYTHONPATH, site-packages would come before the standard library.
    folders = [str(_ROOT), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    return {"PYTHONPATH": os.pathsep.join(dict.fromkeys(filter(None, folders)))}
