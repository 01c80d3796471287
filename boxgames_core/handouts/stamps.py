"""Tells a handout that is as it was made from one that somebody has edited."""

import json
import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

_RELEASED = Path(__file__).parent / "released.txt"
"""The digests of our handouts from before each carried its own."""

_PIXELS = re.compile(r'("image/(?:png|jpeg)": "|data:image/(?:png|jpeg);base64,)[\w+/=\\]+')
_STAMP = "<!-- boxgames handouts "


def gist(content: bytes) -> str:
    """Another machine's matplotlib may draw other pixels, and git may change the line breaks."""
    return _PIXELS.sub(r"\1", content.decode(errors="replace").replace("\r\n", "\n"))


def of_cells(cells: Sequence[Mapping[str, Any]]) -> str:
    """Changes when a cell is edited, but not when the notebook is run and saved."""
    written = [
        [cell["cell_type"], text, sorted(cell["metadata"].get("tags", ()))]
        for cell in cells
        if (text := "".join(cell["source"]).replace("\r\n", "\n").strip())
    ]
    return _digest(json.dumps(written))


def stamped(page: bytes) -> bytes:
    return page + f"{_STAMP}{_digest(gist(page))} -->\n".encode()


def is_as_made(path: Path) -> bool:
    released = _RELEASED.read_text(encoding="utf-8").split()
    if path.suffix == ".html":
        page, _, stamp = gist(path.read_bytes()).partition(_STAMP)
        return _digest(page) in (stamp.removesuffix(" -->\n"), *released)
    if path.suffix != ".ipynb":
        return True
    try:
        notebook = json.loads(path.read_bytes())
        copy = notebook["metadata"].get("boxgames", {}).get("copy", {})
        return of_cells(notebook["cells"]) in (copy.get("digest"), *released)
    except (ValueError, KeyError, TypeError, AttributeError):
        return False


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
