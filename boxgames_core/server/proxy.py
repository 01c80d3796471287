"""The box beside JupyterLab, on Binder or a hub, wherever jupyter-server-proxy is installed.

It is our own server behind the proxy. Voilà as an extension of JupyterLab would run visitors' code.
"""

import sys

from boxgames_core.server import children


def launcher() -> dict[str, object]:
    address = ["--port={port}", "--base-url={base_url}boxgames/"]
    python = _literal(sys.executable)
    command = [python, "-m", "boxgames_core", "serve", "--no-browser", "--pupils=1"]
    return {
        "command": command + address,
        "environment": {name: _literal(value) for name, value in children.environment().items()},
        "absolute_url": True,
        "timeout": 90,
        "launcher_entry": {"title": "Boxgames"},
    }


def _literal(path: str) -> str:
    """The proxy would take braces in a folder's name for a place to fill."""
    return path.replace("{", "{{").replace("}", "}}")
